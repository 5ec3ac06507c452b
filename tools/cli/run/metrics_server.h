#ifndef TOOLS_CLI_RUN_METRICS_SERVER_H_
#define TOOLS_CLI_RUN_METRICS_SERVER_H_

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace twinzero {

// Serves /metrics over HTTP until it is destroyed.
class MetricsServer {
 public:
  // With an empty address there is no server, and the result is null. Any thread may call `text`.
  static absl::StatusOr<std::unique_ptr<MetricsServer>> Start(std::string_view address,
                                                              std::function<std::string()> text);
  virtual ~MetricsServer() = default;
};

}  // namespace twinzero

#endif  // TOOLS_CLI_RUN_METRICS_SERVER_H_
