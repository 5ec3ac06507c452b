#ifndef ENGINE_RULES_CHESS_POSITION_H_
#define ENGINE_RULES_CHESS_POSITION_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/rules/board.h"
#include "engine/rules/chess/attacks.h"
#include "engine/rules/traits.h"

namespace twinzero::chess {

enum Kind : uint8_t { kPawn, kKnight, kBishop, kRook, kQueen, kKing };

// A position of chess or Chess960. It is a plain value, and the Game concept in game.h gives the
// contracts of the members that all games have. Castling is encoded as the king moving onto its own
// rook, and a promotion's choice is 0 to 3 for queen, rook, bishop and knight.
class Position : public Board<Bitboard, 8, 8, 6> {
 public:
  static constexpr std::string_view kName = "chess";
  static constexpr std::string_view kStartFen =
      "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
  static constexpr std::string_view kLetters = "PNBRQK";
  static constexpr int kRoyal = kKing;
  static constexpr int kOneColourKind = kBishop;  // It never leaves the squares of one colour.
  static constexpr GameTraits kTraits = {
      .side_names = {"White", "Black"},
      .has_castling = true,
      .has_chess960 = true,
      .variant_names = {"classical", "odds"},
  };
  static constexpr Square kNoSquare = 64;

  // Castling rights may be in X-FEN or Shredder form; Fen() writes X-FEN. An en passant square is
  // kept only if the capture is legal.
  static absl::StatusOr<Position> FromFen(std::string_view fen);
  std::string Fen() const;
  PackedPosition Pack() const;
  static Position Unpack(const PackedPosition& packed);

  MoveList LegalMoves() const;
  int CountLegalMoves() const;
  bool HasLegalMove() const;
  bool InCheck() const { return checkers_ != 0; }
  void Play(Move move);
  void Pass();

  static std::string SquareName(Square square);
  std::string MoveText(Move move, bool chess960) const;
  std::optional<Move> FindMove(std::string_view text) const;

  Outcome ImmediateOutcome() const;
  Outcome ExhaustionOutcome(RuleSettings) const { return {}; }
  int PliesToMoveLimit(RuleSettings = {}) const { return 100 - clock(); }
  bool InsufficientMaterial() const {
    return OfKind(kPawn) == 0 && !HasMatingMaterial(kFirst) && !HasMatingMaterial(kSecond);
  }
  static Outcome JudgeRepetition(std::span<const Position>) {
    return {Result::kDraw, Reason::kRepetition};
  }
  bool CanWinOnTime(Colour colour) const { return HasMatingMaterial(colour); }

  static Bitboard Attacks(Colour colour, int kind, Square square, Bitboard occupied) {
    switch (kind) {
      case kPawn:
        return kTables.pawn[colour][square];
      case kKnight:
        return kTables.knight[square];
      case kBishop:
        return BishopAttacks(square, occupied);
      case kRook:
        return RookAttacks(square, occupied);
      case kQueen:
        return BishopAttacks(square, occupied) | RookAttacks(square, occupied);
      default:
        return kTables.king[square];
    }
  }
  static constexpr bool CanStand(Colour, int kind, Square square) {
    return kind != kPawn || !Has(kBackRanks, square);
  }
  int KindAfter(Move move) const {
    return IsPromotion(move) ? kQueen - move.choice() : At(move.from()).kind();
  }
  Bitboard castling_rooks() const { return castling_rooks_; }
  static Bitboard Reach(int, Square, Bitboard, Bitboard attacks) { return attacks; }
  static Bitboard AttackOrigins(int kind, Square square, Bitboard occupied) {
    return Attacks(kFirst, kind, square, occupied);
  }

  static constexpr bool Slides(int kind) { return kind >= kBishop && kind <= kQueen; }
  static Bitboard SquaresBetween(Square a, Square b) { return Between(a, b); }

  static Bitboard PawnAttacks(Colour colour, Bitboard pawns) {
    const Bitboard ahead = colour == kFirst ? pawns << 8 : pawns >> 8;
    return (ahead & ~kFileA) >> 1 | (ahead & ~kFileH) << 1;
  }
  // The squares to which the pawns of `colour` could advance without capturing.
  Bitboard PawnPushes(Colour colour) const {
    const auto step = [&](Bitboard from) {
      return (colour == kFirst ? from << 8 : from >> 8) & ~Occupied();
    };
    const Bitboard single = step(Pieces(colour, kPawn));
    return single | step(single & Bitboard{0xFF} << (colour == kFirst ? 16 : 40));
  }
  // The squares in front of `pieces` on their files, as `colour` sees them.
  static Bitboard FileAhead(Colour colour, Bitboard pieces) {
    Bitboard ahead = colour == kFirst ? pieces << 8 : pieces >> 8;
    for (const int shift : {8, 16, 32}) ahead |= colour == kFirst ? ahead << shift : ahead >> shift;
    return ahead;
  }
  // The pawns that no enemy pawn can block or take on their way.
  Bitboard PassedPawns(Colour colour) const {
    const Bitboard barred = FileAhead(Opponent(colour), Pieces(Opponent(colour), kPawn));
    return Pieces(colour, kPawn) & ~(barred | (barred & ~kFileA) >> 1 | (barred & ~kFileH) << 1);
  }

  // The target of a legal en passant capture, or kNoSquare.
  Square en_passant() const { return en_passant_; }
  Bitboard checkers() const { return checkers_; }
  Square KingSquare(Colour colour) const { return First(Pieces(colour, kKing)); }
  // These three take a move that is legal in this position.
  bool IsCastling(Move move) const { return Has(Pieces(side()), move.to()); }
  bool IsPromotion(Move move) const {
    return At(move.from()).kind() == kPawn && Has(kBackRanks, move.to());
  }
  bool IsEnPassant(Move move) const {
    return move.to() == en_passant_ && At(move.from()).kind() == kPawn;
  }
  // Whether some castling right has the king or rook off its usual square.
  bool NeedsChess960() const;

  Bitboard Attackers(Colour colour, Square square, Bitboard occupied) const {
    return Pieces(colour) &
           ((kTables.pawn[Opponent(colour)][square] & OfKind(kPawn)) |
            (kTables.knight[square] & OfKind(kKnight)) | (kTables.king[square] & OfKind(kKing)) |
            (BishopAttacks(square, occupied) & (OfKind(kBishop) | OfKind(kQueen))) |
            (RookAttacks(square, occupied) & (OfKind(kRook) | OfKind(kQueen))));
  }

  // The mover's pawns that may legally capture en passant on `target`.
  Bitboard EnPassantCapturers(Square target) const;

  // Where king and rook stand after castling with the rook on `rook`.
  static constexpr Square CastledKing(Square king, Square rook) {
    return (king & 56) + (rook > king ? 6 : 2);
  }
  static constexpr Square CastledRook(Square king, Square rook) {
    return (king & 56) + (rook > king ? 5 : 3);
  }

 private:
  Position() = default;

  absl::Status ReadCastling(std::string_view field);
  absl::Status ReadEnPassant(std::string_view field);
  bool HasMatingMaterial(Colour colour) const;
  void ToggleCastling(Bitboard rooks);
  void SetEnPassant(Square target);
  void FindCheckers() { checkers_ = Attackers(Opponent(side()), KingSquare(side()), Occupied()); }

  uint8_t en_passant_ = kNoSquare;
  Bitboard castling_rooks_ = 0;
  Bitboard checkers_ = 0;
};

}  // namespace twinzero::chess

#endif  // ENGINE_RULES_CHESS_POSITION_H_
