#ifndef TOOLS_CLI_RUN_PROGRESS_DISPLAY_H_
#define TOOLS_CLI_RUN_PROGRESS_DISPLAY_H_

#include <optional>

#include "trainer/trainer.h"

namespace twinzero {

// A table on standard error with a row every few seconds. It scrolls, so that it reads the same in
// a terminal and in a log, and the trend stays in view.
class ProgressDisplay {
 public:
  ProgressDisplay(Trainer& trainer, std::optional<absl::Time> end);

  // Prints a row if one is due.
  void Update();

 private:
  Trainer& trainer_;
  const std::optional<absl::Time> end_;
  const absl::Time start_ = absl::Now();
  absl::Time last_row_ = start_;
  proto::Tally last_tally_;
  int rows_ = 0;
  bool disk_full_ = false;
};

}  // namespace twinzero

#endif  // TOOLS_CLI_RUN_PROGRESS_DISPLAY_H_
