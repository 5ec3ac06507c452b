// No command writes over its input or over a run's file, and none leaves half a result.
#include <gtest/gtest.h>

#include "absl/strings/match.h"
#include "tests/end_to_end/stored_files.h"

namespace twinzero {
namespace {

class Outputs : public testing::Test {
 protected:
  void SetUp() override {
    const Finished made = Shell(
        "echo '1. e4 e5 1-0' > a.pgn; echo 'seed: 1' > settings; echo old > old; ln -s run linked; "
        "ln -s run/games/00000009.log dangling; ln run/games/00000000.log hard; ln a.pgn b.pgn");
    ASSERT_TRUE(made.ok) << made.output;
  }

  // Runs a script in the folder, in which $tz is the program.
  Finished Shell(const std::string& script) const {
    return Call({},
                {"/bin/bash", "-c", "set -eo pipefail; tz=$PWD/$1; cd \"$0\"; " + script, folder_});
  }

  void ExpectFailureThatChangesNothing(const std::string& script, std::string_view cause) const {
    const auto before = FilesIn(folder_);
    const Finished finished = Shell(script);
    EXPECT_TRUE(!finished.ok && absl::StrContains(finished.output, cause))
        << script << ": " << finished.output;
    EXPECT_TRUE(FilesIn(folder_) == before) << script;
  }

  const Path folder_ = Unpack();
};

TEST_F(Outputs, AFileOfARunIsRefused) {
  for (const char* command : {
           "samples --run run --out run/games/00000000.log",
           "samples --run run --to npz --out linked/networks/../run.sqlite",
           "samples --run run --out dangling",
           "samples --run run >> hard",
           "export --run run --out run/pinned/00000001.safetensors",
           "export --run run --folder run/games",
           "fit --game chess --games a.pgn --out run/config.textproto",
           "match --game chess random random --pgn run/origin",
           "match --game chess random random --resume spool/00000001.log",
           "config --run run >> run/config.textproto",
       }) {
    ExpectFailureThatChangesNothing(absl::StrCat("$tz ", command), "keeps for a run");
  }
}

TEST_F(Outputs, AnInputOrAnotherOutputIsRefused) {
  for (const char* command : {
           "fit --game chess --games a.pgn --out ./a.pgn",
           "fit --run run --init chess.safetensors --out chess.safetensors",
           "match --game chess random random --book a.pgn --pgn b.pgn",
           "tune net:chess.safetensors,nodes=2 --resume chess.safetensors",
           "games a.pgn >> a.pgn",
           "judge < a.pgn >> b.pgn",
           "analyse a.pgn >> a.pgn",
           "config --config settings >> settings",
       }) {
    ExpectFailureThatChangesNothing(absl::StrCat("$tz ", command), "is also an input");
  }
  const std::string match = "$tz match chess.safetensors random ";
  ExpectFailureThatChangesNothing(match + "--pgn chess.safetensors", "would ruin it");
  ExpectFailureThatChangesNothing(match + "--engine-log hard", "would ruin it");
  ExpectFailureThatChangesNothing(match + "--pgn new --resume ./new", "give each its own");
  ExpectFailureThatChangesNothing(match + "--pgn old >> old", "give each its own");
}

TEST_F(Outputs, AFullDiskLeavesTheOldResult) {
  for (const char* command :
       {"samples --run run --out old", "samples --run run --to npz --out old",
        "export --run run --generation latest --out old", "fit --run run --out old"}) {
    ExpectFailureThatChangesNothing(absl::StrCat("trap '' XFSZ; ulimit -f 1; $tz ", command),
                                    "File too large");
  }
  ExpectFailureThatChangesNothing("$tz samples --run run --out /dev/full", "No space left");
}

TEST_F(Outputs, StreamsAndOtherNamesInARunsFolderAreWritten) {
  const Finished finished = Shell(R"(
      $tz samples --run run --out run/samples.jsonl
      $tz samples --run run --out /dev/stdout >> old
      (echo old; cat run/samples.jsonl) | cmp - old
      $tz samples --run run --to npz --out run/samples.npz
      test $($tz samples --run run --to npz | wc -c) = $(wc -c < run/samples.npz)
      $tz samples --run run --to npz --out /dev/null
      $tz status --run run >> run/trainer.log
      $tz match --game chess random random --games 2 --pgn /dev/stdout > both
      test $(grep -c '^.Result ' both) = 2)");
  EXPECT_TRUE(finished.ok) << finished.output;
}

}  // namespace
}  // namespace twinzero
