#ifndef TRAINER_SERVICE_RPCS_H_
#define TRAINER_SERVICE_RPCS_H_

#include <memory>

#include "grpcpp/impl/service_type.h"

namespace twinzero {

class Hub;

// The calls of trainer.proto, answered from a hub. Each call has a thread, so it may wait for the
// disk or for bandwidth without holding up another.
std::unique_ptr<grpc::Service> MakeTrainerService(Hub& hub);

}  // namespace twinzero

#endif  // TRAINER_SERVICE_RPCS_H_
