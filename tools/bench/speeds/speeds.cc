#include "tools/bench/speeds/speeds.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "base/random.h"
#include "base/status_macros.h"
#include "base/stopwatch.h"
#include "common/run/games/game_checker.h"
#include "common/run/report/formats.h"
#include "common/run/settings/config.h"
#include "engine/search/mcts/searcher.h"
#include "selfplay/self_player.h"
#include "trainer/learner/learner.h"
#include "trainer/replay/window.h"

namespace twinzero {
namespace {

// This is about as many simulations as a move of 100 ms has.
constexpr int64_t kSimulationsPerSearch = 50'000;

// Repeats `work`, which returns how many items it did, for at least `min`. Returns the items per
// second.
absl::StatusOr<double> PerSecond(absl::Duration min,
                                 absl::FunctionRef<absl::StatusOr<int64_t>()> work) {
  const Stopwatch stopwatch;
  int64_t total = 0;
  do {
    ASSIGN_OR_RETURN(const int64_t done, work());
    total += done;
  } while (stopwatch.Elapsed() < min);
  return static_cast<double>(total) / absl::ToDoubleSeconds(stopwatch.Elapsed());
}

// Times the stages of a sparse network's pipeline, with the sizes of search and batch that a
// default run would give the network. The later stages work on the games that SelfPlay played, so
// that their positions are typical. Call SelfPlay before Validation and Search, and Validation
// before Learning.
class StageTimer {
 public:
  StageTimer(std::shared_ptr<const Network> network, absl::Duration each)
      : network_(std::move(network)), each_(each) {}

  absl::StatusOr<double> Perft() const {
    ASSIGN_OR_RETURN(const auto start, GameState::Create(network_->rules()));
    return PerSecond(each_, [&] { return static_cast<int64_t>(start->Perft(5)); });
  }

  absl::StatusOr<double> SelfPlay() {
    const SelfPlayJob job = {.network = network_,
                             .config = SelfPlayAt(config_.self_play(), PositionsBehind(*network_))};
    ASSIGN_OR_RETURN(const auto player, SelfPlayer::Create(network_->rules(), job, nullptr, 1));
    return PerSecond(each_, [&]() -> absl::StatusOr<int64_t> {
      const int64_t moves_before = player->moves();
      std::vector<proto::GameRecord> ended;
      while (ended.empty()) {
        ASSIGN_OR_RETURN(ended, player->Step(job, [] { return true; }));
      }
      games_.push_back(std::move(ended[0]));
      return player->moves() - moves_before;
    });
  }

  absl::StatusOr<double> Validation() {
    return PerSecond(each_, [&]() -> absl::StatusOr<int64_t> {
      samples_.clear();
      for (const proto::GameRecord& game : games_) {
        RETURN_IF_ERROR(CheckGame(network_->rules(), config_.replay(), game, samples_));
      }
      return std::ssize(samples_);
    });
  }

  absl::StatusOr<double> Search() {
    ASSIGN_OR_RETURN(const auto searcher, CreateMctsSearcher(network_, {}));
    return PerSecond(each_, [&]() -> absl::StatusOr<int64_t> {
      const proto::GameRecord& game = games_[random_.Below(games_.size())];
      ASSIGN_OR_RETURN(const auto state, GameState::Create(network_->rules(), game.start_fen()));
      std::vector<Move> moves = ReadMoves(game.moves());
      moves.resize(random_.Below(moves.size()));
      for (const Move move : moves) state->Play(move);
      searcher->Clear();
      searcher->SetRoot(*state);
      // Simulations after a proof mostly end without an evaluation, and would flatter the figure.
      searcher->Run(kSimulationsPerSearch, [&] { return !searcher->Report(0).solved; });
      return searcher->Report(0).nodes;
    });
  }

