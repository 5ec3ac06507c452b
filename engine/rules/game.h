#ifndef ENGINE_RULES_GAME_H_
#define ENGINE_RULES_GAME_H_

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/status/statusor.h"
#include "engine/rules/types.h"

namespace twinzero {

// A game is represented by its position type: a small value, derived from Board. Moves are never
// unmade; callers copy a position and play the move on the copy. Search, self-play, learning and
// matches are written once, against this concept.
template <typename P>
concept Game =
    std::is_trivially_copyable_v<P> &&
    requires(P position, const P& fixed, Move move, Colour colour, Square square, int kind,
             typename P::Bitboard occupied, std::string_view text, RuleSettings settings) {
      { P::kName } -> std::convertible_to<std::string_view>;
      { P::kStartFen } -> std::convertible_to<std::string_view>;
      // The FEN letter of each kind, in upper case.
      { P::kLetters } -> std::convertible_to<std::string_view>;
      // The kind that must not be captured.
      { P::kRoyal } -> std::convertible_to<int>;

      // Refuses a position that is impossible, naming the cause.
      { P::FromFen(text) } -> std::same_as<absl::StatusOr<P>>;
      { fixed.Fen() } -> std::same_as<std::string>;
      // Packing keeps the pieces, the side to move, the clock and any castling and en passant
      // rights. It drops the move number and everything else about earlier moves.
      { fixed.Pack() } -> std::same_as<PackedPosition>;
      { P::Unpack(fixed.Pack()) } -> std::same_as<P>;

      { fixed.LegalMoves() } -> std::same_as<MoveList>;
      { fixed.CountLegalMoves() } -> std::same_as<int>;
      { fixed.HasLegalMove() } -> std::same_as<bool>;
      { fixed.InCheck() } -> std::same_as<bool>;
      { fixed.KingSquare(colour) } -> std::same_as<Square>;
      // Play requires a legal move. Pass plays a null move, and must not be called in check.
      position.Play(move);
      position.Pass();

      // Coordinate notation, such as e2e4. MoveText's flag asks for castling to be written as in
      // Chess960, with the king taking its rook. FindMove returns nullopt unless the text is a
      // legal move.
      { P::SquareName(square) } -> std::same_as<std::string>;
      { fixed.MoveText(move, true) } -> std::same_as<std::string>;
      { fixed.FindMove(text) } -> std::same_as<std::optional<Move>>;

      // These return the ending, if any, that can be seen without the earlier positions.
      // ImmediateOutcome takes precedence over a repetition, and a repetition over
      // ExhaustionOutcome.
      { fixed.ImmediateOutcome() } -> std::same_as<Outcome>;
      { fixed.ExhaustionOutcome(settings) } -> std::same_as<Outcome>;
      // These test for two of those draws without generating moves. The first gives the fewest
      // further plies without progress that end the game, and the second whether neither side has
      // enough material to win.
      { fixed.PliesToMoveLimit(settings) } -> std::same_as<int>;
      { fixed.InsufficientMaterial() } -> std::same_as<bool>;
      // Judges a repetition, given consecutive positions of which the first and the last are the
      // same.
      { P::JudgeRepetition(std::span<const P>()) } -> std::same_as<Outcome>;
      // Whether `colour` wins, rather than draws, if the other side's clock runs out.
      { fixed.CanWinOnTime(colour) } -> std::same_as<bool>;

      // The rest are mainly for the network's inputs. Attacks gives the squares on which a piece
      // could capture.
      { P::Attacks(colour, kind, square, occupied) } -> std::same_as<typename P::Bitboard>;
      // Whether such a piece can ever stand on the square.
      { P::CanStand(colour, kind, square) } -> std::same_as<bool>;
      // The kind of the moving piece after the move, which differs only for a promotion.
      { fixed.KindAfter(move) } -> std::same_as<int>;
      // The squares of the rooks that still have castling rights.
      { fixed.castling_rooks() } -> std::same_as<typename P::Bitboard>;
      // The pieces of a colour that attack a square, when `occupied` is what blocks them.
      { fixed.Attackers(colour, square, occupied) } -> std::same_as<typename P::Bitboard>;
      // Whether the kind attacks along lines, and the squares strictly between two on such a line.
      { P::Slides(kind) } -> std::same_as<bool>;
      { P::SquaresBetween(square, square) } -> std::same_as<typename P::Bitboard>;
      // The last two are only for the kinds that can stand anywhere. Reach takes a piece's Attacks
      // as its last argument, and gives the squares that it could move to if every other piece were
      // an enemy.
      { P::Reach(kind, square, occupied, occupied) } -> std::same_as<typename P::Bitboard>;
      // The squares from which a piece of this kind would attack the square.
      { P::AttackOrigins(kind, square, occupied) } -> std::same_as<typename P::Bitboard>;
    };

}  // namespace twinzero

#endif  // ENGINE_RULES_GAME_H_
