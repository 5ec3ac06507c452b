#ifndef EVALUATOR_PLAYERS_RUNG_PLAYER_H_
#define EVALUATOR_PLAYERS_RUNG_PLAYER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "evaluator/players/player.h"

namespace twinzero {

// A rung of the game's rating ladder, counted from 0. Its moves follow from the game so far and
// the game's seed, on every machine and in every release. It ignores limits and gives no scores.
absl::StatusOr<std::unique_ptr<Player>> MakeRungPlayer(GameId game, int rung,
                                                       PlayerSettings settings);

}  // namespace twinzero

#endif  // EVALUATOR_PLAYERS_RUNG_PLAYER_H_
