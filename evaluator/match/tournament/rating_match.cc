#include "evaluator/match/tournament/rating_match.h"

#include <algorithm>
#include <vector>

#include "base/random.h"
#include "base/status_macros.h"
#include "common/rating/statistics/bradley_terry.h"
#include "evaluator/match/tournament/runner.h"

namespace twinzero {

ScaleRating FitRating(GameId game, const std::map<int, PairCounts>& results) {
  // This prior keeps the rating finite after the first few results, and is too weak to matter
  // later.
  const Belief vague[] = {{1, 0, Ladder(game).back().rating / 2.0, 1000}};
  std::vector<Pairing> pairings;
  pairings.reserve(results.size());
  for (const auto& [index, pairs] : results) {
    const Rung& rung = Ladder(game)[index];
    pairings.push_back({1, 0, pairs, static_cast<double>(rung.rating), rung.Stretch()});
  }
  const Ratings ratings = FitRatings(2, pairings, vague);
  return {ratings.Elo(1), ratings.Error(1)};
}

absl::StatusOr<RatingResult> RateNetwork(const std::shared_ptr<const Network>& network,
                                         const RatingPlan& plan) {
  const GameId game = network->rules().game;
  if (Ladder(game).empty()) return Invalid(game.name(), " has no rating ladder");
  RatingResult result = {FitRating(game, {}), 0, {}};
  Random seeds(plan.seed);
  bool enough = false;
  for (int turn = 0; !enough; ++turn) {
    const int rung = RungToPlay(game, result.rating.rating, turn);
    MatchPlan match;
    match.play = {.rules = {game, {}}, .seed = seeds.Next(), .stop = plan.stop};
    match.players = {RatedSpec(network, plan.backend), RungSpec(rung)};
    // Start with short matches, which find the right rungs quickly. Later ones are longer, to keep
    // the threads busy.
    match.rounds = std::clamp<int64_t>(result.games / 8, 1, 64);
    match.openings =
        DistinctRandomOpenings(match.play.rules, kRatingOpeningPlies, match.rounds, seeds.Next());
    match.concurrency = plan.concurrency;
    match.pool = plan.pool;
    PlayedPair pair;
    RETURN_IF_ERROR(
        RunMatch(match, 0, [&](int64_t number, const PlayedGame& played) -> absl::StatusOr<bool> {
          // A network forfeits only if its device fails, which says nothing of its strength.
          if (played.culprit) return absl::AbortedError(played.explanation);
          pair.games[number % 2] = played;
          if (number % 2 == 0) return true;
          result.pairs[rung].Add(pair.HalfPoints());
          result.games += 2;
          result.rating = FitRating(game, result.pairs);
          enough = plan.enough(result);
          return !enough;
        }));
  }
  return result;
}

}  // namespace twinzero
