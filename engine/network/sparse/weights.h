#ifndef ENGINE_NETWORK_SPARSE_WEIGHTS_H_
#define ENGINE_NETWORK_SPARSE_WEIGHTS_H_

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "engine/rules/game_id.h"
#include "hwy/aligned_allocator.h"

namespace twinzero {

// The dimensions of a sparse network's tables. A trunk's width is a multiple of kWidthStep.
struct Shape {
  static constexpr int kWidthStep = 64;
  static constexpr int kMaxWidth = 2048;

  // The game's Layout fixes the first three, and the user chooses the two widths.
  int inputs = 0;
  int move_rows = 0;
  int move_biases = 0;
  int value_width = 0;
  int policy_width = 0;

  static Shape For(GameId game, int value_width, int policy_width);
  // Returns the number of inputs in a version of the encoding; see Layout::kInputsOfVersions.
  static int InputsOfVersion(GameId game, int version);
  bool operator==(const Shape&) const = default;
};

// Returns an error if the kernels cannot handle a trunk of this width. The message calls it `name`.
absl::Status CheckWidth(std::string_view name, int64_t width);

// A sparse network's weights in fixed point. With act(x) = clamp(x, 0, 1)^2, and sums taken over
// the active inputs:
//   win, draw and loss logits = value_head * act(sum of value_rows) + sum of direct
//   a move's logit = (sum of its move_rows) . act(sum of policy_rows) + sum of its move_biases
// The trunks are separate because search needs the value of every leaf but the policy of few.
struct QuantisedWeights {
  static constexpr int kScale = 1024;     // The stored value that stands for 1.0.
  static constexpr int kDirectWidth = 4;  // The three logits and padding.
  using Table = hwy::AlignedVector<int16_t>;

  struct TableInfo {
    std::string_view name;
    Table QuantisedWeights::* table;
    int rows, columns;
  };

  // Allocates the tables and fills them with zeros.
  explicit QuantisedWeights(const Shape& dimensions);

  // Describes each table, for code that treats them all alike. The names are those in a network
  // file.
  static std::array<TableInfo, 6> Tables(const Shape& shape);
  std::array<TableInfo, 6> Tables() const { return Tables(shape); }

  Shape shape;
  Table value_rows, direct, value_head, policy_rows, move_rows, move_biases;
};

}  // namespace twinzero

#endif  // ENGINE_NETWORK_SPARSE_WEIGHTS_H_
