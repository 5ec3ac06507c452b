#include "trainer/repair.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/run/live_status.h"
#include "tests/trainer/trainer_fixture.h"

namespace twinzero {
namespace {

class RepairTest : public TrainerTest {
 protected:
  RepairTest() {
    Reopen({"storage.segment_kilobytes=1", "learner.weight_decay=0.125"});
    Train(1, 4);
    PlayLeague(30);
    id_ = run().id();
    trainer_.reset();
  }

  // Returns what it said, having checked that no file's contents are gone, that the run is then
  // sound, and that it can go on.
  std::string Repair() {
    auto before = disk_.Files();
    std::vector<std::string> lines;
    EXPECT_OK(RepairRun(folder_, [&](const std::string& line) { lines.push_back(line); }));
    std::set<std::string> after;
    for (const auto& [path, bytes] : disk_.Files()) after.insert(bytes);
    // A sound catalogue is updated in place.
    if (Must(Snapshot()).standings.games > 0) before.erase(folder_.catalogue());
    for (const auto& [path, bytes] : before) EXPECT_TRUE(after.contains(bytes)) << path;
    verified_ = Verify();
    EXPECT_THAT(verified_.problems, IsEmpty());
    EXPECT_OK(
        RepairRun(folder_, [&](const std::string& line) { ADD_FAILURE() << "again: " << line; }));

    Reopen();
    EXPECT_EQ(run().id(), id_);
    const int64_t generation = run().Report().generation();
    Train(batches_ + 1, batches_ + 2);
    batches_ += 2;
    EXPECT_GT(run().Report().generation(), generation);
    EXPECT_THAT(Verify().problems, IsEmpty());
    trainer_.reset();
    return absl::StrJoin(lines, "\n");
  }

  void ExpectAdvice(const Path& file) {
    for (const std::string& error : {ErrorOf(Open()), ErrorOf(Snapshot())}) {
      EXPECT_THAT(error, HasSubstr(file.string()));
      EXPECT_THAT(error, HasSubstr("twinzero repair --run '/a run'"));
    }
  }

