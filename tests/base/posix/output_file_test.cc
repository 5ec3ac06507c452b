#include "base/posix/output_file.h"

#include <gtest/gtest.h>

#include "absl/strings/match.h"
#include "base/random.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

// Several writers open, write, commit and give up in a random order.
TEST(OutputFile, TheFileIsAlwaysWhatTheLastWriterCommitted) {
  const Path folder = FreshFolder(), path = folder / "result";
  std::string committed = "old";
  ASSERT_OK(WriteOutput(path, committed));
  struct Writer {
    std::optional<OutputFile> file;
    std::string written;
  };
  std::vector<Writer> writers(3);
  Random random(1);
  for (int step = 0; step < 200; ++step) {
    Writer& writer = writers[random.Below(writers.size())];
    const uint64_t action = random.Below(4);
    if (!writer.file) {
      writer.file = Must(OutputFile::Open(path));
    } else if (action < 2) {
      const std::string more(random.Below(10'000), static_cast<char>(step));
      ASSERT_OK(writer.file->Write(more));
      writer.written += more;
    } else {
      if (action == 2) {
        ASSERT_OK(writer.file->Commit());
        committed = writer.written;
      }
      writer = {};
    }
    ASSERT_EQ(Must(ReadFile(path, 1 << 20)), committed);
  }
  writers.clear();
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
}

TEST(OutputFile, FollowsALinkAndKeepsThePermissions) {
  const Path folder = FreshFolder();
  std::filesystem::create_symlink("target", folder / "link");
  ASSERT_OK(WriteOutput(folder / "link", "first"));
  const auto permissions = static_cast<std::filesystem::perms>(0660);
  std::filesystem::permissions(folder / "target", permissions);
  ASSERT_OK(WriteOutput(folder / "link", "second"));
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "link"));
  EXPECT_EQ(Must(ReadFile(folder / "target", 100)), "second");
  EXPECT_EQ(std::filesystem::status(folder / "target").permissions(), permissions);
}

TEST(OutputFile, RefusesWhatCannotBeWrittenWhenItIsOpened) {
  const Path folder = FreshFolder();
  std::filesystem::create_symlink("loop", folder / "loop");
  for (const auto& [path, cause] : {std::pair{folder, "is a folder"},
                                    {folder / "absent/result", "there is no folder"},
                                    {folder / "loop", "symbolic links"},
                                    {folder / std::string(300, 'a'), "too long"}}) {
    EXPECT_TRUE(absl::StrContains(ErrorOf(OutputFile::Open(path)), cause)) << path;
  }
}

}  // namespace
}  // namespace twinzero
