#include "trainer/learner/learner.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>

#include <cmath>
#include <cstring>

#include "common/run/games/game_checker.h"
#include "engine/network/evaluate.h"
#include "engine/network/sparse/layout.h"
#include "tests/support/fixtures.h"
#include "tests/support/random_games.h"
#include "tests/support/support.h"
#include "trainer/learner/batch_loss.h"

namespace twinzero {
namespace {

std::vector<Sample> SelfPlaySamples(GameId game, uint64_t seed, int games) {
  const proto::GameBatch batch = PlayBatch(game, "", seed, games);
  std::vector<Sample> samples;
  for (const proto::GameRecord& record : batch.games()) {
    if (!CheckGame({game, {}}, {}, record, samples).ok())
      ADD_FAILURE() << "self-play made a bad game";
  }
  return samples;
}

// Unlike fresh parameters, these exercise every table and both ends of the activation.
SparseModel::Parameters NoisyParameters(const SparseModel& model) {
  SparseModel::Parameters parameters = model.RandomParameters(1);
  const at::Generator generator = at::detail::createCPUGenerator(2);
  for (at::Tensor& each : parameters)
    each.add_(each.clone().normal_(0, 0.05, generator)).requires_grad_();
  return parameters;
}

template <Game Position>
SparseModel::Logits StockForward(const SparseModel& model,
                                 const SparseModel::Parameters& parameters,
                                 const Position& position) {
  Inputs inputs;
  MoveFeatures features;
  Encode(position, position.LegalMoves(), inputs, features);
  FeatureBatch batch;
  batch.Add(inputs, features);
  const SparseModel::Logits logits = model.Forward(parameters, batch);
  return {logits.value[0], logits.moves[0]};
}

template <typename Position>
class Learning : public testing::Test {
 protected:
  const Rules rules_ = RulesOf<Position>();
  const Learner::Options options_ = {rules_.game, 64, 64, 0.1F, 0.01F, 1};
};
TYPED_TEST_SUITE(Learning, GameTypes);

TYPED_TEST(Learning, QuantisedKernelsAgreeWithLibTorch) {
  const SparseModel model(this->rules_.game, 128, 64);
  const SparseModel::Parameters parameters = NoisyParameters(model);
  const auto network =
      Must(Network::Parse(Network(this->rules_, model.Quantise(parameters), {}).Serialise()));
  const std::vector<TypeParam> positions = RandomPositions<TypeParam>(2, 1);
  for (size_t index = 0; index < positions.size(); index += 10) {
    const TypeParam& position = positions[index];
    const SparseModel::Logits expected = StockForward(model, parameters, position);
    const at::Tensor chances = expected.value.softmax(0);
    const Wdl wdl = EvaluateValue(*network, position);
    ASSERT_NEAR(wdl.win(), chances[0].item<float>(), 0.005);
    ASSERT_NEAR(wdl.draw, chances[1].item<float>(), 0.005);
    const MoveList moves = position.LegalMoves();
    MoveScores logits;
    EvaluatePolicy(*network, position, moves, logits);
    for (int move = 0; move < moves.size(); ++move)
      ASSERT_NEAR(logits[move], expected.moves[move].item<float>(), 0.02);
  }
}

at::Tensor TensorIn(const Safetensors& state, const std::string& name) {
  const auto& stored = state.tensors.at(name);
  at::Tensor tensor = at::empty(stored.shape);
  std::memcpy(tensor.data_ptr(), stored.data.data(), stored.data.size());
  return tensor;
}

// The parameters are noisy, and have no digits for the fused forward pass to round away.
std::unique_ptr<Learner> NoisyLearner(const Learner::Options& options) {
  auto learner = Must(Learner::Create(options));
  const SparseModel::Parameters noisy =
      NoisyParameters(SparseModel(options.game, options.value_width, options.policy_width));
  const std::string file = Must(learner->Save()).Serialise();
  Safetensors state = Must(Safetensors::Parse(file));
  std::vector<at::Tensor> rounded;
  for (const std::string name : {"input_rows", "value_head", "move_rows", "move_biases"}) {
    const at::Tensor& each = rounded.emplace_back(
        noisy[rounded.size()].mul(QuantisedWeights::kScale).round().div(QuantisedWeights::kScale));
    state.tensors["parameter." + name].data = {static_cast<const char*>(each.const_data_ptr()),
                                               each.nbytes()};
  }
  CHECK_OK(learner->Restore(state));
  return learner;
}

// At a rate of 0 the first moments are the gradients, scaled. The last step moves the parameters
// and their average.
TYPED_TEST(Learning, FusedStepsAgreeWithStockOperatorsOnAnyNumberOfThreads) {
  const std::vector<Sample> all = SelfPlaySamples(this->rules_.game, 1, 3);
  std::vector<Sample> batch(601);
  for (size_t index = 0; index < batch.size(); ++index) batch[index] = all[index % all.size()];
  Learner::Options options = this->options_;
  options.value_width = 128;
  const auto fused = NoisyLearner(options);
  options.stock_operators = true;
  const auto stock = NoisyLearner(options);

  for (const auto [threads, rate] : {std::pair(1, 0.0F), {7, 0.0F}, {2, 0.0F}, {3, 0.01F}}) {
    fused->SetThreads(threads);
    const std::span<const Sample> part = std::span(batch).subspan(40 * threads);
    const Losses measured = Must(fused->Measure(part));
    const Losses losses = Must(fused->Step(part, rate)), expected = Must(stock->Step(part, rate));
    EXPECT_NEAR(losses.value, expected.value, 1e-4);
    EXPECT_NEAR(losses.policy, expected.policy, 1e-4);
    EXPECT_NEAR(measured.policy, expected.policy, 1e-4);
    const Safetensors state = Must(fused->Save()), wanted = Must(stock->Save());
    for (const auto& [name, unused] : wanted.tensors) {
      const at::Tensor right = TensorIn(wanted, name);
      // AdamW enlarges the rounding errors of the smallest gradients.
      EXPECT_LE(TensorIn(state, name).sub(right).norm().template item<float>(),
                (rate > 0 ? 1e-3 : 1e-4) * right.norm().template item<float>())
          << name << " on " << threads;
    }
  }
}

TYPED_TEST(Learning, WideningChangesNoOutputAndSurvivesACheckpoint) {
  const std::vector<Sample> batch = SelfPlaySamples(this->rules_.game, 1, 2);
  const auto learner = Must(Learner::Create(this->options_));
  for (int step = 0; step < 12; ++step) ASSERT_OK(learner->Step(batch, 0.003F).status());
  const Network narrow(this->rules_, Must(learner->Weights()), {});
  const Losses before = Must(learner->Measure(batch));
  ASSERT_OK(learner->Widen(192));
  const Network wide(this->rules_, Must(learner->Weights()), {});
  ASSERT_EQ(wide.weights().shape.value_width, 192);
  for (const TypeParam& position : RandomPositions<TypeParam>(1, 1))
    ASSERT_EQ(EvaluateValue(wide, position).value, EvaluateValue(narrow, position).value);
  EXPECT_NEAR(Must(learner->Measure(batch)).policy, before.policy, 1e-5);

  const auto resumed = Must(Learner::Create(this->options_));
  ASSERT_OK(resumed->Restore(Must(learner->Save())));
  EXPECT_EQ(resumed->value_width(), 192);
  for (int step = 0; step < 12; ++step) ASSERT_OK(resumed->Step(batch, 0.001F).status());
  EXPECT_LT(Must(resumed->Measure(batch)).value, before.value);
  const at::Tensor head = TensorIn(Must(resumed->Save()), "parameter.value_head");
  EXPECT_GT(head.slice(1, 64).abs().mean().template item<float>(), 1e-4);
}

// The lesson: having more pieces wins, and the move to play is a capture.
template <Game Position>
std::vector<Sample> Lessons(int games, uint64_t seed) {
  std::vector<Sample> samples;
  for (const Position& position : RandomPositions<Position>(games, seed)) {
    const MoveList moves = position.LegalMoves();
    const Colour us = position.side();
    const auto capture = std::ranges::find_if(
        moves, [&](Move move) { return Has(position.Pieces(Opponent(us)), move.to()); });
    const int lead = Count(position.Pieces(us)) - Count(position.Pieces(Opponent(us)));
    if (capture == moves.end() || std::abs(lead) < 2) continue;
    samples.push_back({position.Pack(),
                       static_cast<int16_t>(lead > 0 ? 32767 : -32767),
                       0,
                       1,
                       {static_cast<uint8_t>(capture - moves.begin())},
                       {Target::kFullWeight}});
  }
  return samples;
}

TYPED_TEST(Learning, TheLearnerLearnsWhatHoldsInGamesItHasNotSeen) {
  const std::vector<Sample> lessons = Lessons<TypeParam>(300, 1);
  const auto learner = Must(Learner::Create(this->options_));
  Random random(1);
  std::vector<Sample> batch(128);
  for (int step = 0; step < 200; ++step) {
    for (Sample& sample : batch) sample = lessons[random.Below(lessons.size())];
    ASSERT_OK(learner->Step(batch, 0.003F).status());
  }

  const Network network(this->rules_, Must(learner->Weights()), {});
  const std::vector<Sample> unseen = Lessons<TypeParam>(20, 2);
  double right_values = 0, captures = 0;
  for (const Sample& sample : unseen) {
    const TypeParam position = TypeParam::Unpack(sample.position);
    right_values += (EvaluateValue(network, position).value > 0) == (sample.value > 0);
    const MoveList moves = position.LegalMoves();
    MoveScores logits;
    EvaluatePolicy(network, position, moves, logits);
    captures += !position
                     .At(moves[std::max_element(logits.begin(), logits.begin() + moves.size()) -
                               logits.begin()]
                             .to())
                     .empty();
  }
  EXPECT_GT(right_values / unseen.size(), 0.9);
  EXPECT_GT(captures / unseen.size(), 0.9);
}

TYPED_TEST(Learning, ARestoredLearnerGoesOnExactlyAsTheOriginal) {
  const std::vector<Sample> batch = SelfPlaySamples(this->rules_.game, 1, 1);
  const auto original = Must(Learner::Create(this->options_));
  Learner::Options other = this->options_;
  other.seed = 2;
  const auto restored = Must(Learner::Create(other));
  for (int step = 0; step < 10; ++step) {
    if (step == 5) {
      const std::string file = Must(original->Save()).Serialise();
      ASSERT_OK(restored->Restore(Must(Safetensors::Parse(file))));
    }
    ASSERT_OK(original->Step(batch, 0.01F).status());
    ASSERT_OK(restored->Step(batch, 0.01F).status());
  }
  EXPECT_TRUE(Must(original->Save()).Serialise() == Must(restored->Save()).Serialise());
}

TYPED_TEST(Learning, ACheckpointOfAnEarlierEncodingGetsRowsOfZerosForTheLaterInputs) {
  const GameId game = this->rules_.game;
  const std::string file = Must(NoisyLearner(this->options_)->Save()).Serialise();
  for (int version = 1; version < kEncodingVersion; ++version) {
    const int first = Shape::InputsOfVersion(game, version), end = Shape::For(game, 0, 0).inputs;
    Safetensors old = Must(Safetensors::Parse(file));
    const at::Tensor expected = TensorIn(old, "parameter.input_rows");
    const at::Tensor rows = at::cat({expected.slice(0, 0, first), expected.slice(0, end)});
    expected.slice(0, first, end).zero_();
    old.tensors["parameter.input_rows"] = {
        "F32",
        rows.sizes().vec(),
        {static_cast<const char*>(rows.const_data_ptr()), rows.nbytes()}};

    const auto learner = Must(Learner::Create(this->options_));
    ASSERT_OK(learner->Restore(old));
    EXPECT_TRUE(TensorIn(Must(learner->Save()), "parameter.input_rows").equal(expected)) << version;
  }
}

TYPED_TEST(Learning, ADivergedNetworkIsWithheld) {
  const auto learner = Must(Learner::Create(this->options_));
  ASSERT_OK(learner->Step(SelfPlaySamples(this->rules_.game, 1, 1), NAN).status());
  EXPECT_FALSE(learner->Weights().ok());
}

}  // namespace
}  // namespace twinzero
