#include "common/run/output_check.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/posix/output_file.h"
#include "base/status_macros.h"
#include "common/run/run_folder.h"

namespace twinzero {
namespace {

// Whether the folder holds a run. Any one of several signs is enough, because a run that has lost
// some files still needs the rest. config.textproto is not a sign, since users keep files of that
// name for --config.
bool HoldsRun(const RunFolder& run) {
  return Exists(run.lock()) || Exists(run.catalogue()) ||
         (Exists(run.games()) && Exists(run.networks()) && Exists(run.checkpoints()));
}

// The files and folders that a run keeps for itself, whether or not they exist yet.
std::vector<Path> OwnEntries(const RunFolder& run) {
  return {run.config(),       run.catalogue(),
          run.origin(),       run.start(),
          run.book(),         run.lock(),
          run.log(),          run.address(),
          run.identity(),     run.join(),
          run.live(),         run.spools(),
          run.games(),        run.matches(),
          run.networks(),     run.pins(),
          run.set_aside(),    run.checkpoints(),
          run.settlement(),   run.root / "slurm",
          run.root / "place", run.root / "dashboard-token",
          run.listening()};
}

// Returns the folder of the run or spool that keeps this path for itself, if there is one. It looks
// only at the folders that the path passes through.
std::optional<Path> OwnerOf(const Path& path) {
  if (Exists(path.parent_path() / "spool.run")) return path.parent_path();
  for (Path entry = path; entry.has_relative_path(); entry = entry.parent_path()) {
    const RunFolder run = {entry.parent_path()};
    for (const Path& own : OwnEntries(run)) {
      for (const char* suffix : {"", "-journal", ".1"}) {
        if (entry == own.string() + suffix && HoldsRun(run)) return run.root;
      }
    }
  }
  return std::nullopt;
}

// Whether `file` is one of the run's own files. This finds the cases that OwnerOf cannot: a hard
// link, and a file in a folder that the run reaches by a symbolic link.
bool IsAmongFilesOf(const RunFolder& run, const Path& file) {
  std::error_code ignored, error;
  if (!std::filesystem::is_regular_file(file, ignored) || !HoldsRun(run)) return false;
  for (const Path& own : OwnEntries(run)) {
    if (std::filesystem::equivalent(own, file, ignored)) return true;
    for (std::filesystem::recursive_directory_iterator entry(own, error), end;
         !error && entry != end; entry.increment(error)) {
      if (std::filesystem::equivalent(entry->path(), file, ignored)) return true;
    }
  }
  return false;
}

}  // namespace

bool IsSameFile(const Path& first, const Path& second) {
  std::error_code ignored;
  if (!Exists(first)) return FollowLinks(first) == FollowLinks(second);
  return std::filesystem::is_regular_file(first, ignored) &&
         std::filesystem::equivalent(first, second, ignored);
}

bool IsRunLog(const Path& path) {
  const Path file = FollowLinks(path);
  const std::optional<Path> run = OwnerOf(file);
  return run && (file == RunFolder{*run}.log() ||
                 (file.parent_path() == *run / "slurm" && file.extension() != ".sh"));
}

absl::Status CheckOutput(const Path& output, std::span<const Path> inputs) {
  std::error_code ignored;
  std::optional<Path> run = OwnerOf(std::filesystem::absolute(output, ignored).lexically_normal());
  if (!run) run = OwnerOf(FollowLinks(output));
  for (const Path& input : inputs) {
    if (!run && IsAmongFilesOf({input}, output)) run = input;
    if (Exists(input) && IsSameFile(input, output)) {
      return Invalid(output.string(), " is also an input",
                     input == output ? "" : absl::StrCat(" (", input.string(), ")"),
                     "; write to another file");
    }
  }
  if (!run) return absl::OkStatus();
  return Invalid(output.string(), " is among the files that ", run->string(),
                 " keeps for a run; write to another file");
}

}  // namespace twinzero
