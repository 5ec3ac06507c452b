#include "evaluator/players/player_spec.h"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/posix/subprocess.h"
#include "base/status_macros.h"
#include "common/rating/scale.h"
#include "common/run/run_generation.h"
#include "evaluator/players/engine_player.h"
#include "evaluator/players/network_player.h"
#include "evaluator/players/random_player.h"
#include "evaluator/players/rated_player.h"
#include "evaluator/players/rung_player.h"

namespace twinzero {
namespace {

using Kind = PlayerSpec::Kind;

// Splits at commas, except those written as "\,".
std::vector<std::string> SplitFields(std::string_view text) {
  std::vector<std::string> fields(1);
  while (!text.empty()) {
    if (absl::ConsumePrefix(&text, "\\,")) {
      fields.back() += ',';
    } else if (absl::ConsumePrefix(&text, ",")) {
      fields.emplace_back();
    } else {
      fields.back() += text.front();
      text.remove_prefix(1);
    }
  }
  return fields;
}

// Recognises a program by its first bytes. The permission bits are used only for a file that cannot
// be read, because on some file systems every file is executable.
bool LooksLikeProgram(const Path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  const absl::StatusOr<File> file = File::Open(path, File::Mode::kRead);
  if (!file.ok()) return access(path.c_str(), X_OK) == 0;
  const std::string start = file->Read(0, 4).value_or("");
  return start == "\177ELF" || start.starts_with("#!");
}

Kind GuessKind(std::string_view source) {
  if (source == "random") return Kind::kRandom;
  if (IsFolder(source)) return Kind::kRun;
  if (Exists(source)) return LooksLikeProgram(source) ? Kind::kEngine : Kind::kNetwork;
  return IsFolder(RunGeneration(source).folder) ? Kind::kRun : Kind::kEngine;
}

absl::Status ReadSource(std::string_view source, PlayerSpec& spec) {
  if (std::string_view number = source; absl::ConsumePrefix(&number, "rung:") && !Exists(source)) {
    spec.kind = Kind::kRung;
    spec.settings.name = source;
    if (absl::SimpleAtoi(number, &spec.rung) && spec.rung >= 0) return absl::OkStatus();
    return Invalid("a rung is named by its number, such as rung:9");
  }
  if (absl::ConsumePrefix(&source, "net:")) {
    spec.kind = Kind::kNetwork;
  } else if (absl::ConsumePrefix(&source, "run:")) {
    spec.kind = Kind::kRun;
  } else if (absl::ConsumePrefix(&source, "engine:")) {
    spec.kind = Kind::kEngine;
  } else {
    spec.kind = GuessKind(source);
  }
  if (source.empty()) return Invalid("it names no network, run or engine");
  spec.path = source;
  if (spec.kind == Kind::kRun) {
    const RunGeneration named(source);
    spec.path = named.folder;
    spec.generation = named.generation.value_or(spec.generation);
  }
  spec.settings.name = Path(absl::StripSuffix(spec.path.native(), "/")).filename();
  if (spec.kind != Kind::kEngine) return absl::OkStatus();

  std::optional<Path> program;
  if (Exists(spec.path) && !IsFolder(spec.path)) {
    program = Path(".") / spec.path;
  } else if (!spec.path.has_parent_path()) {
    program = FindProgram(source);
  }
  if (!program) {
    return Invalid(
        "there is no such file, folder or program; a player is a network file, a run "
        "folder, an engine, 'rung:N' or 'random'");
  }
  spec.engine.argv = {program->string()};
  return absl::OkStatus();
}

absl::StatusOr<int64_t> ReadCount(std::string_view value, int64_t max) {
  int64_t count = 0;
  if (absl::SimpleAtoi(value, &count) && count >= 1 && count <= max) return count;
  return Invalid("it must be a whole number from 1 to ", max);
}

// Returns false if the value is `first` and true if it is `second`. Any other value is an error.
absl::StatusOr<bool> ReadChoice(std::string_view value, std::string_view first,
                                std::string_view second) {
  if (value == first || value == second) return value == second;
  return Invalid("it must be ", first, " or ", second);
}

absl::Status ReadEngineKey(std::string_view key, std::string_view value, EngineSettings& engine) {
  if (absl::ConsumePrefix(&key, "option.")) {
    engine.options.emplace_back(key, value);
  } else if (key == "arg") {
    engine.argv.emplace_back(value);
  } else if (key == "dir") {
    engine.directory = value;
  } else if (key == "protocol") {
    const auto* name = std::ranges::find(kProtocolNames, value);
    if (name == std::end(kProtocolNames)) return Invalid("it must be uci, ucci or xboard");
    engine.protocol = static_cast<EngineProtocol>(name - kProtocolNames);
  } else if (key == "ranks") {
    ASSIGN_OR_RETURN(engine.first_rank, ReadChoice(value, "0-9", "1-10"));
  } else if (key == "time-unit") {
    ASSIGN_OR_RETURN(engine.milliseconds, ReadChoice(value, "s", "ms"));
  } else {
    return Invalid(
        "the keys are name, nodes, depth, movetime, tc, threads, hash, chase, "
        "option.NAME, arg, dir, protocol, ranks and time-unit");
  }
  return absl::OkStatus();
}

absl::Status ReadSearchKey(std::string_view key, std::string_view value, SearchChoice& search) {
  if (key == "search") {
    ASSIGN_OR_RETURN(search.kind, ParseSearchKind(value));
    return absl::OkStatus();
  }
  const absl::StatusOr<const SearchConstant*> constant = FindSearchConstant(key);
  RETURN_IF_ERROR(WithContext(constant.status(),
                              "this player is not an engine, so its keys are name, nodes, depth, "
                              "movetime, tc, threads, hash, chase, search and the constants"));
  const absl::Status status = search.constants.Parse(**constant, value);
  return status.ok() ? status : Invalid("it must be ", status.message());
}

absl::Status ReadKey(std::string_view key, std::string_view value, PlayerSpec& spec) {
  PlayerSettings& settings = spec.settings;
  if (key == "name") {
    if (value.empty() || std::ranges::any_of(value, absl::ascii_iscntrl)) {
      return Invalid("it must be one line of text");
    }
    settings.name = value;
    spec.named = true;
  } else if (spec.kind == Kind::kRung) {
    return Invalid("a rung always plays alike, so its only key is name");
  } else if (key == "nodes") {
    ASSIGN_OR_RETURN(settings.limits.nodes, ReadCount(value, MoveLimits::kMaxNodes));
  } else if (key == "movetime") {
    ASSIGN_OR_RETURN(const int64_t milliseconds, ReadCount(value, MoveLimits::kMaxMilliseconds));
    settings.limits.move_time = absl::Milliseconds(milliseconds);
  } else if (key == "tc") {
    ASSIGN_OR_RETURN(settings.limits.clock, TimeControl::Parse(value));
  } else if (key == "threads") {
    ASSIGN_OR_RETURN(settings.threads, ReadCount(value, PlayerSettings::kMaxThreads));
  } else if (key == "hash") {
    ASSIGN_OR_RETURN(settings.hash_megabytes, ReadCount(value, PlayerSettings::kMaxHashMegabytes));
  } else if (key == "chase") {
    ASSIGN_OR_RETURN(settings.chase_is_draw, ReadChoice(value, "loss", "draw"));
  } else if (key == "depth") {
    ASSIGN_OR_RETURN(settings.limits.depth, ReadCount(value, MoveLimits::kMaxDepth));
  } else if (spec.kind != Kind::kEngine) {
    return ReadSearchKey(key, value, spec.search);
  } else {
    return ReadEngineKey(key, value, spec.engine);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Player>> MakePlayerOfKind(const PlayerSpec& spec, const Rules& rules,
                                                         const GameStart& start) {
  if (spec.kind == Kind::kRandom) return MakeRandomPlayer(spec.settings);
  if (spec.kind == Kind::kRung) return MakeRungPlayer(rules.game, spec.rung, spec.settings);
  if (spec.kind == Kind::kRated) return MakeRatedPlayer(spec.network, spec.settings);
  if (spec.kind == Kind::kEngine) return MakeEnginePlayer(rules, spec.engine, spec.settings, start);
  std::shared_ptr<const Network> network = spec.network;
  if (network == nullptr) {
    if (spec.kind == Kind::kRun) return Invalid("a run cannot play here; export a network from it");
    ASSIGN_OR_RETURN(network, Network::Load(spec.path));
  }
  if (network->rules().game != rules.game) {
    return Invalid("it plays ", network->rules().game.name(), ", not ", rules.game.name());
  }
  return MakeNetworkPlayer(std::move(network), spec.settings, spec.search, spec.backend);
}

}  // namespace

std::optional<SearchKind> PlayerSpec::Search() const {
  if (network == nullptr) return std::nullopt;
  return PlayingSearch(search, *network);
}

absl::StatusOr<PlayerSpec> ParsePlayerSpec(std::string_view text, const PlayerSettings& defaults) {
  const std::vector<std::string> fields = SplitFields(text);
  const std::string context = absl::StrCat("player '", fields[0], "'");
  PlayerSpec spec;
  spec.settings = defaults;
  spec.settings.limits = {};
  RETURN_IF_ERROR(WithContext(ReadSource(fields[0], spec), context));
  for (size_t index = 1; index < fields.size(); ++index) {
    const std::pair<std::string_view, std::string_view> setting =
        absl::StrSplit(fields[index], absl::MaxSplits('=', 1));
    RETURN_IF_ERROR(WithContext(ReadKey(setting.first, setting.second, spec),
                                absl::StrCat(context, ": '", fields[index], "'")));
  }
  if (!spec.settings.limits.any() && spec.kind != Kind::kRandom && spec.kind != Kind::kRung) {
    spec.settings.limits = defaults.limits;
  }
  return spec;
}

PlayerSpec RatedSpec(std::shared_ptr<const Network> network,
                     std::shared_ptr<TowerBackend> backend) {
  const bool tower = network->tower() != nullptr;
  PlayerSpec spec;
  spec.kind = tower ? PlayerSpec::Kind::kNetwork : PlayerSpec::Kind::kRated;
  spec.settings = {.name = "the network",
                   .limits = {.nodes = tower ? kTowerRatingNodes : kRatingNodes}};
  spec.network = std::move(network);
  spec.backend = std::move(backend);
  return spec;
}

PlayerSpec RungSpec(int rung) {
  PlayerSpec spec;
  spec.kind = PlayerSpec::Kind::kRung;
  spec.settings.name = absl::StrCat("rung:", rung);
  spec.rung = rung;
  return spec;
}

absl::StatusOr<std::unique_ptr<Player>> MakePlayer(const PlayerSpec& spec, const Rules& rules,
                                                   const GameStart& start) {
  absl::StatusOr<std::unique_ptr<Player>> player = MakePlayerOfKind(spec, rules, start);
  RETURN_IF_ERROR(WithContext(player.status(), absl::StrCat("player '", spec.settings.name, "'")));
  return player;
}

}  // namespace twinzero
