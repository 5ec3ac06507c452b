#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "tests/support/support.h"
#include "tools/experiments/job_list.h"
#include "tools/experiments/queue.h"

namespace twinzero {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(JobList, HasQuotesCommentsAndSeeds) {
  EXPECT_THAT(Must(ParseJobList("# Two runs\n\nseeds 1 2\ntwinzero train --run a{seed}  # each\n"
                                "match --set 'a b' \"it's\" x#y ''\n")),
              ElementsAre(Job{"train", "--run", "a1"}, Job{"train", "--run", "a2"},
                          Job{"match", "--set", "a b", "it's", "x#y", ""}));
}

TEST(JobList, NamesTheLineOfAMistake) {
  EXPECT_EQ(ErrorOf(ParseJobList("train\nmatch 'a")), "line 2: a quote is not closed");
  EXPECT_THAT(ErrorOf(ParseJobList("train {seed}")), HasSubstr("line 1: {seed} needs"));
  EXPECT_THAT(ErrorOf(ParseJobList("seeds")), HasSubstr("from 1 to 100"));
  std::string endless;
  for (size_t job = 0; job <= kMaxJobs; ++job) endless += "status\n";
  EXPECT_THAT(ErrorOf(ParseJobList(endless)), HasSubstr("at most 10000"));
}

TEST(JobList, ReadsBackAnyQuotedWords) {
  constexpr std::string_view kLetters = " \t#$`\\\"ab{};*";
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    Job job(1 + random.Below(4));
    std::string line;
    for (std::string& word : job) {
      while (random.Below(6) > 0) word += kLetters[random.Below(kLetters.size())];
      absl::StrAppend(&line, "'", word, "' ");
    }
    ASSERT_THAT(Must(ParseJobList(line)), ElementsAre(job)) << line;
  }
}

// The jobs are arguments of a shell, in place of twinzero.
class Queue : public testing::Test {
 protected:
  void Write(std::string_view list) const { CHECK_OK(WriteFileAtomically(options_.list, list)); }
  absl::Status Work(const StopCheck& stop = [] { return false; }) {
    printed_.clear();
    return RunQueue(options_, stop, [&](std::string_view result) { printed_ += result; });
  }
  std::string Trace() const { return Must(ReadFile(folder_ / "trace", 1000)); }

  const Path folder_ = FreshFolder();
  const QueueOptions options_ = {.list = folder_ / "my list", .program = "/bin/sh"};
  std::string printed_;
};

TEST_F(Queue, RunsEachJobOnceAndPrintsItsResultEveryTime) {
  Write("\xEF\xBB\xBFseeds a b\r\n-c 'echo {seed} >>trace; echo result {seed}'\r\n");
  for (int time = 0; time < 2; ++time) {
    ASSERT_OK(Work());
    EXPECT_EQ(Trace(), "a\nb\n");
    EXPECT_THAT(printed_, testing::AllOf(HasSubstr("\nresult a\n"), HasSubstr("\nresult b\n")));
  }
}

TEST_F(Queue, GoesOnPastAFailureAndTriesItAgainNextTime) {
  Write("-c 'echo a >>trace; test -e mended'\n-c 'echo b >>trace; touch mended'\n");
  EXPECT_THAT(ErrorOf(Work()), HasSubstr("1 of 2 jobs failed"));
  ASSERT_OK(Work());
  EXPECT_EQ(Trace(), "a\nb\na\nb\n");
}

TEST_F(Queue, KeepsNoResultOfAJobThatWasStopped) {
  Write(
      "-c 'echo a >>trace'\n-c 'test -e begun || { touch begun; exec sleep 100; }; echo b "
      ">>trace'");
  EXPECT_TRUE(absl::IsCancelled(Work([&] { return Exists(folder_ / "begun"); })));
  ASSERT_OK(Work());
  EXPECT_EQ(Trace(), "a\nb\n");
}

