// Who can reach a run, copies of a run, and a system that runs out of threads.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <unistd.h>

#include "absl/strings/ascii.h"
#include "tests/end_to_end/sockets.h"
#include "tests/end_to_end/test_run.h"
#include "tests/support/rpc.h"

namespace twinzero {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// While it lasts, the sockets that this thread opens belong to another user. Only root can do that.
class AsAnotherUser {
 public:
  AsAnotherUser() { setfsuid(kUser); }
  ~AsAnotherUser() { setfsuid(geteuid()); }

  static bool Possible() {
    const AsAnotherUser other;
    return setfsuid(-1) == kUser && geteuid() != kUser;
  }

 private:
  static constexpr int kUser = 54321;
};

// The address that a starting `train` or `dashboard` prints for its pages, as 127.0.0.1:PORT.
std::string DashboardOf(Subprocess& process) {
  const std::string said = ReadThrough(process, "The dashboard is at http://");
  const size_t port = said.find(':', said.rfind("http://") + 5);
  return "127.0.0.1" + said.substr(port, said.find('/', port) - port);
}

std::string Bearer(const Path& token_file) {
  return absl::StrCat("Authorization: Bearer ",
                      absl::StripAsciiWhitespace(Must(ReadFile(token_file, 1000))), "\r\n");
}

TEST(Doors, ANewRunsFolderIsPrivateUntilItsOwnerSharesIt) {
  namespace fs = std::filesystem;
  const TestRun run = {"chess"};
  const mode_t usual = umask(0);
  ASSERT_TRUE(Succeeds(*run.Train({"--minutes=0", "--no-evaluator"})));
  umask(usual);
  EXPECT_EQ(fs::status(run.folder).permissions(), fs::perms::owner_all);
  fs::permissions(run.folder, fs::perms::group_exec, fs::perm_options::add);
  ASSERT_TRUE(Succeeds(*run.Train({"--minutes=0", "--no-evaluator"})));
  EXPECT_EQ(fs::status(run.folder).permissions(), fs::perms::owner_all | fs::perms::group_exec);
}

TEST(Doors, AnotherUserCanNeitherFeedNorReadARun) {
  if (!AsAnotherUser::Possible()) GTEST_SKIP() << "only root can act as another user";
  TestRun run = {"chess"};
  const auto trainer = run.Serve();
  const auto server = Start({"dashboard", "--run", run.folder}, /*pipes=*/true);
  const std::string dashboard = DashboardOf(*server);
  const std::string token = Bearer(Path(run.folder) / "dashboard-token");
  for (const char* path : {"/api/run", "/api/games?source=selfplay", "/api/champion"}) {
    EXPECT_THAT(HttpGet(dashboard, path), StartsWith("HTTP/1.1 200"));
    const AsAnotherUser other;
    EXPECT_THAT(HttpGet(dashboard, path), HasSubstr("comes from user 54321"));
  }
  EXPECT_THAT(HttpGet(run.metrics, "/metrics"), HasSubstr("twinzero_games_total"));

  // gRPC connects on threads of its own, so a relay makes the other user's connections.
  proto::Join join;
  join.set_run_id(run.Id());
  const std::string address = run.Address();
  const AsAnotherUser other;
  EXPECT_THAT(HttpGet(run.metrics, "/metrics"), StartsWith("HTTP/1.1 403"));
  EXPECT_THAT(HttpGet(run.metrics, "/metrics", token), HasSubstr("twinzero_games_total"));
  const FaultyLink link(address);
  join.set_trainer(link.address());
  for (const std::string method :
       {"Hello", "UploadGames", "GetNetwork", "GetBook", "GetAssignment", "ReportMatch"}) {
    EXPECT_THAT(ErrorOf(RawCall(join, "/twinzero.proto.Trainer/" + method, "")),
                HasSubstr("comes from user 54321"));
  }
}

TEST(Doors, AClientRefusesAnotherUsersServerUnlessBothAreInsecure) {
  if (!AsAnotherUser::Possible()) GTEST_SKIP() << "only root can act as another user";
  TestRun run = {"chess"};
  const auto trainer = run.Train({"--workers=0", "--no-evaluator", "--insecure"});
  const std::string address = run.Address();
  const auto link = [&] {
    const AsAnotherUser other;
    return std::make_unique<FaultyLink>(address);
  }();
  for (const char* command : {"selfplay", "evaluate"}) {
    const Finished refused = Call({command, "--trainer", link->address()});
    EXPECT_FALSE(refused.ok);
    EXPECT_THAT(refused.output, HasSubstr("belongs to another user"));
  }
  EXPECT_TRUE(Call({"selfplay", "--trainer", link->address(), "--insecure", "--games=1", "--spool",
                    FreshFolder()})
                  .ok);
  EXPECT_EQ(run.Count("games"), 1);
}

TEST(Doors, BeyondLoopbackTheDashboardTakesItsOwnTokenAndNotTheWorkers) {
  const TestRun run = {"chess"};
  ASSERT_TRUE(Succeeds(*run.Train({"--minutes=0", "--no-evaluator", "--secure"})));
  const std::string join = Must(ReadFile(Path(run.folder) / "join", 1 << 20));
  const std::string workers =
      "Authorization: Bearer " + join.substr(join.find("token: \"") + 8, 64) + "\r\n";
  const std::string own = Bearer(Path(run.folder) / "dashboard-token");
  EXPECT_NE(own, workers);
  for (const auto& [listen, answer] : {std::pair{"0.0.0.0:0", "401"}, {"127.0.0.1:0", "200"}}) {
    const auto server =
        Start({"dashboard", "--run", run.folder, "--secure", "--listen", listen}, /*pipes=*/true);
    const std::string dashboard = DashboardOf(*server);
    EXPECT_THAT(HttpGet(dashboard, "/api/run"), StartsWith("HTTP/1.1 401"));
    EXPECT_THAT(HttpGet(dashboard, "/api/run", own), StartsWith("HTTP/1.1 200"));
    EXPECT_THAT(HttpGet(dashboard, "/api/run", workers),
                StartsWith(absl::StrCat("HTTP/1.1 ", answer)));
  }
}

TEST(Copies, ACopyGetsItsOwnIdAndPortButAMovedOrRestoredRunKeepsThem) {
  namespace fs = std::filesystem;
  const Path parent = FreshFolder();
  TestRun first = {"chess", parent / "R"}, copy = {"chess", parent / "C"},
          moved = {"chess", parent / "D"};
  ASSERT_TRUE(first.EndsSound(*first.Serve()));
  const std::string id = first.Id(), address = first.Address();
  fs::copy(first.folder, copy.folder, fs::copy_options::recursive);
  fs::rename(first.folder, moved.folder);

  const auto of_copy = copy.Serve();
  EXPECT_NE(copy.Id(), id);
  EXPECT_NE(copy.Address(), address);
  EXPECT_THAT(Call({"selfplay", "--trainer", copy.Address(), "--run-id", id}).output,
              HasSubstr("not run " + id));
  ASSERT_TRUE(moved.EndsSound(*moved.Serve()));
  EXPECT_EQ(moved.Id(), id);
  EXPECT_TRUE(copy.EndsSound(*of_copy));

  fs::copy(moved.folder, parent / "backup", fs::copy_options::recursive);
  fs::remove_all(moved.folder);
  fs::rename(parent / "backup", moved.folder);
  ASSERT_TRUE(moved.EndsSound(*moved.Serve()));
  EXPECT_EQ(moved.Id(), id);
  ASSERT_TRUE(Succeeds(*moved.Train({"--fork", "--positions=1000", "--no-evaluator"})));
  EXPECT_NE(moved.Id(), id);
  EXPECT_TRUE(Call({"verify", "--run", moved.folder}).ok);
}

TEST(Copies, AStoredPlaceOpensAndANewerOneIsRefused) {
  const TestRun run = {"chess"};
  const Arguments briefly = {"--minutes=0", "--no-evaluator"};
  ASSERT_TRUE(Succeeds(*run.Train(briefly)));
  const std::string id = run.Id();
  const Path place = Path(run.folder) / "place";
  ASSERT_OK(WriteFileAtomically(place, Must(ReadFile("tests/data/stored/v3/place", 1000))));
  ASSERT_TRUE(Succeeds(*run.Train(briefly)));
  EXPECT_NE(run.Id(), id);
  ASSERT_OK(WriteFileAtomically(place, "twinzero-place 99"));
  EXPECT_THAT(Call({"train", "--run", run.folder}).output, HasSubstr("newer release"));
}

TEST(Exhaustion, TooManyThreadsAreAnErrorThatNamesTheRemedy) {
  const Path games = FreshFolder() / "games.pgn";
  ASSERT_OK(WriteFileAtomically(games, "1. e4 e5 *\n"));
  TestRun run = {"chess"};
  const auto trainer = run.Serve();
  for (const Arguments& command : std::vector<Arguments>{
           {"analyse", games, "--threads=1000"},
           {"match", "--game=chess", "random", "random", "--games=2000", "--concurrency=1000"},
           {"selfplay", "--trainer", run.Address(), "--spool", FreshFolder(), "--threads=1000"},
           {"evaluate", "--trainer", run.Address(), "--threads=1000"}}) {
    const auto process =
        Start(command, /*pipes=*/true,
              {"sh", "-c", R"(ulimit -s 8192; ulimit -v 3000000; exec "$0" "$@")"});
    ReadThrough(*process, "--concurrency");
    EXPECT_EQ(process->Wait(kPatience).value().Text(), "exited with status 1") << command[0];
  }
}

}  // namespace
}  // namespace twinzero
