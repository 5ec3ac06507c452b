#include "common/rating/league/title.h"

#include <algorithm>

#include "common/rating/statistics/sprt.h"

namespace twinzero {
namespace {

// A later generation is presumed no weaker, and need only show that it is not much weaker.
constexpr SprtSettings kLaterChallenge = {.elo0 = -50, .elo1 = 10, .model = EloModel::kLogistic};
// An older one must show that it is stronger, and is not tried for a lead smaller than this.
constexpr double kLeastOlderLead = 5;
// A fluke in the first few pairs says little about the spread on which the test relies.
constexpr int kLeastPairs = 8;

SprtVerdict VerdictOn(const TitleMatch& match, PlayerId holder) {
  if (match.pairs.pairs() < kLeastPairs) return SprtVerdict::kContinue;
  const SprtSettings older_challenge = {
      .elo0 = 0, .elo1 = std::clamp(match.claimed_elo, 30.0, 100.0), .model = EloModel::kLogistic};
  return EvaluateSprt(match.pairs, match.challenger > holder ? kLaterChallenge : older_challenge)
      .verdict;
}

}  // namespace

PlayerId Title::Nominee(const Pool& pool) const {
  const PlayerId favourite = pool.Favourite();
  const double lead = pool.Merit(favourite) - pool.Merit(holder());
  return favourite < holder() && lead < kLeastOlderLead ? holder() : favourite;
}

void Title::Challenge(PlayerId challenger, const Pool& pool, Random& random) {
  match = {.id = random.Next() | 1,
           .challenger = challenger,
           .claimed_elo = pool.Merit(challenger) - pool.Merit(holder()),
           .pairs = {}};
}

void Title::Review(const Pool& pool, Random& random) {
  if (match) {
    const SprtVerdict verdict = VerdictOn(*match, holder());
    // A later challenger plays on when a still later one appears, or no match would ever end.
    const bool withdrawn = match->challenger < holder() && Nominee(pool) >= holder();
    if (verdict == SprtVerdict::kAcceptH1) champion = match->challenger;
    if (verdict != SprtVerdict::kContinue || withdrawn) match.reset();
  }
  const PlayerId nominee = Nominee(pool);
  if (!match && nominee != holder()) Challenge(nominee, pool, random);
}

}  // namespace twinzero
