#ifndef TRAINER_STORE_LIVE_STATUS_H_
#define TRAINER_STORE_LIVE_STATUS_H_

#include <optional>

#include "protos/live.pb.h"
#include "trainer/store/run_folder.h"

namespace twinzero {

absl::Status WriteLiveStatus(const RunFolder& folder, proto::LiveStatus status);

// Nothing unless a trainer has written it lately.
std::optional<proto::LiveStatus> ReadLiveStatus(const RunFolder& folder);

}  // namespace twinzero

#endif  // TRAINER_STORE_LIVE_STATUS_H_
