#ifndef COMMON_RATING_LEAGUE_LEARNING_CURVE_H_
#define COMMON_RATING_LEAGUE_LEARNING_CURVE_H_

#include <algorithm>
#include <cmath>
#include <cstdint>

// How a run's rating usually changes from one generation to a later one. A short run's league plays
// only a few dozen games, so it needs this to lean on. The figures are rough fits to default runs.
// Each run's own pace is fitted to its games, and clear results overrule any step of the curve.

namespace twinzero {

// Runs gain about as much from each doubling of the generation's number as from the one before.
inline double Progress(int64_t earlier, int64_t later) {
  return std::log((static_cast<double>(later) + 1) / (static_cast<double>(earlier) + 1));
}

// A weak network has more to gain than a strong one. `rating` is the earlier generation's.
inline double UsualGain(int64_t earlier, int64_t later, double rating) {
  const double room = std::clamp(3400 - rating, 300.0, 3000.0);
  return -room * std::expm1(-Progress(earlier, later) / 4);
}

// The standard deviation of the gain about the usual one. Early generations are the most erratic.
inline double UsualSpread(int64_t earlier, int64_t later) {
  const double erratic = std::max(350 / std::cbrt(static_cast<double>(earlier) + 1), 80.0);
  return std::hypot(erratic * std::sqrt(Progress(earlier, later)), 15);
}

// The standard deviation of the gain when nothing is taken for granted, not even its sign.
inline double WideSpread(int64_t earlier, int64_t later) {
  return 350 + 2 * UsualSpread(earlier, later);
}

}  // namespace twinzero

#endif  // COMMON_RATING_LEAGUE_LEARNING_CURVE_H_
