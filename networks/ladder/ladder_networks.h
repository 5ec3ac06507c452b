#ifndef NETWORKS_LADDER_LADDER_NETWORKS_H_
#define NETWORKS_LADDER_LADDER_NETWORKS_H_

#include <memory>

#include "engine/network/network.h"

namespace twinzero {

// The network that a game's rungs play with, or null if it has no ladder. Thread-safe.
std::shared_ptr<const Network> LadderNetwork(GameId game);

}  // namespace twinzero

#endif  // NETWORKS_LADDER_LADDER_NETWORKS_H_
