#ifndef ENGINE_NETWORK_SPARSE_LAYOUT_H_
#define ENGINE_NETWORK_SPARSE_LAYOUT_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/rules/game.h"

namespace twinzero {

// Raised when an index below changes its meaning.
inline constexpr int kEncodingVersion = 1;

// Numbers the features of a game. Boards are seen by the side to move, which is "side 0" and plays
// up the board as the first player does. Nothing here ranks one kind of piece above another.
template <Game Position>
struct Layout {
  static constexpr int kKinds = Position::kKinds;
  static constexpr int kKindSets = 1 << kKinds;

  // A placement is a kind on a square that side 0's pieces of that kind can reach.
  struct Placements {
    std::array<std::array<uint16_t, Position::kSquares>, kKinds> index = {};
    int count = 0;
  };
  static constexpr Placements kPlacements = [] {
    Placements placements;
    for (int kind = 0; kind < kKinds; ++kind) {
      for (Square square = 0; square < Position::kSquares; ++square) {
        if (Position::CanStand(kFirst, kind, square)) {
          placements.index[kind][square] = placements.count++;
        }
      }
    }
    return placements;
  }();

  // The "roaming" kinds: those, other than the king, that can stand on every square. Only they have
  // inputs for mobility and checks.
  static constexpr auto kRoams = [] {
    std::array<bool, kKinds> roams = {};
    for (int kind = 0; kind < kKinds; ++kind) {
      roams[kind] = kind != Position::kRoyal;
      for (Square square = 0; square < Position::kSquares; ++square) {
        roams[kind] = roams[kind] && Position::CanStand(kFirst, kind, square);
      }
    }
    return roams;
  }();
  static constexpr bool kHasPassers = requires(Position position) { position.PassedPawns(kFirst); };

  // Inputs. A piece's square is given as its owner sees it.
  static constexpr int kAlways = 0;
  static constexpr int kEnPassant = 1;
  static constexpr int kCastling = 2;  // By side, then by the rook's side of the king.
  static constexpr int kClock = kCastling + 4;
  static constexpr int kClockBuckets = 16;
  static constexpr int kPliesPerClockBucket = 8;
  static constexpr int kThreats = kClock + kClockBuckets;
  static constexpr int kMobilities = kThreats + 2 * kKinds * 2 * kKinds;
  static constexpr int kMobilityBuckets = 18;
  static constexpr int kChecks = kMobilities + 2 * kKinds * kMobilityBuckets;
  static constexpr int kRingAttacks = kChecks + 2 * kKinds * 2;
  static constexpr int kFlights = kRingAttacks + 2 * kKinds * 4;
  static constexpr int kPassers = kFlights + 2 * 4 * 4 * 2;
  static constexpr int kPasserRanks = kHasPassers ? Position::kRanks - 2 : 0;
  static constexpr int kPasserKings = kPassers + 2 * kPasserRanks * 8;
  static constexpr int kPieces = kPasserKings + 2 * kPasserRanks * 2 * 8;
  static constexpr int kInputs = kPieces + 2 * kPlacements.count * 4;

