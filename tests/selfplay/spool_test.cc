#include "selfplay/spool.h"

#include <gtest/gtest.h>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

TEST(Spool, GivesEveryBatchInOrderAcrossRestarts) {
  const Path folder = FreshFolder();
  const auto open = [&] { return Must(Spool::Open(folder, "run", /*file_bytes=*/100)); };
  auto spool = open();
  Random random(1);
  int pushed = 0;
  int acknowledged = 0;
  for (int step = 0; step < 1000 || !spool->empty(); ++step) {
    const uint64_t action = step < 1000 ? random.Below(20) : 19;
    if (action == 0) {
      spool.reset();
      spool = open();
    } else if (action < 9) {
      ASSERT_OK(spool->Push(absl::StrCat(++pushed)));
    } else if (const auto batches = Must(spool->Front(1 + random.Below(3), 6)); !batches.empty()) {
      for (const std::string& batch : batches) {
        // After a restart some may come again, but none may be skipped.
        ASSERT_LE(std::stoi(batch), acknowledged + 1);
        acknowledged = std::max(acknowledged, std::stoi(batch));
      }
      spool->Pop(batches.size());
    } else {
      ASSERT_EQ(acknowledged, pushed);
      ASSERT_EQ(spool->bytes(), 0U);
    }
    ASSERT_GE(spool->bytes(), 16U * (pushed - acknowledged));
  }
  EXPECT_EQ(acknowledged, pushed);
  spool.reset();
  EXPECT_TRUE(Must(ListNumberedFiles(folder, ".log")).empty());
}

TEST(Spool, RefusesASecondWorker) {
  const Path folder = FreshFolder();
  const auto first = Must(Spool::Open(folder, "run"));
  EXPECT_TRUE(absl::IsAlreadyExists(Spool::Open(folder, "run").status()));
}

TEST(Spool, KeepsAnotherRunsGamesFromThisOne) {
  const Path folder = FreshFolder();
  ASSERT_OK(Must(Spool::Open(folder, "first"))->Push("games"));
  EXPECT_TRUE(absl::IsFailedPrecondition(Spool::Open(folder, "second").status()));
  EXPECT_EQ(Must(Must(Spool::Open(folder, "first"))->Front(9, 99)),
            std::vector<std::string>{"games"});
}

TEST(Spool, KnowsItsRunInEachVersionAndRefusesANewerOne) {
  for (const char* version : {"v1", "v3"}) {
    const Path folder = FreshFolder(), owner = folder / "spool.run";
    std::filesystem::copy(Path("tests/data/stored") / version / "spool/spool.run", owner);
    ASSERT_OK(WriteFileAtomically(folder / "00000000.log", ""));
    const std::string run = Must(ReadFile("tests/data/stored/v1/spool/spool.run", 100));
    EXPECT_OK(Spool::Open(folder, run).status());
    EXPECT_TRUE(absl::StrContains(ErrorOf(Spool::Open(folder, "other")), "games of run " + run));
    ASSERT_OK(RemoveFile(folder / "00000000.log"));
    ASSERT_OK(WriteFileAtomically(owner, "twinzero-spool 2\n"));
    EXPECT_TRUE(absl::StrContains(ErrorOf(Spool::Open(folder, run)), "needs a newer release"));
  }
}

}  // namespace
}  // namespace twinzero
