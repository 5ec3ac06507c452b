#ifndef COMMON_TEXT_PROTO_H_
#define COMMON_TEXT_PROTO_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "base/posix/file.h"
#include "google/protobuf/message.h"

// Protobuf's text format.
namespace twinzero {

absl::Status ParseTextProto(std::string_view text, google::protobuf::Message& message);

// Reads up to 1 MiB of UTF-8 or UTF-16, with or without a byte-order mark.
absl::StatusOr<std::string> ReadPlainText(const Path& path, Disk& disk = Disk::Real());

// Reads a file as ReadPlainText does, into a message that has a `format_version`, which may be at
// most `version`. A failure is one of the three kinds in base/format_version.h: a file that cannot
// be parsed counts as mistyped, unless it is not text, is cut short, or has none of the message's
// fields. The parser's own words may quote the file, so for a secret one give a `complaint` to use
// instead.
absl::Status ReadTextProto(const Path& path, google::protobuf::Message& message, int version,
                           std::string_view complaint = "", Disk& disk = Disk::Real());

// The error for a file that parses as a `type` but holds a wrong value. It gives the line of the
// field that `what` names first.
absl::Status MistakenValue(const Path& path, const google::protobuf::Message& type,
                           std::string_view what, Disk& disk = Disk::Real());

std::string FormatTextProto(const google::protobuf::Message& message);

}  // namespace twinzero

#endif  // COMMON_TEXT_PROTO_H_
