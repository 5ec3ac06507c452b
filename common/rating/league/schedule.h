#ifndef COMMON_RATING_LEAGUE_SCHEDULE_H_
#define COMMON_RATING_LEAGUE_SCHEDULE_H_

#include <map>
#include <optional>
#include <span>

#include "common/rating/league/pool.h"

// Which generations are worth rating, and which games are worth playing. The pool must be fitted.

namespace twinzero {

// The pairs being played now.
using PendingPairs = std::map<Pool::Opponents, int>;

// Whether the pool's last generation is far enough from the one before it to be given games.
bool LastDeservesGames(const Pool& pool);

// The generation that the pool can best spare: never 0, the last two or `best`.
PlayerId LeastNeeded(const Pool& pool, PlayerId best);

// The two of `players` whose distance is least known, with a preference for contenders and anchors.
// Empty if there are fewer than two.
std::optional<Pool::Opponents> MostInformativePairing(const Pool& pool,
                                                      std::span<const PlayerId> players,
                                                      PlayerId best, const PendingPairs& pending);

// The one of `generations` that is most to be feared of being clearly stronger than `best`. Empty
// if the games have ruled that out for them all, which is what settles a run's best generation.
std::optional<PlayerId> ClosestRival(const Pool& pool, std::span<const PlayerId> generations,
                                     PlayerId best);

// The work of a move by each side of a game against this rung, in nodes of the engine's search.
int64_t RungWork(const Rung& rung);

// The rung that says most about the generation's rating for the work. The ladder must have one.
int MostInformativeRung(const Pool& pool, std::span<const Rung> ladder, PlayerId generation);

}  // namespace twinzero

#endif  // COMMON_RATING_LEAGUE_SCHEDULE_H_
