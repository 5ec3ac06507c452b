#ifndef EVALUATOR_PLAYERS_PLAYER_SPEC_H_
#define EVALUATOR_PLAYERS_PLAYER_SPEC_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/network/network.h"
#include "engine/play/search_choice.h"
#include "evaluator/players/engine_settings.h"
#include "evaluator/players/player.h"

namespace twinzero {

// A description from which any number of like players can be made.
struct PlayerSpec {
  enum class Kind { kRandom, kNetwork, kRun, kEngine, kRung, kRated };

  // The search of a player whose network has been loaded; empty for any other player.
  std::optional<SearchKind> Search() const;

  Kind kind = Kind::kRandom;
  PlayerSettings settings;
  bool named = false;  // Whether the name was given, rather than taken from the source.
  Path path;           // The network file or the run folder.
  std::string generation = "best";  // Of a run: "best", "latest" or a number.
  // The caller must fill this in for a run. For a file, it saves MakePlayer from loading it.
  std::shared_ptr<const Network> network;
  std::shared_ptr<TowerBackend> backend;  // Needed if the network is a tower.
  SearchChoice search;
  int rung = 0;  // Its place on the ladder, from 0.
  EngineSettings engine;
};

// Reads SOURCE[,KEY=VALUE...], as docs/matches.md describes it:
//   random    best.net,movetime=100    runs/chess@40    rung:9    stockfish,option.Skill Level=3
// What the text does not set comes from `defaults`; any limit in it replaces all of theirs.
absl::StatusOr<PlayerSpec> ParsePlayerSpec(std::string_view text,
                                           const PlayerSettings& defaults = {});

// `start` is passed on to MakeEnginePlayer.
absl::StatusOr<std::unique_ptr<Player>> MakePlayer(const PlayerSpec& spec, const Rules& rules,
                                                   const GameStart& start = {});

}  // namespace twinzero

#endif  // EVALUATOR_PLAYERS_PLAYER_SPEC_H_
