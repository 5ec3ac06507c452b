#include "tools/cli/run/local_processes.h"

#include <algorithm>
#include <csignal>
#include <iostream>

#include "absl/time/clock.h"
#include "base/status_macros.h"

namespace twinzero {
namespace {

constexpr absl::Duration kQuickDeath = absl::Seconds(5);
constexpr int kMaxQuickDeaths = 5;

}  // namespace

absl::StatusOr<Path> OwnProgram() {
  // Read once: the link goes stale if a rebuild replaces the file.
  static const absl::StatusOr<Path> kProgram = []() -> absl::StatusOr<Path> {
    std::error_code error;
    Path path = std::filesystem::read_symlink("/proc/self/exe", error);
    if (error) return absl::ErrnoToStatus(error.value(), "cannot find this program's file");
    return path;
  }();
  return kProgram;
}

absl::Status LocalProcesses::Start(std::vector<std::string> arguments) {
  ASSIGN_OR_RETURN(const Path program, OwnProgram());
  arguments.insert(arguments.begin(), program.string());
  ASSIGN_OR_RETURN(auto process, Subprocess::Start(arguments, {}));
  children_.push_back({std::move(arguments), std::move(process), absl::Now()});
  return absl::OkStatus();
}

absl::Status LocalProcesses::Tend() {
  for (Child& child : children_) {
    const std::optional<ExitStatus> exit = child.process->Wait(absl::ZeroDuration());
    if (!exit) continue;
    const std::string event =
        absl::StrCat("the local '", child.argv[1], "' process ", exit->Text());
    child.quick_deaths = absl::Now() - child.started < kQuickDeath ? child.quick_deaths + 1 : 0;
    if (child.quick_deaths == kMaxQuickDeaths) {
      return absl::InternalError(absl::StrCat(event, ", ", kMaxQuickDeaths, " times in a row"));
    }
    std::cerr << "Restarting: " << event << '\n';
    ASSIGN_OR_RETURN(child.process, Subprocess::Start(child.argv, {}));
    child.started = absl::Now();
  }
  return absl::OkStatus();
}

void LocalProcesses::Stop(absl::Time deadline) {
  for (const Child& child : children_) child.process->Signal(SIGTERM);
  for (const Child& child : children_) {
    child.process->Wait(std::max(deadline - absl::Now(), absl::ZeroDuration()));
  }
  children_.clear();
}

}  // namespace twinzero
