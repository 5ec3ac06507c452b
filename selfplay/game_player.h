#ifndef SELFPLAY_GAME_PLAYER_H_
#define SELFPLAY_GAME_PLAYER_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "engine/network/network.h"
#include "protos/config.pb.h"
#include "protos/game.pb.h"

namespace twinzero {

// Plays a sparse network against itself, one game after another. One seed gives one series of
// games. Not thread-safe.
class GamePlayer {
 public:
  static absl::StatusOr<std::unique_ptr<GamePlayer>> Create(const Rules& rules, uint64_t seed);
  virtual ~GamePlayer() = default;

  // Asks `keep_going` before each move, and abandons the game if it returns false. The caller
  // fills in which network this was.
  virtual std::optional<proto::GameRecord> Play(const Network& network,
                                                const proto::SelfPlayConfig& config,
                                                absl::FunctionRef<bool()> keep_going) = 0;
};

}  // namespace twinzero

#endif  // SELFPLAY_GAME_PLAYER_H_