  absl::StatusOr<double> Learning(bool stock_operators, int threads) {
    const Shape& shape = network_->weights().shape;
    const proto::LearnerConfig& settings = config_.learner();
    ASSIGN_OR_RETURN(const auto learner, Learner::Create({.game = network_->rules().game,
                                                          .value_width = shape.value_width,
                                                          .policy_width = shape.policy_width,
                                                          .weight_decay = settings.weight_decay(),
                                                          .averaging = settings.averaging(),
                                                          .seed = 1,
                                                          .stock_operators = stock_operators}));
    std::vector<Sample> batch(BatchSizeAt(settings, PositionsBehind(*network_)));
    learner->SetThreads(threads);
    ReplayWindow window(config_.replay());
    window.Add(samples_, std::max(PositionsBehind(*network_), std::ssize(samples_)));
    const auto step = [&]() -> absl::StatusOr<int64_t> {
      window.SampleBatch(random_, batch, learner->team());
      RETURN_IF_ERROR(learner->Step(batch, settings.learning_rate()).status());
      return std::ssize(batch);
    };
    // Leave the first step untimed, because LibTorch sets itself up in it.
    RETURN_IF_ERROR(step().status());
    return PerSecond(each_, step);
  }

 private:
  const std::shared_ptr<const Network> network_;
  const absl::Duration each_;
  const proto::RunConfig config_;
  Random random_ = Random(1);
  std::vector<proto::GameRecord> games_;
  std::vector<Sample> samples_;
};

absl::StatusOr<std::vector<Speed>> MeasureSparseSpeeds(
    const std::shared_ptr<const Network>& network, absl::Duration each, int learner_threads) {
  StageTimer stages(network, each);
  ASSIGN_OR_RETURN(const double perft, stages.Perft());
  ASSIGN_OR_RETURN(const double self_play, stages.SelfPlay());
  ASSIGN_OR_RETURN(const double validation, stages.Validation());
  ASSIGN_OR_RETURN(const double search, stages.Search());
  ASSIGN_OR_RETURN(const double fused, stages.Learning(/*stock_operators=*/false, learner_threads));
  ASSIGN_OR_RETURN(const double stock, stages.Learning(/*stock_operators=*/true, /*threads=*/1));
  return std::vector<Speed>{
      {"perft_leaves", "perft leaves", perft},
      {"simulations", "simulations in play", search},
      {"self_play_positions", "self-play positions", self_play},
      {"validated_positions", "positions validated", validation},
      {"learner_samples", "samples learnt", fused},
      {"stock_learner_samples", "samples learnt with stock operators", stock}};
}

absl::StatusOr<std::shared_ptr<const Network>> ChooseNetwork(const SpeedOptions& options) {
  if (options.network_file.empty()) {
    ASSIGN_OR_RETURN(const Rules rules,
                     MakeRules(options.game.empty() ? GameId().name() : options.game));
    const proto::NetworkConfig widths;
    return std::make_shared<const Network>(
        rules,
        QuantisedWeights(Shape::For(rules.game, widths.value_width(), widths.policy_width())),
        Provenance());
  }
  ASSIGN_OR_RETURN(auto network, Network::Load(options.network_file));
  if (options.game.empty() || options.game == network->rules().game.name()) return network;
  return Invalid(options.network_file, " plays ", network->rules().game.name(), ", not ",
                 options.game);
}

}  // namespace

absl::StatusOr<SpeedReport> MeasureSpeeds(const SpeedOptions& options) {
  ASSIGN_OR_RETURN(const auto network, ChooseNetwork(options));
  const absl::Duration each = absl::Seconds(options.seconds);
  ASSIGN_OR_RETURN(std::vector<Speed> speeds,
                   network->tower() != nullptr
                       ? MeasureTowerSpeeds(network, options, each)
                       : MeasureSparseSpeeds(network, each, options.learner_threads));
  return SpeedReport{network->rules().game, std::move(speeds), options.learner_threads};
}

std::string SpeedReport::Text() const {
  std::string text = absl::StrCat("Each second of ", game.name(), " on one core");
  if (learner_threads > 1) absl::StrAppend(&text, ", but for the learner's ", learner_threads);
  text += ":\n";
  for (const Speed& speed : speeds) {
    absl::StrAppendFormat(&text, "%12.0f %s\n", speed.per_second, speed.description);
  }
  return text;
}

std::string SpeedReport::Json() const {
  twinzero::Json json = {{"game", game.name()}};
  for (const Speed& speed : speeds) json[speed.key] = std::llround(speed.per_second);
  return JsonText(json) + '\n';
}

}  // namespace twinzero
