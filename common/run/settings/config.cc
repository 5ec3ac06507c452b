#include "common/run/settings/config.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/format_version.h"
#include "base/status_macros.h"
#include "common/rating/league/config.h"
#include "common/text_proto.h"
#include "engine/network/sparse/weights.h"
#include "google/protobuf/util/message_differencer.h"

namespace twinzero {
namespace {

int Grown(double first, double power, int64_t positions, int max) {
  const double growth = std::pow(1 + static_cast<double>(positions) / 2e6, power);
  return static_cast<int>(std::min<double>(first * growth, max));
}

}  // namespace

const int kMaxSimulations = SettingMax(*proto::SelfPlayConfig::descriptor(), "simulations");
const int kMaxBatchSize = SettingMax(*proto::LearnerConfig::descriptor(), "batch_size");

absl::StatusOr<proto::RunConfig> ReadConfig(const Path& path) {
  proto::RunConfig config;
  RETURN_IF_ERROR(ReadTextProto(path, config, config.format_version()));
  return config;
}

absl::StatusOr<proto::RunConfig> ReadSavedConfig(const Path& path, Disk& disk) {
  proto::RunConfig config;
  RETURN_IF_ERROR(ReadTextProto(path, config, config.format_version(), "", disk));
  if (!config.has_game() && !config.has_network())
    return absl::DataLossError(path.string() + " is damaged: it does not name the run's game");
  absl::Status valid = WithContext(GameId::FromName(config.game()).status(), "game");
  valid.Update(ValidateConfig(config).status());
  valid.Update(ValidateLeagueConfig(config.league()));
  if (!valid.ok()) return MistakenValue(path, config, valid.message(), disk);
  // A run that was saved without this setting was trained without it, so it must not get the
  // default.
  if (!config.replay().has_outcome_generations())
    config.mutable_replay()->set_outcome_generations(0);
  return config;
}

absl::StatusOr<proto::RunConfig> ParseSetting(std::string_view setting) {
  if (!absl::StrContains(setting, '=')) {
    return Invalid("'", setting, "' is not of the form self_play.simulations=64");
  }
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(setting, absl::MaxSplits('=', 1));
  const std::vector<std::string_view> names = absl::StrSplit(parts.first, '.');
  const google::protobuf::Descriptor* block = proto::RunConfig::descriptor();
  const google::protobuf::FieldDescriptor* field = nullptr;
  for (const std::string_view name : names) {
    field = block == nullptr ? nullptr : block->FindFieldByName(name);
    block = field == nullptr ? nullptr : field->message_type();
  }
  // Put back the quotes that a shell removes from a setting such as league.openings="book".
  const bool bare = field != nullptr &&
                    field->type() == google::protobuf::FieldDescriptor::TYPE_STRING &&
                    std::ranges::all_of(parts.second, absl::ascii_isalnum);
  const std::string_view quote = bare ? "\"" : "";
  std::string text = absl::StrCat(names.back(), ": ", quote, parts.second, quote);
  for (auto name = names.rbegin() + 1; name != names.rend(); ++name) {
    text = absl::StrCat(*name, " { ", text, " }");
  }
  proto::RunConfig config;
  RETURN_IF_ERROR(WithContext(ParseTextProto(text, config), absl::StrCat("in '", setting, "'")));
  return config;
}

std::string FormatConfig(const proto::RunConfig& config) { return FormatTextProto(config); }

std::string DescribeChanges(const proto::RunConfig& before, const proto::RunConfig& after) {
  std::string changes;
  google::protobuf::util::MessageDifferencer differencer;
  differencer.ReportDifferencesToString(&changes);
  differencer.Compare(before, after);
  return changes;
}

absl::Status CheckFixedSettings(const Path& run, const proto::RunConfig& saved,
                                const proto::RunConfig& config) {
  const std::optional<SettingChange> change = FindFixedChange(saved, config);
  if (!change) return absl::OkStatus();
  return Invalid(run.string(), " is a run whose ", change->name, " is ", change->before,
                 ", and that cannot change to ", change->after,
                 "; give another --run, and --from to keep the games");
}

absl::StatusOr<proto::RunConfig> Preset(std::string_view name) {
  proto::RunConfig config;
  RETURN_IF_ERROR(ApplyPreset(name, config));
  return config;
}

proto::RunConfig SettingsToContinue(const Network& network) {
  proto::RunConfig config;
  config.set_game(network.rules().game.name());
  config.set_move_limit(network.rules().settings.move_limit);
  proto::NetworkConfig& shape = *config.mutable_network();
  if (network.tower() != nullptr) {
    shape.set_blocks(network.tower()->shape.blocks);
    shape.set_channels(network.tower()->shape.channels);
  } else {
    shape.set_blocks(0);
    shape.set_value_width(network.weights().shape.value_width);
    shape.set_policy_width(network.weights().shape.policy_width);
  }
  return config;
}

int ValueWidthFor(const proto::RunConfig& config, double core_seconds) {
  int width = 128;
  for (int64_t cost = 3600; cost <= core_seconds && width < Shape::kMaxWidth; cost *= 16)
    width *= 2;
  return std::max(std::min(width, config.learner().max_value_width()),
                  config.network().value_width());
}

int64_t PositionsBehind(const Network& network) {
  Provenance provenance = network.provenance();
  const char* const key = provenance.contains("total_positions") ? "total_positions" : "positions";
  // The upper bound leaves room to add to the count.
  constexpr int64_t kMaxPositions = int64_t{1} << 60;
  int64_t positions = 0;
  if (!absl::SimpleAtoi(provenance[key], &positions)) return 0;
  return std::clamp<int64_t>(positions, 0, kMaxPositions);
}

proto::SelfPlayConfig SelfPlayAt(proto::SelfPlayConfig config, int64_t positions, double scale) {
  config.set_simulations(
      Grown(scale * config.simulations(), config.simulation_growth(), positions, kMaxSimulations));
  const auto learnt = static_cast<double>(positions);
  config.set_scattered_ratio(config.scattered_ratio() * learnt / (learnt + 30e6));
  return config;
}

int BatchSizeAt(const proto::LearnerConfig& config, int64_t positions) {
  return Grown(config.batch_size(), config.batch_growth(), positions, kMaxBatchSize);
}

absl::StatusOr<Rules> ValidateConfig(const proto::RunConfig& config) {
  RETURN_IF_ERROR(
      WithContext(CheckFormatVersion(config.format_version(), proto::RunConfig().format_version()),
                  "format_version"));
  RETURN_IF_ERROR(CheckWidth("network.value_width", config.network().value_width()));
  RETURN_IF_ERROR(CheckWidth("network.policy_width", config.network().policy_width()));
  RETURN_IF_ERROR(CheckWidth("learner.max_value_width", config.learner().max_value_width()));
  if (config.network().blocks() != 0) {
    RETURN_IF_ERROR(WithContext(
        TowerShape{config.network().blocks(), config.network().channels()}.Check(), "network"));
  }
  RETURN_IF_ERROR(CheckRanges(config));
  if (const proto::ReplayConfig& replay = config.replay();
      replay.min_positions() > replay.max_positions()) {
    return Invalid("replay.min_positions is ", replay.min_positions(),
                   "; it must be at most replay.max_positions, ", replay.max_positions());
  }
  const std::string& openings = config.league().openings();
  if (openings != "random" && openings != "book" && openings != "chess960")
    return Invalid("league.openings must be \"random\", \"book\" or \"chess960\"");
  ASSIGN_OR_RETURN(const Rules rules, MakeRules(config.game(), config.move_limit()));
  if ((config.self_play().chess960_share() > 0 || openings == "chess960") &&
      !rules.game.traits().has_chess960)
    return Invalid("self_play.chess960_share and league.openings=\"chess960\" are for chess only");
  return rules;
}

}  // namespace twinzero
