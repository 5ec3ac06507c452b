#ifndef COMMON_RATING_LEAGUE_LEAGUE_H_
#define COMMON_RATING_LEAGUE_LEAGUE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "base/random.h"
#include "common/rating/league/config.h"
#include "common/rating/league/pool.h"
#include "common/rating/scale.h"
#include "engine/rules/game_id.h"
#include "protos/league.pb.h"

namespace twinzero {

struct RatedPlayer {
  std::string anchor;       // An outside engine's name; empty for a generation.
  int64_t generation = -1;  // -1 for an anchor.
  // A generation's place on the fixed scale, once the league has played the rungs. Any but the best
  // has none until it has scored against a player that has one.
  std::optional<ScaleRating> rating;
  double elo = 0;    // The rating less generation 0's, which is known even without the rungs.
  double error = 0;  // Half the width of the 95% interval of `elo`.
  // The same for the distance to the best generation, which is far better known late in a run.
  double error_to_best = 0;
  int64_t games = 0;         // Against other generations and anchors.
  int64_t ladder_games = 0;  // Against the rungs.
};

struct LeagueStandings {
  // Null if the generation is not listed.
  const RatedPlayer* Find(int64_t generation) const;

  // The members that have played, with the best and the newest: generations in order, then anchors.
  // It is empty until a game has been played.
  std::vector<RatedPlayer> players;
  // The generation with the highest rating. Without games, that is the newest.
  int64_t best = 0;
  // Whether the games alone show that no other member is clearly stronger than `best`.
  bool confirmed = false;
  // Whether it is also rated well enough to be exported without more games.
  bool settled = false;
  // The best generation's place on the fixed scale, once the league has played the rungs.
  std::optional<ScaleRating> rating;
  // These totals include the games of generations that have left the pool.
  int64_t games = 0;
  int64_t ladder_games = 0;
};

// Decides which games are played between a run's generations and against the rungs, rates the
// generations and names the best one. A trainer's evaluators play its games, and so does an export
// that finds the choice unsettled. docs/ratings.md explains the method. It does no I/O, reads no
// clock, and is not thread-safe.
class League {
 public:
  // `saved` is an earlier Save(), or null for a new run, which starts with generation 0. `seed`
  // must differ each time a run is resumed, since assignment ids and openings come from it.
  static absl::StatusOr<League> Create(const proto::LeagueConfig& config, const Rules& rules,
                                       const proto::LeagueState* saved, uint64_t seed);

  // Why saved ratings were set aside, for the user; empty if none were.
  const std::string& notice() const { return notice_; }

  // Announces a published network, and ends any finals. A number no higher than the newest is
  // ignored, and numbers may be skipped: after resuming, just announce the newest.
  void AddGeneration(int64_t generation);
  // Takes out a generation whose network is lost. What its games showed of the others is kept.
  // Generation 0 stays as the zero of `elo`, but plays no more.
  void Retire(int64_t generation);

  // Makes assignments urgent and small, and spends them on the best generation's closest rivals and
  // its rating. `entrants` are earlier generations that join the pool for this. Finals are not
  // saved.
  void BeginFinals(std::span<const int64_t> entrants = {});
  // Whether the finals have nothing left to decide, so that the run need not wait for more games.
  bool FinalsDecided() const;

  proto::Assignment Assign(const proto::AssignmentRequest& request, absl::Time now);
  // A report that repeats another, or whose assignment is no longer known, is dropped without an
  // error. A malformed one is refused and changes nothing.
  absl::Status Report(const proto::MatchReport& report);

  LeagueStandings Standings() const;
  int64_t games() const { return games_; }
  // The generations whose networks must be kept, ascending: the pool and the newest. Store a
  // Save() before deleting the others, so that a resumed league asks for none of them.
  std::vector<int64_t> KeptGenerations() const;

  proto::LeagueState Save() const;

 private:
  using Lease = proto::LeagueState::Lease;

  // More assignments than this are never out at once.
  static constexpr size_t kMaxLeases = 2048;

  League(proto::LeagueConfig config, const Rules& rules, uint64_t seed);

  // These three are in saved_state.cc.
  absl::Status Restore(const proto::LeagueState& saved);
  void RestoreResults(const proto::LeagueState& saved);
  void Note(std::string_view text);

  // Thins the pool and fits the ratings. It follows every change.
  void Update();
  void Remove(PlayerId leaver);
  // Forgets the anchors' results if they were got against another search than today's.
  void AdoptSearch();

  // Whether the newest generation is in the pool only to be rated by its neighbours. It then plays
  // no games, and makes way for the next.
  bool NewestIsWaiting() const;
  // The generations whose networks are not lost, ascending.
  std::vector<PlayerId> Candidates() const;
  // The one of `generations` with the highest rating.
  PlayerId BestOf(std::span<const PlayerId> generations) const;
  // Whether generation 0 should play the rungs before anything else is played.
  bool NeedsPlacing() const;
  bool FinalRatingIsKnown() const;

  // Each of these takes the generations that may play, and picks the players of a new assignment.
  Pool::Opponents ChooseLadderGame(std::span<const PlayerId> generations) const;
  std::optional<Pool::Opponents> ChoosePoolGame(std::span<const PlayerId> generations,
                                                std::span<const PlayerId> players, absl::Time now);
  proto::Assignment IssueNew(const Pool::Opponents& opponents, absl::Time now);
  proto::Assignment Issue(Lease& lease, absl::Time now) const;
  bool Expired(const Lease& lease, absl::Time now) const;
  proto::LeaguePlayer Describe(PlayerId player) const;

  proto::LeagueConfig config_;
  Rules rules_;
  std::span<const Rung> ladder_;
  Random random_;
  std::string notice_;
  std::string anchors_search_;  // The value of league.search that the anchors' results are from.

  int64_t newest_ = 0;
  int64_t games_ = 0;
  int64_t ladder_games_ = 0;
  Pool pool_;
  std::vector<Lease> leases_;  // Those against a rung are not saved.

  // The work, in nodes a move, that is owed to games against the rungs.
  int64_t ladder_credit_ = 0;
  int ladder_turn_ = 0;
  int pool_turn_ = 0;
  bool first_is_lost_ = false;  // Generation 0 is retired.
  bool finals_ = false;
};

}  // namespace twinzero

#endif  // COMMON_RATING_LEAGUE_LEAGUE_H_
