#ifndef ENGINE_SEARCH_ALPHABETA_HISTORY_H_
#define ENGINE_SEARCH_ALPHABETA_HISTORY_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "base/cpu_dispatch.h"
#include "engine/rules/bitboard.h"
#include "engine/rules/game.h"

// One thread's move history and correction history, which last for a game.
namespace twinzero::alphabeta {

// The rows of the continuation history that belong to the moves 1, 2, 4 and 6 plies ago.
using RecentMoves = std::array<uint16_t, 4>;

// No entry of the move history is further from 0.
inline constexpr int kHistoryLimit = 16'384;

constexpr uint64_t MixKey(uint64_t key) { return (key ^ key >> 29) * 0x9E3779B97F4A7C15; }

// Whether the move is a capture or a promotion. Every other move is called quiet.
template <Game Position>
bool IsNoisy(const Position& position, Move move) {
  return Has(position.Pieces(Opponent(position.side())), move.to()) ||
         position.KindAfter(move) != position.At(move.from()).kind();
}

// How often each move has lately been the best. A noisy move has one entry, by its piece, target
// and victim (the capture history). A quiet move has one by its squares (the butterfly history),
// and one for each of the recent moves that it follows (the continuation history).
template <Game Position>
class MoveHistory {
 public:
  // The row of a pass, and of the plies before the root. Its entries stay 0.
  static constexpr int kNoRow = 0;

  // The row of the continuation history for the moves that follow this one.
  static int RowAfter(const Position& position, Move move, bool noisy) {
    return ArrivalOf(position, move) + noisy * kArrivals.count;
  }

  int OfNoisy(const Position& position, Move move) const {
    return 2 * captures_[ArrivalOf(position, move)][position.At(move.to()).kind()];
  }

  // Sums the butterfly entry and the entries for the first `Rows` of the recent moves. The nearest
  // two say most about a move's worth, and all four give the best order.
  template <int Rows>
  int OfQuiet(const Position& position, const RecentMoves& recent, Move move) const {
    const int arrival = ArrivalOf(position, move);
    int sum = butterfly_[position.side()][move.from()][move.to()];
#pragma GCC unroll 4
    for (int row = 0; row < Rows; ++row) sum += continuations_[recent[row]][arrival];
    return sum;
  }

  // Each of these three takes a negative bonus as a penalty.
  void Reward(const Position& position, const RecentMoves& recent, Move move, int bonus) {
    if (IsNoisy(position, move)) {
      return Pull(captures_[ArrivalOf(position, move)][position.At(move.to()).kind()], bonus);
    }
    RewardButterfly(position.side(), move, bonus);
    RewardContinuations(position, recent, move, bonus);
  }
  void RewardButterfly(Colour mover, Move move, int bonus) {
    Pull(butterfly_[mover][move.from()][move.to()], 2 * bonus);
  }
  void RewardContinuations(const Position& position, const RecentMoves& recent, Move move,
                           int bonus) {
    constexpr std::array<int, 4> kEighths = {8, 6, 4, 4};
    const int arrival = ArrivalOf(position, move);
#pragma GCC unroll 4
    for (int row = 0; row < 4; ++row) {
      if (recent[row] != kNoRow)
        Pull(continuations_[recent[row]][arrival], bonus * kEighths[row] / 8);
    }
  }

 private:
  // An arrival is a piece on a square where it can stand. Numbering only those, from 1, keeps
  // xiangqi's tables as small as chess's. Promotions share the number 0.
  struct Arrivals {
    std::array<std::array<uint16_t, Position::kSquares>, 16> number = {};
    int count = 1;
  };
  static constexpr Arrivals kArrivals = [] {
    Arrivals arrivals;
    for (const Colour colour : {kFirst, kSecond}) {
      for (int kind = 0; kind < Position::kKinds; ++kind) {
        for (Square square = 0; square < Position::kSquares; ++square) {
          if (!Position::CanStand(colour, kind, square)) continue;
          arrivals.number[Piece(colour, kind).code()][square] = arrivals.count++;
        }
      }
    }
    return arrivals;
  }();

  template <size_t Rows, size_t Columns>
  using Table = std::array<std::array<int16_t, Columns>, Rows>;

  static int ArrivalOf(const Position& position, Move move) {
    return kArrivals.number[position.At(move.from()).code()][move.to()];
  }

  // An entry moves less the nearer it is to the limit, so old results fade.
  static void Pull(int16_t& entry, int bonus) {
    bonus = std::clamp(bonus, -kHistoryLimit, kHistoryLimit);
    entry += bonus - entry * std::abs(bonus) / kHistoryLimit;
  }

  std::array<Table<Position::kSquares, Position::kSquares>, 2> butterfly_ = {};
  Table<kArrivals.count, kNoKind + 1> captures_ = {};
  Table<2 * kArrivals.count, kArrivals.count> continuations_ = {};
};

// By how much searches have lately differed from the static evaluation, in positions that share a
// feature: where the pieces of one kind stand, how many there are of each, or the last moves. It is
// a linear model, fitted by gradient steps on the error that is left after correcting.
// Features whose hashes collide share an entry.
template <Game Position>
class CorrectionHistory {
 public:
  using Features = std::array<uint16_t, Position::kKinds + 3>;

  static void FindFeatures(const Position& position, RecentMoves recent, Features& features) {
    WithBestInstructions([&, recent] {
      const auto hash = [&](int feature, uint64_t key) {
        features[feature] = MixKey(key + MixKey(2 * feature + position.side() + 1)) >> 48;
      };
      uint64_t material = 0;
#pragma GCC unroll 8
      for (int kind = 0; kind < Position::kKinds; ++kind) {
        const auto first = position.Pieces(kFirst, kind), second = position.Pieces(kSecond, kind);
        material = material << 8 | Count(first) << 4 | Count(second);
        hash(kind, MixKey(Fold(first)) + Fold(second));
      }
      hash(Position::kKinds, material);
      hash(Position::kKinds + 1, recent[0]);
      hash(Position::kKinds + 2, recent[0] << 16 | recent[1]);
    });
  }

  void Prefetch(const Features& features) const {
#pragma GCC unroll 16
    for (const int feature : features) __builtin_prefetch(&table_[feature]);
  }

  int Get(const Features& features) const {
    int sum = 0;
    for (const int feature : features) sum += table_[feature];
    return sum / kResolution;
  }

  // Moves each feature's entry by `step`, in 64ths of a point of score. `limit` is in points.
  void Update(const Features& features, int step, int limit) {
    limit *= kResolution;
    step = std::clamp(step, -limit / 4, limit / 4);
    for (const int feature : features) {
      table_[feature] += step - table_[feature] * std::abs(step) / limit;
    }
  }

 private:
  static constexpr int kResolution = 64;

  static uint64_t Fold(uint64_t set) { return set; }
  static uint64_t Fold(Bits128 set) { return static_cast<uint64_t>(set) + MixKey(set >> 64); }

  std::array<int16_t, 1 << 16> table_ = {};
};

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_HISTORY_H_
