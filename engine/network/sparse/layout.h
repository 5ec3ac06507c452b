#ifndef ENGINE_NETWORK_SPARSE_LAYOUT_H_
#define ENGINE_NETWORK_SPARSE_LAYOUT_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/rules/game.h"

namespace twinzero {

// Increase this whenever an index below is added or changes its meaning. Network files record it.
// Layout::kInputsOfVersions says which inputs the earlier versions have.
inline constexpr int kEncodingVersion = 3;

// Assigns an index to each of the sparse network's features for one game. There are three separate
// ranges of indices: the inputs, the move rows and the move biases. Each group of features starts
// at a constant, such as kThreats, and a function, such as Threat, gives an index within the group.
//
// The board is seen by the side to move, which is called side 0 and plays up the board as the first
// player does. No feature ranks one kind of piece above another.
template <Game Position>
struct Layout {
  static constexpr int kKinds = Position::kKinds;
  static constexpr int kPawn = 0;  // In both games.
  static constexpr int kKindSets = 1 << kKinds;

  // A placement is a pair of a kind and a square on which side 0's pieces of that kind can stand.
  // Only those pairs are numbered.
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
  // Numbers the roaming kinds from 0, and gives every other kind the number kRoamers.
  static constexpr int kRoamers = std::ranges::count(kRoams, true);
  static constexpr auto kRoamerNumbers = [] {
    std::array<int, kKinds> numbers = {};
    for (int kind = 0, next = 0; kind < kKinds; ++kind)
      numbers[kind] = kRoams[kind] ? next++ : kRoamers;
    return numbers;
  }();
  // A set of roaming kinds has the bits of their numbers, and one more bit for a chess pawn.
  static constexpr int kRoamerSets = 2 << kRoamers;
  static constexpr bool kHasPassers = requires(Position position) { position.PassedPawns(kFirst); };
  static constexpr bool kHasKingLines =
      requires(Position position) { position.FacingKing(kFirst); };
  static constexpr bool kHasBishops = requires { Position::kOneColourKind; };

  // A position with at most kEndingPieces pieces, counting the kings, is an ending, and has further
  // inputs. Their rows learn from endings alone, so the far more common middlegames cannot crowd
  // that knowledge out. Endings with at most kSmallEndingPieces are told apart for the same reason.
  static constexpr int kEndingPieces = 12;
  static constexpr int kSmallEndingPieces = 5;
  // A piece is near a king if it is at most this many files and ranks away.
  static constexpr int kNear = 3;

  // The inputs. A piece's square is given as its owner sees it.
  static constexpr int kAlways = 0;  // Active in every position, so its row is the trunks' bias.
  static constexpr int kEnPassant = 1;
  static constexpr int kCastling = 2;           // By side, then by the rook's side of the king.
  static constexpr int kClock = kCastling + 4;  // The plies without progress, in buckets.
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
  static constexpr int kEndings = kPieces + 2 * kPlacements.count * 4;
  static constexpr int kKingOffsets = kEndings + 2 * 2 * kPlacements.count;
  static constexpr int kNearKings = kKingOffsets + Position::kFiles * (2 * Position::kRanks - 1);
  static constexpr int kBishopKings = kNearKings + 2 * 2 * kKinds * (kNear + 1) * (2 * kNear + 1);
  static constexpr int kBishopPieces = kBishopKings + kHasBishops * 8 * Position::kSquares;
  static constexpr int kDefences =
      kBishopPieces + kHasBishops * 16 * Position::kRoyal * Position::kFiles;
  static constexpr int kXRays = kDefences + 2 * Position::kRoyal * kKinds * 3 * 3;
  static constexpr int kMenaces = kXRays + 2 * kRoamers * (kRoamers + 1) * 2 * kKinds;
  static constexpr int kCramps = kMenaces + 2 * kRoamers * 2 * kRoamerSets;
  static constexpr int kPawnPairs = kCramps + 2 * kRoamers * 3 * 3 * 2 * 3;
  static constexpr int kKingLines = kPawnPairs + kPasserRanks * Position::kFiles * 7 * 4;
  static constexpr int kInputs = kKingLines + kHasKingLines * 2 * (kRoamers + 1) * 2 * 4 * 4 * 2;
  // The number of inputs in each version of the encoding, from 1. A later version only appends
  // inputs, so an old network evaluates as it did if its other rows are zeros.
  static constexpr std::array<int, kEncodingVersion> kInputsOfVersions = {kEndings, kDefences,
                                                                          kInputs};

