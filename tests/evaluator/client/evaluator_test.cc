#include "evaluator/client/evaluator.h"

#include <atomic>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/match.h"
#include "absl/time/clock.h"
#include "base/posix/subprocess.h"
#include "common/compute_slots.h"
#include "common/rating/league/league.h"
#include "evaluator/client/duty_cycle.h"
#include "evaluator/client/network_cache.h"
#include "gtest/gtest.h"
#include "tests/support/fake_clock.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

// A real league of neutral networks behind the client's interface.
class FakeTrainer : public TrainerClient {
 public:
  explicit FakeTrainer(const Rules& rules = {}, const std::string& anchor = "")
      : rules_(rules), league(MakeLeague(rules, anchor)) {
    league.AddGeneration(1);
  }

  absl::StatusOr<RunInfo> Hello() override { return RunInfo{"run", rules_, {}}; }

  absl::StatusOr<std::shared_ptr<const PositionBook>> FetchBook(uint32_t) override {
    return absl::NotFoundError("an evaluator needs no book");
  }

  absl::StatusOr<FetchedNetwork> FetchNetwork(std::optional<int64_t> generation) override {
    const std::lock_guard lock(mutex_);
    if (absl::Status status = fault("fetch"); !status.ok()) return status;
    return FetchedNetwork{*generation, hash, Network::Neutral(rules_)};
  }

  absl::StatusOr<proto::Assignment> GetAssignment(
      const proto::AssignmentRequest& request) override {
    const std::lock_guard lock(mutex_);
    if (absl::Status status = fault("assign"); !status.ok()) return status;
    if (request.urgent_only() && finals_when_resting) league.BeginFinals();
    proto::Assignment assignment = league.Assign(request, absl::UnixEpoch());
    // Games against the rungs are slow, so most tests leave them unplayed.
    while (!plays_rungs && assignment.second().has_rung()) {
      assignment = league.Assign(request, absl::UnixEpoch());
    }
    if (assignment.pairs() > 0) assignments.push_back(assignment);
    return assignment;
  }

  // A fault loses the answer, not the report.
  absl::Status ReportMatch(const proto::MatchReport& report) override {
    const std::lock_guard lock(mutex_);
    EXPECT_OK(league.Report(report));
    games_reported += report.games_size();
    absl::Status status = fault("report");
    reports += status.ok();
    return status;
  }

  absl::Status Upload(const proto::Delivery&, proto::Acknowledgement&) override {
    return absl::UnimplementedError("evaluators upload nothing");
  }
  void Cancel() override {}
  std::string address() const override { return "fake"; }

  absl::StatusOr<int64_t> ServeUntil(int wanted_reports, EvaluatorSettings settings = {}) {
    settings.stop = [&] { return reports >= wanted_reports; };
    return RunEvaluator(*this, settings);
  }

 private:
  static League MakeLeague(const Rules& rules, const std::string& anchor_name) {
    proto::LeagueConfig config;
    config.set_nodes(4);
    if (!anchor_name.empty()) {
      proto::LeagueAnchor& anchor = *config.add_anchors();
      anchor.set_name(anchor_name);
      anchor.set_player("unused");
      anchor.set_nodes(300);
    }
    return Must(League::Create(config, rules, nullptr, 1));
  }

  const Rules rules_;
  std::mutex mutex_;

 public:
  League league;
  std::function<absl::Status(const std::string& call)> fault = [](const std::string&) {
    return absl::OkStatus();
  };
  bool finals_when_resting = false;
  uint32_t hash = 0;
  bool plays_rungs = false;
  int games_reported = 0;  // As PGN.
  std::vector<proto::Assignment> assignments;
  std::atomic<int> reports = 0;
};

TEST(Evaluator, PlaysBothGamesOnSeveralThreads) {
  for (const GameId game : {kChess, kXiangqi}) {
    FakeTrainer trainer({game, {}});
    const int64_t games = Must(trainer.ServeUntil(6, {.threads = 3}));
    EXPECT_GE(games, 24);
    EXPECT_EQ(trainer.league.Standings().games, games);
  }
}

