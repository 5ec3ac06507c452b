#ifndef DASHBOARD_REVIEWER_H_
#define DASHBOARD_REVIEWER_H_

#include "absl/synchronization/mutex.h"
#include "common/http/http_server.h"
#include "common/run/report/formats.h"
#include "dashboard/shipped_network.h"
#include "dashboard/throttle.h"

namespace twinzero {

// Analyses a game as `twinzero analyse` does, a few plies for each request. It takes no turn among
// the other requests, and never waits. Thread-safe.
class Reviewer {
 public:
  static constexpr int kPliesAtOnce = 4;
  // Of one core, while the run trains.
  static constexpr double kShareOfCore = 0.1;

  // The body is one game's record, and the query's `from` is its first ply to be judged. If it is
  // too soon for more work, the answer has only the milliseconds to "wait".
  absl::StatusOr<Json> Analyse(const HttpRequest& request, bool training);

 private:
  absl::Mutex mutex_;
  ShippedNetwork shipped_ ABSL_GUARDED_BY(mutex_);
  Throttle budget_ ABSL_GUARDED_BY(mutex_){kShareOfCore};
  absl::Time next_ ABSL_GUARDED_BY(mutex_) = absl::InfinitePast();
};

}  // namespace twinzero

#endif  // DASHBOARD_REVIEWER_H_
