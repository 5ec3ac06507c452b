#ifndef TRAINER_STORE_RUN_SNAPSHOT_H_
#define TRAINER_STORE_RUN_SNAPSHOT_H_

#include <string>

#include "evaluator/league/league.h"
#include "protos/config.pb.h"
#include "trainer/store/catalogue.h"

namespace twinzero {

// A run as it stands, whether it is training, stopped or killed. Every acknowledged game counts.
struct RunSnapshot {
  static absl::StatusOr<RunSnapshot> Read(const Path& run);

  const GenerationFacts& newest() const { return history.back(); }

  RunFolder folder;
  std::string id;
  proto::RunConfig config;
  Rules rules;
  GameIndex games;
  std::vector<GenerationFacts> history;  // Oldest first, and never empty.
  std::vector<CallFacts> calls;
  LeagueStandings standings;
  std::vector<int64_t> rated_generations;  // Those whose networks the league keeps.
  std::vector<int64_t> pinned_generations;
};

}  // namespace twinzero

#endif  // TRAINER_STORE_RUN_SNAPSHOT_H_
