#include "common/rpc/security/dashboard_token.h"

#include "absl/strings/ascii.h"
#include "base/status_macros.h"
#include "common/rpc/security/certificates.h"
#include "common/rpc/security/join_file.h"

namespace twinzero {

absl::StatusOr<std::string> EnsureDashboardToken(const Path& run) {
  const Path path = DashboardTokenFile(run);
  if (!Exists(path)) {
    ASSIGN_OR_RETURN(const std::string fresh, GenerateToken());
    RETURN_IF_ERROR(WriteSecretFile(path, fresh + "\n"));
  }
  ASSIGN_OR_RETURN(std::string token, ReadFile(path, 4096));
  absl::StripAsciiWhitespace(&token);
  const absl::Status status = CheckToken(token);
  if (status.ok()) return token;
  return Invalid(path.string(), ": ", status.message(), "; delete the file to get a new token");
}

}  // namespace twinzero