  // The side has a piece of this kind that is attacked by an enemy piece of the kind `attacker`.
  static constexpr int Threat(int side, int kind, bool defended, int attacker) {
    return kThreats + ((side * kKinds + kind) * 2 + defended) * kKinds + attacker;
  }
  // The side has a roaming piece that can move to this many squares. A square counts only if the
  // enemy does not attack it, or if the piece's own side attacks it twice.
  static constexpr int Mobility(int side, int kind, int squares) {
    return kMobilities + (side * kKinds + kind) * kMobilityBuckets +
           std::min(squares, kMobilityBuckets - 1);
  }
  // The side could give check with a roaming kind. `safe` means that it could do so from a square
  // where the piece could not be taken.
  static constexpr int Check(int side, int kind, bool safe) {
    return kChecks + (side * kKinds + kind) * 2 + safe;
  }
  // Enemy pieces of the kind `attacker` attack this many squares, at least one, of the ring of the
  // side's king. A king's ring is the squares that the king attacks.
  static constexpr int RingAttack(int side, int attacker, int squares) {
    return kRingAttacks + (side * kKinds + attacker) * 4 + std::min(squares, 4) - 1;
  }
  // The ring of the side's king has this many flight squares and weak squares. A weak square is
  // attacked by the enemy and defended by the king alone.
  static constexpr int Flights(int side, int flights, int weak, bool weak_attacked_twice) {
    return kFlights + ((side * 4 + std::min(flights, 3)) * 4 + std::min(weak, 3)) * 2 +
           weak_attacked_twice;
  }
  // The side has a passed pawn, one that no enemy pawn can block or take, on this rank. `blocked`
  // is about the pawn's next square, and the other two flags are about the whole file ahead of it.
  static constexpr int Passer(int side, int rank, bool blocked, bool path_occupied,
                              bool path_attacked) {
    return kPassers + (side * kPasserRanks + rank - 1) * 8 + blocked * 4 + path_occupied * 2 +
           path_attacked;
  }
  // The king of `king_side` is this many steps from the next square of such a pawn.
  static constexpr int PasserKing(int side, int rank, int king_side, int steps) {
    return kPasserKings + ((side * kPasserRanks + rank - 1) * 2 + king_side) * 8 + steps;
  }
  static constexpr int PieceInput(int side, int kind, Square square, bool attacked, bool defended) {
    return kPieces + (side * kPlacements.count + kPlacements.index[kind][square]) * 4 +
           PieceFlags(attacked, defended);
  }
  static constexpr int PieceFlags(bool attacked, bool defended) { return attacked * 2 + defended; }

  // The next five are for endings only. The side has a piece of this kind on this square.
  static constexpr int EndingPiece(bool small, int side, int kind, Square square) {
    return kEndings + (small * 2 + side) * kPlacements.count + kPlacements.index[kind][square];
  }
  // The enemy king is this many files to either side of side 0's king, and this many ranks ahead.
  static constexpr int KingOffset(int files, int ranks) {
    return kKingOffsets + files * (2 * Position::kRanks - 1) + ranks + Position::kRanks - 1;
  }
  // The side has a piece of this kind near the king of `king_side`, at an offset as above.
  static constexpr int NearKing(int king_side, int side, int kind, int files, int ranks) {
    return kNearKings +
           (((king_side * 2 + side) * kKinds + kind) * (kNear + 1) + files) * (2 * kNear + 1) +
           ranks + kNear;
  }
  // The side has a bishop, and the king of `king_side` is on this square. The board is seen by the
  // bishop's owner, and is mirrored if that puts the bishop on the colour of square 0.
  static constexpr int BishopKing(bool small, int side, int king_side, Square king) {
    return kBishopKings + ((small * 2 + side) * 2 + king_side) * Position::kSquares + king;
  }

  // The same for a piece other than a king, of which only the file and the square's colour count.
  static constexpr int BishopPiece(bool small, int side, int piece_side, int kind, Square square) {
    const int group = ((small * 2 + side) * 2 + piece_side) * Position::kRoyal + kind;
    return kBishopPieces + (group * Position::kFiles + Position::FileOf(square)) * 2 +
           Position::RankOf(square) % 2;
  }

