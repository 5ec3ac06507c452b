#ifndef SELFPLAY_BATCH_PLAYER_H_
#define SELFPLAY_BATCH_PLAYER_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "engine/network/network.h"
#include "protos/config.pb.h"
#include "protos/game.pb.h"

namespace twinzero {

// Plays a tower against itself in many games at once, each giving one position to every batch. The
// games are divided among the installed backend's lanes, so that on a GPU some search while the
// others' batch is evaluated. Not thread-safe.
class BatchPlayer {
 public:
  static absl::StatusOr<std::unique_ptr<BatchPlayer>> Create(const Rules& rules, int games,
                                                             uint64_t seed);
  virtual ~BatchPlayer() = default;

  // Takes every game one evaluation further, and returns those that have ended. An empty place gets
  // a new game if `may_start` allows. The network may change from one call to the next.
  virtual absl::StatusOr<std::vector<proto::GameRecord>> Step(
      const std::shared_ptr<const Network>& network, const proto::SelfPlayConfig& config,
      absl::FunctionRef<bool()> may_start) = 0;

  virtual int games_in_flight() const = 0;
  // By the network, and not from the cache.
  virtual int64_t evaluations() const = 0;
  virtual int64_t moves() const = 0;
};

}  // namespace twinzero

#endif  // SELFPLAY_BATCH_PLAYER_H_
