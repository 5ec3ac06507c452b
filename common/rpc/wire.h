#ifndef COMMON_RPC_WIRE_H_
#define COMMON_RPC_WIRE_H_

#include <string>

#include "absl/status/status.h"
#include "grpcpp/support/status.h"

// What the trainer and its clients agree on beyond trainer.proto and pool.proto.
namespace twinzero {

// Peers of different versions refuse each other. Raise it when an older peer would misread a
// message, or would play games that the trainer does not expect.
inline constexpr int kProtocolVersion = 3;
// The metadata keys under which an RPC carries the run's id and the token.
inline constexpr char kRunIdKey[] = "twinzero-run";
inline constexpr char kTokenKey[] = "authorization";
inline constexpr char kTokenPrefix[] = "Bearer ";
inline constexpr int kMaxMessageBytes = 16 << 20;
// Networks and books are sent in pieces of this size.
inline constexpr size_t kChunkBytes = 256 << 10;
// Both ends ping an idle connection this often, and drop it after twice as long with no answer.
inline constexpr int kKeepaliveMilliseconds = 5'000;
// gRPC 1.78 takes its ping timeout from this channel argument, which its headers do not define.
inline constexpr char kPingTimeoutArgument[] = "grpc.http2.ping_timeout_ms";

// gRPC and Abseil give their status codes the same numbers, so a cast converts them.
inline absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}
inline grpc::Status ToGrpc(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()), std::string(status.message())};
}

}  // namespace twinzero

#endif  // COMMON_RPC_WIRE_H_
