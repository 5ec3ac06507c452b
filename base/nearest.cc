#include "base/nearest.h"

#include <algorithm>
#include <climits>

#include "absl/strings/ascii.h"

namespace twinzero {
namespace {

// The rest of a longer word cannot make it nearer to any name.
constexpr size_t kLongestWord = 100;

// Insertions, deletions, replacements and swaps of neighbours.
int Slips(std::string_view from, std::string_view to) {
  std::vector<std::vector<int>> slips(from.size() + 1, std::vector<int>(to.size() + 1));
  for (size_t i = 0; i <= from.size(); ++i) {
    for (size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        slips[i][j] = static_cast<int>(i + j);
        continue;
      }
      slips[i][j] = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1,
                              slips[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        slips[i][j] = std::min(slips[i][j], slips[i - 2][j - 2] + 1);
      }
    }
  }
  return slips.back().back();
}

// Cutting a name short is one slip, however much is left off.
int Distance(std::string_view typed, std::string_view name) {
  return name != typed && name.starts_with(typed) ? 1 : Slips(typed, name);
}

}  // namespace

std::string Nearest(std::string_view typed, const std::vector<std::string>& names) {
  const std::string word = absl::AsciiStrToLower(typed.substr(0, kLongestWord));
  std::string nearest;
  int least = INT_MAX;
  for (const std::string& name : names) {
    const std::string lower = absl::AsciiStrToLower(name);
    const int distance =
        std::min(Distance(word, lower), Distance(word, lower.substr(lower.rfind('.') + 1)));
    if (distance >= least) continue;
    least = distance;
    nearest = name;
  }
  return nearest;
}

}  // namespace twinzero
