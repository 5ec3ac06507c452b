#ifndef TOOLS_DASHBOARD_ACCESS_H_
#define TOOLS_DASHBOARD_ACCESS_H_

#include <string>

#include "tools/http/http_server.h"

namespace twinzero {

// Refuses what another site's page sent. With a token, everything but the fixed pages needs it.
// With none, the request must name a loopback host, which defeats DNS rebinding.
absl::Status CheckAccess(const HttpRequest& request, const std::string& token);

}  // namespace twinzero

#endif  // TOOLS_DASHBOARD_ACCESS_H_
