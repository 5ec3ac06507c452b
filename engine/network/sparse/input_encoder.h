#ifndef ENGINE_NETWORK_SPARSE_INPUT_ENCODER_H_
#define ENGINE_NETWORK_SPARSE_INPUT_ENCODER_H_

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "engine/network/sparse/attack_map.h"
#include "engine/network/sparse/features.h"
#include "engine/network/sparse/layout.h"
#include "engine/network/sparse/tactics_encoder.h"
#include "engine/rules/chess/attacks.h"

namespace twinzero {

// Lists a position's active inputs. layout.h numbers them, and says what each one means.
template <Game Position>
class InputEncoder : InputWriter {
 public:
  static void Encode(const AttackMap<Position>& map, Inputs& inputs) {
    InputEncoder encoder(map, inputs.index.data());
    encoder.AddState();
    encoder.AddPieces();
    if constexpr (L::kHasPassers) encoder.AddPawnPairs();
    for (const int side : {0, 1}) {
      encoder.AddKingRing(side);
      if constexpr (L::kHasPassers) encoder.AddPassedPawns(side);
    }
    if (const int pieces = Count(map.position().Occupied()); pieces <= L::kEndingPieces) {
      encoder.AddEnding(pieces <= L::kSmallEndingPieces);
    }
    inputs.count = TacticsEncoder<Position>::Encode(map, encoder.next()) - inputs.index.data();
  }

 private:
  using L = Layout<Position>;
  using Bitboard = Position::Bitboard;

  // The input for a piece that is neither attacked nor defended, indexed by
  // [2 * side to move + mirrored][square][piece code]. Adding PieceFlags gives its other states.
  static constexpr auto kPlainInputs = [] {
    std::array<std::array<std::array<uint16_t, 16>, Position::kSquares>, 4> inputs = {};
    for (int view = 0; view < 4; ++view) {
      for (Square square = 0; square < Position::kSquares; ++square) {
        for (const Colour colour : {kFirst, kSecond}) {
          const Square seen = AttackMap<Position>::View(colour, view % 2 != 0, square);
          for (int kind = 0; kind < L::kKinds; ++kind) {
            inputs[view][square][Piece(colour, kind).code()] =
                L::PieceInput(colour ^ view / 2, kind, seen, false, false);
          }
        }
      }
    }
    return inputs;
  }();

  InputEncoder(const AttackMap<Position>& map, uint16_t* first)
      : InputWriter(first), map_(map), position_(map.position()) {}

  // Adds the bias input, the no-progress count, and the en passant and castling rights.
  void AddState() {
    Add(L::kAlways);
    Add(L::kClock + std::min(position_.clock() / L::kPliesPerClockBucket, L::kClockBuckets - 1));
    if constexpr (requires { position_.en_passant(); }) {
      AddIf(position_.en_passant() != Position::kNoSquare, L::kEnPassant);
    }
    for (const Square rook : Squares(position_.castling_rooks())) {
      const int side = position_.At(rook).colour() ^ position_.side();
      Add(L::kCastling + side * 2 + ((rook > map_.King(side)) != map_.mirrored()));
    }
  }

  void AddPieces() {
    const Bitboard attacked = map_.AttackedPieces();
    const Bitboard defended =
        (map_.Pieces(0) & map_.Attacks(0)) | (map_.Pieces(1) & map_.Attacks(1));
    const auto& plain_inputs = kPlainInputs[2 * position_.side() + map_.mirrored()];
    // Scan the board 64 squares at a time, so that testing a square takes one instruction even when
    // the bitboard is wider than a machine word.
#pragma GCC unroll 2
    for (int first = 0; first < Position::kSquares; first += 64) {
      const auto word = [first](Bitboard set) { return static_cast<uint64_t>(set >> first); };
      for (const int bit : Squares(word(position_.Occupied()))) {
        Add(plain_inputs[first + bit][position_.At(first + bit).code()] +
            L::PieceFlags(Has(word(attacked), bit), Has(word(defended), bit)));
      }
    }
  }

