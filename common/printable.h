#ifndef COMMON_PRINTABLE_H_
#define COMMON_PRINTABLE_H_

#include <string>
#include <string_view>

#include "absl/strings/ascii.h"

namespace twinzero {

// The start of `text`, with a question mark for each byte that is not printable ASCII. A terminal
// shows the result as it is, and protobuf takes it as a string.
inline std::string Printable(std::string_view text, size_t most) {
  std::string result(text.substr(0, most));
  for (char& letter : result) {
    if (!absl::ascii_isprint(letter)) letter = '?';
  }
  return result;
}

}  // namespace twinzero

#endif  // COMMON_PRINTABLE_H_
