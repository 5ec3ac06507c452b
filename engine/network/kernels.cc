// clang-format off
#include "engine/network/kernel_targets.h"
#include "engine/network/kernels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/network/kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "hwy/contrib/math/math-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace twinzero::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Four of these cover at most the step in which widths come.
using Shorts = hn::CappedTag<int16_t, Shape::kWidthStep / 4>;
using Ints = hn::RepartitionToWide<Shorts>;
using Quad = hn::FixedTag<int32_t, 4>;
using FloatQuad = hn::FixedTag<float, 4>;
constexpr int kLanes = hn::MaxLanes(Shorts());

constexpr int kScale = QuantisedWeights::kScale;
constexpr float kProductUnit = 1.0F / (4 * kScale * kScale);

// Clamps to [0, 1] and squares; 1.0 comes out as 4 * kScale.
HWY_INLINE hn::Vec<Shorts> Activate(hn::Vec<Shorts> sum) {
  const Shorts d;
  const auto clamped = hn::ShiftLeft<4>(hn::Min(hn::Max(sum, hn::Zero(d)), hn::Set(d, kScale)));
  return hn::MulHigh(clamped, clamped);
}

// Fills so many vectors of the trunk, which stay in registers while the rows are added.
template <int Vectors>
HWY_INLINE void ComputeColumns(const int16_t* table, int width, const Inputs& inputs,
                               int16_t* trunk) {
  const Shorts d;
  hn::Vec<Shorts> sums[Vectors];
  HWY_UNROLL(8)
  for (auto& sum : sums) sum = hn::Zero(d);
  for (int input = 0; input < inputs.count; ++input) {
    const int16_t* row = table + inputs.index[input] * width;
    HWY_UNROLL(8)
    for (int part = 0; part < Vectors; ++part) {
      sums[part] = hn::SaturatedAdd(sums[part], hn::Load(d, row + part * kLanes));
    }
  }
  HWY_UNROLL(8)
  for (int part = 0; part < Vectors; ++part) {
    hn::Store(Activate(sums[part]), d, trunk + part * kLanes);
  }
}

HWY_INLINE void ComputeTrunk(const int16_t* table, int width, const Inputs& inputs,
                             int16_t* trunk) {
  int column = 0;
  for (; column + 8 * kLanes <= width; column += 8 * kLanes) {
    ComputeColumns<8>(table + column, width, inputs, trunk + column);
  }
  if (column < width) ComputeColumns<4>(table + column, width, inputs, trunk + column);
}

// Adds a vector's blocks of four lanes together.
template <typename D>
HWY_INLINE hn::Vec<Quad> FoldBlocks(D, hn::Vec<D> sums) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return sums;
  } else {
    const hn::Half<D> half;
    return FoldBlocks(half, hn::Add(hn::LowerHalf(half, sums), hn::UpperHalf(half, sums)));
  }
}

// The trunk's products with four rows. Summing across lanes costs as much as multiplying, so the
// four share that.
HWY_INLINE hn::Vec<FloatQuad> FourDots(const int16_t* trunk, const int16_t* table, int width,
                                       std::array<int, 4> rows) {
  const Shorts d;
  const Ints wide;
  hn::Vec<Ints> sums[] = {hn::Zero(wide), hn::Zero(wide), hn::Zero(wide), hn::Zero(wide)};
  for (int column = 0; column < width; column += 4 * kLanes) {
    HWY_UNROLL(4)
    for (int part = 0; part < 4; ++part) {
      const int at = column + part * kLanes;
      const auto activations = hn::Load(d, trunk + at);
      HWY_UNROLL(4)
      for (int each = 0; each < 4; ++each) {
        const auto weights = hn::Load(d, table + rows[each] * width + at);
        sums[each] = hn::Add(sums[each], hn::WidenMulPairwiseAdd(wide, activations, weights));
      }
    }
  }
  const auto even = hn::Add(hn::InterleaveLower(wide, sums[0], sums[2]),
                            hn::InterleaveUpper(wide, sums[0], sums[2]));
  const auto odd = hn::Add(hn::InterleaveLower(wide, sums[1], sums[3]),
                           hn::InterleaveUpper(wide, sums[1], sums[3]));
  const auto all =
      hn::Add(hn::InterleaveLower(wide, even, odd), hn::InterleaveUpper(wide, even, odd));
  return hn::Mul(hn::ConvertTo(FloatQuad(), FoldBlocks(wide, all)),
                 hn::Set(FloatQuad(), kProductUnit));
}

