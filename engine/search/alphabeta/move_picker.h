#ifndef ENGINE_SEARCH_ALPHABETA_MOVE_PICKER_H_
#define ENGINE_SEARCH_ALPHABETA_MOVE_PICKER_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/rules/types.h"

namespace twinzero::alphabeta {

// Hands out indices into a list of moves, lowest rank first. Most nodes want only a few moves, so
// it does not sort them.
class MovePicker {
 public:
  void Clear() { size_ = 0; }
  void Add(int index, int rank) { keys_[size_++] = rank * kIndices + index; }
  // This has no branch to mispredict.
  void AddIf(bool wanted, int index, int rank) {
    keys_[size_] = rank * kIndices + index;
    size_ += wanted;
  }
  bool empty() const { return size_ == 0; }

  int Next() {
    int32_t best = keys_[--size_];
    for (int place = 0; place < size_; ++place) {
      const int32_t other = keys_[place];
      keys_[place] = std::max(best, other);
      best = std::min(best, other);
    }
    return best & (kIndices - 1);
  }

 private:
  static constexpr int kIndices = 512;
  static_assert(kMaxMoves <= kIndices);

  int size_ = 0;
  std::array<int32_t, kMaxMoves> keys_;
};

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_MOVE_PICKER_H_
