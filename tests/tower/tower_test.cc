#include <gtest/gtest.h>

#include <cmath>

#include "absl/strings/match.h"
#include "common/run/games/game_checker.h"
#include "engine/network/safetensors.h"
#include "engine/network/torch/backend.h"
#include "engine/rules/games.h"
#include "engine/search/mcts/searcher.h"
#include "selfplay/self_player.h"
#include "tests/support/fixtures.h"
#include "tests/support/support.h"
#include "trainer/learner/learner.h"

namespace twinzero {
namespace {

// Computes on the CPU, but has a GPU's two lanes, notes the batches, and can run out of memory.
struct WatchedBackend final : TowerBackend {
  struct Lane final : TowerLane {
    explicit Lane(WatchedBackend& backend) : owner(backend) {}
    absl::Status Submit(const std::shared_ptr<const Network>& network,
                        std::span<const TowerQuery> queries) override {
      if (--owner.batches_left < 0) return absl::AbortedError("no memory");
      owner.overlapped = owner.overlapped || owner.in_flight > 0;
      ++owner.in_flight;
      owner.largest = std::max<int>(owner.largest, queries.size());
      owner.evaluations += queries.size();
      if (owner.watch) owner.watch(queries);
      return real->Submit(network, queries);
    }
    absl::Status Collect(std::vector<TowerAnswer>& answers) override {
      --owner.in_flight;
      return real->Collect(answers);
    }

    WatchedBackend& owner;
    std::unique_ptr<TowerLane> real = MakeTorchBackend({})->OpenLane();
  };

  std::unique_ptr<TowerLane> OpenLane() override { return std::make_unique<Lane>(*this); }
  int lanes() const override { return 2; }
  int search_batch() const override { return 32; }

  std::atomic<int> batches_left = INT32_MAX, in_flight = 0, largest = 0, evaluations = 0;
  std::atomic<bool> overlapped = false;
  std::function<void(std::span<const TowerQuery>)> watch;
};

template <Game Position>
TowerQuery QueryOf(const Position& position) {
  TowerQuery query = {};
  EncodeQuery(position, position.LegalMoves(), query);
  return query;
}

std::vector<TowerAnswer> Evaluate(const std::shared_ptr<const Network>& network,
                                  std::span<const TowerQuery> queries) {
  const auto lane = MakeTorchBackend({})->OpenLane();
  std::vector<TowerAnswer> answers;
  CHECK_OK(lane->Submit(network, queries));
  CHECK_OK(lane->Collect(answers));
  return answers;
}

class Tower : public testing::TestWithParam<int> {
 protected:
  std::shared_ptr<const Network> NetworkOf(const Learner& learner) const {
    return Must(Network::Parse(Network(rules_, Must(learner.Weights()), {}).Serialise()));
  }
  std::shared_ptr<const Network> Untrained() const {
    return NetworkOf(*Must(Learner::Create(options_)));
  }

  // The last positions of a game that was played to its end.
  std::vector<Sample> Ending() const {
    const proto::GameBatch batch = PlayBatch(rules_.game, "", 1, 20);
    for (const proto::GameRecord& game : batch.games()) {
      std::vector<Sample> samples;
      CHECK_OK(CheckGame(rules_, {}, game, samples));
      if (samples.size() >= 16 && game.reason() == static_cast<uint32_t>(Reason::kCheckmate))
        return {samples.end() - 16, samples.end()};
    }
    return {};
  }

  std::vector<TowerQuery> QueriesOf(std::span<const Sample> samples) const {
    std::vector<TowerQuery> queries;
    VisitGame(rules_.game, [&]<Game Position>() {
      for (const Sample& sample : samples)
        queries.push_back(QueryOf(Position::Unpack(sample.position)));
    });
    return queries;
  }

