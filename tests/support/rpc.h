#ifndef TESTS_SUPPORT_RPC_H_
#define TESTS_SUPPORT_RPC_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "protos/game.pb.h"
#include "protos/security.pb.h"
#include "protos/trainer.pb.h"

namespace twinzero {

proto::Delivery DeliveryOf(const std::vector<proto::GameBatch>& batches);

// Sends one encoded message to any method, and returns the one answer. It uses TLS if `join` has an
// authority, and the token if it has one.
absl::StatusOr<std::string> RawCall(const proto::Join& join, const std::string& method,
                                    const std::string& request);

// Whether a gRPC health check says "serving".
bool Serving(const proto::Join& join);

proto::Join PlainJoin(const std::string& address);

}  // namespace twinzero

#endif  // TESTS_SUPPORT_RPC_H_
