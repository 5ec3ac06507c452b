#ifndef COMMON_RUN_SETTINGS_LEAGUE_SETTINGS_H_
#define COMMON_RUN_SETTINGS_LEAGUE_SETTINGS_H_

#include "common/run/settings/config.h"

namespace twinzero {

// Returns the settings under which a run's league plays. They are the run's own, except that a
// tower always plays by MCTS.
inline proto::LeagueConfig LeagueSettingsOf(const proto::RunConfig& config) {
  proto::LeagueConfig league = config.league();
  if (IsTower(config)) league.set_search("mcts");
  return league;
}

}  // namespace twinzero

#endif  // COMMON_RUN_SETTINGS_LEAGUE_SETTINGS_H_
