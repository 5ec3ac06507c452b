// The legal move generator.

#include "base/cpu_dispatch.h"
#include "engine/rules/chess/position.h"
#include "engine/rules/move_sinks.h"

namespace twinzero::chess {
namespace {

template <int Step>
constexpr Bitboard Shift(Bitboard set) {
  if constexpr (Step > 0) {
    return set << Step;
  } else {
    return set >> -Step;
  }
}

// Passes the legal moves of side `Us` to a sink (see move_sinks.h). Masks for checks and pins make
// the moves legal by construction, so none has to be played and tested.
template <Colour Us, typename Sink>
class Generator {
 public:
  Generator(const Position& position, Sink& sink)
      : position_(position),
        sink_(sink),
        king_(position.KingSquare(Us)),
        occupied_(position.Occupied()) {}

  void Run() {
    const Bitboard checkers = position_.checkers();
    // In double check only the king can move. In single check the other pieces must capture the
    // checker or block it.
    if ((checkers & (checkers - 1)) == 0) {
      const Bitboard allowed =
          checkers == 0 ? ~position_.Pieces(Us) : checkers | Between(king_, First(checkers));
      FindPins();
      Pawns(allowed);
      if (sink_.done()) return;
      Officers(allowed);
      if (sink_.done()) return;
    }
    King();
  }

 private:
  static constexpr Colour kThem = Opponent(Us);
  static constexpr int kUp = Us == kFirst ? 8 : -8;

  Bitboard Straight(Colour colour) const {
    return position_.Pieces(colour, kRook) | position_.Pieces(colour, kQueen);
  }
  Bitboard Diagonal(Colour colour) const {
    return position_.Pieces(colour, kBishop) | position_.Pieces(colour, kQueen);
  }

  // Returns the lines from our king up to and including each of `pinners` that has exactly one
  // piece in its way.
  Bitboard PinLines(Bitboard pinners) const {
    Bitboard lines = 0;
    for (const Square pinner : Squares(pinners)) {
      const Bitboard line = Between(king_, pinner);
      if (Count(line & occupied_) == 1) lines |= line | Position::Bit(pinner);
    }
    return lines;
  }

  // A pinned piece cannot reach a second pin line of the same sort, so one set can hold all the
  // straight lines and one all the diagonal ones. Only enemy pieces block the rays from the king
  // here, so the rays pass through our own.
  void FindPins() {
    const Bitboard theirs = position_.Pieces(kThem);
    straight_pins_ = PinLines(RookAttacks(king_, theirs) & Straight(kThem));
    diagonal_pins_ = PinLines(BishopAttacks(king_, theirs) & Diagonal(kThem));
  }

  // Emits pawn moves, with four choices of promotion on the last rank.
  void PawnTargets(int step, Bitboard targets) {
    sink_.Shifted(step, targets & ~kBackRanks);
    if ((targets & kBackRanks) != 0) sink_.Shifted(step, targets & kBackRanks, 4);
  }

  // Shifts the pawns by `Step`, keeping a pinned pawn only if it stays on a pin line.
  template <int Step>
  static Bitboard Advance(Bitboard pawns, Bitboard pins) {
    return Shift<Step>(pawns & ~pins) | (Shift<Step>(pawns & pins) & pins);
  }

  void Pawns(Bitboard allowed) {
    constexpr Bitboard kThirdRank = kRank1 << (Us == kFirst ? 16 : 40);
    const Bitboard pawns = position_.Pieces(Us, kPawn);
    const Bitboard pushed = Advance<kUp>(pawns & ~diagonal_pins_, straight_pins_) & ~occupied_;
    PawnTargets(kUp, pushed & allowed);
    sink_.Shifted(2 * kUp, Shift<kUp>(pushed & kThirdRank) & ~occupied_ & allowed);

    const Bitboard capturers = pawns & ~straight_pins_;
    const Bitboard victims = position_.Pieces(kThem) & allowed;
    PawnTargets(kUp - 1, Advance<kUp - 1>(capturers & ~kFileA, diagonal_pins_) & victims);
    PawnTargets(kUp + 1, Advance<kUp + 1>(capturers & ~kFileH, diagonal_pins_) & victims);
    if (const Square target = position_.en_passant(); target != Position::kNoSquare) {
      for (const Square from : Squares(position_.EnPassantCapturers(target))) {
        sink_.From(from, Position::Bit(target));
      }
    }
  }

