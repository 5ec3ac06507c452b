#include "trainer/learning_loop.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "absl/log/log.h"
#include "base/faults.h"
#include "base/status_macros.h"
#include "common/run/settings/config.h"

namespace twinzero {
namespace {

// The weight of the latest step in the running mean of the training losses.
constexpr float kLossSmoothing = 0.02F;
// Measuring the held-out losses costs about as much as a step, so it is done only this often.
constexpr int kStepsPerMeasurement = 24;
constexpr float kHeldOutSmoothing = 0.25F;
// A compute slot is borrowed for twice the duration of the last step, plus this margin.
constexpr absl::Duration kLoanMargin = absl::Milliseconds(100);
// A network is widened only between these shares of the budget. Any earlier, the run's total cost
// is too hard to predict. Any later, the new units have too little training left.
constexpr double kEarliestWidening = 0.02;
constexpr double kLatestWidening = 0.7;
// A batch may be enlarged by up to this factor, so that all the learner's threads have work.
constexpr int kMaxBatchScale = 4;

void Smooth(Losses& mean, const Losses& latest, float weight) {
  mean.value += weight * (latest.value - mean.value);
  mean.policy += weight * (latest.policy - mean.policy);
}

}  // namespace

Learner::Options LearnerOptionsFor(const proto::RunConfig& config, GameId game) {
  const proto::NetworkConfig& shape = config.network();
  return {.game = game,
          .value_width = shape.value_width(),
          .policy_width = shape.policy_width(),
          .weight_decay = config.learner().weight_decay(),
          .averaging = config.learner().averaging(),
          .tower = {shape.blocks(), shape.channels()}};
}

LearningLoop::LearningLoop(Run& run, Publisher& publisher, Checkpointer& checkpointer, int threads)
    : run_(run),
      publisher_(publisher),
      checkpointer_(checkpointer),
      threads_(threads),
      random_(Random(run.config().seed()).Next() + run.games().fresh_positions()),
      heritage_(HeritageOf(run.origin())),
      schedule_(run.config().learner(), heritage_),
      pacer_(run.config().cluster().max_depth(), run.config().learner().min_threads()),
      opened_(run.clock().Now()),
      processor_time_before_(run.clock().ProcessorTime()) {}

absl::StatusOr<std::unique_ptr<LearningLoop>> LearningLoop::Open(Run& run, Publisher& publisher,
                                                                 Checkpointer& checkpointer,
                                                                 const LearnerSetup& setup,
                                                                 int threads) {
  std::unique_ptr<LearningLoop> loop(new LearningLoop(run, publisher, checkpointer, threads));
  Learner::Options options = LearnerOptionsFor(run.config(), run.rules().game);
  options.seed = loop->random_.Next();
  options.inherited_steps = loop->schedule_.InheritedSteps();
  options.device = setup.device;
  options.initial = setup.initial.get();
  ASSIGN_OR_RETURN(loop->learner_, Learner::Create(options));

  const std::optional<GenerationFacts> last = run.last_generation();
  ASSIGN_OR_RETURN(const std::vector<int64_t> checkpoints,
                   run.folder().List(run.folder().checkpoints()));
  if (!last && checkpoints.empty()) {
    // A branch's first weights have already learnt the games that it copied from its parent.
    if (run.origin().own().has_branch_core_seconds())
      loop->positions_learned_ = static_cast<double>(run.games().fresh_positions());
    RETURN_IF_ERROR(loop->OfferCheckpoint());
  } else {
    if (setup.initial)
      run.notices().emplace_back("the run has its own weights, so --init is ignored");
    RETURN_IF_ERROR(loop->Restore());
  }
  if (last) {
    loop->losses_ = last->losses;
    loop->held_out_ = last->held_out;
  }
  // Put off the first measurement: until a batch has been drawn, the window takes the positions
  // that were loaded from disk for unseen ones, although they have been learnt before.
  loop->published_steps_ = loop->measured_steps_ = loop->learner_->steps();
  loop->cost_at_last_generation_ = loop->Cost();
  // A new run needs a first generation, and so does a run whose newest network has been lost.
  if (!last || run.networks().newest().generation < last->generation)
    RETURN_IF_ERROR(loop->OfferGeneration());
  loop->ReportProgress();
  return loop;
}

absl::Status LearningLoop::Restore() {
  const RunFolder& folder = run_.folder();
  ASSIGN_OR_RETURN(const std::vector<int64_t> numbers, folder.List(folder.checkpoints()));
  std::vector<std::pair<int64_t, absl::Status>> damaged;
  for (const int64_t number : std::views::reverse(numbers)) {
    const absl::StatusOr<TrainingProgress> progress =
        ReadCheckpoint(folder, number, run_.origin(),
                       [&](const Safetensors& state) { return learner_->Restore(state); });
    if (IsDamage(progress.status())) {
      damaged.emplace_back(number, progress.status());
      continue;
    }
    // Any other failure is fatal. Falling back to an older checkpoint would in the end delete this
    // one, which may be sound.
    RETURN_IF_ERROR(progress.status());
    before_ = *progress;
    positions_learned_ =
        std::min<double>(progress->positions_learned, run_.games().fresh_positions());
    schedule_.Resume(progress->rate_share, positions_learned_);
    // Move the damaged checkpoints away. Only the newest few are kept, so damaged ones would push
    // out sound ones.
    for (const auto& [skipped, cause] : damaged) {
      ASSIGN_OR_RETURN(const Path place, folder.SetAside(folder.checkpoint(skipped)));
      run_.notices().push_back(
          absl::StrCat("skipped ", cause.message(), ". It is now ", place.string()));
    }
    return absl::OkStatus();
  }
  return folder.SuggestRepair(absl::DataLossError(
      absl::StrCat("no checkpoint in ", folder.checkpoints().string(), " can be used",
                   damaged.empty() ? "" : absl::StrCat(": ", damaged[0].second.message()))));
}

double LearningLoop::SecondsAt(absl::Time time) const {
  return before_.seconds + absl::ToDoubleSeconds(time - opened_);
}

double LearningLoop::Cost() const {
  return before_.core_seconds + run_.client_core_seconds() +
         absl::ToDoubleSeconds(run_.clock().ProcessorTime() - processor_time_before_);
}

GenerationFacts LearningLoop::Facts() const {
  return {.steps = learner_->steps(),
          .seconds = SecondsAt(run_.clock().Now()),
          .core_seconds = Cost(),
          .losses = losses_,
          .held_out = held_out_};
}

std::optional<double> LearningLoop::ShareOfBudget() const {
  std::optional<double> share;
  const auto count = [&](double spent, double budget) {
    share = std::max(share.value_or(0), spent / std::max(budget, 1e-3));
  };
  if (budget_.end) count(SecondsAt(run_.clock().Now()), SecondsAt(*budget_.end));
  if (budget_.positions) {
    // A branch's count starts at its parent's, and those positions are no part of its budget.
    count(positions_learned_ - static_cast<double>(heritage_.counted()),
          static_cast<double>(*budget_.positions - heritage_.counted()));
  }
  if (budget_.core_seconds) count(Cost(), *budget_.core_seconds);
  return share;
}

int LearningLoop::UsualBatchSize() const {
  return schedule_.BatchSize(run_.games().fresh_positions());
}

int LearningLoop::BatchSize() const {
  const int usual = UsualBatchSize();
  return std::max(usual, usual * pacer_.threads() / learner_->UsefulThreads(usual));
}

int LearningLoop::UsefulThreads() const {
  return learner_->UsefulThreads(kMaxBatchScale * UsualBatchSize());
}

double LearningLoop::Reuse() const {
  return run_.config().learner().reuse() * run_.window().ReuseFactor();
}

bool LearningLoop::StepIsDue() {
  const auto positions = static_cast<double>(run_.games().fresh_positions());
  const auto window = static_cast<double>(run_.window().size());
  const double reuse = Reuse();
  if (window == 0 || reuse == 0) return false;
  // A learner that has fallen behind owes no steps for positions that have left the window.
  const double step = BatchSize() / reuse;
  positions_learned_ = std::max(positions_learned_, positions - std::max(window, step));
  return positions - positions_learned_ >= step;
}

absl::Status LearningLoop::WidenIfDue() {
  // A run with no budget is taken to be half done.
  const double spent = ShareOfBudget().value_or(0.5);
  if (spent < kEarliestWidening || spent > kLatestWidening) return absl::OkStatus();
  const double cost = Cost() / spent;
  // The same limit applies to the whole training, including the heritage.
  if (heritage_.core_seconds > kLatestWidening * (heritage_.core_seconds + cost)) {
    return absl::OkStatus();
  }
  const int before = learner_->value_width();
  RETURN_IF_ERROR(learner_->Widen(ValueWidthFor(run_.config(), heritage_.core_seconds + cost)));
  LOG_IF(INFO, learner_->value_width() > before)
      << "Widened the value trunk from " << before << " to " << learner_->value_width();
  return absl::OkStatus();
}

absl::Status LearningLoop::MeasureIfDue() {
  if (learner_->steps() - measured_steps_ < kStepsPerMeasurement) return absl::OkStatus();
  const std::vector<Sample> unseen = run_.window().Unseen(BatchSize());
  if (unseen.empty()) return absl::OkStatus();
  measured_steps_ = learner_->steps();
  ASSIGN_OR_RETURN(const Losses losses, learner_->Measure(unseen));
  if (!held_out_) held_out_ = losses;
  Smooth(*held_out_, losses, kHeldOutSmoothing);
  return absl::OkStatus();
}

absl::Status LearningLoop::Step() {
  const absl::Time start = run_.clock().Now();
  batch_.resize(BatchSize());
  run_.window().SampleBatch(random_, batch_, learner_->team());
  const auto size = static_cast<double>(batch_.size());
  // An enlarged batch has less noise, so its rate rises by the square root of the enlargement.
  const double rate = std::sqrt(size / UsualBatchSize()) *
                      schedule_.Advance(positions_learned_, Cost(), ShareOfBudget());
  ASSIGN_OR_RETURN(const Losses losses, learner_->Step(batch_, rate));
  const double positions = size / Reuse();
  positions_learned_ += positions;
  step_time_ = run_.clock().Now() - start;
  if (!importing_) pacer_.Learnt(positions, step_time_);
  // In the first steps this is a plain mean, so that the initial zeros do not bias it.
  Smooth(losses_, losses, std::max(kLossSmoothing, 1 / static_cast<float>(learner_->steps())));
  return absl::OkStatus();
}

absl::StatusOr<bool> LearningLoop::Tick(std::span<ComputeSlot> slots) {
  if (const std::optional<double> own = ShareOfBudget())
    run_.window().SetBudgetSpent(schedule_.WholeShareSpent(positions_learned_, *own));
  if (StepIsDue()) {
    const int threads =
        importing_ ? std::min(threads_, learner_->UsefulThreads(BatchSize())) : pacer_.threads();
    for (ComputeSlot& slot : slots.first(std::min<size_t>(threads, slots.size())))
      slot.Borrow(ComputeSlot::kLearner, kLoanMargin + 2 * step_time_);
    RETURN_IF_ERROR(WidenIfDue());
    learner_->SetThreads(threads);
    RETURN_IF_ERROR(MeasureIfDue());
    RETURN_IF_ERROR(Step());
  }
  const absl::Time now = run_.clock().Now();
  pacer_.Review(run_.games().fresh_positions(), std::min(threads_, UsefulThreads()), now);
  if (GenerationIsDue(now)) RETURN_IF_ERROR(OfferGeneration());
  if (now - last_checkpoint_ >= absl::Seconds(run_.config().storage().checkpoint_seconds()))
    RETURN_IF_ERROR(OfferCheckpoint());
  ReportProgress();
  if (StepIsDue()) return true;
  for (ComputeSlot& slot : slots) slot.Return(ComputeSlot::kLearner);
  return false;
}

bool LearningLoop::GenerationIsDue(absl::Time now) const {
  const absl::Duration waited = now - last_generation_;
  // There is no use in publishing a generation before the last one has reached every worker.
  if (learner_->steps() == published_steps_ || waited < run_.DistributionTime() ||
      waited < absl::Seconds(run_.config().cluster().min_generation_seconds())) {
    return false;
  }
  const double cost = Cost();
  return cost - cost_at_last_generation_ >= CostBetweenGenerations(heritage_.core_seconds + cost) ||
         waited >= kMaxTimeBetweenGenerations;
}

absl::Status LearningLoop::Finish() {
  if (learner_->steps() > published_steps_) RETURN_IF_ERROR(OfferGeneration());
  ReportProgress();
  return OfferCheckpoint();
}

absl::Status LearningLoop::OfferGeneration() {
  ASSIGN_OR_RETURN(NetworkWeights weights, learner_->Weights());
  publisher_.Offer(std::move(weights), Facts());
  published_steps_ = learner_->steps();
  last_generation_ = run_.clock().Now();
  cost_at_last_generation_ = Cost();
  return absl::OkStatus();
}

absl::Status LearningLoop::OfferCheckpoint() {
  // A checkpoint of diverged weights must not push the sound checkpoints off the disk.
  RETURN_IF_ERROR(learner_->CheckFinite());
  const GenerationFacts facts = Facts();
  ASSIGN_OR_RETURN(Safetensors state, learner_->Save());
  checkpointer_.OfferCheckpoint(SerialiseCheckpoint(run_.id(), std::move(state),
                                                    {.seconds = facts.seconds,
                                                     .core_seconds = facts.core_seconds,
                                                     .positions_learned = positions_learned_,
                                                     .rate_share = schedule_.rate_share()}));
  last_checkpoint_ = run_.clock().Now();
  return absl::OkStatus();
}

void LearningLoop::ReportProgress() {
  run_.SetProgress({.facts = Facts(),
                    .load = pacer_.load(),
                    .simulation_scale = pacer_.scale(),
                    .threads = pacer_.threads(),
                    .useful_threads = UsefulThreads()});
}

}  // namespace twinzero
