#ifndef COMMON_RUN_RUN_SNAPSHOT_H_
#define COMMON_RUN_RUN_SNAPSHOT_H_

#include <memory>
#include <vector>

#include "common/rating/league/league.h"
#include "common/run/catalogue.h"
#include "common/run/origin.h"
#include "engine/network/network.h"
#include "protos/config.pb.h"

namespace twinzero {

// A catalogue's contents, with what the rest of the folder knows better. The catalogue lags by a
// few seconds, or by more if it was held by another program or restored from a backup.
struct RunContents {
  // The index of games is left as the catalogue has it.
  static absl::StatusOr<RunContents> Read(const RunFolder& folder, Catalogue& catalogue);

  // The saved league, told of the generations that were published since.
  absl::StatusOr<League> OpenLeague(const proto::LeagueConfig& config, const Rules& rules,
                                    uint64_t seed) const;

  Catalogue::Contents saved;
  proto::Origin origin;  // With the run's present id.
  // The generations whose networks are newer than any in `saved`, oldest first.
  std::vector<GenerationFacts> unlisted = {};
};

// A run as it stands, whether it is training, stopped or killed. Every acknowledged game counts.
struct RunSnapshot {
  static absl::StatusOr<RunSnapshot> Read(const Path& run, Disk& disk = Disk::Real());

  const std::string& id() const { return origin.run_id(); }
  const GenerationFacts& newest() const { return history.back(); }
  // The generations whose networks the folder holds now, pinned ones included, ascending.
  absl::StatusOr<std::vector<int64_t>> HeldGenerations() const;
  absl::StatusOr<std::shared_ptr<const Network>> LoadNetwork(int64_t generation) const;

  RunFolder folder;
  proto::Origin origin;
  proto::RunConfig config;
  Rules rules;
  GameIndex games;
  std::vector<GenerationFacts> history;  // Oldest first, and never empty.
  std::vector<InvocationFacts> invocations;
  // These two include the games of an export's settlement (see settlement.h), while it applies.
  LeagueStandings standings;
  proto::LeagueState league;
  uint32_t settlement_basis = 0;
  int64_t settling_games = 0;
  std::vector<int64_t> rated_generations;  // Those whose networks the league keeps.
  std::vector<int64_t> pinned_generations;
};

// The settings in a run's folder, which name its game. Errors name the file.
absl::StatusOr<proto::RunConfig> ReadRunConfig(const RunFolder& folder);

}  // namespace twinzero

#endif  // COMMON_RUN_RUN_SNAPSHOT_H_
