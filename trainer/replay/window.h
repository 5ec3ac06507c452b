#ifndef TRAINER_REPLAY_WINDOW_H_
#define TRAINER_REPLAY_WINDOW_H_

#include <cstdint>
#include <deque>
#include <span>

#include "absl/synchronization/mutex.h"
#include "base/random.h"
#include "protos/config.pb.h"
#include "trainer/replay/sample.h"

namespace twinzero {

// The newest positions of a run, from which batches are drawn. Thread-safe.
class ReplayWindow {
 public:
  // How many positions the window holds once the run has `total`.
  static int64_t SizeAt(const proto::ReplayConfig& config, int64_t total);

  explicit ReplayWindow(const proto::ReplayConfig& config) : config_(config) {}

  // `total` is how many positions the run has with these.
  void Add(std::span<const Sample> samples, int64_t total);

  // Fills `batch` at random, favouring the positions drawn least often so far. The window must not
  // be empty.
  void Draw(Random& random, std::span<Sample> batch);

  int64_t size() const;

 private:
  const proto::ReplayConfig config_;
  mutable absl::Mutex mutex_;
  std::deque<Sample> samples_;
};

}  // namespace twinzero

#endif  // TRAINER_REPLAY_WINDOW_H_
