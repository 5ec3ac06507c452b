#ifndef TOOLS_CLI_RUN_LOCAL_RUN_H_
#define TOOLS_CLI_RUN_LOCAL_RUN_H_

#include <optional>

#include "tools/cli/run/endpoints.h"
#include "trainer/trainer.h"

namespace twinzero {

struct LocalRunOptions {
  int threads = 1;
  int workers = 1;  // Processes, among which the threads are divided.
  std::string device = "auto";
  bool no_evaluator = false;
  EndpointOptions endpoints = {};
  std::optional<absl::Time> end = {};         // When everything must have stopped.
  std::optional<int64_t> end_positions = {};  // The run's fresh count at which self-play stops.
};

// Serves the trainer, starts its local workers and evaluator, and trains until the end or until a
// stop is requested. Leaves the run checkpointed.
absl::Status TrainLocally(Trainer& trainer, const LocalRunOptions& options);

}  // namespace twinzero

#endif  // TOOLS_CLI_RUN_LOCAL_RUN_H_
