#ifndef TRAINER_PACING_H_
#define TRAINER_PACING_H_

#include <cstdint>

#include "absl/time/time.h"

namespace twinzero {

// What must have gone by since the last generation, in a run that has cost `core_seconds`. A young
// network changes quickly.
double CostBetweenGenerations(double core_seconds);
// A generation is due after this even so: a GPU's work costs little processor time.
inline constexpr absl::Duration kLongestBetweenGenerations = absl::Seconds(10);

// Keeps the learner level with the workers. It gives the learner as many threads as that takes, and
// when it has all that it can use, scales up the workers' simulations.
class LearnerPacer {
 public:
  // The rest of the learner's time is for publishing, checkpoints and bursts.
  static constexpr double kTargetLoad = 0.8;

  explicit LearnerPacer(double max_scale, int min_threads = 1)
      : max_scale_(max_scale), min_threads_(min_threads) {}

  // The learner took `time`, on threads(), to give so many positions their share of steps.
  void Learnt(double positions, absl::Duration time);
  // Call often, with the run's count of fresh positions.
  void Review(int64_t positions, int most_threads, absl::Time now);

  // The share of its time that the learner needed to keep up, lately.
  double load() const { return load_; }
  int threads() const { return threads_; }
  // What to multiply the simulations by: 1 unless there is a surplus.
  double scale() const { return scale_; }

 private:
  void Adjust(int most_threads);

  const double max_scale_;
  const int min_threads_;
  double load_ = 0;
  int threads_ = 1;
  double scale_ = 1;

  absl::Time reviewed_ = absl::InfinitePast();
  int64_t positions_then_ = 0;
  double learnt_ = 0;  // Since then.
  absl::Duration learning_time_;
};

}  // namespace twinzero

#endif  // TRAINER_PACING_H_
