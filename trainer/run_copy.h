#ifndef TRAINER_RUN_COPY_H_
#define TRAINER_RUN_COPY_H_

#include "common/run/run_folder.h"
#include "protos/origin.pb.h"

// Keeps a copy of a run from sharing workers with its original. A trainer records its folder's path
// and inode. A folder that has kept the inode was moved, and one that has kept the path was
// restored from a backup, so both are still the same run. A folder that has kept neither is a copy.
// The caller holds the folder's lock.
namespace twinzero {

// Gives the run a new id in `origin` if the folder is a copy, or if `always`, and returns whether
// it did. The caller then saves `origin`, and calls RecordPlace.
absl::StatusOr<bool> ForkIfCopy(const RunFolder& folder, bool always, proto::Origin& origin);

// Records that the run lives in this folder.
absl::Status RecordPlace(const RunFolder& folder);

}  // namespace twinzero

#endif  // TRAINER_RUN_COPY_H_
