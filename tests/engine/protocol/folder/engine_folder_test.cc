#include "engine/protocol/folder/engine_folder.h"

#include <gtest/gtest.h>

#include <string>

#include "absl/strings/match.h"
#include "base/posix/subprocess.h"
#include "engine/protocol/folder/owned_files.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

constexpr char kEngine[] = "engine/protocol/twinzero-engine";
constexpr absl::Duration kPatience = absl::Minutes(2);

std::string Contents(const Path& path) { return Must(ReadFile(path, 1 << 28)); }

// Everything that a program prints for `input`, with errors. It must succeed.
std::string OutputOf(const std::vector<std::string>& argv, std::string_view input) {
  const auto process = Must(Subprocess::Start(
      argv, {.pipes = true, .errors = Subprocess::Options::Errors::kMerge, .directory = "/"}));
  if (!input.empty()) CHECK_OK(process->Write(input, kPatience));
  process->CloseInput();
  std::string output;
  for (auto line = process->ReadLine(kPatience); line.ok(); line = process->ReadLine(kPatience)) {
    output += *line + "\n";
  }
  const std::optional<ExitStatus> exit = process->Wait(kPatience);
  EXPECT_TRUE(exit && exit->ok()) << output;
  return output;
}

class EngineFolder : public testing::Test {
 protected:
  absl::Status Export(GameId game, std::string_view system = "linux",
                      std::string_view how_trained = "By self-play.") {
    return WriteEngineFolder(Must(EngineSystem::FromName(system)), kEngine,
                             *Network::Neutral({game, {}}), how_trained, folder_);
  }

  const Path parent_ = std::filesystem::canonical(FreshFolder());
  const Path folder_ = parent_ / "engine";
};

TEST_F(EngineFolder, RunsAfterBeingMovedWithItsOwnNetwork) {
  ASSERT_OK(Export(kXiangqi));
  const Path moved = parent_ / "my 象棋 engine";
  std::filesystem::rename(folder_, moved);
  const std::string program = moved / "twinzero-engine";
  const std::string output = OutputOf({"env", "-i", program}, "uci\ngo nodes 100\n");
  EXPECT_TRUE(absl::StrContains(output, "playing xiangqi with the network " + moved.string()));
  EXPECT_TRUE(absl::StrContains(output, "\nbestmove ")) << output;

  std::filesystem::create_symlink(program, parent_ / "link");
  EXPECT_TRUE(absl::StrContains(OutputOf({parent_ / "link"}, "uci\n"), "playing xiangqi"));
}

TEST_F(EngineFolder, ExplainsItselfAndCanBeWrittenAgainForAnySystem) {
  ASSERT_OK(Export(kChess));
  EXPECT_TRUE(absl::StrContains(Contents(folder_ / "README.txt"), "glibc 2.28 or newer"));
  EXPECT_FALSE(Exists(folder_ / "licences/winpthreads.txt"));
  ASSERT_OK(Export(kXiangqi, "windows"));
  EXPECT_TRUE(absl::StrContains(Contents(folder_ / "README.txt"), "\r\ntwinzero-engine.exe: the"));
  EXPECT_TRUE(absl::StrContains(Contents(folder_ / "README.txt"), "Qianhong"));
  EXPECT_EQ(Contents(folder_ / "twinzero-engine.exe"), Contents(kEngine));
  const std::string notice = Contents(folder_ / "licences/NOTICE.txt");
  for (const char* name : {"GPL-3.0.txt", "GCC-exception-3.1.txt", "MIT-nlohmann-json.txt",
                           "MinGW-w64.txt", "winpthreads.txt"}) {
    EXPECT_TRUE(absl::StrContains(notice, name));
    EXPECT_GT(Contents(folder_ / "licences" / name).size(), 1000U);
  }
  ASSERT_OK(Export(kXiangqi, "linux", "For longer."));
  EXPECT_EQ(Contents(folder_ / "TRAINING.txt"), "For longer.");
  EXPECT_EQ(Must(Network::Load(folder_ / "network.safetensors"))->rules().game, kXiangqi);
  EXPECT_EQ(Contents(folder_ / "LICENSE"), Contents("LICENSE"));
}

