#ifndef ENGINE_SEARCH_ALPHABETA_MOVE_PICKER_H_
#define ENGINE_SEARCH_ALPHABETA_MOVE_PICKER_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/rules/types.h"

namespace twinzero::alphabeta {

struct RankedMove {
  Move move;
  int rank;  // Lower is more promising.
};

// Hands out moves by rank. Most nodes want only a few, so it does not sort.
class MovePicker {
 public:
  // Not defaulted, so that the array is left unset.
  MovePicker() {}

  // The rank must fit in 16 bits.
  void Add(Move move, int rank) { moves_[size_++] = rank * 65536 + move.code(); }
  bool empty() const { return size_ == 0; }

  RankedMove Next() {
    int32_t best = moves_[--size_];
    for (int index = 0; index < size_; ++index) {
      const int32_t other = moves_[index];
      moves_[index] = std::max(best, other);
      best = std::min(best, other);
    }
    return {Move::FromCode(best & 0xFFFF), best >> 16};
  }

 private:
  std::array<int32_t, kMaxMoves> moves_;
  int size_ = 0;
};

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_MOVE_PICKER_H_
