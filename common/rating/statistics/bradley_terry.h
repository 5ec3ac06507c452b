#ifndef COMMON_RATING_STATISTICS_BRADLEY_TERRY_H_
#define COMMON_RATING_STATISTICS_BRADLEY_TERRY_H_

#include <span>
#include <vector>

#include "common/rating/statistics/pair_counts.h"

// Ratings that explain many players' results together. Players are numbered from 0.
namespace twinzero {

// All the pairs between two different players, as `first` sees them.
struct Pairing {
  int first = 0;
  int second = 0;
  PairCounts pairs;
  // The lead in these games is taken to be stretch * (first's Elo - second's Elo - handicap).
  double handicap = 0;
  double stretch = 1;
  // If the games were played under other conditions than the ratings are for, then however many
  // there are, they leave a standard deviation of this share of the lead.
  double doubt = 0;
};

// A belief, apart from the games, that `first` is `elo` stronger than `second`.
struct Belief {
  int first = 0;
  int second = 0;
  double elo = 0;
  double deviation = 1;
  // The believed lead grows by `share` times the fitted figure of `shared`. That is an unknown
  // which several beliefs have in common, and is numbered like a player.
  int shared = 0;
  double share = 0;
};

class Ratings {
 public:
  Ratings() = default;
  Ratings(std::vector<double> elo, std::vector<double> covariance);

  int players() const { return static_cast<int>(elo_.size()); }
  // Relative to player 0.
  double Elo(int player) const { return elo_[player]; }
  // Half the width of the 95% interval of Elo(player) - Elo(other).
  double Error(int player, int other = 0) const;
  // The variance of that difference.
  double Variance(int player, int other) const;
  // The expected square of the amount by which the belief is wrong.
  double MeanSquareMiss(const Belief& belief) const;

 private:
  std::vector<double> elo_;
  std::vector<double> covariance_;
};

// The most probable ratings. Every figure is finite, even for a player who won every game or
// played none: a very weak belief that all players are equal sees to that.
Ratings FitRatings(int players, std::span<const Pairing> pairings);

// The same with the caller's beliefs, which must connect every player to player 0. Starting from
// an earlier fit of the same players saves time.
Ratings FitRatings(int players, std::span<const Pairing> pairings, std::span<const Belief> beliefs,
                   const Ratings* start = nullptr);

// The normal belief that says what `pairing` says about differences near `elo`. It needs a pair.
Belief SummarisePairing(const Pairing& pairing, double elo);

}  // namespace twinzero

#endif  // COMMON_RATING_STATISTICS_BRADLEY_TERRY_H_
