#ifndef TRAINER_PACING_H_
#define TRAINER_PACING_H_

#include <cstdint>

#include "absl/time/time.h"

namespace twinzero {

// Returns the core-seconds that must be spent between two generations of a network whose whole
// training has cost `core_seconds`. The gap grows, because a young network changes more quickly.
double CostBetweenGenerations(double core_seconds);
// A generation is due after this long whatever the cost, because work on a GPU uses little
// processor time.
inline constexpr absl::Duration kMaxTimeBetweenGenerations = absl::Seconds(10);

// Makes sure that the learner keeps up with the workers. It gives the learner as many threads as
// that takes. Once the learner has all the threads that it can use, the pacer slows the workers
// down by scaling up their simulations. Not thread-safe.
class LearnerPacer {
 public:
  // The share of its time that the learner should spend on steps. The rest is left for publishing,
  // checkpoints and bursts of games.
  static constexpr double kTargetLoad = 0.8;

  explicit LearnerPacer(double max_scale, int min_threads = 1)
      : max_scale_(max_scale), min_threads_(min_threads) {}

  // Records that the learner took `time`, on threads() threads, to give `positions` positions their
  // share of steps.
  void Learnt(double positions, absl::Duration time);
  // Updates load(), threads() and scale(), at most once a second. Call it often. `positions` is the
  // run's count of fresh positions.
  void Review(int64_t positions, int max_threads, absl::Time now);

  // The share of its time that the learner has lately needed to keep up. Above 1 it falls behind.
  double load() const { return load_; }
  int threads() const { return threads_; }
  // The factor by which workers should multiply their simulations. It is 1 unless they make
  // positions faster than the learner can use them.
  double scale() const { return scale_; }

 private:
  void Adjust(int max_threads);

  const double max_scale_;
  const int min_threads_;
  double load_ = 0;
  int threads_ = 1;
  double scale_ = 1;

  absl::Time reviewed_ = absl::InfinitePast();
  int64_t positions_then_ = 0;
  double learnt_ = 0;  // The positions learnt since the last review.
  absl::Duration learning_time_;
};

}  // namespace twinzero

#endif  // TRAINER_PACING_H_