  const Rules rules_ = {GameId(GetParam()), {}};
  const Learner::Options options_ = {.game = rules_.game, .seed = 1, .tower = {1, 16}};
  const std::shared_ptr<WatchedBackend> backend_ = std::make_shared<WatchedBackend>();
};

INSTANTIATE_TEST_SUITE_P(Games, Tower, testing::Values(0, 1));

TEST(TowerQuery, ColourFlippedPositionsEncodeAlike) {
  const auto alike = []<Game Position>(std::string_view first, std::string_view second) {
    std::array queries = {QueryOf(Must(Position::FromFen(first))),
                          QueryOf(Must(Position::FromFen(second)))};
    for (TowerQuery& query : queries) std::ranges::sort(query.moves);
    return queries[0].squares == queries[1].squares && queries[0].moves == queries[1].moves;
  };
  const std::string_view fen = "r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6 0 1";
  EXPECT_TRUE(alike.operator()<chess::Position>(fen, "4k2r/8/8/8/3Pp3/8/1p6/R3K3 b Qk d3 0 1"));
  EXPECT_FALSE(alike.operator()<chess::Position>(fen, "4k2r/8/8/8/3Pp3/8/1p6/R3K3 b k d3 0 1"));
  EXPECT_TRUE(alike.operator()<xiangqi::Position>("3k5/4a4/9/2P6/9/9/9/1C7/9/4K4 w",
                                                  "4k4/9/1c7/9/9/9/2p6/9/4A4/3K5 b"));
}

TEST_P(Tower, EveryHeadLearnsAndAnAnswerDoesNotDependOnItsBatch) {
  std::vector<Sample> samples = Ending();
  ASSERT_EQ(samples.back().plies_left, 1);
  const std::vector<TowerQuery> queries = QueriesOf(samples);
  for (size_t index = 0; index < samples.size(); ++index) {
    samples[index].listed = 1;
    samples[index].moves[0] = queries[index].move_count - 1;
    samples[index].weights[0] = 255;
    samples[index].value = index % 2 == 0 ? 30'000 : -30'000;
    samples[index].draw_probability = 0;
  }
  const auto learner = Must(Learner::Create(options_));
  for (int step = 0; step < 300; ++step) Must(learner->Step(samples, 0.005F));
  const auto network = NetworkOf(*learner);
  const std::vector<TowerAnswer> answers = Evaluate(network, queries);
  float plies_left = 0;
  for (size_t index = 0; index < samples.size(); ++index) {
    const std::span logits(answers[index].logits.data(), queries[index].move_count);
    EXPECT_EQ(std::ranges::max_element(logits) - logits.begin(), samples[index].moves[0]);
    EXPECT_NEAR(answers[index].wdl.value, samples[index].wdl().value, 0.2);
    plies_left += answers[index].plies_left / 16;
    const TowerAnswer alone = Evaluate(network, std::span(queries).subspan(index, 1))[0];
    EXPECT_NEAR(alone.wdl.value, answers[index].wdl.value, 1e-4);
    EXPECT_NEAR(alone.logits[0], logits[0], 1e-3);
  }
  EXPECT_NEAR(plies_left, 8.5, 3);

  Learner::Options other = options_;
  other.seed = 2;
  const auto restored = Must(Learner::Create(other));
  ASSERT_OK(restored->Restore(Must(learner->Save())));
  EXPECT_EQ(Must(restored->Step(samples, 0.005F)).policy,
            Must(learner->Step(samples, 0.005F)).policy);
  other.initial = network.get();
  EXPECT_TRUE(NetworkOf(*Must(Learner::Create(other)))->Serialise() == network->Serialise());
}

TEST_P(Tower, ASparseLearnerContinuesFromANetworkToo) {
  const auto network = RandomNetwork(rules_.game, 1);
  const auto learner = Must(Learner::Create(
      {.game = rules_.game, .value_width = 64, .policy_width = 64, .initial = network.get()}));
  EXPECT_TRUE(NetworkOf(*learner)->Serialise() == network->Serialise());
}

TEST_P(Tower, ABadFileIsRefusedWithItsCause) {
  const std::string bytes = Untrained()->Serialise();
  const auto error = [&](const auto& damage) {
    Safetensors file = Must(Safetensors::Parse(bytes));
    damage(file);
    return ErrorOf(Network::Parse(file.Serialise()));
  };
  const std::string not_numbers(8, '\xFF');
  EXPECT_TRUE(absl::StrContains(error([](auto& file) { file.metadata["blocks"] = "2"; }),
                                "blocks.1.first.weight"));
  EXPECT_TRUE(absl::StrContains(error([](auto& file) { file.metadata["channels"] = "99999992"; }),
                                "channels"));
  EXPECT_TRUE(absl::StrContains(
      error([&](auto& file) { file.tensors["value.out.bias"].data = not_numbers; }), "not finite"));
}

TEST_P(Tower, SelfPlayFillsItsBatchesOverlapsThemAndMakesSoundGames) {
  SelfPlayJob job = {.network = Untrained(), .generation = 7};
  job.config.set_games_in_flight(12);
  job.config.set_simulations(8);
  job.config.set_thinned_share(0.8F);
  const auto player = Must(SelfPlayer::Create(rules_, job, backend_, 1));
  int started = 0, ended = 0;
  do {
    for (const proto::GameRecord& game : Must(player->Step(job, [&] { return started++ < 14; }))) {
      std::vector<Sample> samples;
      EXPECT_OK(CheckGame(rules_, {}, game, samples));
      EXPECT_EQ(game.generation(), 7);
      ++ended;
    }
  } while (ended < 14);
  EXPECT_EQ(player->games_in_flight(), 0);
  EXPECT_EQ(backend_->largest, 6);
  EXPECT_TRUE(backend_->overlapped);
  // Without the cache, the root alone would take two.
  EXPECT_LT(player->backend_evaluations(), (1 + job.config.simulations()) * player->moves());
}

TEST_P(Tower, SelfPlayNeverTakesTheOldNetworksAnswersForTheNewOnes) {
  SelfPlayJob job = {Untrained()};
  job.config.set_games_in_flight(1);
  job.config.set_max_random_plies(0);
  job.config.set_thinned_share(0);
  const auto player = Must(SelfPlayer::Create(rules_, job, backend_, 1));
  const TowerQuery start = VisitGame(rules_.game, []<Game Position>() {
    return QueryOf(Must(Position::FromFen(Position::kStartFen)));
  });
  int asked_about_start = 0;
  backend_->watch = [&](std::span<const TowerQuery> queries) {
    asked_about_start += std::ranges::count(queries, start.squares, &TowerQuery::squares);
  };
  // The root's value is in flight when the network changes. Its policy is needed next.
  Must(player->Step(job, [] { return true; }));
  ASSERT_EQ(asked_about_start, 1);
  job.network = Untrained();
  Must(player->Step(job, [] { return true; }));
  EXPECT_EQ(asked_about_start, 2);
}

TEST_P(Tower, AGameInFlightTakesTheNewSimulations) {
  SelfPlayJob job = {Untrained()};
  job.config.set_games_in_flight(1);
  job.config.set_thinned_share(0);
  job.config.set_simulations(2);
  const auto player = Must(SelfPlayer::Create(rules_, job, backend_, 1));
  const auto evaluations_until = [&](int moves) {
    const int64_t before = player->backend_evaluations();
    while (player->moves() < moves)
      EXPECT_TRUE(Must(player->Step(job, [] { return true; })).empty());
    return player->backend_evaluations() - before;
  };
  EXPECT_LT(evaluations_until(3), 20);
  job.config.set_simulations(64);
  EXPECT_GT(evaluations_until(6), 64);
}

TEST_P(Tower, NeedsABackend) {
  const auto network = Untrained();
  EXPECT_TRUE(absl::StrContains(ErrorOf(CreateMctsSearcher(network, {})), "twinzero engine"));
  Must(CreateMctsSearcher(network, {.backend = backend_}))->SetRoot(*StateAfter(rules_.game, ""));
  EXPECT_EQ(backend_->evaluations, 1);
}

// The contrast with a tower, whose games switch to each new network.
TEST_P(Tower, ASparseGameKeepsTheNetworkThatItBeganWith) {
  SelfPlayJob first = {
      .network = RandomNetwork(rules_.game, 1), .generation = 1, .network_hash = 11};
  first.config.set_simulations(8);
  // A game from few pieces may be so short that any two networks play it alike.
  first.config.set_thinned_share(0);
  const SelfPlayJob second = {RandomNetwork(rules_.game, 2), 2, 22, first.config};
  // Two games, given `later` after the first move.
  const auto play = [&](const SelfPlayJob& later) {
    const auto player = Must(SelfPlayer::Create(rules_, first, nullptr, 1));
    std::vector<proto::GameRecord> games;
    for (int step = 1, started = 0; games.size() < 2; ++step) {
      const auto ended =
          Must(player->Step(step == 1 ? first : later, [&] { return ++started > 0; }));
      games.insert(games.end(), ended.begin(), ended.end());
      EXPECT_EQ(player->moves(), step);
      EXPECT_EQ(started, std::ssize(games) + player->games_in_flight());
    }
    EXPECT_TRUE(Must(player->Step(later, [] { return false; })).empty());
    EXPECT_EQ(player->games_in_flight(), 0);
    return games;
  };
  const std::vector<proto::GameRecord> same = play(first), changed = play(second);
  EXPECT_TRUE(changed[0].SerializeAsString() == same[0].SerializeAsString());
  EXPECT_EQ(changed[0].network_hash(), 11U);
  EXPECT_NE(Fingerprint(changed[1]), Fingerprint(same[1]));
  EXPECT_EQ(changed[1].generation(), 2);
}

TEST_P(Tower, ASearchRunsExactlyItsSimulationsInBatches) {
  for (const int threads : {1, 2}) {
    // So small an arena is compacted on the way.
    const auto searcher = Must(CreateMctsSearcher(Untrained(), {1 << 20, threads, {}, backend_}));
    searcher->SetRoot(*StateAfter(rules_.game, ""));
    searcher->Run(12'000, [] { return true; });
    const SearchReport report = searcher->Report(kMaxMoves);
    int64_t visits = 0;
    for (const SearchLine& line : report.lines) visits += line.visits;
    EXPECT_EQ(report.nodes, 12'000);
    EXPECT_EQ(visits, 12'000);
    EXPECT_EQ(backend_->in_flight, 0);
  }
  EXPECT_EQ(backend_->largest, 32);
  EXPECT_TRUE(backend_->overlapped);
}

TEST_P(Tower, ASearchProvesAMateInTwo) {
  const auto searcher = Must(CreateMctsSearcher(Untrained(), {.backend = backend_}));
  searcher->SetRoot(*StateAfter(rules_.game, rules_.game == kChess ? "k7/8/2K5/8/8/8/8/7R w - - 0 1"
                                                                   : "4k4/9/9/9/9/9/9/9/9/R2K5 w"));
  searcher->Run(20'000, [&] { return !searcher->Report().solved; });
  EXPECT_GE(searcher->Report().lines[0].mate_plies.value_or(0), 3);
}

TEST_P(Tower, ADeviceThatFailsIsReported) {
  const auto network = Untrained();
  backend_->batches_left = 5;
  const auto searcher = Must(CreateMctsSearcher(network, {.backend = backend_}));
  searcher->SetRoot(*StateAfter(rules_.game, ""));
  searcher->Run(Searcher::kUnlimited, [] { return true; });
  EXPECT_EQ(ErrorOf(searcher->status()), "no memory");
  SelfPlayJob job = {network};
  job.config.set_games_in_flight(2);
  const auto player = Must(SelfPlayer::Create(rules_, job, backend_, 1));
  Must(player->Step(job, [] { return true; }));
  EXPECT_EQ(ErrorOf(player->Step(job, [] { return true; })), "no memory");
}

TEST(StoredTower, GivesTheOutputsOfTheDocumentedModel) {
  const auto network = Must(Network::Load("tests/data/stored/v1/tower.safetensors"));
  const std::vector<Row> rows = ReadTable("tests/data/stored/v1/tower_outputs.tsv");
  ASSERT_EQ(rows.size(), 4U);
  for (const Row& row : rows) {
    const auto position = Must(chess::Position::FromFen(row.at("fen")));
    const TowerAnswer answer = Evaluate(network, std::array{QueryOf(position)})[0];
    EXPECT_NEAR(answer.wdl.value, std::stod(row.at("value")), 1e-4);
    EXPECT_NEAR(answer.plies_left, std::stod(row.at("plies_left")), 1e-2);
    EXPECT_NEAR(answer.logits[position.LegalMoves().IndexOf(*position.FindMove(row.at("move")))],
                std::stod(row.at("logit")), 1e-4);
  }
}

TEST(FindDevice, NamesWhatIsWrong) {
  EXPECT_EQ(Must(FindDevice("cpu")).gpu, std::nullopt);
  EXPECT_OK(FindDevice("auto").status());
  EXPECT_TRUE(absl::StrContains(ErrorOf(FindDevice("cuda:99")), "--device cpu"));
  for (const char* name : {"", "gpu", "cuda:", "cuda:-1", "cuda:1x"}) {
    EXPECT_TRUE(absl::StrContains(ErrorOf(FindDevice(name)), "not a device")) << name;
  }
}

}  // namespace
}  // namespace twinzero
