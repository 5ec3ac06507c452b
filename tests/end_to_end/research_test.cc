// Books, branches, outside games and ancestry, through the real program.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/run/ancestry.h"
#include "common/run/games/match_log.h"
#include "common/run/games/stored_games.h"
#include "common/run/run_reader.h"
#include "common/run/run_snapshot.h"
#include "engine/network/evaluate.h"
#include "engine/rules/games.h"
#include "tests/end_to_end/stored_files.h"
#include "tests/end_to_end/test_run.h"

namespace twinzero {
namespace {

using testing::HasSubstr;

constexpr char kRookEnding[] = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
constexpr char kAfterE4[] = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

Finished TrainBriefly(const Path& run, Arguments more) {
  more.insert(more.begin(), {"train", "--run", run, "--threads=1", "--positions=3000",
                             "--dashboard=off", "--set=self_play.simulations=4",
                             "--set=league.nodes=4", "--set=learner.batch_size=64"});
  return Call(more);
}

// So brief a run may end before its league has played.
auto LeagueGamesOf(const Path& run) {
  for (int round = 0; round < 20 && Must(ReadMatchGames({run}, 0, 1)).empty(); ++round)
    CHECK(TrainBriefly(run, {}).ok);
  return Must(ReadMatchGames({run}, 0, 100));
}

std::set<std::string> StartsOf(const Path& run) {
  std::set<std::string> starts;
  CHECK_OK(ForEachStoredGame(run, [&](const StoredGame& game) {
    starts.insert(game.start_fen);
    return absl::OkStatus();
  }));
  return starts;
}

proto::Ancestry NewestAncestry(const Path& run) {
  return AncestryOf(*Must(LoadRunNetwork(run, "latest")).network);
}

TEST(Research, ARunKeepsItsBookAndItsNetworksSaySo) {
  const Path folder = FreshFolder(), run = folder / "run", book = folder / "开局.epd";
  const std::string text = absl::StrCat(kRookEnding, "\nnot a position\nstartpos moves e2e4\n");
  ASSERT_OK(WriteFileAtomically(book, text));
  EXPECT_THAT(TrainBriefly(run, {"--game=chess", "--set=league.openings=book"}).output,
              HasSubstr("give --book"));
  EXPECT_FALSE(Exists(run));
  ASSERT_TRUE(TrainBriefly(run, {"--game=chess", "--book", book, "--set=league.openings=book"}).ok);
  ASSERT_OK(RemoveFile(book));
  ASSERT_TRUE(TrainBriefly(run, {}).ok);
  EXPECT_THAT(StartsOf(run), testing::UnorderedElementsAre(kRookEnding, kAfterE4));
  const auto league = LeagueGamesOf(run);
  ASSERT_FALSE(league.empty());
  for (const auto& [number, pgn] : league)
    EXPECT_THAT(pgn, testing::AnyOf(HasSubstr(kRookEnding), HasSubstr(kAfterE4)));
  EXPECT_TRUE(
      Call({"match", run, "random", "--book", run / "book.fen", "--games=2", "--nodes=2"}).ok);

  ASSERT_OK(WriteFileAtomically(folder / "other", kRookEnding));
  EXPECT_THAT(TrainBriefly(run, {"--book", folder / "other"}).output,
              HasSubstr("has another book"));
  // The networks still know of the book when its copy and the origin are lost.
  ASSERT_OK(RemoveFile(run / "book.fen"));
  ASSERT_OK(RemoveFile(run / "origin"));
  EXPECT_THAT(TrainBriefly(run, {}).output, HasSubstr("give --book"));
  EXPECT_THAT(Call({"repair", "--run", run}).output, HasSubstr("开局.epd"));
  ASSERT_OK(WriteFileAtomically(book, text));
  ASSERT_TRUE(TrainBriefly(run, {"--book", book}).ok);
  EXPECT_TRUE(Call({"verify", "--run", run}).ok);

  const Path network = folder / "net";
  ASSERT_TRUE(Call({"export", "--run", run, "--out", network, "--generation=latest"}).ok);
  ASSERT_TRUE(TrainBriefly(folder / "child", {"--init", network}).ok);
  const proto::Ancestry ancestry = NewestAncestry(folder / "child");
  ASSERT_EQ(ancestry.stages_size(), 2);
  EXPECT_EQ(ancestry.stages(0).book().name(), "开局.epd");
  EXPECT_EQ(ancestry.stages(0).book().count(), 2);
  EXPECT_THAT(ancestry.stages(1).parents(), testing::ElementsAre(ancestry.stages(0).id()));
  EXPECT_FALSE(IsFromRulesAlone(ancestry));
}

TEST(Research, Chess960IsASettingAndStillFromTheRulesAlone) {
  const Path run = FreshFolder() / "run";
  const Arguments settings = {"--set=self_play={chess960_share: 1 thinned_share: 0}",
                              "--set=league.openings=chess960"};
  EXPECT_THAT(TrainBriefly(run, {"--game=xiangqi", settings[0]}).output, HasSubstr("chess only"));
  ASSERT_TRUE(TrainBriefly(run, {"--game=chess", settings[0], settings[1]}).ok);
  const std::set<std::string> starts = StartsOf(run);
  EXPECT_GT(starts.size(), 5U);
  for (const std::string& fen : starts) EXPECT_THAT(fen, HasSubstr("/pppppppp/8/8/8/8/PPPPPPPP/"));
  EXPECT_EQ((TestRun{"chess", run}.Count("rejected_games")), 0);
  EXPECT_THAT(LeagueGamesOf(run),
              testing::Contains(testing::Pair(testing::_, HasSubstr("Chess960"))));
  EXPECT_TRUE(IsFromRulesAlone(NewestAncestry(run)));
}

TEST(Research, ABranchGoesOnFromItsParentAndLeavesItAlone) {
  const Path folder = FreshFolder(), parent = folder / "a@b", branch = folder / "branch";
  const std::string no_league = "--set=evaluator_share=0";
  ASSERT_TRUE(
      TrainBriefly(parent, {"--game=xiangqi", "--set=replay.min_positions=1000", no_league}).ok);
  const GenerationFacts fork = Must(RunSnapshot::Read(parent)).newest();
  ASSERT_TRUE(Call({"pin", "--run", parent, "--generation=latest"}).ok);
  ASSERT_TRUE(TrainBriefly(parent, {}).ok);
  const auto before = FilesIn(parent);
  const std::string from = absl::StrCat("--branch=", parent.string(), "@", fork.generation);
  ASSERT_TRUE(
      Call({"train", "--run", branch, from, "--minutes=0", "--workers=0", "--set=learner.reuse=3"})
          .ok);

  const RunSnapshot first = Must(RunSnapshot::Read(branch));
  EXPECT_EQ(first.config.learner().reuse(), 3);
  EXPECT_EQ(first.config.replay().min_positions(), 1000);
  EXPECT_EQ(first.games.tally.positions(), fork.positions);
  EXPECT_EQ(first.games.tally.games(), fork.games);
  EXPECT_TRUE(
      Must(first.LoadNetwork(0))->weights().value_rows ==
      Must(LoadRunNetwork(parent, absl::StrCat(fork.generation))).network->weights().value_rows);
  ASSERT_TRUE(TrainBriefly(branch, {from}).ok);
  EXPECT_TRUE(Call({"verify", "--run", branch}).ok);
  EXPECT_EQ(NewestAncestry(branch).stages(0).generation(), fork.generation);
  EXPECT_THAT(TrainBriefly(parent, {from}).output, HasSubstr("the run itself"));
  EXPECT_THAT(TrainBriefly(parent, {"--branch", branch}).output, HasSubstr("no branch of"));
  EXPECT_TRUE(FilesIn(parent) == before);

  const std::string said =
      Call({"compare", parent, branch, "--games=2", "--nodes=2", "--core-seconds=1e6", "--json"})
          .output;
  const Json runs = Json::parse(said.substr(said.find('{'))).at("runs");
  EXPECT_NEAR(runs[1].at("core_seconds"),
              fork.core_seconds + Must(RunSnapshot::Read(branch)).newest().core_seconds, 1);
}

TEST(Research, OutsideGamesAreLearntCountedAndDeclared) {
  const Path folder = FreshFolder(), network = folder / "net";
  std::string games = "1. e4 Ke7 1-0\n1. d4 d5 *\n";
  for (int game = 0; game < 40; ++game) games += "1. h4 a5 2. Rh3 1-0\n";
  ASSERT_OK(WriteFileAtomically(folder / "club.pgn", games));
  const Finished fit = Call(
      {"fit", "--game=chess", "--games", folder / "club.pgn", "--epochs=300", "--out", network});
  ASSERT_TRUE(fit.ok) << fit.output;
  EXPECT_THAT(fit.output, HasSubstr("Read 40 games, and skipped 2"));
  const auto fitted = Must(Network::Load(network));
  // A search might prefer another move, because the values of all unseen positions are arbitrary.
  const auto start = Must(chess::Position::FromFen(chess::Position::kStartFen));
  const MoveList moves = start.LegalMoves();
  MoveScores policy;
  EvaluatePolicy(*fitted, start, moves, policy);
  Softmax(policy, moves.size());
  EXPECT_GT(policy[moves.IndexOf(*start.FindMove("h2h4"))], 0.5);
  EXPECT_EQ(fitted->provenance().at("from_rules_alone"), "false");
  EXPECT_EQ(AncestryOf(*fitted).stages(0).outside_games().count(), 40);
  EXPECT_THAT(Call({"fit", "--game=xiangqi", "--games", folder / "club.pgn"}).output,
              HasSubstr("no game can be learnt"));
}

TEST(Research, SlurmPassesOnWhatItIsGiven) {
  const Path folder = FreshFolder();
  ASSERT_OK(WriteFileAtomically(folder / "my book", kRookEnding));
  const auto print = [&](Arguments more) {
    more.insert(more.begin(),
                {"cluster", "slurm", "--print", "--game=chess", "--run", folder / "run"});
    return Call(more).output;
  };
  const std::string scripts =
      print({"--book", folder / "my book", "--init=tests/data/stored/v1/tower.safetensors",
             "--metrics=0.0.0.0:9100", "--constraint=avx2&ib", "--sbatch=--comment=a b",
             "--worker-sbatch=--exclusive"});
  for (const char* part : {"/my book'", "--init=/", "--metrics=0.0.0.0:9100",
                           "\n#SBATCH --constraint=\"avx2&ib\"\n", "\n#SBATCH --comment=\"a b\"\n"})
    EXPECT_THAT(scripts, HasSubstr(part));
  EXPECT_EQ(scripts.find("--exclusive"), scripts.rfind("--exclusive"));
  EXPECT_GT(scripts.find("--exclusive"), scripts.find("### worker.sh"));
  EXPECT_THAT(print({"--sbatch=--comment=a\ntouch x"}), HasSubstr("line break"));
  EXPECT_THAT(print({"--sbatch=--job=x"}), HasSubstr("--job-name cannot be given"));
  EXPECT_THAT(print({"--book", folder / "none"}), HasSubstr("must name a file"));
}

}  // namespace
}  // namespace twinzero
