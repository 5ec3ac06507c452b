#ifndef EVALUATOR_CLIENT_EVALUATOR_H_
#define EVALUATOR_CLIENT_EVALUATOR_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "base/clock.h"
#include "base/posix/file.h"
#include "common/rpc/trainer_client.h"
#include "evaluator/league/assignment_player.h"

namespace twinzero {

struct EvaluatorSettings {
  int threads = 1;
  // The share of its time, above 0, that each thread spends on assignments that are not urgent.
  double duty = 1;
  Anchors anchors = {};
  // Thread j borrows compute slot first_slot + j while it plays, unless the path is empty.
  Path slots = {};
  int first_slot = 0;
  StopCheck stop = [] { return false; };
  std::shared_ptr<TowerBackend> backend = {};  // Needed if the run's network is a tower.
  Clock* clock = &Clock::Real();
};

// Plays the trainer's assignments until `settings.stop` fires, and returns the number of games
// reported. It outlasts the trainer's absences, and fails if the trainer refuses it or an anchor
// cannot be started. It leaves the client cancelled.
absl::StatusOr<int64_t> RunEvaluator(TrainerClient& trainer, const EvaluatorSettings& settings);

}  // namespace twinzero

#endif  // EVALUATOR_CLIENT_EVALUATOR_H_
