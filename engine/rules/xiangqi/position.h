#ifndef ENGINE_RULES_XIANGQI_POSITION_H_
#define ENGINE_RULES_XIANGQI_POSITION_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/rules/board.h"
#include "engine/rules/traits.h"
#include "engine/rules/xiangqi/attacks.h"

namespace twinzero::xiangqi {

// The rook is the chariot, the king the general and the pawn the soldier.
enum Kind : uint8_t { kPawn, kAdvisor, kElephant, kHorse, kCannon, kRook, kKing };

// "soldier", "advisor", "elephant", "horse", "cannon", "chariot" or "general".
std::string_view KindName(int kind);

// A xiangqi position. It is a plain value, and the Game concept in game.h gives the contracts of
// the members that all games have. Points are a0 to i9, with Red on rank 0.
class Position : public Board<Bitboard, 9, 10, 7> {
 public:
  static constexpr std::string_view kName = "xiangqi";
  static constexpr std::string_view kStartFen =
      "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
  static constexpr std::string_view kLetters = "PABNCRK";
  static constexpr int kRoyal = kKing;
  static constexpr GameTraits kTraits = {
      .side_names = {"Red", "Black"},
      .has_move_limit = true,
      .has_two_rank_numberings = true,
      .has_chinese_notation = true,
      .has_ucci = true,
      .pgn_game_tag = "Chinese Chess",
      .variant_names = {"chinesechess"},
      .native_name = "象棋",
  };

  // Also accepts E and H for the pieces B and N, and r for the side w.
  static absl::StatusOr<Position> FromFen(std::string_view fen);
  std::string Fen() const;
  PackedPosition Pack() const { return PackBoard(); }
  static Position Unpack(const PackedPosition& packed);

  MoveList LegalMoves() const;
  int CountLegalMoves() const;
  bool HasLegalMove() const;
  bool InCheck() const { return in_check_; }
  void Play(Move move);
  void Pass();

  static std::string SquareName(Square square);
  std::string MoveText(Move move, bool chess960) const;
  std::optional<Move> FindMove(std::string_view text) const;

  Outcome ImmediateOutcome() const;
  Outcome ExhaustionOutcome(RuleSettings settings) const;
  int PliesToMoveLimit(RuleSettings settings) const { return 2 * settings.move_limit - clock(); }
  bool InsufficientMaterial() const { return RiverCrossers() == 0; }
  static Outcome JudgeRepetition(std::span<const Position> window);
  bool CanWinOnTime(Colour colour) const { return (Pieces(colour) & RiverCrossers()) != 0; }

  // A cannon's attacks are the points beyond its screen, up to and including the next piece.
  static Bitboard Attacks(Colour colour, int kind, Square square, Bitboard occupied) {
    switch (kind) {
      case kPawn:
        return kTables.pawn[colour][square];
      case kAdvisor:
        return kTables.advisor[square];
      case kElephant:
        return ElephantAttacks(square, occupied);
      case kHorse:
        return HorseAttacks(square, occupied);
      case kCannon:
        return LineAttacks(square, occupied).cannon;
      case kRook:
        return LineAttacks(square, occupied).rook;
      default:
        return kTables.king[square];
    }
  }
  static constexpr bool CanStand(Colour colour, int kind, Square square) {
    const int file = FileOf(square);
    const int rank = colour == kFirst ? RankOf(square) : 9 - RankOf(square);
    const bool in_palace = file >= 3 && file <= 5 && rank <= 2;
    switch (kind) {
      case kPawn:
        return rank >= 5 || (rank >= 3 && file % 2 == 0);
      case kAdvisor:
        return in_palace && (file + rank) % 2 == 1;
      case kElephant:
        return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
      default:
        return kind != kKing || in_palace;
    }
  }
  int KindAfter(Move move) const { return At(move.from()).kind(); }
  static constexpr Bitboard castling_rooks() { return 0; }
  static Bitboard Reach(int kind, Square square, Bitboard occupied, Bitboard attacks) {
    if (kind != kCannon) return attacks;
    return (LineAttacks(square, occupied).rook & ~occupied) | (attacks & occupied);
  }
  static Bitboard AttackOrigins(int kind, Square square, Bitboard occupied) {
    return kind == kHorse ? HorseAttackers(square, occupied)
                          : Attacks(kFirst, kind, square, occupied);
  }
  static constexpr bool Slides(int kind) { return kind == kCannon || kind == kRook; }
  static Bitboard SquaresBetween(Square a, Square b) { return Between(a, b); }

