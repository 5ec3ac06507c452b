#ifndef TRAINER_SERVICE_SERVER_H_
#define TRAINER_SERVICE_SERVER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "common/rpc/address.h"
#include "protos/security.pb.h"

namespace twinzero {

struct ServiceParts;

// Serves trainer.proto with gRPC health and reflection, on threads of its own, until it
// is destroyed.
class Server {
 public:
  // Port 0 picks a free one. With an identity it speaks TLS, and every RPC but a health check needs
  // the token. Without one it serves the run to this machine's trusted users alone (see
  // local_user.h), or to anyone if it is `insecure`.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Address& address,
                                                       const ServiceParts& parts,
                                                       const proto::Identity* identity = nullptr,
                                                       bool insecure = false);
  virtual ~Server() = default;

  virtual const Address& address() const = 0;
};

}  // namespace twinzero

#endif  // TRAINER_SERVICE_SERVER_H_
