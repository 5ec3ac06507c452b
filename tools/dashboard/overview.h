#ifndef TOOLS_DASHBOARD_OVERVIEW_H_
#define TOOLS_DASHBOARD_OVERVIEW_H_

#include "tools/insight/run_json.h"

namespace twinzero {

// RunJson, with the history thinned for plotting, the cross-table and the playable generations.
absl::StatusOr<Json> Overview(const RunSnapshot& run);

}  // namespace twinzero

#endif  // TOOLS_DASHBOARD_OVERVIEW_H_
