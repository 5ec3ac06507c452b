#ifndef COMMON_RUN_VERIFY_H_
#define COMMON_RUN_VERIFY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/posix/file.h"
#include "common/run/run_folder.h"

namespace twinzero {

struct Verification {
  // How many of each were sound.
  int64_t games = 0;
  int64_t networks = 0;
  int64_t checkpoints = 0;
  std::vector<std::string> problems;  // Each names its file.
};

// Replays every stored game and loads every network and checkpoint, changing nothing. The run may
// be training meanwhile. Fails only if it cannot be opened at all.
absl::StatusOr<Verification> VerifyRun(const Path& run, Disk& disk = Disk::Real());

// Fails if a newer release wrote any of the run's files, or if one is mistyped or cannot be read
// just now. Damage passes. Of each series of logs, only the last file is read.
absl::Status CheckOnlyDamageIsWrong(const RunFolder& folder);

}  // namespace twinzero

#endif  // COMMON_RUN_VERIFY_H_