  static constexpr int Threat(int side, int kind, bool defended, int attacker) {
    return kThreats + ((side * kKinds + kind) * 2 + defended) * kKinds + attacker;
  }
  // The squares that a roaming piece can reach and that the enemy does not attack, or that its
  // side attacks twice.
  static constexpr int Mobility(int side, int kind, int squares) {
    return kMobilities + (side * kKinds + kind) * kMobilityBuckets +
           std::min(squares, kMobilityBuckets - 1);
  }
  // A roaming kind could give check; `safe` if from a square where it could not be taken.
  static constexpr int Check(int side, int kind, bool safe) {
    return kChecks + (side * kKinds + kind) * 2 + safe;
  }
  // A king's ring is the squares that it attacks. A weak square is attacked, and defended by the
  // king alone.
  static constexpr int RingAttack(int side, int attacker, int squares) {
    return kRingAttacks + (side * kKinds + attacker) * 4 + std::min(squares, 4) - 1;
  }
  static constexpr int Flights(int side, int flights, int weak, bool weak_attacked_twice) {
    return kFlights + ((side * 4 + std::min(flights, 3)) * 4 + std::min(weak, 3)) * 2 +
           weak_attacked_twice;
  }
  // A pawn that no enemy pawn can block or take; its path; each king's steps from its next square.
  static constexpr int Passer(int side, int rank, bool blocked, bool path_occupied,
                              bool path_attacked) {
    return kPassers + (side * kPasserRanks + rank - 1) * 8 + blocked * 4 + path_occupied * 2 +
           path_attacked;
  }
  static constexpr int PasserKing(int side, int rank, int king_side, int steps) {
    return kPasserKings + ((side * kPasserRanks + rank - 1) * 2 + king_side) * 8 + steps;
  }
  static constexpr int PieceInput(int side, int kind, Square square, bool attacked, bool defended) {
    return kPieces + (side * kPlacements.count + kPlacements.index[kind][square]) * 4 +
           PieceFlags(attacked, defended);
  }
  static constexpr int PieceFlags(bool attacked, bool defended) { return attacked * 2 + defended; }

  // A context is what sort of move it is. Movers are the kinds and then the four promotions;
  // victims are the kinds and kNoKind, with the royal kind standing for castling.
  static constexpr int kContexts = (kKinds + 4) * 8 * 8;
  static constexpr int Context(int mover, int victim, bool target_attacked, bool origin_attacked,
                               bool check) {
    return ((mover * 8 + victim) * 2 + target_attacked) * 4 + origin_attacked * 2 + check;
  }

  // Move rows, which start with the contexts.
  static constexpr int kMoveRows = kContexts + 3 * kPlacements.count;
  static constexpr int OriginRow(int kind, Square square) {
    return kContexts + kPlacements.index[kind][square];
  }
  static constexpr int TargetRow(int kind, Square square, bool attacked) {
    return kContexts + kPlacements.count + kPlacements.index[kind][square] * 2 + attacked;
  }

  // Move biases: by the context; by the move's effects; then four tables by the mover's kind, a
  // set of kinds and a flag.
  struct Effects {
    bool endangered;  // The target is attacked.
    bool checks;
    bool attacks_loose;  // It would attack a piece that is not defended.
    bool attacks_ring;
    bool guards;   // It would defend a piece that is attacked and has no defender.
    bool deserts;  // It is the only defender of an attacked piece, and would be no longer.
  };
  enum BiasTable : uint8_t {
    kDanger,  // Who attacks the target; whether another piece of ours does.
    kEscape,  // Who attacks the origin; whether it is defended.
    kMenace,  // Whom the piece would attack; whether the target is attacked.
    kRelief,  // Whom else the victim attacks; whether the target is attacked.
  };
  static constexpr int kEffectBiases = kContexts * 4;
  static constexpr int kSetBiases = kEffectBiases + kKinds * 64;
  static constexpr int kMoveBiases = kSetBiases + 4 * kKinds * kKindSets * 2;
  static constexpr int ContextBias(int context, bool supported, bool target_attacked_twice) {
    return context * 4 + supported * 2 + target_attacked_twice;
  }
  static constexpr int EffectBias(int kind, Effects effects) {
    return kEffectBiases + kind * 64 + effects.endangered * 32 + effects.checks * 16 +
           effects.attacks_loose * 8 + effects.attacks_ring * 4 + effects.guards * 2 +
           effects.deserts;
  }
  static constexpr int Bias(BiasTable table, int kind, int kinds, bool flag) {
    return kSetBiases + ((table * kKinds + kind) * kKindSets + kinds) * 2 + flag;
  }
};

}  // namespace twinzero

#endif  // ENGINE_NETWORK_SPARSE_LAYOUT_H_
