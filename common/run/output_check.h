#ifndef COMMON_RUN_OUTPUT_CHECK_H_
#define COMMON_RUN_OUTPUT_CHECK_H_

#include <span>

#include "absl/status/status.h"
#include "base/posix/disk.h"

namespace twinzero {

// Refuses to let a result be written to one of `inputs`, or to a path that any run or spool uses
// for its own files, by whatever link or spelling. An input may be a run's folder. A run's folder
// may hold results under other names.
absl::Status CheckOutput(const Path& output, std::span<const Path> inputs = {});

// Whether writing to the two paths would reach one ordinary file, which need not exist yet.
bool IsSameFile(const Path& first, const Path& second);

// Whether the path is a run's trainer.log or one of its Slurm jobs' logs, which are the only files
// of a run to which a command's standard output may go.
bool IsRunLog(const Path& path);

}  // namespace twinzero

#endif  // COMMON_RUN_OUTPUT_CHECK_H_
