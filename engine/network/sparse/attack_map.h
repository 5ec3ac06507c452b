#ifndef ENGINE_NETWORK_SPARSE_ATTACK_MAP_H_
#define ENGINE_NETWORK_SPARSE_ATTACK_MAP_H_

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "engine/rules/bitboard.h"
#include "engine/rules/game.h"

namespace twinzero {

// The squares that each piece of a position attacks. InputEncoder and MoveEncoder both read it, so
// the attacks are computed only once. A `side` is 0 for the side to move and 1 for its opponent.
//
// The map also decides how the network sees the board; see View. Files are mirrored when the
// mover's king is right of the centre. So a position looks the same as its colour-flipped twin, and
// the same as its mirror image unless the king is on the centre file. The map's own squares and
// bitboards are neither flipped nor mirrored.
template <Game Position>
class AttackMap {
 public:
  using Bitboard = Position::Bitboard;
  static constexpr int kKinds = Position::kKinds;

  // The position must outlive the map, and must not change while the map is used. If the mover's
  // king is on the centre file, `mirror_if_free` decides whether the board is mirrored. That lets
  // the learner train on both images.
  explicit AttackMap(const Position& position, bool mirror_if_free = false)
      : position_(position),
        mirrored_(2 * Position::FileOf(position.KingSquare(position.side())) + mirror_if_free >
                  Position::kFiles - 1) {
    MapAttacks(0, std::make_integer_sequence<int, kKinds>());
    MapAttacks(1, std::make_integer_sequence<int, kKinds>());
  }

  const Position& position() const { return position_; }
  bool mirrored() const { return mirrored_; }
  Colour ColourOf(int side) const { return static_cast<Colour>(position_.side() ^ side); }
  Bitboard Pieces(int side) const { return position_.Pieces(ColourOf(side)); }
  Square King(int side) const { return position_.KingSquare(ColourOf(side)); }
  // Returns the square as `viewer` sees it: the ranks are reversed for the second player, and the
  // files are reversed if the board is mirrored.
  Square View(Colour viewer, Square square) const { return View(viewer, mirrored_, square); }
  static constexpr Square View(Colour viewer, bool mirrored, Square square) {
    return kViews[viewer * 2 + mirrored][square];
  }
  // Returns a whole set of squares as the side to move sees them.
  Bitboard MoversView(Bitboard set) const
    requires(Position::kFiles == 8 && Position::kRanks == 8)
  {
    if (position_.side() == kSecond) set = __builtin_bswap64(set);
    if (!mirrored_) return set;
    set = (set >> 1 & 0x5555555555555555) | (set & 0x5555555555555555) << 1;
    set = (set >> 2 & 0x3333333333333333) | (set & 0x3333333333333333) << 2;
    return (set >> 4 & 0x0F0F0F0F0F0F0F0F) | (set & 0x0F0F0F0F0F0F0F0F) << 4;
  }

  // Returns the squares that the piece on `square` attacks. The square must hold a piece.
  Bitboard AttacksFrom(Square square) const { return from_[square]; }
  Bitboard Attacks(int side, int kind) const { return sides_[side].by_kind[kind]; }
  // Returns whether a piece of the side, of this kind, attacks the square. Loading one byte of the
  // bitboard takes fewer instructions than shifting the bitboard.
  bool Attacks(int side, int kind, Square square) const {
    const auto* bytes = reinterpret_cast<const uint8_t*>(&sides_[side].by_kind[kind]);
    return (bytes[square / 8U] >> (square & 7) & 1) != 0;
  }
  Bitboard Attacks(int side) const { return sides_[side].once; }
  // Returns the squares that two or more of the side's pieces attack.
  Bitboard DoubleAttacks(int side) const { return sides_[side].twice; }
  // Returns the pieces of both sides that an enemy attacks.
  Bitboard AttackedPieces() const { return (Pieces(0) & Attacks(1)) | (Pieces(1) & Attacks(0)); }
  // Returns how many of the side's pieces attack the square, up to three.
  int CountAttackers(int side, Square square) const {
    const Side& map = sides_[side];
    return Has(map.once, square) + Has(map.twice, square) + Has(map.thrice, square);
  }

  // FindAllAttackers gives each square a mask in which bit k is set if a piece of the side, of kind
  // k, attacks it. The array is padded because eight squares are written at a time.
  using BySquare = std::array<uint8_t, (Position::kSquares + 7) / 8 * 8>;
  void FindAllAttackers(int side, BySquare& kinds) const {
    const auto* bytes = reinterpret_cast<const uint8_t*>(sides_[side].by_kind.data());
    for (size_t byte = 0; byte < kinds.size() / 8; ++byte) {
      uint64_t eight = 0;
#pragma GCC unroll 8
      for (int kind = 0; kind < kKinds; ++kind) {
        eight |= kSpread[bytes[kind * sizeof(Bitboard) + byte]] << kind;
      }
      std::memcpy(&kinds[8 * byte], &eight, sizeof(eight));
    }
  }

  // Returns a mask in which bit k is set if a piece of kind k, of either side, is on `squares`.
  int KindsOn(Bitboard squares) const {
    int kinds = 0;
#pragma GCC unroll 8
    for (int kind = 0; kind < kKinds; ++kind) {
      kinds |= ((squares & position_.OfKind(kind)) != 0) << kind;
    }
    return kinds;
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  struct Side {
    std::array<Bitboard, kKinds> by_kind;
    Bitboard once, twice, thrice;  // The squares that are attacked at least so often.
  };

  // The table behind View, indexed by [2 * viewer + mirrored][square].
  static constexpr auto kViews = [] {
    std::array<std::array<uint8_t, Position::kSquares>, 4> views = {};
    for (int view = 0; view < 4; ++view) {
      for (Square square = 0; square < Position::kSquares; ++square) {
        const int file = Position::FileOf(square);
        const int rank = Position::RankOf(square);
        views[view][square] = Position::SquareAt(view % 2 == 0 ? file : Position::kFiles - 1 - file,
                                                 view < 2 ? rank : Position::kRanks - 1 - rank);
      }
    }
    return views;
  }();

  // kSpread[b] has bit i of the byte b in the lowest bit of its own byte i.
  static constexpr auto kSpread = [] {
    std::array<uint64_t, 256> spread = {};
    for (uint64_t byte = 0; byte < 256; ++byte) {
      for (const int bit : Squares(byte)) spread[byte] |= uint64_t{1} << (8 * bit);
    }
    return spread;
  }();

  template <int Kind>
  Bitboard AttacksOfKind(Colour colour, Bitboard& once, Bitboard& twice, Bitboard& thrice) {
    Bitboard all = 0;
    for (const Square square : Squares(position_.Pieces(colour, Kind))) {
      const Bitboard attacks = Position::Attacks(colour, Kind, square, position_.Occupied());
      from_[square] = attacks;
      all |= attacks;
      thrice |= twice & attacks;
      twice |= once & attacks;
      once |= attacks;
    }
    return all;
  }

  template <int... Kinds>
  void MapAttacks(int side, std::integer_sequence<int, Kinds...>) {
    Side& map = sides_[side];
    Bitboard once = 0, twice = 0, thrice = 0;
    map.by_kind = {AttacksOfKind<Kinds>(ColourOf(side), once, twice, thrice)...};
    map.once = once;
    map.twice = twice;
    map.thrice = thrice;
  }

  const Position& position_;
  const bool mirrored_;
  std::array<Side, 2> sides_;
  std::array<Bitboard, Position::kSquares> from_;
};

}  // namespace twinzero

#endif  // ENGINE_NETWORK_SPARSE_ATTACK_MAP_H_