TEST_F(Queue, RunsALaterJobAgainWhenAnEarlierOneHasRunSince) {
  const std::string first = "-c 'echo a >>trace'\n", last = "-c 'echo c >>trace; cat budget'\n";
  Write(first + "-c 'echo small >budget'\n" + last);
  ASSERT_OK(Work());
  // The last job is not even in the list when the changed one runs.
  Write(first + "-c 'echo large >budget'\n");
  ASSERT_OK(Work());
  Write(first + "-c 'echo large >budget'\n" + last);
  for (int time = 0; time < 2; ++time) {
    ASSERT_OK(Work());
    EXPECT_THAT(printed_, testing::EndsWith("\nlarge\n"));
    EXPECT_EQ(Trace(), "a\nc\nc\n");
  }
}

TEST_F(Queue, RunsARepeatedLineAtEachOfItsPlaces) {
  Write("-c 'echo a >>trace'\n-c 'echo b >>trace'\n-c 'echo a >>trace'\n");
  for (int time = 0; time < 2; ++time) {
    ASSERT_OK(Work());
    EXPECT_EQ(Trace(), "a\nb\na\n");
  }
}

TEST_F(Queue, NeverAddsTrainingToARunThatHasHadItsMinutes) {
  ASSERT_OK(WriteFileAtomically(folder_ / "train", "echo $1 >>trace"));
  const std::string jobs = "train --minutes=1\ntrain --core-minutes=1\n";
  Write(jobs);
  ASSERT_OK(Work());
  Write("-c true\n" + jobs);
  ASSERT_OK(Work());
  EXPECT_EQ(Trace(), "--minutes=1\n--core-minutes=1\n--core-minutes=1\n");
}

TEST_F(Queue, AfterAnyEditsTheLastJobHasSeenAllTheOthersDid) {
  Random random(1);
  std::vector<int> values(3);
  for (int round = 0; round < 25; ++round) {
    values[random.Below(values.size())] = random.Below(3);
    std::string list;
    for (size_t job = 0; job < values.size(); ++job)
      absl::StrAppend(&list, "-c 'echo ", job, values[job], " >>trace; test ", values[job],
                      " != 2'\n");
    Write(list + "-c 'cat trace'");
    EXPECT_EQ(Work().ok(), std::ranges::count(values, 2) == 0);
    ASSERT_THAT(printed_, testing::EndsWith("'cat trace'\n" + Trace())) << round;
  }
}

TEST_F(Queue, OpensTheResultsOfEveryVersionAndRefusesANewerOne) {
  const Path results = options_.list.string() + ".results";
  Write("--version\n");
  for (const char* version : {"v1", "v3"}) {
    std::filesystem::remove_all(results);
    std::filesystem::copy(Path("tests/data/stored") / version / "queue.results", results);
    ASSERT_OK(Work());
    EXPECT_EQ(printed_, "$ twinzero --version\ntwinzero 0.1.0\n");
  }
  ASSERT_OK(WriteFileAtomically(results / "00000000.txt", "twinzero-result 99 anything"));
  EXPECT_THAT(ErrorOf(Work()), HasSubstr("newer release"));
}

TEST_F(Queue, TakesUpAJobThatIsAddedMeanwhile) {
  ASSERT_OK(WriteFileAtomically(folder_ / "longer", "-c 'echo late >>trace'"));
  Write("-c 'mv longer my?list'");
  ASSERT_OK(Work());
  EXPECT_EQ(Trace(), "late\n");
}

TEST_F(Queue, RefusesAListThatAnotherQueueHas) {
  Write("-c true");
  absl::Status second;
  const StopCheck never = [] { return false; };
  ASSERT_OK(RunQueue(options_, never, [&](std::string_view) { second = Work(); }));
  EXPECT_THAT(ErrorOf(second), HasSubstr("another queue"));
}

}  // namespace
}  // namespace twinzero
