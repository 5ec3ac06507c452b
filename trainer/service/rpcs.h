#ifndef TRAINER_SERVICE_RPCS_H_
#define TRAINER_SERVICE_RPCS_H_

#include <functional>
#include <memory>
#include <string_view>

#include "grpcpp/impl/service_type.h"
#include "trainer/service/service_parts.h"

namespace twinzero {

// Decides whether an RPC is answered at all, from gRPC's name for its client. Any thread calls it.
using PeerCheck = std::function<absl::Status(std::string_view peer)>;

// The RPCs of trainer.proto. Each has a thread, so it may wait for the disk or for bandwidth
// without holding up another.
std::unique_ptr<grpc::Service> MakeTrainerService(const ServiceParts& parts, PeerCheck admit);

}  // namespace twinzero

#endif  // TRAINER_SERVICE_RPCS_H_
