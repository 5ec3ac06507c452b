// A league's games against the rungs.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "absl/strings/match.h"
#include "gtest/gtest.h"
#include "tests/common/rating/league/simulated_run.h"

namespace twinzero {
namespace {

// Generation 0 is rated 400, and the others gain about 2,200 on it.
void Learn(SimulatedRun& run, int generations, double pairs_each) {
  for (int generation = 0; generation < generations; ++generation) {
    run.Publish(2000 * (1 - std::exp(-(run.newest() + 1) / 14.0)) + 2 * run.newest());
    run.Play(pairs_each);
  }
}

SimulatedRun RatedRun(uint64_t seed) {
  SimulatedRun run(seed);
  run.rating_of_first = 400;
  return run;
}

double Miss(const SimulatedRun& run) {
  const LeagueStandings standings = run.league.Standings();
  return standings.rating.value().rating - run.rating_of_first - run.strengths[standings.best];
}

TEST(LeagueLadder, RatesTheGenerationsWithinTheirIntervals) {
  int covered = 0, rated = 0;
  for (int seed = 0; seed < 6; ++seed) {
    SimulatedRun run = RatedRun(seed);
    Learn(run, 100, 8);
    run.league.BeginFinals();
    for (int turn = 0; turn < 500 && !run.league.FinalsDecided(); ++turn) run.Play(10);
    const LeagueStandings standings = run.league.Standings();
    EXPECT_LT(standings.rating.value().error, 45);
    EXPECT_LT(std::abs(Miss(run)), 75);
    for (const RatedPlayer& player : standings.players) {
      if (!player.rating) continue;
      const double truth = run.rating_of_first + run.strengths[player.generation];
      covered += std::abs(player.rating.value().rating - truth) < player.rating.value().error;
      ++rated;
    }
  }
  std::printf("The 95%% intervals of %d ratings cover %.3f\n", rated, 1.0 * covered / rated);
  EXPECT_GT(rated, 6 * 25);
  EXPECT_GT(covered, 0.88 * rated);
}

TEST(LeagueLadder, ItsGamesAreCountedOnceAndApartFromThePools) {
  SimulatedRun run = RatedRun(1);
  Learn(run, 10, 20);
  int against_rungs = 0;
  for (int turn = 0; turn < 20; ++turn) {
    const LeagueStandings before = run.league.Standings();
    const proto::Assignment assignment = run.Assign();
    const proto::MatchReport report = run.ResultOf(assignment);
    for (int sent = 0; sent < 2; ++sent) ASSERT_OK(run.league.Report(report));
    if (!assignment.second().has_rung()) continue;
    ++against_rungs;
    EXPECT_EQ(run.league.Standings().games, before.games);
    EXPECT_EQ(run.league.Standings().ladder_games, before.ladder_games + 2);
  }
  EXPECT_GT(against_rungs, 0);
  EXPECT_LT(against_rungs, 20);
}

TEST(LeagueLadder, AFewPairsWithoutRestPlaceAWeakOrAStrongStart) {
  for (const double start : {600, 3100}) {
    int covered = 0;
    for (int seed = 0; seed < 50; ++seed) {
      SimulatedRun run(seed);
      run.rating_of_first = start;
      int pairs = 0;
      for (proto::Assignment next = run.Assign(); next.pairs() > 0; next = run.Assign(), ++pairs) {
        ASSERT_GT(next.rest_free_seconds(), 0);
        ASSERT_OK(run.league.Report(run.ResultOf(next)));
      }
      EXPECT_LE(pairs, 8);
      const double error = run.league.Standings().rating.value().error;
      EXPECT_LT(error, 500);
      covered += std::abs(Miss(run)) < error;
    }
    EXPECT_GE(covered, 44) << start;
  }
}

TEST(LeagueLadder, UnderMctsTheFirstRungComesRightAfterTheFirstAssignment) {
  proto::LeagueConfig config;
  config.set_search("mcts");
  config.set_nodes(2);
  SimulatedRun run(1, config);
  run.Publish(100);
  EXPECT_FALSE(run.Assign().second().has_rung());
  EXPECT_TRUE(run.Assign().second().has_rung());
}

TEST(LeagueLadder, ResultsOutlastARestartAndNewLeagueSettingsAndANewerRatingVersionIsRefused) {
  SimulatedRun run = RatedRun(1);
  Learn(run, 60, 8);
  const LeagueStandings before = run.league.Standings();
  run.Restart();
  EXPECT_NEAR(run.league.Standings().rating.value().rating, before.rating.value().rating, 0.5);

  proto::LeagueState saved = run.league.Save();
  proto::LeagueConfig deeper;
  deeper.set_nodes(5000);
  run.Restart(deeper);
  EXPECT_EQ(run.league.Standings().games, 0);
  EXPECT_EQ(run.league.Standings().ladder_games, before.ladder_games);

  saved.mutable_ladder()->set_rating_version(kRatingVersion + 1);
  EXPECT_TRUE(absl::StrContains(ErrorOf(League::Create({}, {}, &saved, 1)), "newer release"));
}

TEST(LeagueLadder, DamagedResultsAreRefused) {
  SimulatedRun run = RatedRun(1);
  Learn(run, 5, 20);
  using Record = proto::LeagueState::Ladder::Record;
  for (void (*damage)(Record&) : std::initializer_list<void (*)(Record&)>{
           [](Record& record) { record.set_generation(999); },
           [](Record& record) { record.set_inherited_weight(-1); },
           [](Record& record) { record.add_results()->set_rung(1); },
           [](Record& record) { record.mutable_results(0)->set_rung(99); }}) {
    proto::LeagueState saved = run.league.Save();
    damage(*saved.mutable_ladder()->mutable_records(0));
    EXPECT_TRUE(absl::StrContains(ErrorOf(League::Create({}, {}, &saved, 1)), "against the rungs"));
  }
}

}  // namespace
}  // namespace twinzero
