// clang-format off
#include "engine/network/sparse/kernel_targets.h"
#include "trainer/learner/gradient_kernels.h"

#include <algorithm>
#include <cmath>

#include "engine/network/sparse/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trainer/learner/gradient_kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace twinzero::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A row ends with this many direct columns. It is also the most floats in a vector, so every
// trunk's width is a multiple of four vectors.
constexpr int kTail = 8;
using Floats = hn::CappedTag<float, kTail>;
using Vector = hn::Vec<Floats>;
constexpr int kMaxColumns = 2 * Shape::kMaxWidth + kTail;

// Four vectors that stay in registers.
struct Block {
  static constexpr int kLanes = hn::MaxLanes(Floats());
  static constexpr int kSize = 4 * kLanes;

  static HWY_INLINE Block Zero() {
    const Vector zero = hn::Zero(Floats());
    return {zero, zero, zero, zero};
  }
  static HWY_INLINE Block Load(const float* from) {
    const Floats d;
    return {hn::Load(d, from), hn::Load(d, from + kLanes), hn::Load(d, from + 2 * kLanes),
            hn::Load(d, from + 3 * kLanes)};
  }
  HWY_INLINE void Store(float* to) const {
    const Floats d;
    hn::Store(v0, d, to);
    hn::Store(v1, d, to + kLanes);
    hn::Store(v2, d, to + 2 * kLanes);
    hn::Store(v3, d, to + 3 * kLanes);
  }
  HWY_INLINE Block Plus(const Block& other) const {
    return {hn::Add(v0, other.v0), hn::Add(v1, other.v1), hn::Add(v2, other.v2),
            hn::Add(v3, other.v3)};
  }
  HWY_INLINE Block PlusScaled(const Block& other, Vector scale) const {
    return {hn::MulAdd(other.v0, scale, v0), hn::MulAdd(other.v1, scale, v1),
            hn::MulAdd(other.v2, scale, v2), hn::MulAdd(other.v3, scale, v3)};
  }

  Vector v0, v1, v2, v3;
};

// Adds some rows to `sums`. `each_row` takes a function and calls it with each of the rows.
HWY_INLINE void SumColumns(auto each_row, int columns, float* sums) {
  const Floats d;
  int column = 0;
  for (; column < columns - kTail; column += 2 * Block::kSize) {
    Block low = Block::Load(sums + column), high = Block::Load(sums + column + Block::kSize);
    each_row([&](const float* row) HWY_ATTR {
      low = low.Plus(Block::Load(row + column));
      high = high.Plus(Block::Load(row + column + Block::kSize));
    });
    low.Store(sums + column);
    high.Store(sums + column + Block::kSize);
  }
  for (; column < columns; column += Block::kLanes) {
    Vector sum = hn::Load(d, sums + column);
    each_row([&](const float* row) HWY_ATTR { sum = hn::Add(sum, hn::Load(d, row + column)); });
    hn::Store(sum, d, sums + column);
  }
}

// Sums the active inputs' folded rows, for `Vectors` vectors of columns from `column` on.
template <int Vectors, typename Tag>
HWY_INLINE void SumFolded(Tag shorts, const GradientTask& task, const Inputs& inputs, int column,
                          int16_t* sums) {
  constexpr int kLanes = hn::MaxLanes(shorts);
  const int stride = FoldedColumns(task.columns);
  hn::Vec<Tag> parts[Vectors];
  HWY_UNROLL(8)
  for (auto& part : parts) part = hn::Zero(shorts);
  for (const int input : std::span(inputs.index).first(inputs.count)) {
    const int16_t* row = task.folded_rows + input * stride + column;
    HWY_UNROLL(8)
    for (int part = 0; part < Vectors; ++part)
      parts[part] = hn::SaturatedAdd(parts[part], hn::Load(shorts, row + part * kLanes));
  }
  HWY_UNROLL(8)
  for (int part = 0; part < Vectors; ++part)
    hn::Store(parts[part], shorts, sums + column + part * kLanes);
}

