#ifndef ENGINE_SEARCH_ALPHABETA_HISTORY_H_
#define ENGINE_SEARCH_ALPHABETA_HISTORY_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "base/cpu_dispatch.h"
#include "engine/rules/bitboard.h"
#include "engine/rules/game.h"

// One thread's move history and correction history, which last for a game. Keys that collide share
// an entry.
namespace twinzero::alphabeta {

// Names the last two moves by their pieces and targets.
struct RecentMoves {
  uint16_t last, before;
};

constexpr uint64_t MixKey(uint64_t key) { return (key ^ key >> 29) * 0x9E3779B97F4A7C15; }

// How often each move has lately been the best: in any position (butterfly and capture history),
// and after each of the last two moves (continuation history).
template <Game Position>
class MoveHistory {
 public:
  // No entry is further from 0.
  static constexpr int kLimit = 8192;

  // Numbers a move by its piece and target, from 1.
  static int PieceTo(const Position& position, Move move) {
    return 1 + position.At(move.from()).code() * Position::kSquares + move.to();
  }

  // The sum of three entries.
  int Get(const Position& position, RecentMoves recent, Move move) const {
    const auto [plain, after_last, after_before] = Indices(position, recent, move);
    return table_[plain] + table_[after_last] + table_[after_before];
  }

  void Update(const Position& position, RecentMoves recent, Move move, int bonus) {
    bonus = std::clamp(bonus, -kLimit, kLimit);
    for (const int index : Indices(position, recent, move)) {
      table_[index] += bonus - table_[index] * std::abs(bonus) / kLimit;
    }
  }

 private:
  // The table is rows of this size that overlap: one for each origin or victim, and one for each
  // earlier move. A table with room for all of them would take megabytes for each thread.
  static constexpr int kRow = 16 * Position::kSquares;
  static constexpr int kBits = 18;

  static int RowOf(uint32_t key) { return key * 0x9E3779B1 >> (32 - kBits); }
  static std::array<int, 3> Indices(const Position& position, RecentMoves recent, Move move) {
    const Piece victim = position.At(move.to());
    const int column = PieceTo(position, move);
    const int plain = victim.empty() ? move.from() : Position::kSquares + victim.kind();
    return {RowOf(2 * kRow + plain) + column, RowOf(recent.last) + column,
            RowOf(kRow + recent.before) + column};
  }

  std::array<int16_t, (1 << kBits) + kRow> table_ = {};
};

// By how much searches have lately differed from the static evaluation, in positions that share a
// feature: where the pieces of one kind stand, how many there are of each, or the last moves. It is
// a linear model, fitted by gradient steps on the error that is left after correcting.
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
      hash(Position::kKinds + 1, recent.last);
      hash(Position::kKinds + 2, recent.last << 16 | recent.before);
    });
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
