#ifndef DASHBOARD_DASHBOARD_H_
#define DASHBOARD_DASHBOARD_H_

#include <memory>
#include <string>

#include "base/posix/file.h"
#include "common/http/http_server.h"
#include "engine/network/tower/backend.h"

namespace twinzero {

struct DashboardOptions {
  Path run;
  std::string listen;
  std::string flag;  // That gave `listen`, for errors.
  // Asks for a token on loopback too, instead of admitting only this process's user.
  bool secure = false;
  Path identity = {};                          // The trainer's, if it is not the run's own.
  std::shared_ptr<TowerBackend> backend = {};  // Needed if the run's network is a tower.
};

// Serves a run's pages, and prints their address. It reads only the run's folder, so the run may be
// training in any process, or stopped.
absl::StatusOr<std::unique_ptr<HttpServer>> StartDashboard(const DashboardOptions& options);

}  // namespace twinzero

#endif  // DASHBOARD_DASHBOARD_H_