// Sums the active inputs' rows in 16 bits, as the engine does, and converts the sums to floats.
HWY_INLINE void SumRows(const GradientTask& task, const Inputs& inputs, float* sums) {
  const hn::CappedTag<int16_t, 2 * kTail> shorts;
  constexpr int kLanes = hn::MaxLanes(shorts);
  const int direct = task.columns - kTail;
  HWY_ALIGN int16_t fixed[kMaxColumns];
  int column = 0;
  for (; column + 8 * kLanes <= direct; column += 8 * kLanes)
    SumFolded<8>(shorts, task, inputs, column, fixed);
  if (column < direct) SumFolded<4>(shorts, task, inputs, column, fixed);
  SumFolded<1>(hn::FixedTag<int16_t, kTail>(), task, inputs, direct, fixed);

  const Floats d;
  for (column = 0; column < task.columns; column += Block::kLanes) {
    const auto whole = hn::PromoteTo(hn::RebindToSigned<Floats>(),
                                     hn::Load(hn::Rebind<int16_t, Floats>(), fixed + column));
    hn::Store(hn::Mul(hn::ConvertTo(d, whole), hn::Set(d, 1.0F / QuantisedWeights::kScale)), d,
              sums + column);
  }
}

HWY_INLINE float Dot(const float* a, const float* b, int width) {
  Block sum = Block::Zero();
  for (int column = 0; column < width; column += Block::kSize) {
    const Block x = Block::Load(a + column), y = Block::Load(b + column);
    sum = {hn::MulAdd(x.v0, y.v0, sum.v0), hn::MulAdd(x.v1, y.v1, sum.v1),
           hn::MulAdd(x.v2, y.v2, sum.v2), hn::MulAdd(x.v3, y.v3, sum.v3)};
  }
  return hn::ReduceSum(Floats(), hn::Add(hn::Add(sum.v0, sum.v1), hn::Add(sum.v2, sum.v3)));
}

// Backpropagates through the dot products of `trunk` with some `rows` of `table`, given the
// gradient of each product. Adds to the rows' gradients, and overwrites `trunk_gradient`.
HWY_INLINE void BackpropagateDots(std::span<const uint16_t> rows, const float* logit_gradients,
                                  int width, const float* table, float* table_gradient,
                                  const float* trunk, float* trunk_gradient) {
  for (int column = 0; column < width; column += Block::kSize) {
    const Block activations = Block::Load(trunk + column);
    Block sum = Block::Zero();
    for (size_t slot = 0; slot < rows.size(); ++slot) {
      const int at = rows[slot] * width + column;
      const Vector slope = hn::Set(Floats(), logit_gradients[slot]);
      sum = sum.PlusScaled(Block::Load(table + at), slope);
      Block::Load(table_gradient + at).PlusScaled(activations, slope).Store(table_gradient + at);
    }
    sum.Store(trunk_gradient + column);
  }
}

// Runs the value head forwards and backwards, and returns the sample's unweighted value loss.
HWY_INLINE float ValuePass(const GradientTask& task, const Sample& sample, const float* trunk,
                           const float* direct, float* trunk_gradient, float* direct_gradient) {
  static constexpr uint16_t kRows[] = {0, 1, 2};
  const int width = task.shape.value_width;
  MoveScores probabilities;
  for (const int row : kRows) {
    probabilities[row] = Dot(trunk, task.weights.value_head + row * width, width) + direct[row];
  }
  Softmax(probabilities, 3);
  const Wdl wdl = sample.wdl();
  const float targets[] = {wdl.win(), wdl.draw, wdl.loss()};
  const float weight = task.sample_weight * sample.ValueWeight();
  float loss = 0;
  std::fill_n(direct_gradient, kTail, 0);
  for (const int row : kRows) {
    loss -= targets[row] * std::log(probabilities[row]);
    direct_gradient[row] = weight * (probabilities[row] - targets[row]);
  }
  BackpropagateDots(kRows, direct_gradient, width, task.weights.value_head,
                    task.gradients.value_head, trunk, trunk_gradient);
  return loss;
}

// Replaces the predicted probabilities with the gradients of their logits, and returns the loss.
// The moves that the target does not list are treated together as one move, so that truncating the
// target does not sharpen the policy.
HWY_INLINE float PolicyLoss(const Sample& sample, int count, MoveScores& probabilities) {
  std::array<float, Target::kMaxListed> listed_gradients;
  float loss = 0;
  int rest = Target::kFullWeight;
  for (int entry = 0; entry < sample.listed; ++entry) {
    float& probability = probabilities[sample.moves[entry]];
    const float target = sample.weights[entry] * (1.0F / Target::kFullWeight);
    loss -= target * std::log(probability);
    listed_gradients[entry] = probability - target;
    rest -= sample.weights[entry];
    probability = 0;
  }
  if (rest > 0 && count > sample.listed) {
    const float target = static_cast<float>(rest) / Target::kFullWeight;
    float probability = 0;
    for (int move = 0; move < count; ++move) probability += probabilities[move];
    loss -= target * std::log(probability);
    for (int move = 0; move < count; ++move) probabilities[move] *= 1 - target / probability;
  }
  for (int entry = 0; entry < sample.listed; ++entry)
    probabilities[sample.moves[entry]] = listed_gradients[entry];
  return loss;
}