  std::string id_;
  int batches_ = 4;
  Verification verified_;
};

TEST_F(RepairTest, LeavesASoundRunAloneAndRefusesALiveOneOrNone) {
  EXPECT_EQ(Repair(), "");
  Reopen();
  const auto ignore = [](const std::string&) {};
  EXPECT_THAT(ErrorOf(RepairRun(folder_, ignore)), HasSubstr("another trainer"));
  EXPECT_THAT(ErrorOf(RepairRun({"/nothing", &disk_}, ignore)), HasSubstr("is not a run"));
}

TEST_F(RepairTest, BringsBackEverythingButTheRatingsOfALostCatalogue) {
  const Path file = folder_.catalogue();
  const std::function<void()> accidents[] = {
      [&] { CHECK_OK(RemoveFile(file, disk_)); }, [&] { Write(file, ""); },
      [&] { Write(file, Read(file).replace(4096, 4096, 4096, '\0')); }};
  for (const auto& accident : accidents) {
    const int games = 3 * batches_;
    accident();
    ExpectAdvice(file);
    EXPECT_THAT(Repair(), HasSubstr("The ratings"));
    EXPECT_EQ(verified_.games, games);
    Reopen();
    EXPECT_TRUE(Send(1).duplicates());
    EXPECT_EQ(run().config().learner().weight_decay(), 0.125);
    trainer_.reset();
  }
}

TEST_F(RepairTest, SetsAsideALastSegmentOfAnotherRunWhateverElseIsLost) {
  for (const std::vector<Path>& lost : std::vector<std::vector<Path>>{
           {}, {folder_.origin()}, {folder_.origin(), folder_.catalogue()}}) {
    const int games = 3 * batches_;
    const Path stray = folder_.segment(Must(folder_.List(folder_.games())).back() + 1);
    Write(stray, Must(EncodeRecord(PlayBatch(kChess, "stranger", 99, 3).SerializeAsString())));
    for (const Path& file : lost) ASSERT_OK(RemoveFile(file, disk_));
    EXPECT_THAT(Repair(), HasSubstr(stray.string()));
    EXPECT_EQ(verified_.games, games);
    EXPECT_THAT(Must(ReadOrigin(folder_)).former_ids(), IsEmpty());
  }
}

TEST_F(RepairTest, CountsPrunedGamesToo) {
  Reopen({"storage.max_game_megabytes=0", "replay.min_positions=100"});
  ASSERT_OK(run().Commit());
  trainer_.reset();
  ASSERT_FALSE(folder_.Has(folder_.segment(0)));
  ASSERT_OK(RemoveFile(folder_.catalogue(), disk_));
  ASSERT_OK(RemoveFile(folder_.origin(), disk_));
  EXPECT_THAT(Repair(), testing::Not(HasSubstr("games of")));
  EXPECT_EQ(StoredGames(), 3 * batches_);
}

TEST_F(RepairTest, RebuildsTheSettingsFromANetwork) {
  Write(folder_.config(), "");
  ExpectAdvice(folder_.config());
  EXPECT_THAT(Repair(), HasSubstr("defaults"));
  EXPECT_GT(Must(Snapshot()).standings.games, 0);
}

TEST_F(RepairTest, LeavesMistypedSettingsToTheirOwner) {
  const std::string sound = Read(folder_.config());
  for (const auto& [right, wrong] : {std::pair{"reuse:", "resue:"},
                                     {"reuse: ", "reuse: -"},
                                     {"\"chess\"", "\"xiangqi\""},
                                     {"move_limit: 60", "move_limit: 6"},
                                     {"value_width: 64\n  policy", "value_width: 640\n  policy"}}) {
    Write(folder_.config(), absl::StrReplaceAll(sound, {{right, wrong}}));
    const auto before = disk_.Files();
    const std::string advice = absl::StrCat(
        "Correct line ", 1 + std::ranges::count(sound.substr(0, sound.find(right)), '\n'), " ");
    EXPECT_THAT(ErrorOf(RepairRun(folder_, [](const std::string&) {})), HasSubstr(advice));
    EXPECT_THAT(ErrorOf(Trainer::Open({.folder = folder_, .clock = &awake_})), HasSubstr(advice));
    EXPECT_TRUE(disk_.Files() == before) << wrong;
  }
}

TEST_F(RepairTest, ALostOrResetCapIsNeverLowered) {
  const auto cap = [&] { return run().config().storage().max_game_megabytes(); };
  const std::function<void()> accidents[] = {
      [&] { CHECK_OK(RemoveFile(folder_.config(), disk_)); },
      [&] { Damage(folder_.config(), 100); },
      [&] {
        Write(folder_.config(),
              absl::StrReplaceAll(Read(folder_.config()), {{"max_game_megabytes", "#"}}));
      }};
  for (const auto& accident : accidents) {
    Reopen({"storage.max_game_megabytes=500000"});
    trainer_.reset();
    accident();
    Repair();
    Reopen();
    EXPECT_GE(cap(), 500000);
  }
  // A file that `twinzero config` printed has these two among its settings.
  Reopen({"format_version=1", "storage.max_game_megabytes=20000"});
  EXPECT_GE(cap(), 500000);
  Reopen({"storage.max_game_megabytes=20000"});
  EXPECT_EQ(cap(), 20000);
}

TEST_F(RepairTest, PrunedGamesThatArePutBackUnderAHigherCapStay) {
  const std::string first = Read(folder_.segment(0));
  Reopen({"storage.max_game_megabytes=0", "replay.min_positions=100"});
  const auto before = disk_.Files();
  ASSERT_OK(run().Commit());
  ASSERT_FALSE(folder_.Has(folder_.segment(0)));
  Reopen({"storage.max_game_megabytes=100"});
  for (const auto& [path, bytes] : before) {
    if (Path(path).parent_path() == folder_.games() && !folder_.Has(path)) Write(path, bytes);
  }
  ASSERT_OK(run().Commit());
  EXPECT_EQ(Read(folder_.segment(0)), first);
}

TEST_F(RepairTest, ANewerTrainersLiveStatusIsNoDiskFault) {
  Reopen();
  proto::LiveStatus newer;
  newer.set_format_version(99);
  Write(folder_.live(), newer.SerializeAsString());
  EXPECT_THAT(ReadLiveStatus(folder_).value().learner().disk_fault(), IsEmpty());
}

TEST_F(RepairTest, SaysWhichGamesAreLostAndKeepsTheRest) {
  ASSERT_OK(RemoveFile(folder_.segment(1), disk_));
  Damage(folder_.segment(3));
  const std::string said = Repair();
  for (const int number : {1, 3})
    EXPECT_THAT(said, HasSubstr("3 games of " + folder_.segment(number).string()));
  EXPECT_EQ(verified_.games, 6);
}

TEST_F(RepairTest, MakesACheckpointFromANetworkAndANetworkFromACheckpoint) {
  for (const int64_t number : Must(folder_.List(folder_.checkpoints())))
    Damage(folder_.checkpoint(number));
  EXPECT_THAT(ErrorOf(Open()), HasSubstr("twinzero repair"));
  EXPECT_THAT(Repair(), HasSubstr("A checkpoint is made from generation 4"));
  const int64_t newest = Must(Snapshot()).newest().generation;
  Damage(folder_.network(newest));
  EXPECT_THAT(ErrorOf(Must(Snapshot()).LoadNetwork(newest)), HasSubstr("twinzero repair"));
  EXPECT_THAT(Repair(), HasSubstr("is made from the checkpoint"));
}

TEST_F(RepairTest, RestoresANetworkFromItsPinOrRetiresIt) {
  ASSERT_OK(CreateDirectories(folder_.pins(), disk_));
  ASSERT_OK(RenameFile(folder_.network(1), folder_.pin(1), disk_));
  ASSERT_OK(RemoveFile(folder_.network(2), disk_));
  EXPECT_EQ(Repair(),
            "Generation 1 is restored from its pinned copy.\nGeneration 2 cannot be rebuilt, and "
            "leaves the league.");
}

TEST_F(RepairTest, SetsNothingAsideThatItMerelyCannotRead) {
  const auto before = disk_.Files();
  for (const Path& file : {folder_.catalogue(), folder_.config(), folder_.network(1),
                           folder_.segment(1), NewestCheckpoint()}) {
    disk_.fault = [file](MemoryDisk::Action, const Path& path) { return path == file ? EIO : 0; };
    EXPECT_THAT(ErrorOf(RepairRun(folder_, [](const std::string&) {})), HasSubstr(file.string()));
    EXPECT_TRUE(disk_.Files() == before) << file;
  }
}

}  // namespace
}  // namespace twinzero
