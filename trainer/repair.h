#ifndef TRAINER_REPAIR_H_
#define TRAINER_REPAIR_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "common/run/run_folder.h"

namespace twinzero {

// Rebuilds what a stopped run has lost from its sound files, so that it can be read and resumed.
// Every file that it replaces is first set aside. It gives `say` a sentence for each thing that it
// mended or could not, and none if the run is sound. It stops at a file that cannot be read just
// now, is mistyped or has a newer format, and may be run again after any failure.
absl::Status RepairRun(const RunFolder& folder, absl::FunctionRef<void(const std::string&)> say);

}  // namespace twinzero

#endif  // TRAINER_REPAIR_H_
