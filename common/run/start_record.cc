#include "common/run/start_record.h"

#include "base/status_macros.h"
#include "common/text_proto.h"

namespace twinzero {
namespace {

constexpr int kStartVersion = 1;

}  // namespace

absl::StatusOr<proto::Start> ReadStartRecord(const RunFolder& folder) {
  proto::Start start;
  if (!folder.Has(folder.start())) return start;
  RETURN_IF_ERROR(ReadTextProto(folder.start(), start, kStartVersion, "", *folder.disk));
  return start;
}

absl::Status WriteStartRecord(const RunFolder& folder, proto::Start start) {
  start.set_format_version(kStartVersion);
  return WriteFileAtomically(folder.start(), FormatTextProto(start), *folder.disk);
}

}  // namespace twinzero