TEST_F(EngineFolder, ACheckoutBuildsItsEngineAndAnotherCopySaysHowToGetOne) {
  EXPECT_TRUE(absl::StrContains(ErrorOf(EngineSystem::FromName("dos")), "linux-arm64, windows"));
  const EngineSystem windows = Must(EngineSystem::FromName("windows"));
  const Path checkout = parent_ / "a $b";
  const Path programs = checkout / "out/bin";
  EXPECT_TRUE(ErrorOf(windows.Engine(programs))
                  .ends_with("tools/build-engine windows '" + programs.string() + "/engines'"));

  ASSERT_OK(CreateDirectories(checkout / "tools"));
  const auto write_builder = [&](const std::string& script) {
    return WriteFileAtomically(checkout / "tools/build-engine", "#!/bin/sh\n" + script,
                               Disk::Real(), 0777);
  };
  ASSERT_OK(write_builder(R"(mkdir -p "$2/$1" && touch "$2/$1/twinzero-engine.exe")"));
  EXPECT_EQ(Must(windows.Engine(programs)), programs / "engines/windows/twinzero-engine.exe");
  // An engine from older sources must not pass for the new one.
  ASSERT_OK(write_builder("exit 3"));
  EXPECT_TRUE(ErrorOf(windows.Engine(programs)).ends_with("exited with status 3"));
}

TEST(OwnedFiles, LeavesAUsersFilesAlone) {
  const Path folder = FreshFolder();
  ASSERT_OK(WriteFileAtomically(folder / "notes", "mine"));
  ASSERT_OK(WriteOwnedFiles({{"a", "1"}, {"lib/b", "1"}}, folder));
  ASSERT_OK(WriteOwnedFiles({{"a", "2"}, {"lib/b", "2"}}, folder));

  EXPECT_TRUE(absl::IsAlreadyExists(WriteOwnedFiles({{"a", "3"}, {"notes", "3"}}, folder)));
  std::filesystem::create_symlink("nowhere", folder / "link");
  EXPECT_TRUE(absl::IsAlreadyExists(WriteOwnedFiles({{"a", "3"}, {"link", "3"}}, folder)));
  ASSERT_OK(WriteFileAtomically(folder / "c.part", "a download"));
  EXPECT_OK(WriteOwnedFiles({{"c", "3"}}, folder));
  ASSERT_OK(WriteFileAtomically(folder / "lib/b", "edited"));
  EXPECT_TRUE(absl::IsAlreadyExists(WriteOwnedFiles({{"a", "3"}, {"lib/b", "3"}}, folder)));
  ASSERT_OK(WriteFileAtomically(folder / "MANIFEST.txt", "someone else's"));
  EXPECT_TRUE(absl::IsAlreadyExists(WriteOwnedFiles({{"d", "3"}}, folder)));

  EXPECT_EQ(Contents(folder / "a"), "2");
  EXPECT_EQ(Contents(folder / "notes"), "mine");
  EXPECT_EQ(Contents(folder / "lib/b"), "edited");
  EXPECT_EQ(Contents(folder / "c.part"), "a download");
  EXPECT_FALSE(Exists(folder / "d"));
}

TEST(OwnedFiles, ReadsAManifestOfEachVersionAndRefusesANewerOne) {
  for (const char* version : {"v1", "v3"}) {
    const Path folder = FreshFolder();
    std::filesystem::copy(Path("tests/data/stored") / version / "export", folder);
    EXPECT_OK(WriteOwnedFiles({{"TRAINING.txt", "new"}}, folder));
    EXPECT_TRUE(Contents(folder / "MANIFEST.txt").starts_with("twinzero-manifest 1\n"));
    ASSERT_OK(WriteFileAtomically(folder / "MANIFEST.txt", "twinzero-manifest 2\n"));
    EXPECT_TRUE(absl::StrContains(ErrorOf(WriteOwnedFiles({{"TRAINING.txt", "newer"}}, folder)),
                                  "needs a newer release"));
    EXPECT_EQ(Contents(folder / "TRAINING.txt"), "new");
  }
}

}  // namespace
}  // namespace twinzero
