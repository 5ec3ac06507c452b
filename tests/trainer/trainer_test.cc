#include "trainer/trainer.h"

#include <gtest/gtest.h>

#include "absl/strings/match.h"
#include "common/run/games/stored_games.h"
#include "common/run/run_reader.h"
#include "tests/trainer/trainer_fixture.h"
#include "trainer/repair.h"

namespace twinzero {
namespace {

TEST_F(TrainerTest, GenerationZeroExistsAtOnce) {
  const RunSnapshot snapshot = Must(Snapshot());
  EXPECT_EQ(snapshot.standings.best, 0);
  EXPECT_OK(snapshot.LoadNetwork(0).status());
  EXPECT_THAT(ErrorOf(snapshot.LoadNetwork(7)), HasSubstr("it holds 0"));
}

TEST_F(TrainerTest, ASecondTrainerIsRefused) {
  EXPECT_TRUE(absl::StrContains(ErrorOf(Open()), "another trainer"));
}

TEST_F(TrainerTest, TheRulesAndTheShapeCannotChangeButOtherSettingsAreKept) {
  Reopen({"learner.reuse=2"});
  trainer_.reset();
  EXPECT_TRUE(absl::StrContains(ErrorOf(Open({"game='xiangqi'"})), "game is \"chess\""));
  EXPECT_TRUE(absl::StrContains(ErrorOf(Open({"network.policy_width=128"})), "cannot change"));
  EXPECT_EQ(Must(Open())->run().config().learner().reuse(), 2);
}

TEST_F(TrainerTest, EachInvocationIsRecordedWithWhatItChanged) {
  ASSERT_OK(run().Commit());
  Reopen({"learner.reuse=2"});
  ASSERT_OK(run().Commit());
  Reopen();
  ASSERT_OK(run().Commit());
  const std::vector<InvocationFacts> calls = Must(Snapshot()).invocations;
  ASSERT_EQ(calls.size(), 3U);
  EXPECT_TRUE(absl::StrContains(calls[1].changes, "learner.reuse: 2.5 -> 2")) << calls[1].changes;
  EXPECT_EQ(calls[2].changes, "");
}

TEST_F(TrainerTest, ARunThatOutgrowsItsNetworkWidensItAndKeepsItSo) {
  const auto width = [&] {
    return Must(Network::Parse(*run().networks().newest().bytes))->weights().shape.value_width;
  };
  const auto spend = [&](double core_seconds, std::optional<double> budget, int batch) {
    trainer_->learning().SetBudget({.core_seconds = budget});
    run().service().roster.Charge(core_seconds);
    Train(batch, batch);
    return width();
  };
  EXPECT_EQ(spend(100, 1200, 1), 128);
  // It is too late to gain from a budget that is nearly spent.
  EXPECT_EQ(spend(3600, 4000, 2), 128);
  Reopen();
  EXPECT_EQ(spend(0, 8000, 3), 256);
  Reopen();
  EXPECT_EQ(spend(0, 8000, 4), 256);
  EXPECT_EQ(spend(30'000, std::nullopt, 5), 512);
  EXPECT_THAT(Verify().problems, IsEmpty());

  trainer_.reset();
  for (const bool lose_settings : {false, true}) {
    if (lose_settings) CHECK_OK(RemoveFile(folder_.config(), disk_));
    int lines = 0;
    ASSERT_OK(RepairRun(folder_, [&](const std::string&) { ++lines; }));
    EXPECT_EQ(lines > 0, lose_settings);
  }
  Reopen();
  EXPECT_EQ(spend(0, std::nullopt, 6), 512);
}

TEST_F(TrainerTest, BatchesGrowUpToFourTimesToOccupyTheLearnersThreads) {
  int batch = 0;
  for (const auto [threads, scale] : {std::pair(1, 1), {3, 3}, {16, 4}}) {
    RunOptions options = OptionsFor({"learner.batch_size=192", "learner.batch_growth=0",
                                     "learner.reuse=20", "learner.min_threads=16"});
    options.threads = threads;
    trainer_.reset();
    trainer_ = Must(Trainer::Open(options));
    // The first steps show the pacer the load.
    for (int turn = 0; turn < 2; ++turn) {
      Wait(absl::Seconds(2));
      Send(++batch);
      Learn();
    }
    const int64_t steps = run().Report().steps(), positions = run().games().fresh_positions();
    Send(++batch);
    Learn();
    EXPECT_NEAR(run().Report().steps() - steps,
                20.0 * (run().games().fresh_positions() - positions) / (192 * scale), 1)
        << threads;
  }
}

TEST_F(TrainerTest, TheCostIsTheProcessorTimeOfTheTrainerAndItsClients) {
  Roster& roster = run().service().roster;
  const int64_t worker = *roster.Join([] {}, awake_.Now());
  proto::WorkerReport report;
  report.set_threads(4);
  for (const double seconds : {8.0, 20.0, -5.0, 1e300, std::nan("")}) {
    report.set_core_seconds(seconds);
    roster.Heard(worker, report, awake_.Now());
  }
  clock_.Compute(absl::Seconds(100));
  Wait(absl::Seconds(7));
  Train(1, 1);
  EXPECT_EQ(run().Report().core_seconds(), 128);
  Reopen();
  clock_.Compute(absl::Seconds(1));
  Step();
  EXPECT_EQ(run().Report().core_seconds(), 129);
}

class SpacingTest : public TrainerTest {
 protected:
  // Spends that cost and time, learns one more batch, and says whether a generation came of it.
  bool PublishesAfter(double core_seconds, double seconds) {
    const int64_t before = run().networks().newest().generation;
    run().service().roster.Charge(core_seconds);
    Wait(absl::Seconds(seconds));
    Send(++batches_);
    Step();
    CHECK_OK(trainer_->publisher().Flush());
    return run().networks().newest().generation > before;
  }

 private:
  int batches_ = 0;
};

TEST_F(SpacingTest, GenerationsFollowTheCostButNeverOutpaceTheirDelivery) {
  EXPECT_FALSE(PublishesAfter(0.2, 5));
  EXPECT_FALSE(PublishesAfter(0.2, 1));
  EXPECT_TRUE(PublishesAfter(0.2, 0));
  EXPECT_FALSE(PublishesAfter(1000, 0.1));
  EXPECT_TRUE(PublishesAfter(0, 0.2));
  EXPECT_FALSE(PublishesAfter(10, 1));
  EXPECT_TRUE(PublishesAfter(10, 1));
  EXPECT_TRUE(PublishesAfter(0, 10));
}

TEST_F(SpacingTest, AContinuedNetworksGenerationsAreSpacedByItsWholeCost) {
  RunOptions options = OptionsFor({"learner.reuse=2.5"});
  options.folder.root = "/a continuation";
  proto::Ancestry::Stage& parent = *options.start.of_weights.add_stages();
  parent.set_id("parent");
  parent.set_core_seconds(1000);
  options.start.positions_of_weights = 1;
  trainer_ = Must(Trainer::Open(options));
  EXPECT_FALSE(PublishesAfter(10, 1));
  EXPECT_TRUE(PublishesAfter(10, 1));
}

TEST(Seed, DecidesTheFirstNetwork) {
  const auto first_weights = [](int seed) {
    const Path run = FreshFolder();
    proto::RunConfig wanted;
    wanted.set_game("chess");
    wanted.set_seed(seed);
    const auto trainer = Must(Trainer::Open({{run}, wanted}));
    return Must(LoadRunNetwork(run, "0")).network->weights().value_head;
  };
  EXPECT_TRUE(std::ranges::equal(first_weights(1), first_weights(1)));
  EXPECT_FALSE(std::ranges::equal(first_weights(1), first_weights(2)));
}

TEST_F(TrainerTest, AnAcknowledgedGameCountsOnceAcrossACrash) {
  EXPECT_FALSE(Send(1).duplicates());
  ASSERT_OK(run().Commit());
  EXPECT_FALSE(Send(2).duplicates());
  EXPECT_TRUE(Send(2).duplicates());
  EXPECT_EQ(StoredGames(), 6);
  const int64_t window = run().window().size();
  Reopen();
  EXPECT_TRUE(Send(1).duplicates());
  EXPECT_TRUE(Send(2).duplicates());
  EXPECT_EQ(StoredGames(), 6);
  EXPECT_EQ(run().window().size(), window);
}

TEST_F(TrainerTest, ATornWriteIsCutOffAndMayBeSentAgain) {
  Send(1);
  Send(2);
  trainer_.reset();
  File segment = Must(File::Open(folder_.segment(0), File::Mode::kUpdate, disk_));
  ASSERT_OK(segment.Truncate(Must(segment.Size()) - 5));
  Reopen();
  EXPECT_EQ(StoredGames(), 3);
  EXPECT_FALSE(Send(2).duplicates());
  EXPECT_EQ(Verify().games, 6);
  EXPECT_THAT(Verify().problems, IsEmpty());
}

TEST_F(TrainerTest, ASegmentThatShrankDoesNotSwallowLaterGames) {
  Send(1);
  ASSERT_OK(run().Commit());
  trainer_.reset();
  ASSERT_OK(Must(File::Open(folder_.segment(0), File::Mode::kUpdate, disk_)).Truncate(20));
  Reopen();
  ASSERT_EQ(Send(PlayBatch(kChess, run().id(), 2, 1)).games(), 1U);
  EXPECT_EQ(Verify().games, 1);
}

TEST_F(TrainerTest, AStaleGameIsKeptButNotLearnt) {
  Reopen({"replay.max_lag=1"});
  for (int sequence = 1; sequence <= 2; ++sequence) {
    Send(sequence);
    Learn();
  }
  ASSERT_EQ(run().Report().generation(), 2);
  const int64_t window = run().window().size(), steps = run().Report().steps();
  EXPECT_EQ(Send(3).games(), 3U);
  Learn();
  EXPECT_EQ(run().Report().steps(), steps);
  EXPECT_EQ(run().window().size(), window);

  proto::GameBatch recent = Batch(4);
  for (proto::GameRecord& game : *recent.mutable_games()) game.set_generation(1);
  const int64_t added = Send(recent).positions();
  Reopen();
  EXPECT_EQ(run().window().size(), window + added);
  EXPECT_EQ(StoredGames(), 12);
  EXPECT_EQ(run().games().tally().stale_games(), 3);
}

TEST_F(TrainerTest, ABadGameIsCountedAndTheRestOfItsBatchKept) {
  proto::GameBatch batch = Batch(1);
  batch.mutable_games(1)->set_moves("\xff\xff");
  batch.mutable_games(1)->set_random_plies(0);
  const proto::Acknowledgement reply = Send(batch);
  EXPECT_EQ(reply.rejected(), 1U);
  EXPECT_EQ(reply.complaint(), "ply 1 is illegal");
  EXPECT_EQ(Must(Snapshot()).games.tally.rejected(), 1);
  std::vector<std::vector<Move>> stored;
  for (const auto& [number, game] : Must(ReadStoredGames(Must(Snapshot()), 0, 9)))
    stored.push_back(game.moves);
  EXPECT_EQ(stored,
            (std::vector{ReadMoves(batch.games(0).moves()), ReadMoves(batch.games(2).moves())}));
}

TEST_F(TrainerTest, CountsAndDuplicateDetectionSurvivePruning) {
  const std::vector<std::string> tiny = {"storage.segment_kilobytes=1",
                                         "storage.max_game_megabytes=0", "replay.min_positions=100",
                                         "replay.max_positions=100"};
  Reopen(tiny);
  for (int sequence = 1; sequence <= 6; ++sequence) Send(sequence);
  ASSERT_OK(run().Commit());
  EXPECT_FALSE(folder_.Has(folder_.segment(0)));
  Reopen();
  EXPECT_TRUE(Send(1).duplicates());
  EXPECT_EQ(StoredGames(), 18);
  EXPECT_EQ(run().window().size(), 100);
  EXPECT_THAT(Verify().problems, IsEmpty());
}

TEST_F(TrainerTest, ResumingKeepsItsPlaceInTheData) {
  Send(1);
  Learn();
  const proto::RunReport before = run().Report();
  EXPECT_EQ(before.steps(), before.positions() * 5 / 2 / 256);
  Reopen();
  Learn();
  EXPECT_EQ(run().Report().steps(), before.steps());
  EXPECT_EQ(run().Report().generation(), before.generation());
}

TEST_F(TrainerTest, ADamagedCheckpointFallsBackToTheOneBefore) {
  Send(1);
  Learn();
  const int64_t steps = run().Report().steps();
  Send(2);
  Learn();
  const Path newest = NewestCheckpoint();
  Damage(newest, 100'000);
  Reopen();
  EXPECT_EQ(run().Report().steps(), steps);
  EXPECT_EQ(run().notices().size(), 1U);
  EXPECT_TRUE(folder_.Has(folder_.set_aside() / "checkpoints" / newest.filename()));
  EXPECT_THAT(Verify().problems, IsEmpty());
}

TEST_F(TrainerTest, VerifyNamesEachDamagedFile) {
  Send(1);
  Send(2);
  Learn();
  ASSERT_OK(run().Commit());
  ASSERT_THAT(Verify().problems, IsEmpty());
  const Path files[] = {folder_.checkpoint(1), folder_.network(0), folder_.segment(0)};
  for (const Path& file : files) Damage(file);
  const std::vector<std::string> problems = Verify().problems;
  ASSERT_EQ(problems.size(), 3U);
  for (int index = 0; index < 3; ++index)
    EXPECT_TRUE(problems[index].starts_with(files[index].string())) << problems[index];
}

TEST(GameIndex, RemembersABoundedNumberOfTheLatestSources) {
  GameIndex index;
  proto::GameBatch batch;
  batch.set_sequence(1);
  batch.add_games();
  for (uint64_t source = 0; source <= GameIndex::kMaxSources; ++source) {
    batch.set_source(source);
    index.Count(batch);
  }
  EXPECT_LE(index.sources.size(), GameIndex::kMaxSources);
  EXPECT_TRUE(index.Contains(batch));
  EXPECT_FALSE(index.sources.contains(0));
}

}  // namespace
}  // namespace twinzero
