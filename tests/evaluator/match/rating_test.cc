// The fixed scale: its rungs, and how a network is placed among them.
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "evaluator/match/game/play.h"
#include "evaluator/match/tournament/rating_match.h"
#include "hwy/targets.h"
#include "networks/ladder/ladder_networks.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

// A hash of the first moves of a game from the usual start.
uint64_t FingerprintOf(GameId game, const PlayerSpec& first, const PlayerSpec& second, int moves) {
  const Rules rules = {game, {}};
  return Must(PlayGame(*Must(MakePlayer(first, rules)), *Must(MakePlayer(second, rules)), {},
                       {.rules = rules, .adjudication = {.max_moves = moves}, .seed = 1}))
      .Fingerprint();
}

// Each rung plays the one below it. The slower ones play fewer moves.
std::string Describe(GameId game, int rung) {
  const Rung& described = Ladder(game)[rung];
  return absl::StrCat(described.rating, " ",
                      FingerprintOf(game, RungSpec(rung), RungSpec(std::max(rung - 1, 0)),
                                    described.nodes > 2000 ? 12 : 150));
}

// The table is part of the scale's definition. Rows may be added to it, and never changed.
TEST(Ladder, EveryRungKeepsItsRatingAndItsMovesOnAnyProcessor) {
  const std::vector<Row> rows = ReadTable("tests/data/stored/rungs.tsv");
  ASSERT_EQ(rows.size(), Ladder(kChess).size() + Ladder(kXiangqi).size());
  for (const int64_t instruction_sets : {int64_t{0}, int64_t{HWY_STATIC_TARGET}}) {
    hwy::SetSupportedTargetsForTest(instruction_sets);
    for (const Row& row : rows) {
      EXPECT_EQ(Describe(Must(MakeRules(row.at("game"))).game, std::stoi(row.at("rung"))),
                row.at("rating") + " " + row.at("fingerprint"))
          << row.at("game") << " " << row.at("rung");
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Ladder, RisesFromARandomMoverInStepsThatGamesCanMeasure) {
  for (const GameId game : {kChess, kXiangqi}) {
    const std::span<const Rung> ladder = Ladder(game);
    EXPECT_EQ(ladder[0].random_percent, 100);
    EXPECT_EQ(ladder[0].rating, 0);
    for (int rung = 1; rung < std::ssize(ladder); ++rung) {
      EXPECT_GT(ladder[rung].rating, ladder[rung - 1].rating);
      EXPECT_LT(ladder[rung].rating, ladder[rung - 1].rating + 400);
      EXPECT_EQ(RungToPlay(game, ladder[rung].rating - 1, 0), rung);
      EXPECT_EQ(RungToPlay(game, ladder[rung].rating - 1, 1), rung - 1);
    }
    EXPECT_EQ(RungToPlay(game, -500, 1), 0);
    EXPECT_EQ(RungToPlay(game, 99'999, 0), std::ssize(ladder) - 1);
  }
}

// If these games changed, so would every rating.
TEST(RatedNetwork, PlaysAsItsRatingVersionAlwaysHas) {
  const auto fingerprint = [](GameId game) {
    return FingerprintOf(game, RatedSpec(LadderNetwork(game)), RungSpec(12), 100);
  };
  EXPECT_EQ(std::tuple(kRatingVersion, fingerprint(kChess), fingerprint(kXiangqi)),
            std::tuple(1, 4963476439265284582U, 8629512442868863056U));
}

RatingResult Rate(const std::shared_ptr<const Network>& network, int games, int concurrency) {
  return Must(RateNetwork(
      network, {.concurrency = concurrency,
                .enough = [=](const RatingResult& result) { return result.games >= games; }}));
}

TEST(RateNetwork, FindsTheRungsNearAWeakOrAStrongNetwork) {
  const RatingResult weak = Rate(Network::Neutral({kXiangqi, {}}), 20, 2);
  const RatingResult strong = Rate(LadderNetwork(kXiangqi), 20, 2);
  EXPECT_GT(strong.rating.rating, weak.rating.rating + 1000);
  for (const RatingResult& result : {weak, strong}) {
    EXPECT_EQ(result.games, 20);
    EXPECT_LT(result.rating.error, 350);
  }
}

// One network scored 68%, 52% and 27% against these three rungs. Whether it is rated by the lower
// two or the upper two is a matter of chance, so both must give about the same rating.
TEST(FitRating, HardlyDependsOnWhichDeepRungsWerePlayed) {
  const PairCounts low = {{2, 10, 28, 34, 26}}, middle = {{10, 21, 33, 23, 13}},
                   high = {{31, 39, 22, 7, 1}};
  EXPECT_NEAR(FitRating(kXiangqi, {{13, low}, {14, middle}}).rating,
              FitRating(kXiangqi, {{14, middle}, {15, high}}).rating, 15);
}

TEST(FitRating, AnEvenScoreGivesTheRungsOwnRating) {
  for (const int rung : {5, 15}) {
    EXPECT_NEAR(FitRating(kChess, {{rung, {{50, 100, 200, 100, 50}}}}).rating,
                Ladder(kChess)[rung].rating, 1);
  }
}

TEST(RateNetwork, GivesTheSameAtAnyConcurrency) {
  const auto network = LadderNetwork(kChess);
  EXPECT_EQ(Rate(network, 4, 1).rating.rating, Rate(network, 4, 3).rating.rating);
}

}  // namespace
}  // namespace twinzero
