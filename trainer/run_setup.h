#ifndef TRAINER_RUN_SETUP_H_
#define TRAINER_RUN_SETUP_H_

#include "absl/functional/function_ref.h"
#include "common/run/catalogue.h"
#include "engine/network/network.h"
#include "engine/rules/game_id.h"
#include "protos/config.pb.h"

namespace twinzero {

// A run folder that this process alone may write, for as long as `lock` is open.
struct OwnedRun {
  RunFolder folder;
  File lock;
  proto::RunConfig config;  // With every field set.
  Rules rules;
  std::string changes;  // To the saved settings.
  Catalogue catalogue;
};

// Creates the run or takes it over. The fields set in `wanted` replace the saved settings, except
// that the rules and the network's shape cannot change. Bad settings leave the folder untouched.
// `first` is called once the folder is locked, before anything else is written to it.
absl::StatusOr<OwnedRun> AcquireRun(const RunFolder& folder, const proto::RunConfig& wanted,
                                    absl::FunctionRef<absl::Status()> first);

// The settings that AcquireRun would give, changing nothing.
absl::StatusOr<proto::RunConfig> ResolveConfig(const RunFolder& folder,
                                               const proto::RunConfig& wanted);

// Reports a typing mistake if the saved rules or shape are not those of the run's own `network`.
absl::Status CheckSettingsFit(const RunFolder& folder, const proto::RunConfig& config,
                              const Network& network);

// Lets the fields set in `changes` replace those of `config`; a list is replaced whole.
void ApplySettings(const proto::RunConfig& changes, proto::RunConfig& config);

}  // namespace twinzero

#endif  // TRAINER_RUN_SETUP_H_
