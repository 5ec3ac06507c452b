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

// The description of a player, from which MakePlayer can make any number of identical players.
struct PlayerSpec {
  // kNetwork is a network file, kRun a generation of a run, and kEngine an outside program. kRung
  // is a rung of the rating ladder, and kRated a network that plays by the frozen search of
  // rated_player.h.
  enum class Kind { kRandom, kNetwork, kRun, kEngine, kRung, kRated };

  // Returns the search that the player will use, or nullopt if `network` is null.
  std::optional<SearchKind> Search() const;

  Kind kind = Kind::kRandom;
  PlayerSettings settings;
  bool named = false;  // Whether the name was given, rather than taken from the source.
  Path path;           // The network file or the run folder.
  std::string generation = "best";  // For a run: "best", "latest" or a number.
  // The caller must load this for kRun and kRated. For kNetwork it may be null, and MakePlayer then
  // loads the file.
  std::shared_ptr<const Network> network;
  std::shared_ptr<TowerBackend> backend;  // Needed if the network is a tower.
  SearchChoice search;
  int rung = 0;  // For a rung: its place on the ladder, from 0.
  EngineSettings engine;
};

// Reads SOURCE[,KEY=VALUE...], as docs/matches.md describes it:
//   random    best.net,movetime=100    runs/chess@40    rung:9    stockfish,option.Skill Level=3
// Settings that the text leaves out come from `defaults`. If the text gives any limit, none of the
// default limits applies. No network is loaded.
absl::StatusOr<PlayerSpec> ParsePlayerSpec(std::string_view text,
                                           const PlayerSettings& defaults = {});

// These describe the two players of a rating game: the network, which plays as
// common/rating/scale.h specifies, and a rung.
PlayerSpec RatedSpec(std::shared_ptr<const Network> network,
                     std::shared_ptr<TowerBackend> backend = nullptr);
PlayerSpec RungSpec(int rung);

// Makes the player that `spec` describes. An error's message names the player. `start` is used only
// for an outside engine, and is passed on to MakeEnginePlayer.
absl::StatusOr<std::unique_ptr<Player>> MakePlayer(const PlayerSpec& spec, const Rules& rules,
                                                   const GameStart& start = {});

}  // namespace twinzero

#endif  // EVALUATOR_PLAYERS_PLAYER_SPEC_H_
