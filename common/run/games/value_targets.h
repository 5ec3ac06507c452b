#ifndef COMMON_RUN_GAMES_VALUE_TARGETS_H_
#define COMMON_RUN_GAMES_VALUE_TARGETS_H_

#include <cstdint>
#include <span>

#include "common/run/games/sample.h"
#include "protos/config.pb.h"

namespace twinzero {

// Whether the move that was played is likely enough under the sample's policy target. `move_index`
// is its index among the legal moves. What follows an off-policy move says little about the value
// of the position before it.
bool IsOnPolicy(const Sample& sample, int move_index);

// What the value targets need to know of a ply, beyond its sample.
struct PlyFacts {
  bool on_policy;  // The result of IsOnPolicy.
  int pieces;      // The pieces on the board before the move, counting the kings.
};

// Replaces the search value of each of a game's samples with its lambda-return: a mixture of the
// search values that follow it, ending in the result. With the raw result as its target, the
// network would memorise the games, since a run has few games for its many positions.
//
// `ending` is the result for the last sample's side to move, and `generation` is that of the
// network that played. `plies` has an element for each sample.
void SetValueTargets(const proto::ReplayConfig& config, int64_t generation, Wdl ending,
                     std::span<const PlyFacts> plies, std::span<Sample> samples);

}  // namespace twinzero

#endif  // COMMON_RUN_GAMES_VALUE_TARGETS_H_
