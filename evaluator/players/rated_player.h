#ifndef EVALUATOR_PLAYERS_RATED_PLAYER_H_
#define EVALUATOR_PLAYERS_RATED_PLAYER_H_

#include <memory>

#include "engine/network/network.h"
#include "evaluator/players/player.h"

namespace twinzero {

// The player whose results give a sparse network its rating: a frozen alpha-beta search of 1,000
// nodes a move, on the caller's thread. Its moves follow from the network and from the positions
// that it was given since NewGame, on every machine and in every release. It ignores the settings'
// limits. The network must not be a tower.
std::unique_ptr<Player> MakeRatedPlayer(std::shared_ptr<const Network> network,
                                        PlayerSettings settings);

}  // namespace twinzero

#endif  // EVALUATOR_PLAYERS_RATED_PLAYER_H_
