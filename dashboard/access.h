#ifndef DASHBOARD_ACCESS_H_
#define DASHBOARD_ACCESS_H_

#include <string>
#include <vector>

#include "common/http/http_server.h"

namespace twinzero {

// Refuses what another site's page sent. If there are `tokens`, everything but the fixed pages
// needs one of them. If there are none, the request must name a loopback host, which defeats DNS
// rebinding, and must come from this process's user or from root.
absl::Status CheckAccess(const HttpRequest& request, const std::vector<std::string>& tokens);

}  // namespace twinzero

#endif  // DASHBOARD_ACCESS_H_