  // Emits the moves of knights, bishops, rooks and queens.
  void Officers(Bitboard allowed) {
    const Bitboard pins = straight_pins_ | diagonal_pins_;
    for (const Square from : Squares(position_.Pieces(Us, kKnight) & ~pins)) {
      sink_.From(from, kTables.knight[from] & allowed);
    }
    for (const Square from : Squares(Diagonal(Us) & ~straight_pins_)) {
      const Bitboard line = Has(diagonal_pins_, from) ? diagonal_pins_ : ~Bitboard{0};
      sink_.From(from, BishopAttacks(from, occupied_) & allowed & line);
    }
    for (const Square from : Squares(Straight(Us) & ~diagonal_pins_)) {
      const Bitboard line = Has(straight_pins_, from) ? straight_pins_ : ~Bitboard{0};
      sink_.From(from, RookAttacks(from, occupied_) & allowed & line);
    }
  }

  // Returns every square that the opponent attacks. Our king is taken off the board first, so that
  // it cannot retreat along the line of a check.
  Bitboard Danger() const {
    const Bitboard occupied = occupied_ ^ Position::Bit(king_);
    Bitboard danger = Position::PawnAttacks(kThem, position_.Pieces(kThem, kPawn)) |
                      kTables.king[position_.KingSquare(kThem)];
    for (const Square from : Squares(position_.Pieces(kThem, kKnight))) {
      danger |= kTables.knight[from];
    }
    for (const Square from : Squares(Diagonal(kThem))) danger |= BishopAttacks(from, occupied);
    for (const Square from : Squares(Straight(kThem))) danger |= RookAttacks(from, occupied);
    return danger;
  }

  bool CanCastle(Square rook, Bitboard danger) const {
    const Square king_to = Position::CastledKing(king_, rook);
    const Square rook_to = Position::CastledRook(king_, rook);
    const Bitboard walk = Between(king_, king_to) | Position::Bit(king_to);
    const Bitboard others = occupied_ ^ Position::Bit(king_) ^ Position::Bit(rook);
    if (((walk | Between(rook, rook_to) | Position::Bit(rook_to)) & others) != 0) return false;
    // In Chess960 the castling rook may be all that shields the king's target from an enemy rook or
    // queen, so test that square again without it.
    return (walk & danger) == 0 && (RookAttacks(king_to, others) & Straight(kThem)) == 0;
  }

  void King() {
    const Bitboard danger = Danger();
    Bitboard targets = kTables.king[king_] & ~position_.Pieces(Us) & ~danger;
    if (!position_.InCheck()) {
      for (const Square rook : Squares(position_.castling_rooks() & position_.Pieces(Us))) {
        if (CanCastle(rook, danger)) targets |= Position::Bit(rook);
      }
    }
    sink_.From(king_, targets);
  }

  const Position& position_;
  Sink& sink_;
  const Square king_;
  const Bitboard occupied_;
  Bitboard straight_pins_ = 0;
  Bitboard diagonal_pins_ = 0;
};

template <typename Sink>
Sink Generate(const Position& position, Sink empty) {
  return WithBestInstructions([&position, empty] {
    Sink sink = empty;
    if (position.side() == kFirst) {
      Generator<kFirst, Sink>(position, sink).Run();
    } else {
      Generator<kSecond, Sink>(position, sink).Run();
    }
    return sink;
  });
}

}  // namespace

MoveList Position::LegalMoves() const {
  MoveList moves;
  moves.Resize(Generate(*this, MoveCollector(moves.data())).end() - moves.begin());
  return moves;
}

int Position::CountLegalMoves() const { return Generate(*this, MoveCounter()).count(); }

bool Position::HasLegalMove() const { return Generate(*this, MoveDetector()).done(); }

}  // namespace twinzero::chess