  Square KingSquare(Colour colour) const { return kings_[colour]; }
  // The cannons, chariots and general of `colour` that share a line with the enemy general.
  Bitboard FacingKing(Colour colour) const {
    return Pieces(colour) & (OfKind(kCannon) | OfKind(kRook) | OfKind(kKing)) &
           kTables.lines[kings_[Opponent(colour)]];
  }

  Bitboard Attackers(Colour colour, Square square, Bitboard occupied) const {
    const auto [rook, cannon] = LineAttacks(square, occupied);
    const Bitboard guards =
        (kTables.advisor[square] & OfKind(kAdvisor)) | (kTables.king[square] & OfKind(kKing));
    return Pieces(colour) & ((rook & OfKind(kRook)) | (cannon & OfKind(kCannon)) |
                             (HorseAttackers(square, occupied) & OfKind(kHorse)) |
                             (kTables.pawn_attackers[colour][square] & OfKind(kPawn)) |
                             (ElephantAttacks(square, occupied) & OfKind(kElephant)) |
                             (Has(kPalaces, square) ? guards : 0));
  }

  // The enemy pieces that would attack a king of `colour` on `square`, the facing king included,
  // when `occupied` is what blocks them.
  Bitboard KingAttackers(Colour colour, Square square, Bitboard occupied) const {
    const auto [rook, cannon] = LineAttacks(square, occupied);
    return Pieces(Opponent(colour)) &
           ((rook & (OfKind(kRook) | OfKind(kKing))) | (cannon & OfKind(kCannon)) |
            (HorseAttackers(square, occupied) & OfKind(kHorse)) |
            (kTables.pawn_attackers[Opponent(colour)][square] & OfKind(kPawn)));
  }

  // Whether moving the piece on `from`, whichever side owns it, leaves its own king safe.
  bool KeepsKingSafe(Square from, Square to) const {
    const Colour colour = At(from).colour();
    const Square king = from == kings_[colour] ? to : kings_[colour];
    return (KingAttackers(colour, king, (Occupied() ^ Bit(from)) | Bit(to)) & ~Bit(to)) == 0;
  }

  // Returns a copy in which a piece of either side has moved, for asking what could be captured
  // next. The side to move, the counters and InCheck() are not updated.
  Position WithPieceMoved(Square from, Square to) const;

 private:
  static constexpr Bitboard kPalaces = Bitboard{0x1C0E07} << 3 | Bitboard{0x1C0E07} << 66;

  Position() = default;

  // The pieces of both sides whose kinds can cross the river.
  Bitboard RiverCrossers() const {
    return OfKind(kPawn) | OfKind(kHorse) | OfKind(kCannon) | OfKind(kRook);
  }
  void MovePiece(Square from, Square to);
  void FindKings();
  void FindCheck() { in_check_ = KingAttackers(side(), kings_[side()], Occupied()) != 0; }

  std::array<uint8_t, 2> kings_ = {};
  // The number of checks that each side has given since the last capture. Only the first ten count
  // towards the move limit, so this stops at eleven.
  std::array<uint8_t, 2> checks_ = {};
  bool in_check_ = false;
};

}  // namespace twinzero::xiangqi

#endif  // ENGINE_RULES_XIANGQI_POSITION_H_
