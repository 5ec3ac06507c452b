#ifndef ENGINE_NETWORK_TORCH_SPARSE_MODEL_H_
#define ENGINE_NETWORK_TORCH_SPARSE_MODEL_H_

#include <ATen/core/Tensor.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/network/sparse/features.h"
#include "engine/network/sparse/weights.h"

namespace twinzero {

// The features of a batch of positions, as the lists of indices that LibTorch's operators take.
struct FeatureBatch {
  // Appends one position and its moves.
  void Add(const Inputs& position_inputs, const MoveFeatures& features);

  // All the positions' active inputs, and the offset in that list at which each position starts.
  std::vector<int64_t> inputs, input_offsets;
  // For each move: the index of its position, its index among that position's moves, its three move
  // rows and its MoveFeatures::kBiases biases.
  std::vector<int64_t> positions, places, rows, biases;
  int max_moves = 0;  // The largest number of moves in any one position.
};

// Describes the sparse network of sparse/weights.h as LibTorch parameters for training, and
// converts between the two forms. The caller owns the parameters. The model holds only their layout
// and is immutable, so threads may share it.
//
// During training, a piece's input row is the sum of its own row and three shared ones: one for its
// side and kind, one for its state (attacked, defended) on any square, and one for its placement in
// any state. What is learnt about one square then carries over to the others. Quantise adds the
// shared rows into the pieces' own.
class SparseModel {
 public:
  // Indices into Parameters. The tensor kInputRows has the columns of value_rows, policy_rows and
  // direct side by side, and then padding. Its rows are those of the inputs and then the shared
  // ones.
  enum Parameter : uint8_t { kInputRows, kValueHead, kMoveRows, kMoveBiases };
  static constexpr int kParameters = 4;
  using Parameters = std::array<at::Tensor, kParameters>;

  static constexpr int kDirectColumns = 8;
  // A move's bias is its parameter times this. Biases must grow far larger than the other weights,
  // although they have the same learning rate.
  static constexpr float kBiasGain = 4;

  SparseModel(GameId game, int value_width, int policy_width);

  const Shape& shape() const { return shape_; }
  // The dimensions of the tensor kInputRows.
  int columns() const { return shape_.value_width + shape_.policy_width + kDirectColumns; }
  int rows() const { return rows_; }
  // The numbers of the shared rows: kSharedRows of them for each of the piece_rows() inputs from
  // first_piece() on.
  std::span<const int32_t> shared_rows() const { return shared_rows_; }
  int first_piece() const { return first_piece_; }
  int piece_rows() const { return static_cast<int>(shared_rows_.size()) / kSharedRows; }

  Parameters ZeroParameters() const;
  Parameters RandomParameters(uint64_t seed) const;

  // Converts the parameters to the fixed point that search uses. They must be finite and on the
  // CPU.
  QuantisedWeights Quantise(const Parameters& parameters) const;
  // Returns parameters that quantise to `weights`, which must have this model's shape.
  Parameters Dequantise(const QuantisedWeights& weights) const;

  // Forward computes these outputs with LibTorch's stock operators, on the parameters' device. It
  // is the reference against which the fast kernels are tested.
  struct Logits {
    at::Tensor value;  // [positions, 3]: win, draw and loss.
    at::Tensor moves;  // [positions, max_moves], padded with kNoMove.
  };
  static constexpr float kNoMove = -1e4F;
  Logits Forward(const Parameters& parameters, const FeatureBatch& batch) const;

 private:
  // Returns one row for each input, with a piece's shared rows added to its own.
  at::Tensor Fold(const at::Tensor& input_rows) const;

  Shape shape_;
  int first_piece_ = 0;
  int rows_ = 0;
  std::vector<int32_t> shared_rows_;
};

}  // namespace twinzero

#endif  // ENGINE_NETWORK_TORCH_SPARSE_MODEL_H_
