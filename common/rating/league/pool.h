#ifndef COMMON_RATING_LEAGUE_POOL_H_
#define COMMON_RATING_LEAGUE_POOL_H_

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "common/rating/scale.h"
#include "common/rating/statistics/bradley_terry.h"
#include "common/rating/statistics/pair_counts.h"

namespace twinzero {

// A generation's number, AnchorId(i) for the configuration's anchor i, or RungId(i) for the
// ladder's rung i.
using PlayerId = int64_t;

constexpr PlayerId AnchorId(int index) { return -1 - index; }
constexpr int AnchorIndex(PlayerId anchor) { return static_cast<int>(-1 - anchor); }
constexpr PlayerId RungId(int index) { return -1000 - index; }
constexpr int RungIndex(PlayerId rung) { return static_cast<int>(RungId(0) - rung); }
constexpr bool IsRung(PlayerId player) { return player <= RungId(0); }
constexpr bool IsAnchor(PlayerId player) { return player < 0 && !IsRung(player); }

// An estimate of one player's lead over another, in points of the rating scale.
struct Lead {
  double mean = 0;
  double variance = 0;
};

// The generations and anchors that are being rated, their results against each other and against
// the rungs, and the ratings that follow from all of those together. Generation 0 is always a
// member. The rungs are opponents but not members, because their ratings are fixed. It is not
// thread-safe.
class Pool {
 public:
  // What is known of one player against another.
  struct Record {
    PairCounts pairs;
    // The lead shown by games against players that have left, and 1 / its variance.
    double inherited_elo = 0;
    double inherited_weight = 0;
  };
  // The first has the higher id, so a rung is always second.
  using Opponents = std::pair<PlayerId, PlayerId>;

  explicit Pool(std::span<const Rung> ladder);

  // The generations in order, then the anchors in order.
  const std::vector<PlayerId>& members() const { return members_; }
  std::vector<PlayerId> Generations() const;
  bool Contains(PlayerId player) const { return games_.contains(player); }
  // The member's games against other members, including those that have left.
  int64_t Games(PlayerId member) const { return games_.at(member); }
  int64_t LadderGames(PlayerId member) const;
  const std::map<Opponents, Record>& records() const { return records_; }

  void Add(PlayerId player, int64_t games = 0);
  // What the member's games say about the others is kept.
  void Remove(PlayerId member);
  void AddPairs(PlayerId first, PlayerId second, const PairCounts& pairs);
  // For resuming: unlike AddPairs, it leaves the members' totals alone.
  void AddRecord(PlayerId first, PlayerId second, const Record& record);

  // Brings the estimates below up to date after any of the changes above.
  void Fit();

  // The best estimate. It adds to the games what is usual for a run (see learning_curve.h), so
  // without games the later of two generations is ahead. The lead over rung 0 is the rating.
  Lead Expected(PlayerId player, PlayerId other = RungId(0)) const;
  // What the games show if nothing is taken for granted. This finds a collapse that the best
  // estimate would not think worth looking for.
  Lead Shown(PlayerId player, PlayerId other = RungId(0)) const;
  // Half the width of the 95% interval of the best estimate, with a margin for the case that it
  // rests more on the usual curve than on games.
  double Error(PlayerId player, PlayerId other = RungId(0)) const;
  // The members that have scored against a rung, or against another member that is among these.
  // Nothing but the usual curve says how weak any of the rest might be.
  std::set<PlayerId> Grounded() const;

 private:
  // The player's place in a fit. All the rungs share place 0, and differ by their handicaps.
  int PlaceOf(PlayerId player) const;
  double HandicapOf(PlayerId player) const;
  // What the pairs mean depends on how strong the two are, which `fit` tells unless it is null.
  Pairing PairingOf(const Opponents& opponents, const PairCounts& pairs, const Ratings* fit) const;
  Lead LeadIn(const Ratings& fit, PlayerId player, PlayerId other) const;

  std::span<const Rung> ladder_;
  std::vector<PlayerId> members_;
  std::map<PlayerId, int64_t> games_;
  std::map<Opponents, Record> records_;
  Ratings expected_;
  Ratings shown_;
};

}  // namespace twinzero

#endif  // COMMON_RATING_LEAGUE_POOL_H_
