// Real processes that are killed, cut off or sent nonsense.
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "tests/end_to_end/sockets.h"
#include "tests/end_to_end/test_run.h"
#include "tests/support/fixtures.h"
#include "tests/support/rpc.h"

namespace twinzero {
namespace {

bool AllDiffer(const std::multiset<std::string>& games) {
  return std::ranges::adjacent_find(games) == games.end();
}

TEST(PeerFaults, KillingTheTrainerAtAnyMomentLosesAndRepeatsNothing) {
  TestRun run = {"chess"};
  const Arguments busy = {"--set=learner.reuse=0.2", "--set=storage.segment_kilobytes=50",
                          "--set=storage.checkpoint_seconds=0.125"};
  auto trainer = run.Serve(busy);
  proto::GameBatch batch = PlayBatch(kChess, run.Id(), 1, 2);
  Random random(1);
  int64_t acknowledged = 0;
  for (int round = 0; round < 12; ++round) {
    const auto client = run.Connect();
    std::jthread killer([&, delay = absl::Milliseconds(random.Below(round % 4 == 0 ? 2500 : 400))] {
      absl::SleepFor(delay);
      trainer->Signal(SIGKILL);
    });
    for (proto::Acknowledgement reply; client->Upload(DeliveryOf({batch}), reply).ok();) {
      ASSERT_TRUE(reply.stored());
      batch.set_sequence(++acknowledged + 1);
    }
    killer.join();
    ASSERT_TRUE(trainer->Wait(kPatience));
    // The batch that was on its way may have been stored as well.
    const int64_t unacknowledged = run.Count("games") - 2 * acknowledged;
    ASSERT_TRUE(unacknowledged == 0 || unacknowledged == 2) << unacknowledged;
    trainer = run.Serve(busy);
  }
  proto::Acknowledgement reply;
  ASSERT_OK(run.Connect()->Upload(DeliveryOf({batch}), reply));
  EXPECT_TRUE(run.EndsSound(*trainer));
  EXPECT_EQ(std::ssize(run.StoredGames()), 2 * (acknowledged + 1));
}

TEST(PeerFaults, KillingWorkersAndEvaluatorsAtAnyMomentLosesAndRepeatsNothing) {
  TestRun run = {"xiangqi"};
  const auto trainer = run.Serve({"--set=learner.reuse=0.5", "--set=league.lease_seconds=1"});
  const Path spool = FreshFolder();
  const Arguments worker = {"selfplay", "--trainer", run.Address(), "--spool", spool};
  const Arguments evaluator = {"evaluate", "--trainer", run.Address()};
  std::set<std::string> spooled;
  Random random(2);
  for (int round = 0; round < 8; ++round) {
    auto playing = Start(worker, /*pipes=*/true), rating = Start(evaluator);
    ReadThrough(*playing, "Playing");
    absl::SleepFor(absl::Milliseconds(random.Below(1200)));
    playing.reset();
    for (const std::string& game : GamesIn(spool)) spooled.insert(game);
  }
  // SIGTERM leaves nothing behind.
  const int64_t games = run.Count("games"), league_games = run.Count("league_games");
  const auto playing = Start(worker), rating = Start(evaluator);
  ASSERT_TRUE(Eventually(
      [&] { return run.Count("games") > games + 50 && run.Count("league_games") > league_games; }));
  for (Subprocess* client : {playing.get(), rating.get()}) {
    client->Signal(SIGTERM);
    EXPECT_TRUE(Succeeds(*client));
  }
  EXPECT_TRUE(GamesIn(spool).empty());
  EXPECT_TRUE(run.EndsSound(*trainer));
  const std::multiset<std::string> stored = run.StoredGames();
  EXPECT_FALSE(spooled.empty());
  EXPECT_TRUE(std::ranges::includes(stored, spooled));
  EXPECT_TRUE(AllDiffer(stored));
}

TEST(PeerFaults, DroppedAndHalfOpenConnectionsLoseAndRepeatNothing) {
  TestRun run = {"chess"};
  const auto trainer = run.Serve({"--secure"});
  FaultyLink link(run.Address());
  const Path spool = FreshFolder();
  const auto worker = Start({"selfplay", "--join", Path(run.folder) / "join", "--trainer",
                             link.address(), "--spool", spool, "--spool-megabytes=0.1"});
  using enum FaultyLink::Fault;
  std::set<std::string> spooled;
  for (const auto fault :
       {kNone, kDrop, kLoseTheAnswer, kLoseTheAnswer, kLoseTheAnswer, kFallSilent}) {
    link.Inflict(fault);
    absl::SleepFor(absl::Milliseconds(300));
    for (const std::string& game : GamesIn(spool)) spooled.insert(game);
    const double games = run.Metric("games_total");
    ASSERT_TRUE(Eventually([&] { return run.Metric("games_total") > games; }));
  }
  // A delivery already under way can raise the count before the worker notices the silence.
  EXPECT_TRUE(Eventually([&] { return std::ranges::includes(run.StoredGames(), spooled); }));
  // The trainer has let go of the half-open one.
  EXPECT_TRUE(Eventually([&] { return run.Metric("workers") == 1; }));
  worker->Signal(SIGTERM);
  EXPECT_TRUE(Succeeds(*worker));
  EXPECT_TRUE(Eventually([&] { return run.Status().at("workers").empty(); }));
  EXPECT_TRUE(std::ranges::includes(run.StoredGames(), spooled));
  EXPECT_TRUE(AllDiffer(run.StoredGames()));
}

TEST(PeerFaults, SurplusConnectionsAreRefusedAndTheRunGoesOn) {
  TestRun run = {"chess"};
  const auto trainer = run.Serve({"--set=learner.reuse=1"},
                                 {"/bin/sh", "-c", R"(ulimit -n 256 && exec "$@")", "sh"});
  const auto worker =
      Start({"selfplay", "--trainer", run.Address(), "--spool", FreshFolder(), "--name=early"});
  ASSERT_TRUE(Eventually([&] { return run.Count("games") > 0; }));
  std::vector<int> idle(400);
  for (size_t index = 0; index < idle.size(); ++index)
    idle[index] = Dial(index < 300 ? run.Address() : run.health);
  const int64_t generation = run.Count("generation");
  EXPECT_TRUE(Eventually([&] { return run.Count("generation") > generation + 2; }));
  worker->Signal(SIGKILL);
  const Path log = Path(run.folder) / "trainer.log";
  EXPECT_TRUE(Eventually([&] {
    return absl::StrContains(Must(ReadFile(log, 1 << 24)), "Z WARNING Worker early was lost");
  }));
  EXPECT_TRUE(run.EndsSound(*trainer));
  EXPECT_FALSE(absl::StrContains(Must(ReadFile(log, 1 << 24)), "Cannot write"));
  for (const int connection : idle) close(connection);
}

TEST(PeerFaults, TrainingGoesOnBesideASlowLeagueAndAStoppedWorker) {
  const TestRun run = {"chess"};
  const auto trainer = run.Train({"--set=league.nodes=1000000"}, /*pipes=*/true);
  ASSERT_TRUE(Eventually([&] { return run.Count("generation") > 3; }));
  // Its worker is the child of the trainer that has a spool.
  std::ifstream children(
      absl::StrCat("/proc/", trainer->pid(), "/task/", trainer->pid(), "/children"));
  for (pid_t child = 0; children >> child;) {
    if (absl::StrContains(Must(ReadFile(absl::StrCat("/proc/", child, "/cmdline"), 1 << 20)),
                          "--spool"))
      kill(child, SIGSTOP);
  }
  ReadThrough(*trainer, "was stopped by a signal");
  const int64_t games = run.Count("games");
  EXPECT_TRUE(Eventually([&] { return run.Count("games") > games + 100; }));
  EXPECT_TRUE(run.EndsSound(*trainer));
}

TEST(PeerFaults, BadGamesAreCountedAndHarmNobodyElse) {
  TestRun run = {"chess"};
  const auto trainer = run.Serve();
  const auto honest =
      Start({"selfplay", "--trainer", run.Address(), "--games=100", "--spool", FreshFolder()});
  proto::GameBatch batch = PlayBatch(kChess, run.Id(), 1, 5), oversized = batch;
  batch.mutable_games(0)->mutable_moves()->replace(0, 2, "\xff\xff");
  batch.mutable_games(1)->mutable_targets()->pop_back();
  batch.mutable_games(2)->mutable_targets()->replace(0, 2,
                                                     std::string("\0\x80", 2));  // Not finite.
  batch.mutable_games(3)->set_start_fen("\033[2J");
  oversized.set_sequence(2);
  while (oversized.games_size() < 300) oversized.add_games();
  proto::Delivery delivery = DeliveryOf({batch, oversized});
  delivery.add_batches("\xff not a batch");
  proto::Acknowledgement reply;
  ASSERT_OK(run.Connect()->Upload(delivery, reply));
  EXPECT_EQ(reply.games(), 1U);
  EXPECT_TRUE(Succeeds(*honest));
  EXPECT_TRUE(run.EndsSound(*trainer));
  EXPECT_EQ(run.Count("games"), 101);
  EXPECT_EQ(run.Count("rejected_games"), 4 + 300 + 1);
}

TEST(PeerFaults, AClientOfAnotherVersionIsToldWhy) {
  TestRun run = {"chess"};
  const auto trainer = run.Serve();
  proto::Versions versions;
  versions.set_protocol(1);
  const absl::Status status = RawCall(PlainJoin(run.Address()), "/twinzero.proto.Trainer/Hello",
                                      versions.SerializeAsString())
                                  .status();
  EXPECT_TRUE(TrainerClient::IsRefusal(status));
  EXPECT_TRUE(absl::StrContains(status.message(), "protocol version 1 but the trainer has"))
      << status;
}

TEST(PeerFaults, WorkersThatOutrunTheLearnerAreGivenMoreSimulations) {
  TestRun run = {"chess"};
  const auto trainer = run.Serve({"--set=learner.reuse=1000", "--set=self_play.simulations=4"});
  const auto worker = Start({"selfplay", "--trainer", run.Address(), "--spool", FreshFolder()});
  ASSERT_TRUE(Eventually([&] { return run.Metric("search_depth") > 1; }));
  proto::Acknowledgement reply;
  ASSERT_OK(run.Connect()->Upload({}, reply));
  EXPECT_GT(reply.depth(), 1);
}

}  // namespace
}  // namespace twinzero
