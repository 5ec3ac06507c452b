#ifndef COMMON_RUN_START_RECORD_H_
#define COMMON_RUN_START_RECORD_H_

#include "absl/status/statusor.h"
#include "common/run/run_folder.h"
#include "protos/start.pb.h"

// A run's record of its --branch, --init and --from. It lets a later invocation tell the same
// command from another, and a run that was killed before it had weights from one that has none.

namespace twinzero {

// Empty if the run started from nothing, or under a release that kept no such record.
absl::StatusOr<proto::Start> ReadStartRecord(const RunFolder& folder);
absl::Status WriteStartRecord(const RunFolder& folder, proto::Start start);

}  // namespace twinzero

#endif  // COMMON_RUN_START_RECORD_H_
