#ifndef EVALUATOR_PLAYERS_NETWORK_PLAYER_H_
#define EVALUATOR_PLAYERS_NETWORK_PLAYER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "engine/network/network.h"
#include "engine/play/search_choice.h"
#include "evaluator/players/player.h"

namespace twinzero {

// The search by which a network plays games. Unless `choice` says otherwise, it is the one that the
// exported engine uses on a clock, however small the limits are, so that a quick match predicts
// real play.
inline SearchKind PlayingSearch(const SearchChoice& choice, const Network& network) {
  return choice.Resolve(network, /*nodes=*/0, /*depth=*/0);
}

// Searches with the network, keeping its tree or hash table between moves. For MCTS a node is one
// new simulation. With one thread and no limit of time it is deterministic. Only alpha-beta takes a
// limit of depth. It is cheap to make: the memory is sized to the limits and touched only as it is
// used. Only a tower needs `backend`.
absl::StatusOr<std::unique_ptr<Player>> MakeNetworkPlayer(
    std::shared_ptr<const Network> network, PlayerSettings settings,
    const SearchChoice& search = {}, std::shared_ptr<TowerBackend> backend = nullptr);

}  // namespace twinzero

#endif  // EVALUATOR_PLAYERS_NETWORK_PLAYER_H_
