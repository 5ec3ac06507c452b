#include "engine/network/torch/sparse_model.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/embedding_bag.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>

#include <cstring>

#include "engine/network/sparse/layout.h"
#include "engine/rules/games.h"

namespace twinzero {
namespace {

// Quantise clamps weights to this size, which keeps the kernels' 32-bit sums far from overflowing.
constexpr float kMaxWeight = 16;

at::Tensor Activate(const at::Tensor& sums) { return sums.clamp(0, 1).square(); }

}  // namespace

void FeatureBatch::Add(const Inputs& position_inputs, const MoveFeatures& features) {
  for (int place = 0; place < features.move_count; ++place) {
    positions.push_back(std::ssize(input_offsets));
    places.push_back(place);
    for (const int slot : features.SlotsOf(place)) rows.push_back(features.rows[slot]);
    for (const auto& indices : features.biases) biases.push_back(indices[place]);
  }
  max_moves = std::max(max_moves, features.move_count);
  input_offsets.push_back(std::ssize(inputs));
  inputs.insert(inputs.end(), position_inputs.index.begin(),
                position_inputs.index.begin() + position_inputs.count);
}

SparseModel::SparseModel(GameId game, int value_width, int policy_width)
    : shape_(Shape::For(game, value_width, policy_width)) {
  VisitGame(game, [&]<Game Position>() {
    using L = Layout<Position>;
    first_piece_ = L::kPieces;
    // The shared rows follow the inputs' own, in three groups: by side and kind, by state, by
    // placement.
    const int state_rows = L::kInputs + 2 * L::kKinds;
    const int placement_rows = state_rows + 2 * L::kKinds * 4;
    rows_ = placement_rows + 2 * L::kPlacements.count;
    shared_rows_.resize(kSharedRows * (L::kEndings - L::kPieces));
    for (int owned_kind = 0; owned_kind < 2 * L::kKinds; ++owned_kind) {
      const int side = owned_kind / L::kKinds;
      const int kind = owned_kind % L::kKinds;
      for (Square square = 0; square < Position::kSquares; ++square) {
        if (!Position::CanStand(kFirst, kind, square)) continue;
        const int placement = side * L::kPlacements.count + L::kPlacements.index[kind][square];
        for (int state = 0; state < 4; ++state) {
          const int piece =
              L::PieceInput(side, kind, square, state >= 2, state % 2 == 1) - L::kPieces;
          shared_rows_[kSharedRows * piece] = L::kInputs + owned_kind;
          shared_rows_[kSharedRows * piece + 1] = state_rows + owned_kind * 4 + state;
          shared_rows_[kSharedRows * piece + 2] = placement_rows + placement;
        }
      }
    }
  });
}

SparseModel::Parameters SparseModel::ZeroParameters() const {
  return {at::zeros({rows_, columns()}), at::zeros({3, shape_.value_width}),
          at::zeros({shape_.move_rows, shape_.policy_width}), at::zeros({shape_.move_biases})};
}

SparseModel::Parameters SparseModel::RandomParameters(uint64_t seed) const {
  const at::Generator generator = at::detail::createCPUGenerator(seed);
  Parameters parameters = ZeroParameters();
  const at::Tensor trunks =
      parameters[kInputRows].narrow(1, 0, shape_.value_width + shape_.policy_width);
  trunks.normal_(0, 0.012, generator);
  // Row 0 is always active, so it is the bias. This value starts every unit between 0 and 1, where
  // the activation has a gradient.
  trunks[0].fill_(0.3);
  parameters[kValueHead].normal_(0, 0.02, generator);
  return parameters;
}

at::Tensor SparseModel::Fold(const at::Tensor& input_rows) const {
  const int pieces = piece_rows(), end = first_piece_ + pieces;
  const at::Tensor shared =
      input_rows.index_select(0, at::tensor(shared_rows_).to(input_rows.device()))
          .view({pieces, kSharedRows, columns()})
          .sum(1);
  return at::cat({input_rows.narrow(0, 0, first_piece_),
                  input_rows.narrow(0, first_piece_, pieces).add(shared),
                  input_rows.slice(0, end, shape_.inputs)});
}

QuantisedWeights SparseModel::Quantise(const Parameters& parameters) const {
  const auto store = [](const at::Tensor& values, QuantisedWeights::Table& table) {
    const at::Tensor fixed = values.clamp(-kMaxWeight, kMaxWeight)
                                 .mul_(QuantisedWeights::kScale)
                                 .round_()
                                 .to(at::kShort)
                                 .contiguous();
    std::memcpy(table.data(), fixed.data_ptr(), table.size() * sizeof(int16_t));
  };
  QuantisedWeights weights(shape_);
  const at::Tensor inputs = Fold(parameters[kInputRows].detach());
  store(inputs.narrow(1, 0, shape_.value_width), weights.value_rows);
  store(inputs.narrow(1, shape_.value_width, shape_.policy_width), weights.policy_rows);
  store(inputs.narrow(1, columns() - kDirectColumns, QuantisedWeights::kDirectWidth),
        weights.direct);
  store(parameters[kValueHead].detach(), weights.value_head);
  store(parameters[kMoveRows].detach(), weights.move_rows);
  store(parameters[kMoveBiases].detach().mul(kBiasGain), weights.move_biases);
  return weights;
}

SparseModel::Parameters SparseModel::Dequantise(const QuantisedWeights& weights) const {
  const auto load = [](const QuantisedWeights::Table& table, int rows) {
    return at::tensor(at::ArrayRef(table.data(), table.size()))
        .view({rows, -1})
        .to(at::kFloat)
        .div_(QuantisedWeights::kScale);
  };
  const at::Tensor inputs = at::zeros({rows_, columns()});
  const at::Tensor own =
      at::cat({load(weights.value_rows, shape_.inputs), load(weights.policy_rows, shape_.inputs),
               load(weights.direct, shape_.inputs)},
              1);
  inputs.narrow(0, 0, shape_.inputs).narrow(1, 0, own.size(1)).copy_(own);
  // Move what the pieces' rows have in common back into their shared rows. If it stayed in their
  // own rows, weight decay would erase it for the squares that games seldom visit.
  const at::Tensor pieces = inputs.narrow(0, first_piece_, piece_rows());
  for (const at::Tensor& rows :
       at::tensor(shared_rows_).to(at::kLong).view({-1, kSharedRows}).unbind(1)) {
    const at::Tensor members = rows.bincount({}, rows_).clamp_min(1).unsqueeze(1);
    const at::Tensor means = at::zeros_like(inputs).index_add_(0, rows, pieces).div_(members);
    pieces.sub_(means.index_select(0, rows));
    inputs.add_(means);
  }
  return {inputs, load(weights.value_head, 3), load(weights.move_rows, shape_.move_rows),
          load(weights.move_biases, shape_.move_biases).flatten().div(kBiasGain)};
}

SparseModel::Logits SparseModel::Forward(const Parameters& parameters,
                                         const FeatureBatch& batch) const {
  const auto indices = [device =
                            parameters[kInputRows].device()](const std::vector<int64_t>& list) {
    return at::tensor(list).to(device);
  };
  const at::Tensor sums = std::get<0>(at::embedding_bag(
      Fold(parameters[kInputRows]), indices(batch.inputs), indices(batch.input_offsets)));
  const at::Tensor value = Activate(sums.narrow(1, 0, shape_.value_width))
                               .mm(parameters[kValueHead].t())
                               .add(sums.narrow(1, columns() - kDirectColumns, 3));

  // Multiplying by every move row and picking afterwards is faster than picking the rows first.
  const at::Tensor products = Activate(sums.narrow(1, shape_.value_width, shape_.policy_width))
                                  .mm(parameters[kMoveRows].t());
  const at::Tensor positions = indices(batch.positions);
  const at::Tensor picks =
      indices(batch.rows).view({-1, 3}).add(positions.unsqueeze(1), shape_.move_rows);
  const at::Tensor biases = parameters[kMoveBiases]
                                .gather(0, indices(batch.biases))
                                .view({-1, MoveFeatures::kBiases})
                                .sum(1);
  const at::Tensor logits =
      products.flatten().gather(0, picks.flatten()).view({-1, 3}).sum(1).add(biases, kBiasGain);
  const at::Tensor padded =
      sums.new_full({sums.size(0) * batch.max_moves}, kNoMove)
          .scatter(0, indices(batch.places).add(positions, batch.max_moves), logits);
  return {value, padded.view({-1, batch.max_moves})};
}

}  // namespace twinzero