  // The side has a piece of this kind that is attacked, and a piece of the kind `defender` defends
  // it. Each count is from 1 to 3, which stands for three or more.
  static constexpr int Defence(int side, int kind, int defender, int attackers, int defenders) {
    return kDefences +
           (((side * Position::kRoyal + kind) * kKinds + defender) * 3 + attackers - 1) * 3 +
           defenders - 1;
  }
  // A sliding piece of the side would attack the enemy's `target`, which is the king or a roaming
  // piece, but for one piece in between. That covers pins, skewers and discovered attacks.
  static constexpr int XRay(int side, int kind, int target, int blocker_side, int blocker) {
    const int pair =
        (side * kRoamers + kRoamerNumbers[kind]) * (kRoamers + 1) + kRoamerNumbers[target];
    return kXRays + (pair * 2 + (blocker_side ^ side)) * kKinds + blocker;
  }
  // The side has a roaming piece that the other kinds in the set `attackers` could attack by their
  // next move, from a safe square. A square is safe for a piece if it counts for Mobility and no
  // enemy pawn attacks it, and for a pawn if it is defended or not attacked.
  static constexpr int Menace(int side, int kind, bool defended, int attackers) {
    return kMenaces + ((side * kRoamers + kRoamerNumbers[kind]) * 2 + defended) * kRoamerSets +
           attackers;
  }
  // The side has a roaming piece on this rank that can move to fewer than three squares that the
  // enemy does not attack. It can move to `contested` other safe squares.
  static constexpr int Cramp(int side, int kind, int free, int contested, bool attacked, int rank) {
    const int zone = (rank > 0) + (rank >= Position::kRanks / 2);
    const int room =
        ((side * kRoamers + kRoamerNumbers[kind]) * 3 + free) * 3 + std::min(contested, 2);
    return kCramps + (room * 2 + attacked) * 3 + zone;
  }
  // Two chess pawns are at most one file and two ranks apart. Their squares are as side 0 sees
  // them, and `low` is the lower.
  static constexpr int PawnPair(Square low, Square high, int low_side, int high_side) {
    // The seven offsets are 1, 7 to 9, and 15 to 17.
    const int shifted = high - low + 1;
    const int offset = shifted / 8 * 3 + shifted % 8 - 2;
    return kPawnPairs + ((low - Position::kFiles) * 7 + offset) * 4 + low_side * 2 + high_side;
  }
  // The side's cannon, chariot or general is on the enemy general's file or rank. There are at most
  // three pieces `between` them, of which `own` are the side's, and `roamer` says whether any
  // roams.
  static constexpr int KingLine(int side, int kind, bool on_file, int between, int own,
                                bool roamer) {
    const int line = (side * (kRoamers + 1) + kRoamerNumbers[kind]) * 2 + on_file;
    return kKingLines + ((line * 4 + between) * 4 + own) * 2 + roamer;
  }

  // A move's context says what sort of move it is. `mover` is the moving piece's kind, or kKinds
  // plus the choice of promotion. `victim` is the kind on the target square or kNoKind, and the
  // royal kind there stands for castling.
  static constexpr int kContexts = (kKinds + 4) * 8 * 8;
  static constexpr int Context(int mover, int victim, bool target_attacked, bool origin_attacked,
                               bool check) {
    return ((mover * 8 + victim) * 2 + target_attacked) * 4 + origin_attacked * 2 + check;
  }

  // The move rows: one for each context, one for each origin, and two for each target.
  static constexpr int kMoveRows = kContexts + 3 * kPlacements.count;
  static constexpr int OriginRow(int kind, Square square) {
    return kContexts + kPlacements.index[kind][square];
  }
  static constexpr int TargetRow(int kind, Square square, bool attacked) {
    return kContexts + kPlacements.count + kPlacements.index[kind][square] * 2 + attacked;
  }

  // The move biases. A move has one for its context, one for its Effects, and one from each of the
  // four BiasTables. Those are indexed by the moving piece's kind, a set of kinds and a flag.
  struct Effects {
    bool endangered;  // The target is attacked.
    bool checks;
    bool attacks_loose;  // The piece would attack an undefended enemy piece.
    bool attacks_ring;   // It would attack the enemy king's ring.
    bool guards;         // It would defend a piece that is attacked and has no defender.
    bool deserts;        // It is the only defender of an attacked piece, and would be no longer.
  };
  enum BiasTable : uint8_t {
    kDanger,  // The kinds that attack the target; whether another piece of ours does.
    kEscape,  // The kinds that attack the origin; whether the origin is defended.
    kMenace,  // The kinds that the piece would attack; whether the target is attacked.
    kRelief,  // The kinds of our other pieces that the victim attacks; the same flag.
  };
  static constexpr int kEffectBiases = kContexts * 4;
  static constexpr int kSetBiases = kEffectBiases + kKinds * 64;
  static constexpr int kMoveBiases = kSetBiases + 4 * kKinds * kKindSets * 2;
  // `supported` means that another piece of the mover's side attacks the target.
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
