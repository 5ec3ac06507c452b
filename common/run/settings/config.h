#ifndef COMMON_RUN_SETTINGS_CONFIG_H_
#define COMMON_RUN_SETTINGS_CONFIG_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/posix/file.h"
#include "common/proto_settings.h"
#include "engine/network/network.h"
#include "engine/rules/game_id.h"
#include "protos/config.pb.h"

namespace twinzero {

// The upper ends of two settings' ranges.
extern const int kMaxSimulations;
extern const int kMaxBatchSize;

// Reads protobuf text format in UTF-8 or UTF-16, with or without a byte-order mark. Errors give
// the file, the line and the column.
absl::StatusOr<proto::RunConfig> ReadConfig(const Path& path);
// Reads a run's own settings, and checks them. A wrong name or value is reported as a typing
// mistake (see base/format_version.h), but a file that has lost both the game and the network's
// shape is reported as damaged.
absl::StatusOr<proto::RunConfig> ReadSavedConfig(const Path& path, Disk& disk = Disk::Real());

// Parses one setting of the form "self_play.simulations=64" into a message with only that field.
absl::StatusOr<proto::RunConfig> ParseSetting(std::string_view setting);

std::string FormatConfig(const proto::RunConfig& config);

// Describes the differences between two configurations, with a line for each setting.
std::string DescribeChanges(const proto::RunConfig& before, const proto::RunConfig& after);

// Refuses `config` for the run in the folder `run` if it changes a setting that is fixed.
absl::Status CheckFixedSettings(const Path& run, const proto::RunConfig& saved,
                                const proto::RunConfig& config);

// Returns only the settings that the preset "laptop", "server" or "gpu" gives a value.
absl::StatusOr<proto::RunConfig> Preset(std::string_view name);

inline bool IsTower(const proto::RunConfig& config) { return config.network().blocks() > 0; }

// Returns the settings that a run needs in order to continue from a network: its rules and its
// shape.
proto::RunConfig SettingsToContinue(const Network& network);

// Returns the width of the value trunk for a run that will cost `core_seconds` in all. A wider
// trunk learns more from many games, but is slower, and so plays fewer.
int ValueWidthFor(const proto::RunConfig& config, double core_seconds);

// Returns the number of positions that a network has learnt from, over its whole ancestry, or 0 if
// its metadata does not say.
int64_t PositionsBehind(const Network& network);

// Returns the self-play settings for a network that has learnt from `positions`. The simulations
// grow with that number, because a better network is worth a longer search, and they are also
// multiplied by `scale`. The share of scattered endings grows too, because a young network gains
// more from whole games.
proto::SelfPlayConfig SelfPlayAt(proto::SelfPlayConfig config, int64_t positions, double scale = 1);
// Returns the batch size after `positions`. It grows during a run, because when there is less left
// to learn, a step needs more positions to tell the gradient from noise.
int BatchSizeAt(const proto::LearnerConfig& config, int64_t positions);

// Checks the settings, and returns the rules that they give. The league's anchors and search are
// left to ValidateLeagueConfig.
absl::StatusOr<Rules> ValidateConfig(const proto::RunConfig& config);

}  // namespace twinzero

#endif  // COMMON_RUN_SETTINGS_CONFIG_H_
