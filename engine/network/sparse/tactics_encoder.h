#ifndef ENGINE_NETWORK_SPARSE_TACTICS_ENCODER_H_
#define ENGINE_NETWORK_SPARSE_TACTICS_ENCODER_H_

#include <array>

#include "engine/network/sparse/attack_map.h"
#include "engine/network/sparse/features.h"
#include "engine/network/sparse/layout.h"

namespace twinzero {

// Lists the inputs that say what attacks and defends each piece, and what the pieces could do by
// their next move. It is a part of InputEncoder. Most of its time goes on mispredicted branches, so
// one loop over some pieces serves as many groups of inputs as it can.
template <Game Position>
class TacticsEncoder : InputWriter {
 public:
  // Writes the inputs from `first` on, and returns their end.
  static uint16_t* Encode(const AttackMap<Position>& map, uint16_t* first) {
    TacticsEncoder encoder(map, first);
    encoder.AddThreatsAndDefences();
    for (const int side : {0, 1}) {
      encoder.AddMenaces(side, encoder.AddMoves(side));
      if constexpr (L::kHasKingLines) encoder.AddKingLines(side);
    }
    return encoder.next();
  }

 private:
  using L = Layout<Position>;
  using Bitboard = Position::Bitboard;
  // A set of squares for each roaming kind, by its number.
  using ByRoamer = std::array<Bitboard, L::kRoamers>;

  TacticsEncoder(const AttackMap<Position>& map, uint16_t* first)
      : InputWriter(first), map_(map), position_(map.position()) {
#pragma GCC unroll 8
    for (int kind = 0; kind < L::kKinds; ++kind) {
      if (L::kRoams[kind]) roamers_ |= position_.OfKind(kind);
    }
  }

  // For each attacked piece, adds an input for each kind that attacks it or defends it.
  void AddThreatsAndDefences() {
    for (const Square square : Squares(map_.AttackedPieces())) {
      const Piece piece = position_.At(square);
      const int side = piece.colour() ^ position_.side();
      const int attackers = map_.CountAttackers(side ^ 1, square);
      const int defenders = map_.CountAttackers(side, square);
      const bool is_king = piece.kind() == Position::kRoyal;
#pragma GCC unroll 8
      for (int other = 0; other < L::kKinds; ++other) {
        AddIf(map_.Attacks(side ^ 1, other, square),
              L::Threat(side, piece.kind(), defenders > 0, other));
        AddIf(map_.Attacks(side, other, square) > is_king,
              L::Defence(side, piece.kind(), other, attackers, defenders));
      }
    }
  }

  // Adds the mobility, cramp and x-rays of each of the side's roaming pieces, and an input for each
  // roaming kind that could give check. Returns the squares to which each kind can move safely.
  ByRoamer AddMoves(int side) {
    const Colour colour = map_.ColourOf(side);
    const Bitboard occupied = position_.Occupied();
    const Bitboard attacked = map_.Attacks(side ^ 1);
    const Bitboard open = ~attacked | map_.DoubleAttacks(side);
    const Bitboard safe = open & ~map_.Attacks(side ^ 1, L::kPawn);
    const Square king = map_.King(side ^ 1);
    // A checking square is safe if the enemy does not attack it, or if only the enemy king does and
    // this side attacks it twice.
    const Bitboard safe_for_check =
        ~attacked |
        (map_.AttacksFrom(king) & ~map_.DoubleAttacks(side ^ 1) & map_.DoubleAttacks(side));
    ByRoamer safe_moves;
#pragma GCC unroll 8
    for (int kind = 0; kind < L::kKinds; ++kind) {
      if (!L::kRoams[kind]) continue;
      Bitboard reach = 0;
      for (const Square square : Squares(position_.Pieces(colour, kind))) {
        const Bitboard targets =
            Position::Reach(kind, square, occupied, map_.AttacksFrom(square)) & ~map_.Pieces(side);
        reach |= targets;
        Add(L::Mobility(side, kind, Count(targets & open)));
        const int free = Count(targets & ~attacked);
        AddIf(free < 3,
              L::Cramp(side, kind, free, Count(targets & safe) - free, Has(attacked, square),
                       Position::RankOf(map_.View(colour, square))));
        if (Position::Slides(kind)) AddXRays(side, kind, square);
      }
      const Bitboard checks = reach & Position::AttackOrigins(kind, king, occupied);
      AddIf(checks != 0, L::Check(side, kind, (checks & safe_for_check) != 0));
      safe_moves[L::kRoamerNumbers[kind]] = reach & safe;
    }
    return safe_moves;
  }

  void AddXRays(int side, int kind, Square square) {
    const Bitboard blockers = map_.AttacksFrom(square) & position_.Occupied();
    const Bitboard behind = ~blockers & Position::Attacks(map_.ColourOf(side), kind, square,
                                                          position_.Occupied() ^ blockers);
    const Bitboard targets =
        map_.Pieces(side ^ 1) & (roamers_ | position_.OfKind(Position::kRoyal));
    for (const Square target : Squares(behind & targets)) {
      const Piece blocker =
          position_.At(First(Position::SquaresBetween(square, target) & blockers));
      Add(L::XRay(side, kind, position_.At(target).kind(), blocker.colour() ^ position_.side(),
                  blocker.kind()));
    }
  }

  // Adds an input for each enemy piece that the side could attack by a safe move. A piece does not
  // menace its own kind, which could take it.
  void AddMenaces(int side, const ByRoamer& safe_moves) {
    const Bitboard defended = map_.Attacks(side ^ 1);
    Bitboard by_pawns = 0;
    if constexpr (L::kHasPassers) {
      const Colour colour = map_.ColourOf(side);
      by_pawns = Position::PawnAttacks(
          colour, position_.PawnPushes(colour) & (~defended | map_.Attacks(side)));
    }
    for (const Square square : Squares(roamers_ & map_.Pieces(side ^ 1))) {
      int attackers = Has(by_pawns, square) << L::kRoamers;
#pragma GCC unroll 8
      for (int kind = 0; kind < L::kKinds; ++kind) {
        if (!L::kRoams[kind]) continue;
        const int number = L::kRoamerNumbers[kind];
        const Bitboard origins = Position::AttackOrigins(kind, square, position_.Occupied());
        attackers |= ((safe_moves[number] & origins) != 0) << number;
      }
      const int kind = position_.At(square).kind();
      attackers &= ~(1 << L::kRoamerNumbers[kind]);
      AddIf(attackers != 0, L::Menace(side ^ 1, kind, Has(defended, square), attackers));
    }
  }

  void AddKingLines(int side) {
    const Square king = map_.King(side ^ 1);
    for (const Square square : Squares(position_.FacingKing(map_.ColourOf(side)))) {
      const Bitboard between = Position::SquaresBetween(square, king) & position_.Occupied();
      AddIf(Count(between) < 4,
            L::KingLine(side, position_.At(square).kind(),
                        Position::FileOf(square) == Position::FileOf(king), Count(between),
                        Count(between & map_.Pieces(side)), (between & roamers_) != 0));
    }
  }

  const AttackMap<Position>& map_;
  const Position& position_;
  Bitboard roamers_ = 0;  // The roaming pieces of both sides.
};

}  // namespace twinzero

#endif  // ENGINE_NETWORK_SPARSE_TACTICS_ENCODER_H_