TEST(NetworkCache, KnowsNetworksByTheirHashes) {
  FakeTrainer trainer;
  int fetches = 0;
  trainer.fault = [&](const std::string&) { return ++fetches, absl::OkStatus(); };
  NetworkCache cache(trainer);
  proto::LeaguePlayer player;
  player.set_generation(7);
  player.set_network_hash(trainer.hash = 1);
  const auto first = Must(cache.Get(player));
  EXPECT_EQ(Must(cache.Get(player)), first);
  EXPECT_EQ(fetches, 1);
  // The run is restored from a backup, and makes another generation 7.
  player.set_network_hash(trainer.hash = 2);
  EXPECT_NE(Must(cache.Get(player)), first);
  player.set_network_hash(3);
  EXPECT_TRUE(absl::IsAborted(cache.Get(player).status()));
}

TEST(Evaluator, PlaysTheRungsButReportsOnlyTheirResults) {
  FakeTrainer trainer;
  trainer.plays_rungs = true;
  const int64_t games = Must(trainer.ServeUntil(3));
  const LeagueStandings standings = trainer.league.Standings();
  EXPECT_TRUE(standings.rating.has_value());
  EXPECT_EQ(standings.games + standings.ladder_games, games);
  EXPECT_EQ(trainer.games_reported, standings.games);
}

TEST(Evaluator, OutlastsAFailureOfEachCallAndCountsGamesOnce) {
  FakeTrainer trainer;
  std::set<std::string> failed;
  trainer.fault = [&](const std::string& call) {
    if (!failed.insert(call).second) return absl::OkStatus();
    return call == "fetch" ? absl::NotFoundError("deleted") : absl::UnavailableError("away");
  };
  EXPECT_EQ(Must(trainer.ServeUntil(2)), 8);
  EXPECT_EQ(failed.size(), 3U);
  EXPECT_EQ(trainer.league.Standings().games, 8);
}

TEST(Evaluator, EndsWhenRefused) {
  FakeTrainer trainer;
  trainer.fault = [](const std::string&) { return absl::FailedPreconditionError("another run"); };
  EXPECT_EQ(ErrorOf(trainer.ServeUntil(1, {.threads = 2})), "another run");
}

TEST(Evaluator, EndsWhenItsDeviceHasALastingError) {
  struct BrokenDevice final : TowerBackend {
    std::unique_ptr<TowerLane> OpenLane() override { return nullptr; }
    int lanes() const override { return 1; }
    int search_batch() const override { return 1; }
    absl::Status CheckDevice() override { return absl::InternalError("illegal memory access"); }
  };
  FakeTrainer trainer;
  trainer.fault = [](const std::string&) { return absl::AbortedError("a game failed"); };
  EXPECT_EQ(ErrorOf(trainer.ServeUntil(1, {.backend = std::make_shared<BrokenDevice>()})),
            "illegal memory access");
}

TEST(Evaluator, RestsButWakesForTheFinals) {
  FakeTrainer trainer;
  trainer.finals_when_resting = true;
  // The rest would outlast the test.
  ASSERT_OK(trainer.ServeUntil(3, {.duty = 1e-9}).status());
  ASSERT_EQ(trainer.assignments.size(), 3U);
  EXPECT_FALSE(trainer.assignments[0].urgent());
  EXPECT_TRUE(trainer.assignments[1].urgent());
}

TEST(DutyCycle, OwesNoRestForTheFreePartOfAnAssignment) {
  FakeClock clock;
  DutyCycle duty(0.1, Must(ComputeSlot::Open({}, 0, clock)), clock, [] { return false; });
  for (const auto& [seconds, rest] : {std::pair(2, 0), {3, 7}}) {
    duty.BeginAssignment(/*urgent=*/false, /*free=*/absl::Seconds(2));
    clock.SleepFor(absl::Seconds(seconds));
    duty.EndAssignment();
    EXPECT_NEAR(absl::ToDoubleSeconds(duty.RestLeft()), rest, 0.01);
  }
}

