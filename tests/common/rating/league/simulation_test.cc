// Whole runs with known strengths, and with as few games as a short real run's league has.
#include <cmath>
#include <cstdio>
#include <functional>

#include "gtest/gtest.h"
#include "tests/common/rating/league/simulated_run.h"

namespace twinzero {
namespace {

constexpr int kRuns = 20;
constexpr int kLast = 90;  // The final generation of about one core-minute.

double UsualCurve(int generation) {
  return 1700 * (1 - std::exp(-generation / 15.0)) + 2 * generation;
}

// Roughly normal, with a deviation of 10 Elo.
double Jitter(Random& random) {
  return 20 * (random.Uniform() + random.Uniform() + random.Uniform() - 1.5);
}

// The share of the listed ratings whose intervals cover the truth. It also checks that the rating,
// the Elo and the choice of the best all give one order.
double ShareCovered(const SimulatedRun& run) {
  const LeagueStandings standings = run.league.Standings();
  const RatedPlayer& best = *standings.Find(standings.best);
  double covered = 0, rated = 0;
  for (const RatedPlayer& player : standings.players) {
    EXPECT_LE(player.elo, best.elo);
    if (!player.rating) continue;
    const ScaleRating rating = *player.rating;
    ++rated;
    EXPECT_NEAR(rating.rating - player.elo, best.rating.value().rating - best.elo, 1e-6);
    const double truth = run.rating_of_first + run.strengths[player.generation];
    covered += std::abs(rating.rating - truth) < rating.error;
  }
  return covered / rated;
}

struct Scenario {
  const char* name;
  std::function<double(int)> curve;  // Each generation's lead over the first.
  double first = 600;
  double pairs = 50;  // That the league plays during the run.
};

class SimulatedRuns : public testing::TestWithParam<Scenario> {};

TEST_P(SimulatedRuns, IntervalsCoverAndTheFinalsFindTheStrongest) {
  const Scenario& scenario = GetParam();
  double before = 0, after = 0, mean_loss = 0, worst_loss = 0;
  for (int seed = 0; seed < kRuns; ++seed) {
    SimulatedRun run(seed);
    run.rating_of_first = scenario.first;
    if (scenario.pairs > 0) run.Play(8);
    for (int generation = 1; generation <= kLast; ++generation) {
      run.Play(scenario.pairs / kLast);
      run.Publish(scenario.curve(generation) + Jitter(run.random));
    }
    before += (scenario.pairs > 0 ? ShareCovered(run) : 1) / kRuns;
    run.Settle(250);
    after += ShareCovered(run) / kRuns;
    const auto truth = [&](int64_t generation) { return run.strengths[generation]; };
    const double loss = truth(std::ranges::max(run.league.KeptGenerations(), {}, truth)) -
                        truth(run.league.Standings().best);
    mean_loss += loss / kRuns;
    worst_loss = std::max(worst_loss, loss);
  }
  std::printf("%s: intervals cover %.2f, and %.2f after the finals; Elo lost %.0f, at worst %.0f\n",
              scenario.name, before, after, mean_loss, worst_loss);
  EXPECT_GT(before, 0.85);
  EXPECT_GT(after, 0.85);
  EXPECT_LT(mean_loss, 30);
  EXPECT_LT(worst_loss, 100);
}

double Collapse(int generation) { return generation < 60 ? UsualCurve(generation) : -100; }

INSTANTIATE_TEST_SUITE_P(
    League, SimulatedRuns,
    testing::Values(Scenario{"Usual", UsualCurve}, Scenario{"NoEvaluator", UsualCurve, 600, 0},
                    Scenario{"Slow", [](int generation) { return 3.0 * generation; }},
                    Scenario{"Collapse", Collapse}, Scenario{"UnseenCollapse", Collapse, 600, 0},
                    Scenario{"LastOneWeak",
                             [](int generation) {
                               return UsualCurve(generation) - 200 * (generation == kLast);
                             }},
                    Scenario{"Decline",
                             [](int generation) {
                               return UsualCurve(generation) - 9 * std::max(0, generation - 55);
                             }},
                    Scenario{"StrongStartThatFalls",
                             [](int generation) {
                               return generation - 400 * (1 - std::exp(-generation / 3.0));
                             },
                             3070, 25}),
    [](const testing::TestParamInfo<Scenario>& each) { return each.param.name; });

TEST(LongSimulatedRun, ThousandsOfGenerationsStayBoundedAndRated) {
  proto::LeagueConfig config;
  proto::LeagueAnchor& anchor = *config.add_anchors();
  anchor.set_name("fixed");
  anchor.set_player("engine");
  anchor.set_nodes(1000);
  SimulatedRun run(1, config);
  run.anchors["fixed"] = 2300;
  for (int generation = 1; generation <= 2000; ++generation) {
    run.Publish(UsualCurve(std::min(generation, kLast)) + 100 * std::log(generation) +
                Jitter(run.random));
    run.Play(3);
    ASSERT_LE(run.league.KeptGenerations().size(), 32U);
    if (generation % 500 == 0) run.Restart(config);
  }
  EXPECT_LT(run.league.Save().ByteSizeLong(), 30'000U);
  const LeagueStandings standings = run.league.Standings();
  EXPECT_GT(standings.best, 1500);
  EXPECT_NEAR(standings.games + standings.ladder_games, 12'000, 2);
  ASSERT_EQ(standings.players.back().anchor, "fixed");
  for (const RatedPlayer& player : standings.players) {
    const double truth = player.anchor.empty() ? run.strengths[player.generation] : 2300;
    EXPECT_NEAR(player.elo, truth, 1.5 * player.error) << player.generation;
    EXPECT_LT(player.error, 250) << player.generation;
  }
}

}  // namespace
}  // namespace twinzero
