#ifndef EVALUATOR_MATCH_TOURNAMENT_RATING_MATCH_H_
#define EVALUATOR_MATCH_TOURNAMENT_RATING_MATCH_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>

#include "absl/status/statusor.h"
#include "common/rating/scale.h"
#include "common/rating/statistics/pair_counts.h"
#include "evaluator/match/tournament/runner.h"

// Rates a network on the fixed scale, by games against the rungs of the rating ladder.
namespace twinzero {

// A rating, and the results from which it was fitted.
struct RatingResult {
  ScaleRating rating;
  int64_t games = 0;
  std::map<int, PairCounts> pairs;  // The network's results against each rung.
};

// How RateNetwork plays, and when it stops.
struct RatingPlan {
  int concurrency = 1;
  GamePool* pool = nullptr;  // As in MatchPlan.
  uint64_t seed = 1;
  StopCheck stop = {};
  std::shared_ptr<TowerBackend> backend = {};  // Needed if the network is a tower.
  // Called after each pair of games, by one thread at a time. Play stops once it returns true. It
  // must be set.
  std::function<bool(const RatingResult&)> enough;
};

// Plays the network against the rungs nearest to its rating so far, until `plan.enough` is
// satisfied. The games do not depend on the concurrency. Fails with Cancelled if the stop check
// fires, and with Aborted if a game is forfeited.
absl::StatusOr<RatingResult> RateNetwork(const std::shared_ptr<const Network>& network,
                                         const RatingPlan& plan);

// Returns the rating that best explains a network's pairs of games, which are keyed by the rung.
ScaleRating FitRating(GameId game, const std::map<int, PairCounts>& results);

}  // namespace twinzero

#endif  // EVALUATOR_MATCH_TOURNAMENT_RATING_MATCH_H_
