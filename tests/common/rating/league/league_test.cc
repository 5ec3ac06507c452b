#include "common/rating/league/league.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "gtest/gtest.h"
#include "tests/common/rating/league/simulated_run.h"

namespace twinzero {
namespace {

proto::LeagueConfig WithAnchors(const std::vector<std::string>& names) {
  proto::LeagueConfig config;
  for (const std::string& name : names) {
    proto::LeagueAnchor& anchor = *config.add_anchors();
    anchor.set_name(name);
    anchor.set_player("engine,option.Skill Level=3");
    anchor.set_nodes(300);
  }
  return config;
}

// Ten generations, 50 Elo apart, that have played.
SimulatedRun PlayedRun(const proto::LeagueConfig& config = {}) {
  SimulatedRun run(1, config);
  for (const proto::LeagueAnchor& anchor : config.anchors()) {
    run.anchors[anchor.name()] = 100.0 * anchor.name().size();
  }
  for (int generation = 1; generation <= 10; ++generation) {
    run.Publish(50 * generation);
    run.Play(40);
  }
  return run;
}

TEST(League, WithoutResultsTheNewestIsBestAndUnconfirmed) {
  SimulatedRun run(1);
  for (int generation = 0; generation < 1000; ++generation) {
    const LeagueStandings standings = run.league.Standings();
    ASSERT_EQ(standings.best, generation);
    ASSERT_FALSE(standings.confirmed);
    ASSERT_TRUE(standings.players.empty());
    ASSERT_EQ(run.league.KeptGenerations().back(), generation);
    ASSERT_LE(run.league.KeptGenerations().size(), 32U);
    run.Publish(0);
  }
}

TEST(League, ADeadEvaluatorsPairsAreReassignedAndCountedOnce) {
  for (const bool restart : {false, true}) {
    SimulatedRun run(1);
    run.Publish(0);
    const proto::Assignment lost = run.AssignInPool();
    if (restart) run.Restart();
    run.now += absl::Seconds(59);
    EXPECT_NE(run.Assign().id(), lost.id());
    run.now += absl::Seconds(1);
    EXPECT_EQ(run.Assign().SerializeAsString(), lost.SerializeAsString());
    EXPECT_NE(run.Assign().id(), lost.id());

    EXPECT_OK(run.league.Report(run.ResultOf(lost)));
    if (restart) run.Restart();
    EXPECT_OK(run.league.Report(run.ResultOf(lost)));
    EXPECT_EQ(run.league.Standings().games, 2 * lost.pairs());
  }
}

TEST(League, AnAssignmentLostInACrashIsNotTakenForANewOne) {
  SimulatedRun run = PlayedRun();
  const proto::LeagueState saved = run.league.Save();
  const proto::MatchReport stale = run.ResultOf(run.AssignInPool());
  run.league = Must(League::Create({}, {}, &saved, /*seed=*/99));
  run.Assign();
  EXPECT_OK(run.league.Report(stale));
  EXPECT_EQ(run.league.Standings().games, saved.games());
}

TEST(League, AMalformedReportChangesNothing) {
  SimulatedRun run = PlayedRun();
  const proto::MatchReport good = run.ResultOf(run.AssignInPool());
  const std::string before = run.league.Save().SerializeAsString();
  proto::MatchReport bad = good;
  for (const int half_points : {-1, 5}) {
    bad.set_half_points(1, half_points);
    EXPECT_FALSE(run.league.Report(bad).ok());
  }
  bad = good;
  bad.add_half_points(4);
  EXPECT_FALSE(run.league.Report(bad).ok());
  EXPECT_EQ(run.league.Save().SerializeAsString(), before);
}

TEST(League, UnreportedAssignmentsAreBounded) {
  SimulatedRun run(1);
  run.Publish(0);
  int given = 0;
  while (given < 10'000 && run.Assign().pairs() > 0) ++given;
  EXPECT_EQ(given, 2048);
  run.now -= absl::Hours(1);  // Even a clock that is set back frees them.
  EXPECT_GT(run.Assign().pairs(), 0);
}

TEST(League, ANewestGenerationThatHasNotPlayedIsPresumedBestButNotConfirmed) {
  SimulatedRun run = PlayedRun();
  run.Publish(-500);
  EXPECT_EQ(run.league.Standings().best, 11);
  EXPECT_FALSE(run.league.Standings().confirmed);
  run.Settle(500);
  EXPECT_EQ(run.league.Standings().best, 10);
  EXPECT_TRUE(run.league.Standings().confirmed);
}

TEST(League, AnEntrantToTheFinalsCanWinThem) {
  SimulatedRun run(1);
  for (int generation = 1; generation <= 100; ++generation) {
    run.Publish(generation == 57 ? 2000 : 15 * generation);
  }
  ASSERT_EQ(std::ranges::count(run.league.KeptGenerations(), 57), 0);
  run.league.BeginFinals({{57}});
  run.Settle(1000);
  EXPECT_EQ(run.league.Standings().best, 57);
}

TEST(League, ANewSearchCostsOnlyTheAnchorsRatingsAndOnlyOncePlayGoesOn) {
  const proto::LeagueConfig config = WithAnchors({"a"});
  SimulatedRun run = PlayedRun(config);
  proto::LeagueState saved = run.league.Save();
  saved.set_version(1);
  saved.mutable_config()->clear_search();
  run.league = Must(League::Create(config, {}, &saved, 2));
  EXPECT_TRUE(absl::StrContains(run.league.notice(), "changed from mcts to auto"));
  run.Restart(config);
  EXPECT_EQ(run.league.Standings().players.back().anchor, "a");
  EXPECT_EQ(run.Assign().first().search(), "auto");
  EXPECT_EQ(run.league.Standings().players.back().anchor, "");
  EXPECT_EQ(run.league.Standings().games, saved.games());
}

TEST(League, FinalsAreUrgentSmallAndEnd) {
  SimulatedRun run = PlayedRun();
  EXPECT_FALSE(run.Assign().urgent());
  run.Publish(800);
  run.league.BeginFinals();
  EXPECT_FALSE(run.league.FinalsDecided());
  const proto::Assignment assignment = run.Assign();
  EXPECT_TRUE(assignment.urgent());
  EXPECT_EQ(assignment.pairs(), 1);
  EXPECT_EQ(run.AssignInPool().first().generation(), 11);
  run.Play(400);
  EXPECT_TRUE(run.league.FinalsDecided());
  EXPECT_EQ(run.Assign().pairs(), 0);
  run.Restart();
  EXPECT_TRUE(run.league.Standings().confirmed);
  EXPECT_FALSE(run.Assign().urgent());
}

TEST(League, ARestingEvaluatorIsWokenOnlyForTheFinals) {
  SimulatedRun run(1);
  run.Publish(0);
  proto::AssignmentRequest resting;
  resting.set_urgent_only(true);
  EXPECT_EQ(run.league.Assign(resting, run.now).pairs(), 0);
  run.league.BeginFinals();
  EXPECT_EQ(run.league.Assign(resting, run.now).pairs(), 1);
}

TEST(League, ResumingKeepsEverything) {
  SimulatedRun run = PlayedRun(WithAnchors({"a"}));
  run.Assign();
  const std::string before = run.league.Save().SerializeAsString();
  run.Restart(WithAnchors({"a"}));
  EXPECT_EQ(run.league.notice(), "");
  EXPECT_EQ(run.league.Save().SerializeAsString(), before);
}

TEST(League, ResultsUnderOtherConditionsAreNotPooled) {
  proto::LeagueConfig deeper;
  deeper.set_nodes(800);
  for (const bool rules_change : {false, true}) {
    SimulatedRun run = PlayedRun();
    const std::vector<int64_t> kept = run.league.KeptGenerations();
    const proto::Assignment old = run.AssignInPool();
    rules_change ? run.Restart({}, {kChess, {.move_limit = 50}}) : run.Restart(deeper);
    EXPECT_TRUE(absl::StrContains(run.league.notice(),
                                  rules_change ? "limit changed from 60 to 50" : "200 to 800"));
    EXPECT_OK(run.league.Report(run.ResultOf(old)));
    EXPECT_EQ(run.league.Standings().games, 0);
    EXPECT_EQ(run.league.KeptGenerations(), kept);
  }
}

TEST(League, AnAnchorGoesOnlyToEvaluatorsThatHaveIt) {
  SimulatedRun run(1, WithAnchors({"a"}));
  EXPECT_EQ(run.AssignInPool().pairs(), 0);
  run.anchors["a"] = 500;
  const proto::Assignment assignment = run.AssignInPool();
  EXPECT_EQ(assignment.second().anchor(), "a");
  EXPECT_EQ(assignment.second().nodes(), 300);
  EXPECT_FALSE(absl::StrContains(assignment.SerializeAsString(), "engine"));
  run.anchors = {{"another", 0}};
  run.now += absl::Hours(1);
  EXPECT_EQ(run.AssignInPool().pairs(), 0);
}

TEST(League, AChangedAnchorLosesItsRatingAndTheRestKeepTheirs) {
  SimulatedRun run = PlayedRun(WithAnchors({"a", "bbb"}));
  std::vector<RatedPlayer> before = run.league.Standings().players;
  ASSERT_EQ(std::erase_if(before, [](const RatedPlayer& p) { return p.anchor == "a"; }), 1U);
  proto::LeagueConfig changed = WithAnchors({"bbb", "a"});
  changed.mutable_anchors(1)->set_nodes(301);
  run.Restart(changed);
  EXPECT_TRUE(absl::StrContains(run.league.notice(), "anchor a is dropped"));
  const std::vector<RatedPlayer> after = run.league.Standings().players;
  ASSERT_EQ(after.size(), before.size());
  for (size_t i = 0; i < after.size(); ++i) {
    EXPECT_EQ(after[i].anchor, before[i].anchor);
    EXPECT_NEAR(after[i].elo, before[i].elo, 5);
    EXPECT_NEAR(after[i].error, before[i].error, 5);
  }
}

TEST(League, ADamagedStateIsRefusedOrStillWorks) {
  const proto::LeagueConfig config = WithAnchors({"a"});
  SimulatedRun run = PlayedRun(config);
  run.Assign();
  const std::string bytes = run.league.Save().SerializeAsString();
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string damaged = bytes;
    damaged[run.random.Below(damaged.size())] = static_cast<char>(run.random.Below(128));
    proto::LeagueState state;
    if (!state.ParseFromString(damaged)) continue;
    absl::StatusOr<League> league = League::Create(config, {}, &state, 1);
    refused += !league.ok();
    if (!league.ok()) continue;
    league->Assign({}, run.now + absl::Hours(1));
    for (const RatedPlayer& player : league->Standings().players) {
      ASSERT_TRUE(std::isfinite(player.elo + player.error)) << trial;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(LeagueConfig, MistakesAreNamed) {
  using Config = proto::LeagueConfig;
  EXPECT_OK(ValidateLeagueConfig(DefaultLeagueConfig()));
  const std::pair<std::string, std::function<void(Config&)>> mistakes[] = {
      {"league.nodes", [](Config& c) { c.set_nodes(0); }},
      {"league.pool_size", [](Config& c) { c.set_pool_size(1000); }},
      {"league.search", [](Config& c) { c.set_search("minimax"); }},
      {"cannot name", [](Config& c) { c.mutable_anchors(0)->set_name("a=b"); }},
      {"two league anchors", [](Config& c) { c.mutable_anchors(0)->set_name("b"); }},
      {"player must", [](Config& c) { c.mutable_anchors(0)->clear_player(); }},
      {"exactly one", [](Config& c) { c.mutable_anchors(0)->set_move_milliseconds(5); }},
  };
  for (const auto& [cause, make] : mistakes) {
    Config config = WithAnchors({"a", "b"});
    make(config);
    EXPECT_TRUE(absl::StrContains(ErrorOf(ValidateLeagueConfig(config)), cause)) << cause;
  }
}

TEST(LeagueConfig, AnchorsBecomeWholeArguments) {
  EXPECT_EQ(AnchorArguments(WithAnchors({"a"})),
            std::vector<std::string>{"--engine=a=engine,option.Skill Level=3"});
}

}  // namespace
}  // namespace twinzero
