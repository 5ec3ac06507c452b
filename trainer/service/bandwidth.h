#ifndef TRAINER_SERVICE_BANDWIDTH_H_
#define TRAINER_SERVICE_BANDWIDTH_H_

#include <cstdint>
#include <optional>

#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"

namespace twinzero {

// Shares a rate among transfers, first come first served. Thread-safe.
class Bandwidth {
 public:
  // After a rest, this much of the rate may be spent at once.
  static constexpr absl::Duration kBurst = absl::Milliseconds(250);
  static constexpr absl::Duration kLongestWait = absl::Minutes(5);

  explicit Bandwidth(double bytes_per_second) : bytes_per_second_(bytes_per_second) {}

  // When a transfer may start; nothing if the queue is too long to join.
  std::optional<absl::Time> Reserve(int64_t bytes, absl::Time now);
  // Counts a transfer that does not wait, so that the others make up for it.
  void Charge(int64_t bytes, absl::Time now);

  absl::Duration TimeFor(int64_t bytes) const {
    return absl::Seconds(static_cast<double>(bytes) / bytes_per_second_);
  }

 private:
  absl::Time Spend(int64_t bytes, absl::Time now);

  const double bytes_per_second_;
  absl::Mutex mutex_;
  absl::Time free_at_ = absl::InfinitePast();
};

}  // namespace twinzero

#endif  // TRAINER_SERVICE_BANDWIDTH_H_
