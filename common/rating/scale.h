#ifndef COMMON_RATING_SCALE_H_
#define COMMON_RATING_SCALE_H_

#include <span>
#include <string>
#include <string_view>

#include "engine/rules/game_id.h"

// The fixed rating scale, on which a random mover is 0. docs/ratings.md says what it means.
namespace twinzero {

// The conditions under which a network is rated. A sparse network plays by a frozen alpha-beta
// search with kRatingNodes a move, and a tower by MCTS with kTowerRatingNodes simulations. The
// games have random openings and the default rules. Because the alpha-beta search is frozen, a
// change to the engine's own moves no sparse network's rating. A tower's MCTS is not frozen.
inline constexpr int kRatingNodes = 1000;
inline constexpr int kTowerRatingNodes = 100;
inline constexpr int kRatingOpeningPlies = 4;
// The version of those conditions, which is saved with a league's games against the rungs.
inline constexpr int kRatingVersion = 1;

// A reference player of fixed strength: one rung of a game's ladder. The rungs' ratings define the
// scale, so neither a released rung nor its rating may ever change. New rungs may be added at the
// top.
struct Rung {
  int random_percent;  // The percentage of its moves that are uniformly random.
  int nodes;           // The nodes that it searches for each other move.
  int rating;

  // Returns the share of a network's distance from this rung that shows in their games. A rung that
  // searches more deeply than a rated network draws many games, so its results understate that
  // distance. Ignoring this would make a rating depend on which rungs were played.
  constexpr double Stretch() const { return nodes > kRatingNodes ? 0.7 : 1; }
};

// Returns a game's rungs, weakest first, or an empty span if the game has no ladder.
std::span<const Rung> Ladder(GameId game);

// Returns the index of a rung whose games say most about a player of about this rating. An even
// `turn` gives the nearest rung above the rating, and an odd one the nearest below. The game must
// have a ladder.
int RungToPlay(GameId game, double rating, int turn);

// The explanation that follows a rating wherever one is printed.
inline constexpr std::string_view kRatingMeaning = "Elo over a random mover, not a human rating";

// A measured place on the scale.
struct ScaleRating {
  double rating = 0;
  double error = 0;  // Half the width of its 95% interval.

  // Returns text such as "2410 ±35".
  std::string Text() const;
};

}  // namespace twinzero

#endif  // COMMON_RATING_SCALE_H_