// Runs the policy head forwards and backwards, and returns the sample's policy loss.
HWY_INLINE float PolicyPass(const GradientTask& task, const MoveFeatures& features,
                            const Sample& sample, const float* trunk, float* trunk_gradient) {
  const int width = task.shape.policy_width;
  const std::span<const uint16_t> rows = std::span(features.rows).first(features.row_count);
  std::array<float, 3 * kMaxMoves> by_slot;
  for (size_t slot = 0; slot < rows.size(); ++slot) {
    by_slot[slot] = Dot(trunk, task.weights.move_rows + rows[slot] * width, width);
  }
  const float* biases = task.weights.move_biases;
  MoveScores scores;
  for (int move = 0; move < features.move_count; ++move) {
    const auto slots = features.SlotsOf(move);
    float sum = 0;
    HWY_UNROLL(8)
    for (const auto& indices : features.biases) sum += biases[indices[move]];
    scores[move] = by_slot[slots[0]] + by_slot[slots[1]] + by_slot[slots[2]] + task.bias_gain * sum;
  }
  Softmax(scores, features.move_count);
  const float loss = PolicyLoss(sample, features.move_count, scores);

  std::fill_n(by_slot.begin(), rows.size(), 0);
  for (int move = 0; move < features.move_count; ++move) {
    const float slope = task.sample_weight * scores[move];
    const float bias_gradient = task.bias_gain * slope;
    for (const int slot : features.SlotsOf(move)) by_slot[slot] += slope;
    HWY_UNROLL(8)
    for (const auto& indices : features.biases)
      task.gradients.move_biases[indices[move]] += bias_gradient;
  }
  BackpropagateDots(rows, by_slot.data(), width, task.weights.move_rows, task.gradients.move_rows,
                    trunk, trunk_gradient);
  return loss;
}

Losses GradientKernel(const GradientTask& task, const Inputs& inputs, const MoveFeatures& features,
                      const Sample& sample, float* gradient) {
  const Floats d;
  const Vector zero = hn::Zero(d), one = hn::Set(d, 1);
  const int policy = task.shape.value_width;
  const int direct = task.columns - kTail;
  HWY_ALIGN float sums[kMaxColumns], trunks[kMaxColumns];
  SumRows(task, inputs, sums);
  for (int column = 0; column < direct; column += Block::kLanes) {
    // The activation is the square of the sum, clamped to [0, 1].
    const Vector clamped = hn::Clamp(hn::Load(d, sums + column), zero, one);
    hn::Store(hn::Mul(clamped, clamped), d, trunks + column);
  }

  const Losses losses = {
      ValuePass(task, sample, trunks, sums + direct, gradient, gradient + direct),
      PolicyPass(task, features, sample, trunks + policy, gradient + policy)};

  for (int column = 0; column < direct; column += Block::kLanes) {
    // The activation's derivative is twice the sum within [0, 1], and 0 outside.
    const Vector sum = hn::Max(hn::Load(d, sums + column), zero);
    const Vector slope = hn::IfThenElseZero(hn::Le(sum, one), hn::Add(sum, sum));
    hn::Store(hn::Mul(hn::Load(d, gradient + column), slope), d, gradient + column);
  }
  return losses;
}

void AddToRowsKernel(std::span<const int32_t> heads, const RowUse* uses, const float* gradients,
                     int columns, float* rows) {
  for (size_t input = 0; input < heads.size(); ++input, rows += columns) {
    if (heads[input] == 0) continue;
    const auto each_gradient = [&](auto take) HWY_ATTR {
      for (int use = heads[input]; use != 0; use = uses[use].next)
        take(gradients + uses[use].gradient);
    };
    SumColumns(each_gradient, columns, rows);
  }
}

