#ifndef COMMON_RATING_SCALE_H_
#define COMMON_RATING_SCALE_H_

#include <span>
#include <string>
#include <string_view>

#include "engine/rules/game_id.h"

// The fixed rating scale, on which a random mover is 0. docs/ratings.md says what it means.
namespace twinzero {

// How a network plays when it is rated: by a frozen alpha-beta search with so many nodes a move, or
// if it is a tower by MCTS with so many simulations, from random openings and under the default
// rules. A change to the engine's own search therefore moves no rating.
inline constexpr int kRatingNodes = 1000;
inline constexpr int kTowerRatingNodes = 100;
inline constexpr int kRatingOpeningPlies = 4;
// The version of those conditions, which is saved with a league's games against the rungs.
inline constexpr int kRatingVersion = 1;

// A reference player. A released rung never changes, and nor does its rating, which defines the
// scale. New ones may be added at the top.
struct Rung {
  int random_percent;  // Of its moves, which are uniformly random.
  int nodes;           // For each of the others.
  int rating;
};

// A game's rungs, weakest first. Empty if it has no ladder.
std::span<const Rung> Ladder(GameId game);

// The rung from which a player of about this rating has most to learn. Even and odd turns give the
// two rungs on either side of it. The game must have a ladder.
int RungToPlay(GameId game, double rating, int turn);

// What a rating is, to follow the figure wherever it is printed.
inline constexpr std::string_view kRatingMeaning = "Elo over a random mover, not a human rating";

// A measured place on the scale.
struct ScaleRating {
  double rating = 0;
  double error = 0;  // Half the width of its 95% interval.

  // "2410 ±35".
  std::string Text() const;
};

}  // namespace twinzero

#endif  // COMMON_RATING_SCALE_H_
