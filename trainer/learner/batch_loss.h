#ifndef TRAINER_LEARNER_BATCH_LOSS_H_
#define TRAINER_LEARNER_BATCH_LOSS_H_

#include <span>

#include "engine/network/torch/sparse_model.h"
#include "trainer/learner/losses.h"
#include "trainer/replay/sample.h"

namespace twinzero {

// Half of a batch is learnt in mirror image, where the encoding leaves that free.
inline bool IsMirrored(std::span<const Sample> batch, const Sample& member) {
  return (&member - batch.data()) % 2 == 1;
}

// The batch's mean value loss plus its mean policy loss, as one differentiable operation; `parts`
// gets the two. Stock operators would write out every sample's rows between layers, which costs
// several times the arithmetic.
at::Tensor FusedLoss(GameId game, const SparseModel& model,
                     const SparseModel::Parameters& parameters, std::span<const Sample> batch,
                     Losses& parts);

// The same by stock operators alone, against which tests and benchmarks measure it.
at::Tensor StockLoss(GameId game, const SparseModel& model,
                     const SparseModel::Parameters& parameters, std::span<const Sample> batch,
                     Losses& parts);

}  // namespace twinzero

#endif  // TRAINER_LEARNER_BATCH_LOSS_H_
