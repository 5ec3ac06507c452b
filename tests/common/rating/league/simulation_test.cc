// Whole runs with known strengths. The figures printed here are those in docs/ratings.md.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>

#include "gtest/gtest.h"
#include "tests/common/rating/league/simulated_run.h"

namespace twinzero {
namespace {

constexpr int kRuns = 50;
constexpr int kLast = 140;  // The final generation of five minutes.

// 2,000 Elo in the first minute.
double EarlyGain(int generation) { return 2000 * (1 - std::exp(-generation / 14.0)); }
double SteadyGain(int generation) { return EarlyGain(generation) + 2 * generation; }

// Roughly normal, with a deviation of 10 Elo.
double Jitter(Random& random) {
  return 20 * (random.Uniform() + random.Uniform() + random.Uniform() - 1.5);
}

// Means over the runs.
struct Summary {
  double loss = 0;            // The Elo between the choice and the best generation kept.
  double loss_by_rating = 0;  // The same had the highest rating been chosen.
  double loss_by_age = 0;     // The same had the final generation been chosen.
  double confirmed = 0;
  double coverage = 0;
  double coverage_to_best = 0;
  double final_pairs = 0;
};

void Account(const SimulatedRun& run, Summary& summary) {
  const LeagueStandings standings = run.league.Standings();
  const auto truth = [&](int64_t generation) { return run.strengths[generation]; };
  const double most = truth(std::ranges::max(run.league.KeptGenerations(), {}, truth));
  const int64_t top = std::ranges::max(standings.players, {}, &RatedPlayer::elo).generation;
  summary.loss += (most - truth(standings.best)) / kRuns;
  summary.loss_by_rating += (most - truth(top)) / kRuns;
  summary.loss_by_age += (most - truth(run.newest())) / kRuns;
  summary.confirmed += static_cast<double>(standings.confirmed) / kRuns;

  const auto best = std::ranges::find(standings.players, standings.best, &RatedPlayer::generation);
  ASSERT_NE(best, standings.players.end());
  // Generation 0 and the best are each exact on one of the scales.
  const double share = 1.0 / kRuns / (standings.players.size() - 1);
  for (const RatedPlayer& player : standings.players) {
    const double miss = player.elo - truth(player.generation);
    const double miss_to_best = miss - (best->elo - truth(standings.best));
    summary.coverage += share * (std::abs(miss) < player.error);
    summary.coverage_to_best += share * (std::abs(miss_to_best) < player.error_to_best);
  }
}

// Five minutes: a generation each second and then each 2% of the time, 1,000 pairs, and finals of
// at most 100 pairs.
Summary Simulate(const char* name, const std::function<double(int)>& curve) {
  Summary summary;
  for (int seed = 0; seed < kRuns; ++seed) {
    SimulatedRun run(seed);
    double seconds = 0;
    for (int generation = 1; generation <= kLast; ++generation) {
      const double wait = std::max(1.0, seconds / 50);
      seconds += wait;
      run.Play(wait * 1000 / 300);
      run.Publish(curve(generation) + Jitter(run.random));
    }
    const int64_t games = run.league.Standings().games;
    run.league.BeginFinals();
    run.Play(100);
    summary.final_pairs += (run.league.Standings().games - games) / 2.0 / kRuns;
    Account(run, summary);
  }
  std::printf(
      "%s: Elo lost %.1f (by rating %.1f, by age %.1f), confirmed %.2f after %.0f pairs, "
      "coverage %.3f and %.3f\n",
      name, summary.loss, summary.loss_by_rating, summary.loss_by_age, summary.confirmed,
      summary.final_pairs, summary.coverage, summary.coverage_to_best);
  EXPECT_GT(summary.coverage, 0.9);
  EXPECT_GT(summary.coverage_to_best, 0.9);
  return summary;
}

TEST(SimulatedRuns, SteadyLearningLosesLittleToLuck) {
  const Summary summary = Simulate("steady", SteadyGain);
  EXPECT_LT(summary.loss, 8);
  EXPECT_LT(summary.loss, summary.loss_by_rating);
  EXPECT_GT(summary.confirmed, 0.6);
}

TEST(SimulatedRuns, ASmallFinalGainIsKept) {
  const Summary summary = Simulate("plateau, then 20 up", [](int generation) {
    return EarlyGain(generation) + std::max(0, generation - (kLast - 20));
  });
  EXPECT_LT(summary.loss, 10);
  // Guarding against a collapse costs little when there is none.
  EXPECT_LT(summary.loss, summary.loss_by_age + 3);
}

TEST(SimulatedRuns, ACollapseOfTheFinalGenerationIsNoticed) {
  const Summary summary = Simulate("final 150 down", [](int generation) {
    return SteadyGain(generation) - (generation == kLast ? 150 : 0);
  });
  EXPECT_LT(summary.loss, 25);
}

TEST(SimulatedRuns, ASlowDeclineIsNoticed) {
  const Summary summary = Simulate("decline of 200", [](int generation) {
    return SteadyGain(std::min(generation, 100)) - 5 * std::max(0, generation - 100);
  });
  EXPECT_LT(summary.loss, 40);
}

TEST(SimulatedRuns, ThousandsOfGenerationsStayBoundedAndRated) {
  proto::LeagueConfig config;
  proto::LeagueAnchor& anchor = *config.add_anchors();
  anchor.set_name("fixed");
  anchor.set_player("engine");
  anchor.set_nodes(1000);
  SimulatedRun run(1, config);
  run.anchors["fixed"] = 2300;
  for (int generation = 1; generation <= 3000; ++generation) {
    run.Publish(EarlyGain(generation) + 100 * std::log(generation) + Jitter(run.random));
    run.Play(3);
    ASSERT_LE(run.league.KeptGenerations().size(), 33U);
    if (generation % 500 == 0) run.Restart(config);
  }
  EXPECT_LT(run.league.Save().ByteSizeLong(), 30'000U);
  const LeagueStandings standings = run.league.Standings();
  EXPECT_GT(standings.best, 2500);
  EXPECT_EQ(standings.games, 18'000);
  ASSERT_EQ(standings.players.back().anchor, "fixed");
  for (const RatedPlayer& player : standings.players) {
    const double truth = player.anchor.empty() ? run.strengths[player.generation] : 2300;
    EXPECT_NEAR(player.elo, truth, 1.5 * player.error) << player.generation;
    EXPECT_LT(player.error, 250) << player.generation;
  }
}

}  // namespace
}  // namespace twinzero
