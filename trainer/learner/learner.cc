#include "trainer/learner/learner.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/zeros_like.h>

#include <cmath>
#include <cstring>

#include "absl/strings/numbers.h"
#include "base/status_macros.h"
#include "engine/network/sparse/layout.h"
#include "engine/network/torch/run_torch.h"
#include "trainer/learner/objective.h"

namespace twinzero {
namespace {

// Averaging is a pass over all parameters, so it is not done at every step.
constexpr int kStepsPerAverage = 4;

// The four lists of LearnerTensors, each with the prefix of its tensors' names in a checkpoint.
constexpr std::pair<const char*, Tensors LearnerTensors::*> kLists[] = {
    {"parameter.", &LearnerTensors::parameters},
    {"average.", &LearnerTensors::average},
    {"first_moment.", &LearnerTensors::first_moment},
    {"second_moment.", &LearnerTensors::second_moment}};

LearnerTensors CopyTo(at::Device device, LearnerTensors tensors) {
  for (const auto& [prefix, list] : kLists) {
    for (at::Tensor& each : tensors.*list) each = each.detach().to(device).contiguous();
  }
  return tensors;
}

// The objective and the tensors of a network of one shape. Widening replaces the whole Model.
struct Model {
  // Takes over the `given` tensors, or if there are none, starts from the initial network or the
  // seed in `shape`.
  explicit Model(const Learner::Options& shape, LearnerTensors given = {})
      : options(shape),
        objective(shape.tower.blocks > 0 ? TowerObjective(shape) : SparseObjective(shape)) {
    // The initial network need not outlive this constructor.
    options.initial = nullptr;
    if (given.parameters.empty()) {
      given.parameters = objective->InitialParameters();
      for (const at::Tensor& each : given.parameters) {
        given.average.push_back(each.clone());
        given.first_moment.push_back(at::zeros_like(each));
        given.second_moment.push_back(at::zeros_like(each));
      }
    }
    tensors = CopyTo(objective->device(), std::move(given));
    for (const at::Tensor& each : tensors.parameters) each.requires_grad_();
  }

  std::map<std::string, at::Tensor> NamedTensors() const {
    const std::vector<std::string> names = objective->ParameterNames();
    std::map<std::string, at::Tensor> named;
    for (const auto& [prefix, list] : kLists) {
      for (size_t index = 0; index < names.size(); ++index)
        named[prefix + names[index]] = (tensors.*list)[index].detach();
    }
    return named;
  }

  Learner::Options options;
  std::unique_ptr<Objective> objective;
  LearnerTensors tensors;
};

Learner::Options WithWidthOfInitial(Learner::Options options) {
  if (options.initial != nullptr && options.initial->tower() == nullptr)
    options.value_width = options.initial->weights().shape.value_width;
  return options;
}

// A range of a tensor's rows.
struct Rows {
  int64_t first = 0, count = 0;
};

// Copies `saved` into `own`, and returns whether it fits. It lacks the rows of `missing`, which
// become zeros.
bool Load(const Safetensors::Tensor& saved, const at::Tensor& own, Rows missing) {
  std::vector<int64_t> shape = own.sizes().vec();
  shape[0] -= missing.count;
  const at::Tensor read = at::empty(shape);
  if (saved.type != "F32" || saved.shape != shape || saved.data.size() != read.nbytes())
    return false;
  std::memcpy(read.data_ptr(), saved.data.data(), read.nbytes());
  own.slice(0, 0, missing.first).copy_(read.slice(0, 0, missing.first));
  own.narrow(0, missing.first, missing.count).zero_();
  own.slice(0, missing.first + missing.count).copy_(read.slice(0, missing.first));
  return true;
}

class TorchLearner final : public Learner {
 public:
  explicit TorchLearner(const Options& options)
      : first_width_(options.value_width), model_(WithWidthOfInitial(options)) {}

  absl::StatusOr<Losses> Step(std::span<const Sample> batch, float learning_rate) override {
    const int64_t number = steps_ + 1;
    // The number of updates that the moving average looks back over.
    const float memory = model_.options.averaging *
                         static_cast<float>(model_.options.inherited_steps + number) /
                         kStepsPerAverage;
    const AdamWStep step = {.number = number,
                            .learning_rate = model_.objective->WarmupFactor(number) * learning_rate,
                            .weight_decay = model_.options.weight_decay,
                            .average_share = number % kStepsPerAverage == 0 ? 1 / (1 + memory) : 0};
    return RunTorch(torch_threads_, [&]() -> absl::StatusOr<Losses> {
      const Losses losses = model_.objective->Step(model_.tensors, batch, step, team_);
      if (!std::isfinite(losses.value + losses.policy))
        return absl::InternalError("training diverged: the loss is not finite");
      steps_ = number;
      return losses;
    });
  }

  absl::StatusOr<Losses> Measure(std::span<const Sample> batch) override {
    return RunTorch(torch_threads_, [&]() -> absl::StatusOr<Losses> {
      return model_.objective->Measure(model_.tensors.parameters, batch, team_);
    });
  }

