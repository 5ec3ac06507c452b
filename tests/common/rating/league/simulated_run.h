#ifndef TESTS_COMMON_RATING_LEAGUE_SIMULATED_RUN_H_
#define TESTS_COMMON_RATING_LEAGUE_SIMULATED_RUN_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/log/check.h"
#include "common/rating/league/league.h"
#include "tests/common/rating/statistics/simulated_pairs.h"
#include "tests/support/support.h"

namespace twinzero {

// A trainer and an evaluator whose players' true strengths are known.
struct SimulatedRun {
  explicit SimulatedRun(uint64_t seed, const proto::LeagueConfig& config = {})
      : random(seed), league(Must(League::Create(config, {}, nullptr, random.Next()))) {}

  void Publish(double elo) {
    strengths.push_back(elo);
    league.AddGeneration(newest());
  }
  int64_t newest() const { return std::ssize(strengths) - 1; }

  double Strength(const proto::LeaguePlayer& player) const {
    if (player.has_rung()) return Ladder(kChess)[player.rung()].rating - rating_of_first;
    return player.anchor().empty() ? strengths.at(player.generation())
                                   : anchors.at(player.anchor());
  }

  proto::Assignment Assign() {
    proto::AssignmentRequest request;
    for (const auto& [name, elo] : anchors) request.add_anchors(name);
    return league.Assign(request, now);
  }

  // Plays whatever comes before the next assignment that is not against a rung.
  proto::Assignment AssignInPool() {
    for (;;) {
      const proto::Assignment assignment = Assign();
      if (!assignment.second().has_rung()) return assignment;
      CHECK_OK(league.Report(ResultOf(assignment)));
    }
  }

  // As an export does: every generation that is kept may play, for at most so many pairs.
  void Settle(int pairs) {
    league.BeginFinals();
    for (int pair = 0; pair < pairs && !league.Standings().settled; ++pair) Play(1);
  }

  proto::MatchReport ResultOf(const proto::Assignment& assignment) {
    proto::MatchReport report;
    report.set_assignment_id(assignment.id());
    double lead = Strength(assignment.first()) - Strength(assignment.second());
    // As in real runs, games between generations exaggerate their difference, most of all early on.
    if (!assignment.second().has_rung() && assignment.second().anchor().empty()) {
      const auto weakness = [&](const proto::LeaguePlayer& player) {
        return std::min(rating_of_first + Strength(player), 1800.0);
      };
      lead += 0.9 * (weakness(assignment.first()) - weakness(assignment.second()));
    }
    for (int pair = 0; pair < assignment.pairs(); ++pair) {
      report.add_half_points(SimulatePair(lead, random));
    }
    return report;
  }

  // Plays so many pairs, on average, unless the league runs out of work.
  void Play(double pairs) {
    for (owed += pairs; owed > 0;) {
      const proto::Assignment assignment = Assign();
      if (assignment.pairs() == 0) owed = 0;
      owed -= assignment.pairs();
      CHECK_OK(league.Report(ResultOf(assignment)));
    }
  }

  void Restart(const proto::LeagueConfig& config = {}, const Rules& rules = {}) {
    const proto::LeagueState saved = league.Save();
    league = Must(League::Create(config, rules, &saved, random.Next()));
  }

  Random random;
  League league;
  std::vector<double> strengths = {0};
  std::map<std::string, double> anchors;  // Those that the evaluator has.
  double rating_of_first = 600;           // Generation 0's, on the fixed scale.
  absl::Time now = absl::UnixEpoch();
  double owed = 0;
};

}  // namespace twinzero

#endif  // TESTS_COMMON_RATING_LEAGUE_SIMULATED_RUN_H_
