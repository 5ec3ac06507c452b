// What the programs say to someone who is finding their way.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sched.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "common/run/settings/config.h"
#include "tests/end_to_end/programs.h"

namespace twinzero {
namespace {

using testing::HasSubstr;

// What bash offers for the last of these words.
std::vector<std::string> Offers(const std::string& words) {
  const auto shell =
      Must(Subprocess::Start({"bash", "-c", R"sh(source <(tools/cli/twinzero completion bash)
      IFS=, read -ra COMP_WORDS <<<"twinzero,$0,"
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _twinzero
      echo "${COMPREPLY[*]}")sh",
                              words},
                             {.pipes = true}));
  return absl::StrSplit(Must(shell->ReadLine(kPatience)), ' ', absl::SkipEmpty());
}

TEST(Help, TheShellCompletesCommandsFlagsAndValues) {
  EXPECT_THAT(Offers("tr"), testing::ElementsAre("train"));
  EXPECT_THAT(Offers("cluster,"), testing::UnorderedElementsAre("ssh", "slurm", "kubernetes"));
  EXPECT_THAT(Offers("cluster,slurm,--acc"), testing::ElementsAre("--account"));
  EXPECT_THAT(Offers("train,--game,x"), testing::ElementsAre("xiangqi"));
  EXPECT_THAT(Offers("games,a.pgn,--to,"), testing::ElementsAre("pgn", "jsonl"));
  EXPECT_THAT(Offers("samples,--to,"), testing::ElementsAre("jsonl", "npz"));
  EXPECT_THAT(Offers("completion,z"), testing::ElementsAre("zsh"));
  EXPECT_THAT(Offers("status,--run,"), testing::IsEmpty());
}

TEST(Help, EveryCommandHasAnExample) {
  std::vector<std::string> commands = Offers("");
  ASSERT_GE(commands.size(), 17U);
  for (const std::string& kind : Offers("cluster,")) commands.push_back("cluster " + kind);
  for (const std::string& command : commands) {
    const Finished help = Call(absl::StrSplit(command + " --help", ' '));
    ASSERT_TRUE(help.ok) << help.output;
    EXPECT_THAT(help.output.substr(help.output.find("Example:")), HasSubstr("twinzero " + command));
  }
}

TEST(Help, AMistypeGetsTheNearestName) {
  const std::pair<Arguments, std::string_view> cases[] = {
      {{"trian", "--game", "chess"}, "nearest is 'train'"},
      {{"cluster", "slrum"}, "nearest is 'slurm'"},
      {{"train", "--minuets=5"}, "nearest is '--minutes'"},
      {{"status", "--rnu", "x"}, "nearest is '--run'"},
      {{"match", "random", "random", "--node", "5"}, "nearest is '--nodes'"},
      {{"config", "--set", "self_play.simulatons=5"}, "nearest is \"simulations\""},
      {{"config", "--set", "selfplay.simulations=5"}, "nearest is \"self_play\""},
      {{"config", "--set", "batchsize=5"}, "nearest is \"learner.batch_size\""}};
  for (const auto& [call, hint] : cases) {
    const Finished finished = Call(call);
    EXPECT_FALSE(finished.ok) << absl::StrJoin(call, " ");
    EXPECT_THAT(finished.output, HasSubstr(hint));
  }
}

TEST(Help, NothingFarIsSuggested) {
  const std::pair<Arguments, std::string_view> cases[] = {
      {{"juggle"}, "no command 'juggle'"},
      {{"train", "--colour", "x"}, "no flag '--colour'"},
      {{"config", "--set", "learner.momentum=1"}, "no field named \"momentum\""}};
  for (const auto& [call, complaint] : cases) {
    const Finished finished = Call(call);
    EXPECT_FALSE(finished.ok) << absl::StrJoin(call, " ");
    EXPECT_THAT(finished.output,
                testing::AllOf(HasSubstr(complaint), testing::Not(HasSubstr("nearest"))));
  }
}

TEST(Help, AutoThreadsAreTheUsableCores) {
  const auto trainer =
      Start({"train", "--game=chess", "--run", FreshFolder(), "--threads=auto", "--minutes=0",
             "--no-evaluator"},
            /*pipes=*/true, {"taskset", "--cpu-list", std::to_string(sched_getcpu())});
  EXPECT_THAT(ReadThrough(*trainer, " thread"), HasSubstr("on 1 thread"));
  EXPECT_TRUE(Succeeds(*trainer));
}

TEST(ClosedStreams, HarmNoFile) {
  const Path folder = FreshFolder();
  // The match's PGN, with its digits blanked because some of them tell the time.
  const auto games = [&](const std::string& redirection) {
    const Path pgn = folder / ("games " + redirection);
    EXPECT_TRUE(
        Succeeds(*Start({"match", "--game=chess", "random", "random", "--games=2", "--pgn", pgn},
                        /*pipes=*/true, {"sh", "-c", "exec \"$0\" \"$@\" " + redirection})))
        << redirection;
    std::string text = Must(ReadFile(pgn, 1 << 20));
    std::ranges::replace_if(text, absl::ascii_isdigit, '0');
    return text;
  };
  const std::string whole = games("");
  ASSERT_THAT(whole, testing::StartsWith("[Event "));
  for (const char* closed : {"<&-", ">&-", "2>&-", "<&- >&- 2>&-"}) {
    EXPECT_EQ(games(closed), whole) << closed;
  }
}

TEST(ClosedStreams, EndTheEngineQuietly) {
  EXPECT_TRUE(Succeeds(
      *Must(Subprocess::Start({"sh", "-c", "exec engine/protocol/twinzero-engine <&-"}, {}))));
}

TEST(Help, SettingsMayComeFromAPipe) {
  const auto shell = Must(Subprocess::Start(
      {"bash", "-c", "tools/cli/twinzero config --config <(echo 'seed: 4321')"}, {.pipes = true}));
  EXPECT_THAT(ReadThrough(*shell, "seed:"), HasSubstr("seed: 4321"));
}

TEST(Help, ThePrintedSettingsAreThoseThatARunGets) {
  const Path folder = FreshFolder();
  const Arguments given = {"--game=xiangqi", "--seed=1", "--set=learner.reuse=2.5",
                           R"(--set=league.anchors={ name: "a" player: "x # \n" nodes: 1 })"};
  const auto with_given = [&](Arguments call) {
    call.insert(call.end(), given.begin(), given.end());
    return Call(call);
  };
  const std::string printed = with_given({"config"}).output;
  EXPECT_THAT(printed, HasSubstr("gets at least one simulation. From\n  # 2 to"));
  ASSERT_OK(WriteFileAtomically(folder / "printed", printed));
  ASSERT_TRUE(with_given({"train", "--run", folder / "run", "--minutes=0", "--no-evaluator"}).ok);
  EXPECT_EQ(DescribeChanges(Must(ReadConfig(folder / "printed")),
                            Must(ReadConfig(folder / "run/config.textproto"))),
            "");
  EXPECT_EQ(Call({"config", "--run", folder / "run"}).output, printed);
}

}  // namespace
}  // namespace twinzero