  int64_t steps() const override { return steps_; }

  int UsefulThreads(int batch_size) const override {
    return model_.objective->UsefulThreads(batch_size);
  }

  void SetThreads(int threads) override {
    if (is_tower()) {
      torch_threads_ = threads;
    } else {
      team_.Resize(threads);
    }
  }

  ThreadTeam& team() override { return team_; }

  int value_width() const override { return model_.options.value_width; }

  absl::Status Widen(int value_width) override {
    if (is_tower() || value_width <= this->value_width()) return absl::OkStatus();
    RETURN_IF_ERROR(CheckWidth("the value trunk's width", value_width));
    Options wide = model_.options;
    wide.value_width = value_width;
    return RunTorch(torch_threads_, [&] {
      model_ = Model(wide, WidenValueTrunk(CopyTo(at::kCPU, model_.tensors), wide));
      return absl::OkStatus();
    });
  }

  absl::Status CheckFinite() const override {
    return RunTorch(torch_threads_, [&] {
      for (const auto& [name, tensor] : model_.NamedTensors()) {
        if (tensor.sum().isfinite().item<bool>()) continue;
        return absl::InternalError(absl::StrCat("training diverged: ", name, " is not finite"));
      }
      return absl::OkStatus();
    });
  }

  absl::StatusOr<NetworkWeights> Weights() const override {
    RETURN_IF_ERROR(CheckFinite());
    return RunTorch(torch_threads_, [&] {
      Tensors on_cpu;
      for (const at::Tensor& each : model_.tensors.average) on_cpu.push_back(each.cpu());
      return model_.objective->Export(on_cpu);
    });
  }

  absl::StatusOr<Safetensors> Save() override {
    return RunTorch(torch_threads_, [&]() -> absl::StatusOr<Safetensors> {
      Safetensors state;
      state.metadata["steps"] = absl::StrCat(steps_);
      saved_.clear();
      for (const auto& [name, tensor] : model_.NamedTensors()) {
        const at::Tensor& copy = saved_.emplace_back(tensor.cpu());
        state.tensors[name] = {"F32",
                               copy.sizes().vec(),
                               {static_cast<const char*>(copy.const_data_ptr()), copy.nbytes()}};
      }
      return state;
    });
  }

  absl::Status Restore(const Safetensors& state) override {
    int64_t steps = 0;
    if (!state.metadata.contains("steps") ||
        !absl::SimpleAtoi(state.metadata.at("steps"), &steps) || steps < 0) {
      return Invalid("it has no step count");
    }
    Options options = model_.options;
    options.value_width = WidthOf(state);
    return RunTorch(torch_threads_, [&] {
      // Load into a new model, so that a failure leaves the current one unchanged.
      Model restored(options);
      for (const auto& [name, own] : restored.NamedTensors()) {
        const auto saved = state.tensors.find(name);
        if (saved == state.tensors.end() ||
            !Load(saved->second, own, LaterRowsOf(name, saved->second, own)))
          return Invalid("its tensor '", name, "' does not fit the run's network");
      }
      model_ = std::move(restored);
      steps_ = steps;
      return absl::OkStatus();
    });
  }

 private:
  bool is_tower() const { return model_.options.tower.blocks > 0; }

  // Returns the rows that a saved tensor lacks, if it is from an earlier version of the encoding.
  Rows LaterRowsOf(std::string_view name, const Safetensors::Tensor& saved,
                   const at::Tensor& own) const {
    if (!name.ends_with(".input_rows") || saved.shape.empty()) return {};
    const GameId game = model_.options.game;
    for (int version = 1; version < kEncodingVersion; ++version) {
      const int first = Shape::InputsOfVersion(game, version);
      const int count = Shape::InputsOfVersion(game, kEncodingVersion) - first;
      if (saved.shape[0] == own.size(0) - count) return {first, count};
    }
    return {};
  }

  // Returns the width of the value trunk in `state`, if widening could have led to it. Otherwise
  // returns the configured width, which Restore then checks the tensors against.
  int WidthOf(const Safetensors& state) const {
    const auto head = state.tensors.find("parameter.value_head");
    if (head == state.tensors.end() || head->second.shape.size() != 2) return first_width_;
    const int64_t width = head->second.shape[1];
    return width > first_width_ && CheckWidth("", width).ok() ? width : first_width_;
  }

  const int first_width_;
  Model model_;
  Tensors saved_;  // The tensors that the result of Save points into.
  int64_t steps_ = 0;
  // A tower is trained on LibTorch's own threads, and a sparse network on the team's.
  int torch_threads_ = 1;
  ThreadTeam team_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Learner>> Learner::Create(const Options& options) {
  return RunTorch(1, [&]() -> absl::StatusOr<std::unique_ptr<Learner>> {
    return std::make_unique<TorchLearner>(options);
  });
}

}  // namespace twinzero