TEST(Evaluator, BorrowsItsSlotOnlyWhileItPlays) {
  FakeClock clock;
  const Path slots = FreshFolder() / "slots";
  ComputeSlot self_play = Must(ComputeSlot::Open(slots, 3, clock));
  FakeTrainer trainer;
  trainer.fault = [&](const std::string&) {
    EXPECT_FALSE(self_play.WaitIfBorrowed());
    return absl::OkStatus();
  };
  // The waiting thread would otherwise run the clock on, and end every loan.
  std::atomic<bool> borrowed = false;
  const std::thread::id main_thread = std::this_thread::get_id();
  clock.after_sleep = [&] {
    while (std::this_thread::get_id() == main_thread && trainer.reports < 2)
      std::this_thread::yield();
  };
  EvaluatorSettings settings = {.slots = slots, .first_slot = 3, .clock = &clock};
  settings.stop = [&] {
    borrowed = borrowed || self_play.WaitIfBorrowed();
    return trainer.reports >= 2;
  };
  EXPECT_OK(RunEvaluator(trainer, settings).status());
  EXPECT_TRUE(borrowed);
}

TEST(Evaluator, RatesAnOutsideEngine) {
  if (!FindProgram("stockfish")) GTEST_SKIP() << "stockfish is not installed";
  FakeTrainer trainer({}, "sf");
  ASSERT_OK(trainer.ServeUntil(6, {.anchors = Must(ParseAnchors({"sf=stockfish"}))}).status());
  const RatedPlayer anchor = trainer.league.Standings().players.back();
  EXPECT_EQ(anchor.anchor, "sf");
  EXPECT_GT(anchor.elo, 400);
}

TEST(Evaluator, AnAnchorThatCannotStartIsAnError) {
  const std::string missing = FreshFolder() / "engine";
  absl::StatusOr<Anchors> anchors = ParseAnchors({"sf=" + missing});
  const std::string error =
      anchors.ok() ? ErrorOf(FakeTrainer().ServeUntil(1, {.anchors = *anchors})) : ErrorOf(anchors);
  EXPECT_TRUE(absl::StrContains(error, missing)) << error;
}

TEST(AssignmentPlayer, RefusesAssignmentsThatAreOutOfRangeOrNameAnUnknownEngine) {
  using Assignment = proto::Assignment;
  FakeTrainer trainer;
  const Assignment good = Must(trainer.GetAssignment({}));
  AssignmentPlayer player({}, Must(ParseAnchors({"dice=random"})), nullptr,
                          [](const proto::LeaguePlayer&) { return Network::Neutral({}); });
  EXPECT_OK(player.Prepare(good));
  const std::pair<std::string, std::function<void(Assignment&)>> mistakes[] = {
      {"out of range", [](Assignment& a) { a.set_pairs(1'000'000); }},
      {"out of range", [](Assignment& a) { a.set_opening_plies(-1); }},
      {"different openings", [](Assignment& a) { a.set_opening_plies(0); }},
      {"out of range", [](Assignment& a) { a.mutable_first()->set_nodes(0); }},
      {"alphabeta or mcts", [](Assignment& a) { a.mutable_first()->set_search("minimax"); }},
      {"move limit", [](Assignment& a) { a.set_move_limit(50); }},
      {"no --engine", [](Assignment& a) { a.mutable_first()->set_anchor("stockfish"); }},
      {"numbered from 0", [](Assignment& a) { a.mutable_second()->set_rung(99); }},
      {"cannot name", [](Assignment& a) { a.mutable_first()->set_anchor("./engine"); }},
  };
  for (const auto& [cause, make] : mistakes) {
    Assignment bad = good;
    make(bad);
    EXPECT_TRUE(absl::StrContains(ErrorOf(player.Prepare(bad)), cause)) << cause;
    EXPECT_EQ(player.pairs(), 0);
  }
}

TEST(AssignmentPlayer, AnchorArgumentsAreChecked) {
  EXPECT_TRUE(absl::StrContains(ErrorOf(ParseAnchors({"random"})), "NAME=PLAYER"));
  EXPECT_TRUE(absl::StrContains(ErrorOf(ParseAnchors({"a=random,nodes=5"})), "anchor's limit"));
  EXPECT_TRUE(absl::StrContains(ErrorOf(ParseAnchors({"a=random", "a=random"})), "two engines"));
}

}  // namespace
}  // namespace twinzero
