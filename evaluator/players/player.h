#ifndef EVALUATOR_PLAYERS_PLAYER_H_
#define EVALUATOR_PLAYERS_PLAYER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "base/clock.h"
#include "engine/rules/game_state.h"
#include "evaluator/players/limits.h"

namespace twinzero {

// What every kind of player has.
struct PlayerSettings {
  static constexpr int kMaxThreads = 1024;
  static constexpr int kMaxHashMegabytes = 1 << 20;

  std::string name = {};
  MoveLimits limits = {};
  std::optional<int> threads = {};  // A network's default is 1; an engine keeps its own.
  // A network's default is sized to its limits; an engine keeps its own.
  std::optional<int> hash_megabytes = {};
  // Its losses by perpetual chase count as draws: for an engine that does not know the rule.
  bool chase_is_draw = false;
};

struct GameStart {
  bool chess960 = false;
  uint64_t seed = 0;    // For players that choose at random.
  StopCheck stop = {};  // Polled every few milliseconds, unless it is empty. So is a Turn's.
};

// What a player is told along with the position.
struct Turn {
  // By colour. They mean nothing unless the player's limits have a clock.
  std::array<absl::Duration, 2> remaining = {};
  std::array<absl::Duration, 2> increment = {};
  int moves_to_go = 0;
  // The game is lost if the move takes longer, so there is no point in waiting.
  absl::Duration patience = absl::InfiniteDuration();
  StopCheck stop = {};
};

// A player's evaluation, from its own side.
struct Score {
  static constexpr int kMateCentipawns = 100'000;

  int value = 0;
  bool mate = false;  // Then `value` is the moves until mate, negative if the player is mated.

  int Centipawns() const { return !mate ? value : value > 0 ? kMateCentipawns : -kMateCentipawns; }
};

// Why a player has no move to offer.
enum class Fault { kNone, kResigned, kIllegalMove, kCrash, kHang, kFlood };

struct Reply {
  Move move = Move::Null();  // Legal unless there is a fault.
  std::optional<Score> score = {};
  int depth = 0;
  int64_t nodes = 0;
  Fault fault = Fault::kNone;
  std::string detail = {};  // Of the fault, to follow the player's name: "exited with status 3".
};

// Plays one side of one game at a time. One thread at a time may call it.
class Player {
 public:
  explicit Player(PlayerSettings settings) : settings_(std::move(settings)) {}
  virtual ~Player() = default;

  const PlayerSettings& settings() const { return settings_; }

  // Fails, with the reason, if the player cannot be given the position that this game has reached.
  virtual absl::Status CheckOpening(const GameState&, bool /*chess960*/) const {
    return absl::OkStatus();
  }

  // Forgets earlier games, and restarts an engine that has failed. Only the reply's fault and
  // detail mean anything.
  virtual Reply NewGame(const GameStart& start) = 0;

  // Chooses a move in a position that has one. If `turn.stop` fires, the reply means nothing.
  virtual Reply Think(const GameState& state, const Turn& turn) = 0;

 private:
  PlayerSettings settings_;
};

}  // namespace twinzero

#endif  // EVALUATOR_PLAYERS_PLAYER_H_
