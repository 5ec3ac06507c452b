#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "absl/strings/match.h"
#include "common/run/games/game_checker.h"
#include "common/run/games/value_targets.h"
#include "tests/support/fixtures.h"
#include "tests/support/support.h"
#include "trainer/replay/window.h"

namespace twinzero {
namespace {

// Every search thought the game level, and gave 200 parts of 255 to the move that was played.
proto::GameRecord GameOf(std::string_view moves, Reason reason) {
  proto::GameRecord game;
  for (const Move move : StateAfter(kChess, "", moves)->Moves()) {
    AppendMove(move, *game.mutable_moves());
    Target target;
    target.count = 1;
    target.moves[0] = move;
    target.weights[0] = 200;
    target.AppendTo(*game.mutable_targets());
  }
  game.set_result(static_cast<uint32_t>(Result::kSecondWins));
  game.set_reason(static_cast<uint32_t>(reason));
  return game;
}

proto::GameRecord FoolsMate() { return GameOf("f2f3 e7e5 g2g4 d8h4", Reason::kCheckmate); }

TEST(CheckGame, ValuesAreLambdaReturnsForTheSideToMove) {
  proto::ReplayConfig config;
  config.set_lambda(0.5);
  config.set_discount(1);
  config.set_outcome_generations(0);
  std::vector<Sample> samples;
  ASSERT_OK(CheckGame({}, config, FoolsMate(), samples));
  ASSERT_EQ(samples.size(), 4U);
  const float expected[] = {-0.0625, 0.125, -0.25, 0.5};
  for (int ply = 0; ply < 4; ++ply) EXPECT_NEAR(samples[ply].wdl().value, expected[ply], 1e-3);
  const auto start = StateAfter(kChess, "");
  EXPECT_EQ(start->MoveText(start->LegalMoves()[samples[0].moves[0]]), "f2f3");
}

TEST(CheckGame, WhatFollowsAMoveThatTheSearchRejectedIsNotHeldAgainstThePosition) {
  proto::ReplayConfig config;
  config.set_lambda(0.5);
  config.set_discount(1);
  config.set_outcome_generations(0);
  const auto state = StateAfter(kChess, "", "f2f3 e7e5");
  for (const auto& [weight, value] : {std::pair(0, 0.0), {24, 0.0}, {25, -0.25}}) {
    Target third;
    third.count = weight > 0 ? 2 : 1;
    third.moves = {Must(state->ParseMove("e2e4")), Must(state->ParseMove("g2g4"))};
    third.weights = {200, static_cast<uint8_t>(weight)};
    std::string bytes;
    third.AppendTo(bytes);
    proto::GameRecord game = FoolsMate();
    const size_t each = game.targets().size() / 4;
    game.mutable_targets()->replace(2 * each, each, bytes);
    std::vector<Sample> samples;
    ASSERT_OK(CheckGame({}, config, game, samples));
    EXPECT_NEAR(samples[3].wdl().value, 0.5, 1e-3);
    EXPECT_NEAR(samples[2].wdl().value, value, 1e-3) << weight;
    EXPECT_NEAR(samples[1].wdl().value, -value / 2, 1e-3) << weight;

    // Generation 0 has no reason to reject a move.
    ASSERT_OK(CheckGame({}, {}, game, samples));
    EXPECT_NEAR(samples[4].wdl().value, -1, 0.01) << weight;
  }
}

TEST(CheckGame, TheFirstGenerationsLeanOnTheOutcome) {
  proto::ReplayConfig config;
  config.set_lambda(0.5);
  config.set_discount(1);
  config.set_outcome_generations(4);
  proto::GameRecord game = FoolsMate();
  for (const auto& [generation, lambda] : {std::pair(0, 1.0), {2, 0.75}, {4, 0.5}, {900, 0.5}}) {
    game.set_generation(generation);
    std::vector<Sample> samples;
    ASSERT_OK(CheckGame({}, config, game, samples));
    EXPECT_NEAR(samples[3].wdl().value, lambda, 1e-3) << generation;
    EXPECT_NEAR(samples[2].wdl().value, -lambda * lambda, 1e-3) << generation;
  }
}

TEST(ValueTargets, AnEndingWithFewPiecesIsValuedMostlyByHowItEnds) {
  proto::ReplayConfig config;
  config.set_discount(1);
  config.set_outcome_generations(0);
  // Returns the first target of a drawn game of 20 plies. Its searches give the first player 0.5,
  // and `later` once that player has made an off-policy move, which is the game's first.
  const auto first_target = [&](int pieces, float later) {
    std::vector<Sample> samples(20);
    std::vector<PlyFacts> plies(20, {true, pieces});
    for (int ply = 0; ply < 20; ++ply) samples[ply].set_wdl({ply % 2 == 0 ? later : -later, 0.5});
    samples[0].set_wdl({0.5, 0.5});
    plies[0].on_policy = false;
    SetValueTargets(config, 1, {0, 1}, plies, samples);
    return samples[0].wdl().value;
  };
  EXPECT_NEAR(first_target(6, 0.5), 0.5 * (1 - std::pow(config.lambda(), 20 / 8.0)), 1e-3);
  EXPECT_NEAR(first_target(6, 0.3), 0.5, 1e-3);
  EXPECT_NEAR(first_target(7, 0.5), 0.5, 1e-3);
}

TEST(CheckGame, AValueCountsLessWhereTheSearchCapturesOrIsInCheck) {
  proto::ReplayConfig config;
  config.set_capture_weight(0.25);
  std::vector<Sample> samples;
  ASSERT_OK(CheckGame({}, config, GameOf("e2e4 d7d5 f1b5 c7c6 g1f3 c6b5 e1g1", Outcome().reason),
                      samples));
  std::vector<int> weights(samples.size());
  std::ranges::transform(samples, weights.begin(), &Sample::value_weight);
  EXPECT_EQ(weights, std::vector({255, 255, 255, 64, 255, 105, 255}));
}

TEST(CheckGame, RefusesABadGameWithItsCause) {
  using Game = proto::GameRecord;
  const std::pair<std::function<void(Game&)>, std::string_view> cases[] = {
      {[](Game& game) { (*game.mutable_moves())[2] ^= 1; }, "ply 2 is illegal"},
      {[](Game& game) { game.mutable_moves()->append("ab"); }, "follows the end"},
      {[](Game& game) { game.mutable_moves()->pop_back(); }, "plies"},
      {[](Game& game) { game.set_random_plies(4'000'000'000); }, "plies"},
      {[](Game& game) { game.mutable_targets()->pop_back(); }, "malformed"},
      {[](Game& game) { game.mutable_targets()->append("x"); }, "more targets"},
      {[](Game& game) { (*game.mutable_targets())[4] ^= 64; }, "illegal or repeated"},
      {[](Game& game) { game.set_result(1); }, "not the referee's"},
      {[](Game& game) { game.set_reason(257); }, "not the referee's"},
      {[](Game& game) { game.set_start_fen("8/8 w"); }, "FEN"},
  };
  for (const auto& [spoil, cause] : cases) {
    Game game = FoolsMate();
    spoil(game);
    std::vector<Sample> samples;
    const std::string error = ErrorOf(CheckGame({}, {}, game, samples));
    EXPECT_TRUE(absl::StrContains(error, cause)) << cause << ": " << error;
    EXPECT_TRUE(samples.empty());
  }
}

TEST(CheckGame, AcceptsSelfPlayAndSurvivesItsCorruption) {
  Random random(1);
  for (const GameId id : {kChess, kXiangqi}) {
    const proto::GameBatch batch = PlayBatch(id, "", 1, 20);
    int refused = 0;
    for (proto::GameRecord game : batch.games()) {
      std::vector<Sample> samples;
      ASSERT_OK(CheckGame({id, {}}, {}, game, samples));
      EXPECT_LE(game.moves().size() + game.targets().size(), 64 * game.moves().size() / 2);
      for (int trial = 0; trial < 20; ++trial) {
        std::string& bytes = trial % 2 == 0 ? *game.mutable_targets() : *game.mutable_moves();
        bytes[random.Below(bytes.size())] = static_cast<char>(random.Next());
        refused += !CheckGame({id, {}}, {}, game, samples).ok();
      }
    }
    EXPECT_GT(refused, 350);
  }
}

TEST(ReplayWindow, HoldsTheNewestShareWithinItsBounds) {
  proto::ReplayConfig config;
  config.set_window_share(0.5);
  config.set_min_positions(10);
  config.set_max_positions(30);
  ReplayWindow window(config);
  for (int16_t total = 1; total <= 100; ++total) {
    Sample sample = {};
    sample.value = total;
    window.Add({&sample, 1}, total);
    ASSERT_EQ(window.size(), std::min<int>(total, std::clamp(total / 2, 10, 30)));
  }
  Random random(1);
  std::vector<Sample> batch(1000);
  ThreadTeam team(3);
  window.SampleBatch(random, batch, team);
  const auto [oldest, newest] = std::ranges::minmax(batch, {}, &Sample::value);
  EXPECT_EQ(oldest.value, 71);
  EXPECT_EQ(newest.value, 100);
}

TEST(ReplayWindow, KeepsTheLastPositionsOfABudgetAndHasThemLearntAgain) {
  for (const auto [share, max, size, factor] :
       {std::tuple(0.25F, 100, 32, 2.32), {0.25F, 20, 20, 1.6}, {0.0F, 100, 10, 1.0}}) {
    proto::ReplayConfig config;
    config.set_window_share(0.1);
    config.set_min_positions(1);
    config.set_max_positions(max);
    config.set_final_window_share(share);
    ReplayWindow window(config);
    const Sample sample = {};
    for (int total = 1; total <= 100; ++total) {
      window.SetBudgetSpent(total / 100.0);
      window.Add({&sample, 1}, total);
      ASSERT_TRUE(total > 75 || window.ReuseFactor() == 1);
    }
    EXPECT_EQ(window.size(), size);
    EXPECT_NEAR(window.ReuseFactor(), factor, 1e-6);
  }
}

TEST(ReplayWindow, HoldsOutOnlyWhatArrivedSinceTheLastDraw) {
  ReplayWindow window({});
  std::vector<Sample> samples(50), batch(1);
  window.Add(samples, 50);
  Random random(1);
  ThreadTeam team(3);
  window.SampleBatch(random, batch, team);
  EXPECT_TRUE(window.Unseen(10).empty());
  for (Sample& sample : samples) sample.plies_left = 7;
  window.Add(samples, 100);
  EXPECT_EQ(window.Unseen(99).size(), 50U);
  EXPECT_EQ(std::ranges::count(window.Unseen(10), 7, &Sample::plies_left), 10);
}

TEST(ReplayWindow, DrawsEveryPositionAboutEquallyOften) {
  constexpr int kPositions = 2000;
  std::vector<Sample> samples(kPositions), batch(2 * kPositions);
  for (int index = 0; index < kPositions; ++index) samples[index].value = index;
  ReplayWindow window({});
  window.Add(samples, kPositions);
  Random random(1);
  ThreadTeam team;
  window.SampleBatch(random, batch, team);
  std::vector<int> draws(kPositions);
  for (const Sample& sample : batch) ++draws[sample.value];
  // Independent draws would miss 270 positions, and take some six times or more.
  EXPECT_LT(std::ranges::count(draws, 0), 40);
  EXPECT_LE(std::ranges::max(draws), 4);
}

TEST(ReplayWindow, IsAsLargeAsItsAncestryAllows) {
  const ReplayWindow continued({}, 100'000'000);
  EXPECT_EQ(continued.SizeAt(50'000), 50'000);
  EXPECT_EQ(continued.SizeAt(20'000'000), ReplayWindow({}).SizeAt(120'000'000));
}

}  // namespace
}  // namespace twinzero