Wdl ValueKernel(const QuantisedWeights& weights, const Inputs& inputs) {
  static_assert(QuantisedWeights::kDirectWidth == 4);
  const Quad ints;
  const hn::Rebind<int16_t, Quad> shorts;
  const FloatQuad floats;
  auto direct = hn::Zero(ints);
  for (int input = 0; input < inputs.count; ++input) {
    const int16_t* row = &weights.direct[inputs.index[input] * QuantisedWeights::kDirectWidth];
    direct = hn::Add(direct, hn::PromoteTo(ints, hn::LoadU(shorts, row)));
  }

  const int width = weights.shape.value_width;
  HWY_ALIGN int16_t trunk[Shape::kMaxWidth];
  ComputeTrunk(weights.value_rows.data(), width, inputs, trunk);
  auto logits = hn::Add(FourDots(trunk, weights.value_head.data(), width, {0, 1, 2, 2}),
                        hn::Dup128VecFromValues(floats, 0, 0, 0, -1e6F));
  logits = hn::MulAdd(hn::ConvertTo(floats, direct), hn::Set(floats, 1.0F / kScale), logits);
  const auto odds = hn::Exp(floats, hn::Sub(logits, hn::MaxOfLanes(floats, logits)));
  HWY_ALIGN float chances[4];
  hn::Store(hn::Div(odds, hn::SumOfLanes(floats, odds)), floats, chances);
  return {chances[0] - chances[2], chances[1]};
}

void LogitsKernel(const QuantisedWeights& weights, const Inputs& inputs,
                  const MoveFeatures& features, MoveScores& logits) {
  const int width = weights.shape.policy_width;
  HWY_ALIGN int16_t trunk[Shape::kMaxWidth];
  ComputeTrunk(weights.policy_rows.data(), width, inputs, trunk);
  std::array<float, 3 * kMaxMoves> products;
  static_assert(products.size() % 4 == 0);
  for (int slot = 0; slot < features.row_count; slot += 4) {
    const auto row = [&](int at) { return features.rows[std::min(at, features.row_count - 1)]; };
    hn::StoreU(FourDots(trunk, weights.move_rows.data(), width,
                        {row(slot), row(slot + 1), row(slot + 2), row(slot + 3)}),
               FloatQuad(), &products[slot]);
  }
  const int16_t* biases = weights.move_biases.data();
  for (int move = 0; move < features.move_count; ++move) {
    const auto slots = features.SlotsOf(move);
    int sum = 0;
    HWY_UNROLL(8)
    for (const auto& indices : features.biases) sum += biases[indices[move]];
    logits[move] = products[slots[0]] + products[slots[1]] + products[slots[2]] +
                   static_cast<float>(sum) * (1.0F / kScale);
  }
}

void SoftmaxKernel(MoveScores& scores, int count, float temperature) {
  const hn::CappedTag<float, 16> d;
  const int lanes = hn::Lanes(d);
  hn::StoreU(hn::Set(d, -1e30F), d, &scores[count]);
  auto most = hn::LoadU(d, scores.data());
  for (int at = lanes; at < count; at += lanes) most = hn::Max(most, hn::LoadU(d, &scores[at]));
  most = hn::MaxOfLanes(d, most);
  auto total = hn::Zero(d);
  for (int at = 0; at < count; at += lanes) {
    // The floor keeps denormal numbers, which are slow, out of what follows.
    const auto scaled =
        hn::Mul(hn::Sub(hn::LoadU(d, &scores[at]), most), hn::Set(d, 1 / temperature));
    const auto odds = hn::Exp(d, hn::Max(scaled, hn::Set(d, -40.0F)));
    hn::StoreU(odds, d, &scores[at]);
    total = hn::Add(total, odds);
  }
  const auto share = hn::Set(d, 1 / hn::ReduceSum(d, total));
  for (int at = 0; at < count; at += lanes) {
    hn::StoreU(hn::Mul(hn::LoadU(d, &scores[at]), share), d, &scores[at]);
  }
}

}  // namespace twinzero::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twinzero {

HWY_EXPORT(ValueKernel);
HWY_EXPORT(LogitsKernel);
HWY_EXPORT(SoftmaxKernel);

Wdl ComputeValue(const QuantisedWeights& weights, const Inputs& inputs) {
  return HWY_DYNAMIC_DISPATCH(ValueKernel)(weights, inputs);
}

void ComputeLogits(const QuantisedWeights& weights, const Inputs& inputs,
                   const MoveFeatures& features, MoveScores& logits) {
  HWY_DYNAMIC_DISPATCH(LogitsKernel)(weights, inputs, features, logits);
}

void Softmax(MoveScores& scores, int count, float temperature) {
  HWY_DYNAMIC_DISPATCH(SoftmaxKernel)(scores, count, temperature);
}

}  // namespace twinzero
#endif
