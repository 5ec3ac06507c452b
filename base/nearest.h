#ifndef BASE_NEAREST_H_
#define BASE_NEAREST_H_

#include <string>
#include <string_view>
#include <vector>

namespace twinzero {

// The name that `typed` is fewest slips away from, ignoring case; the first of equals. A name also
// counts as near to what is near the part after its last dot. Empty if there are no names.
std::string Nearest(std::string_view typed, const std::vector<std::string>& names);

}  // namespace twinzero

#endif  // BASE_NEAREST_H_