void FoldKernel(const float* rows, int first_piece, std::span<const int32_t> shared, int columns,
                int begin, int end, int16_t* folded) {
  const Floats d;
  const hn::Rebind<int16_t, Floats> shorts;
  const auto fold = [&](int input, auto others) HWY_ATTR {
    for (int column = 0; column < columns; column += Block::kLanes) {
      Vector sum = hn::Load(d, rows + input * columns + column);
      HWY_UNROLL(4)
      for (const int row : others) sum = hn::Add(sum, hn::Load(d, rows + row * columns + column));
      const auto whole = hn::NearestInt(hn::Mul(sum, hn::Set(d, QuantisedWeights::kScale)));
      hn::Store(hn::DemoteTo(shorts, whole), shorts,
                folded + input * FoldedColumns(columns) + column);
    }
  };
  for (int input = begin; input < end; ++input) {
    if (input < first_piece || (input - first_piece) * kSharedRows >= std::ssize(shared)) {
      fold(input, shared.first<0>());
    } else {
      fold(input, shared.subspan((input - first_piece) * kSharedRows).first<kSharedRows>());
    }
  }
}

void AddAndClearKernel(float* from, int size, float* to) {
  const Floats d;
  for (int at = 0; at < size; at += Block::kLanes) {
    hn::Store(hn::Add(hn::Load(d, to + at), hn::Load(d, from + at)), d, to + at);
    hn::Store(hn::Zero(d), d, from + at);
  }
}

void AdamWKernel(const AdamWStep& step, const AdamWArrays& arrays, int size) {
  const Floats d;
  const auto all = [&](double value) HWY_ATTR { return hn::Set(d, static_cast<float>(value)); };
  const auto mix = [](Vector old, Vector latest, Vector share)
                       HWY_ATTR { return hn::MulAdd(hn::Sub(latest, old), share, old); };
  // Adam's two bias corrections are folded into the rate and epsilon, outside the loop.
  const double first_bias = 1 - std::pow(AdamWStep::kBeta1, step.number);
  const double second_bias = std::sqrt(1 - std::pow(AdamWStep::kBeta2, step.number));
  const Vector rate = all(step.learning_rate * second_bias / first_bias);
  const Vector epsilon = all(AdamWStep::kEpsilon * second_bias);
  const Vector decay = all(1 - step.learning_rate * step.weight_decay);
  const float average_share = step.average_share;
  const auto [parameters, gradients, firsts, seconds, average] = arrays;
  for (int at = 0; at < size; at += Block::kLanes) {
    const Vector gradient = hn::Load(d, gradients + at);
    const Vector first = mix(hn::Load(d, firsts + at), gradient, all(1 - AdamWStep::kBeta1));
    const Vector second =
        mix(hn::Load(d, seconds + at), hn::Mul(gradient, gradient), all(1 - AdamWStep::kBeta2));
    const Vector parameter = hn::NegMulAdd(rate, hn::Div(first, hn::Add(hn::Sqrt(second), epsilon)),
                                           hn::Mul(hn::Load(d, parameters + at), decay));
    hn::Store(hn::Zero(d), d, gradients + at);
    hn::Store(first, d, firsts + at);
    hn::Store(second, d, seconds + at);
    hn::Store(parameter, d, parameters + at);
    if (average_share > 0)
      hn::Store(mix(hn::Load(d, average + at), parameter, all(average_share)), d, average + at);
  }
}

}  // namespace twinzero::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twinzero {

HWY_EXPORT(GradientKernel);
HWY_EXPORT(AddToRowsKernel);
HWY_EXPORT(FoldKernel);
HWY_EXPORT(AddAndClearKernel);
HWY_EXPORT(AdamWKernel);

Losses AccumulateGradients(const GradientTask& task, const Inputs& inputs,
                           const MoveFeatures& features, const Sample& sample,
                           float* input_gradient) {
  return HWY_DYNAMIC_DISPATCH(GradientKernel)(task, inputs, features, sample, input_gradient);
}

void AddToRows(std::span<const int32_t> heads, const RowUse* uses, const float* gradients,
               int columns, float* rows) {
  HWY_DYNAMIC_DISPATCH(AddToRowsKernel)(heads, uses, gradients, columns, rows);
}

void FoldRows(const float* rows, int first_piece, std::span<const int32_t> shared, int columns,
              int begin, int end, int16_t* folded) {
  HWY_DYNAMIC_DISPATCH(FoldKernel)(rows, first_piece, shared, columns, begin, end, folded);
}

void AddAndClear(float* from, int size, float* to) {
  HWY_DYNAMIC_DISPATCH(AddAndClearKernel)(from, size, to);
}

void ApplyAdamW(const AdamWStep& step, const AdamWArrays& arrays, int size) {
  HWY_DYNAMIC_DISPATCH(AdamWKernel)(step, arrays, size);
}

}  // namespace twinzero
#endif
