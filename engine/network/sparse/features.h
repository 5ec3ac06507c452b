#ifndef ENGINE_NETWORK_SPARSE_FEATURES_H_
#define ENGINE_NETWORK_SPARSE_FEATURES_H_

#include <array>
#include <cstdint>

#include "engine/rules/types.h"

// The encoders' output, which the kernels of both the search and the learner read. The arrays have
// no initialisers, so only the elements that an encoder wrote are meaningful.
namespace twinzero {

// The indices of the inputs that are active in a position. An index may appear more than once.
struct Inputs {
  // There are at most 32 pieces. Each activates at most 12 inputs for its square, its pawn
  // structure, its mobility and the threats to it, and at most 16 for its defenders and its other
  // tactics. Fewer than 64 inputs belong to no piece. An ending has fewer than 160 further inputs,
  // which fit because it has at most 12 pieces.
  std::array<uint16_t, 32 * (12 + 16) + 64> index;
  int count;
};

// Appends inputs to an array, which must have room for one more than are active.
class InputWriter {
 public:
  explicit InputWriter(uint16_t* first) : next_(first) {}

  void Add(int input) { *next_++ = input; }
  // Adds the input if it is active. It writes either way, so there is no branch to mispredict.
  void AddIf(bool active, int input) {
    *next_ = input;
    next_ += active;
  }
  uint16_t* next() const { return next_; }

 private:
  uint16_t* next_;
};

// During training, a piece's input row is the sum of a row of its own and this many rows that it
// shares with other inputs. See SparseModel in torch/sparse_model.h.
inline constexpr int kSharedRows = 3;

// The features of a position's moves. A move's logit is the dot product of the policy trunk with
// three move rows (for its target, its origin and its context), plus kBiases biases.
struct MoveFeatures {
  static constexpr int kBiases = 6;
  using ByMove = std::array<uint16_t, kMaxMoves>;

  // Returns the indices in `rows` of the move's target row, origin row and context row.
  std::array<int, 3> SlotsOf(int move) const {
    return {move, origin_slots[move], context_slots[move]};
  }

  int move_count;
  // Row numbers in the table move_rows. The first move_count are the moves' target rows, in order.
  // The origin rows and the context rows follow. Moves share those, so that each dot product is
  // computed only once.
  std::array<uint16_t, 3 * kMaxMoves> rows;
  int row_count;
  ByMove origin_slots, context_slots;  // For each move, indices into `rows`.
  std::array<ByMove, kBiases> biases;  // Indices into the table move_biases.
};

}  // namespace twinzero

#endif  // ENGINE_NETWORK_SPARSE_FEATURES_H_