  void AddPawnPairs() {
    const Bitboard pawns = map_.MoversView(position_.OfKind(L::kPawn));
    const Bitboard theirs = map_.MoversView(position_.Pieces(map_.ColourOf(1), L::kPawn));
#pragma GCC unroll 8
    for (const int offset : {1, 7, 8, 9, 15, 16, 17}) {
      // A pair must not wrap round the edge of the board.
      const Bitboard edge = offset % 8 == 0 ? 0 : offset % 8 == 1 ? chess::kFileH : chess::kFileA;
      for (const Square low : Squares(pawns & pawns >> offset & ~edge))
        Add(L::PawnPair(low, low + offset, Has(theirs, low), Has(theirs, low + offset)));
    }
  }

  // Adds the enemy's attacks on the squares around the side's king, and the king's flight squares.
  void AddKingRing(int side) {
    const Bitboard ring = map_.AttacksFrom(map_.King(side));
#pragma GCC unroll 8
    for (int kind = 0; kind < L::kKinds; ++kind) {
      const int count = Count(ring & map_.Attacks(side ^ 1, kind));
      AddIf(count > 0, L::RingAttack(side, kind, count));
    }
    const Bitboard flights = ring & ~map_.Pieces(side) & ~map_.Attacks(side ^ 1);
    const Bitboard weak = ring & map_.Attacks(side ^ 1) & ~map_.DoubleAttacks(side);
    Add(L::Flights(side, Count(flights), Count(weak), (weak & map_.DoubleAttacks(side ^ 1)) != 0));
  }

  void AddPassedPawns(int side) {
    const Colour colour = map_.ColourOf(side);
    for (const Square pawn : Squares(position_.PassedPawns(colour))) {
      const int rank = Position::RankOf(map_.View(colour, pawn));
      const Bitboard path = Position::FileAhead(colour, Position::Bit(pawn));
      const Square step = pawn + (colour == kFirst ? Position::kFiles : -Position::kFiles);
      Add(L::Passer(side, rank, !position_.At(step).empty(), (path & position_.Occupied()) != 0,
                    (path & map_.Attacks(side ^ 1)) != 0));
      for (const int king_side : {0, 1}) {
        const Square king = map_.King(king_side);
        Add(L::PasserKing(side, rank, king_side,
                          std::max(std::abs(Position::FileOf(king) - Position::FileOf(step)),
                                   std::abs(Position::RankOf(king) - Position::RankOf(step)))));
      }
    }
  }

  // Adds the inputs that only endings have.
  void AddEnding(bool small) {
    // Returns how many files `square` is to the side of `king`, and how many ranks ahead of it.
    const auto offset = [forward = position_.side() == kFirst ? 1 : -1](Square king,
                                                                        Square square) {
      return std::pair(std::abs(Position::FileOf(square) - Position::FileOf(king)),
                       forward * (Position::RankOf(square) - Position::RankOf(king)));
    };
    const std::array<Square, 2> kings = {map_.King(0), map_.King(1)};
    Add(std::apply(L::KingOffset, offset(kings[0], kings[1])));
    for (const Square square : Squares(position_.Occupied())) {
      const Piece piece = position_.At(square);
      const int side = piece.colour() ^ position_.side();
      Add(L::EndingPiece(small, side, piece.kind(), map_.View(piece.colour(), square)));
      for (const int king_side : {0, 1}) {
        const auto [files, ranks] = offset(kings[king_side], square);
        AddIf(piece.kind() != Position::kRoyal && std::max(files, std::abs(ranks)) <= L::kNear,
              L::NearKing(king_side, side, piece.kind(), files, ranks));
      }
    }
    if constexpr (L::kHasBishops) {
      for (const Square bishop : Squares(position_.OfKind(Position::kOneColourKind))) {
        const Colour owner = position_.At(bishop).colour();
        const Square seen = AttackMap<Position>::View(owner, false, bishop);
        const bool mirrored = (Position::FileOf(seen) + Position::RankOf(seen)) % 2 != 0;
        const int side = owner ^ position_.side();
        for (const Square square : Squares(position_.Occupied())) {
          if (square == bishop) continue;
          const Piece piece = position_.At(square);
          const int piece_side = piece.colour() ^ position_.side();
          const Square place = AttackMap<Position>::View(owner, mirrored, square);
          Add(piece.kind() == Position::kRoyal
                  ? L::BishopKing(small, side, piece_side, place)
                  : L::BishopPiece(small, side, piece_side, piece.kind(), place));
        }
      }
    }
  }

  const AttackMap<Position>& map_;
  const Position& position_;
};

}  // namespace twinzero

#endif  // ENGINE_NETWORK_SPARSE_INPUT_ENCODER_H_
