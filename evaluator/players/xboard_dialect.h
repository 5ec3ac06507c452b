#ifndef EVALUATOR_PLAYERS_XBOARD_DIALECT_H_
#define EVALUATOR_PLAYERS_XBOARD_DIALECT_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "evaluator/players/engine_connection.h"
#include "evaluator/players/player.h"

// The text of xboard's protocol, which is also called CECP.
namespace twinzero::xboard {

// The names and values of a "feature" line, without quotes.
std::vector<std::pair<std::string, std::string>> ReadFeatures(Words words);

// The move that this line makes, as "move e2e4" or in the older form "1. ... e2e4".
std::optional<std::string_view> ReadMoveLine(Words words);

// Updates the reply's score, depth and nodes if this is a line of thinking output.
void ReadThinking(Words words, Reply& reply);

// The commands that set a game's limits. `counts_nodes` says that the engine takes "nps".
std::vector<std::string> LimitCommands(const MoveLimits& limits, bool counts_nodes);
// Those that give the clocks before a move.
std::vector<std::string> ClockCommands(const MoveLimits& limits, const Turn& turn, Colour side);

// Those that set up the position, after "new" and "force", by "setboard" or else by "edit".
std::vector<std::string> SetUpCommands(const GameState& position, bool setboard);

// "edit" cannot state castling or en passant rights: a king and a rook at home may castle, and no
// pawn may be taken en passant. This returns a game that starts where those assumptions are right,
// and ends in `position`. Its only move, if any, is the pawn's that allows en passant. The result
// is null if there is no such game.
std::unique_ptr<GameState> EditableGameTo(const GameState& position, bool chess960);

}  // namespace twinzero::xboard

#endif  // EVALUATOR_PLAYERS_XBOARD_DIALECT_H_
