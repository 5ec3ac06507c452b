#ifndef TRAINER_LEARNER_GRADIENT_KERNELS_H_
#define TRAINER_LEARNER_GRADIENT_KERNELS_H_

#include <cstdint>
#include <span>

#include "common/run/games/sample.h"
#include "common/run/losses.h"
#include "engine/network/sparse/features.h"
#include "engine/network/sparse/weights.h"
#include "trainer/learner/adamw.h"

// These are the inner loops of FusedGradients and of the optimiser, with vector instructions that
// are chosen at run time. Arrays must be laid out as SparseModel's parameters are, and aligned as
// LibTorch aligns them.
namespace twinzero {

// Pointers to a sparse model's four parameter tensors, or to their gradients.
struct ModelArrays {
  float* input_rows;
  float* value_head;
  float* move_rows;
  float* move_biases;
};

// What AccumulateGradients needs besides the sample. It is the same for all of a thread's samples
// in a batch.
struct GradientTask {
  Shape shape;
  int columns;
  float bias_gain;
  float sample_weight;
  // The output of FoldRows, which is read in place of `weights.input_rows`.
  const int16_t* folded_rows;
  ModelArrays weights;
  ModelArrays gradients;
};

// Runs one sample forwards and backwards while its rows are in the cache, and returns its losses.
// Adds its weighted gradients to `task.gradients`, except those of the input rows. All the sample's
// input rows have the same gradient, which is written once to `input_gradient`.
Losses AccumulateGradients(const GradientTask& task, const Inputs& inputs,
                           const MoveFeatures& features, const Sample& sample,
                           float* input_gradient);

// A node in a row's linked list of the gradients that are to be added to it.
struct RowUse {
  int32_t gradient;  // The gradient's offset in the array of gradients.
  // The index of the next node, or 0 at the end of the list.
  int32_t next;
};

// Adds to each row of `rows` the gradients on its list. `heads` holds the index in `uses` of each
// row's first node, or 0 if its list is empty.
void AddToRows(std::span<const int32_t> heads, const RowUse* uses, const float* gradients,
               int columns, float* rows);

// Returns the stride of the folded rows, which are padded so that each starts on a whole vector.
inline int FoldedColumns(int columns) { return columns + 8; }

// Converts the input rows from `begin` up to `end` to 16-bit fixed point, in `folded`. A piece's
// row first has its kSharedRows shared rows added, which `shared` lists for the rows from
// `first_piece` on.
void FoldRows(const float* rows, int first_piece, std::span<const int32_t> shared, int columns,
              int begin, int end, int16_t* folded);

// Adds `from` to `to`, and sets `from` to zero. `size` must be a multiple of 8.
void AddAndClear(float* from, int size, float* to);

struct AdamWArrays {
  float* parameters;
  float* gradients;  // ApplyAdamW sets these to zero.
  float* first_moment;
  float* second_moment;
  float* average;
};
// Takes one step of AdamW on `size` parameters, which must be a multiple of 8, and updates their
// moving average.
void ApplyAdamW(const AdamWStep& step, const AdamWArrays& arrays, int size);

}  // namespace twinzero

#endif  // TRAINER_LEARNER_GRADIENT_KERNELS_H_
