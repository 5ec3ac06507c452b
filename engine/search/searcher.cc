#include "engine/search/searcher.h"

#include <algorithm>
#include <atomic>
#include <thread>

#include "engine/rules/games.h"
#include "engine/rules/typed_game_state.h"
#include "engine/search/shared_tree.h"

namespace twinzero {
namespace {

constexpr int kSimulationsPerPoll = 64;

// From 32 KB to 2 MB. It is wiped for every game, which a small search must not have to wait for.
size_t CacheEntries(size_t arena_bytes) {
  return std::clamp<size_t>(arena_bytes / 256, 1 << 12, 1 << 18);
}

// One thread's part in a search.
template <Game Position>
class alignas(64) SearchThread {
 public:
  SearchThread(const Network& network, SharedTree& tree, ValueCache& cache, Hindsight& hindsight,
               const Referee<Position>& root, const PuctSettings& settings)
      : network_(network),
        tree_(tree),
        referee_(root),
        grower_(tree.arena()),
        simulation_(referee_, grower_, settings, &cache, &hindsight) {
    referee_.Reserve(kMaxSearchDepth);
  }

  // Returns false if the search is finished, and true after a while otherwise.
  bool Work() {
    for (int done = 0; done < kSimulationsPerPoll && !tree_.arena().full(); ++done) {
      const SharedTree::Offer offer = tree_.Take(grower_, claim_);
      if (offer == SharedTree::Offer::kFinished) return false;
      if (offer == SharedTree::Offer::kRetry) continue;
      RunBurst();
      done += claim_.simulations - 1;
    }
    return true;
  }

 private:
  void RunBurst() {
    // The referee stays where the last burst left it, as the next way down mostly starts alike.
    const std::span<const Position> played = referee_.history().last(depth_);
    int common = 0;
    while (common < std::min(depth_, claim_.depth) &&
           played[common].last_move() == claim_.moves[common]) {
      ++common;
    }
    referee_.Undo(depth_ - common);
    for (depth_ = common; depth_ < claim_.depth; ++depth_) referee_.Play(claim_.moves[depth_]);

    Wdl sum;
    int total_depth = 0;
    int max_depth = 0;
    for (int count = 0; count < claim_.simulations; ++count) {
      Serve(network_, simulation_, simulation_.Start(claim_.node, depth_));
      sum.value += simulation_.result().value;
      sum.draw += simulation_.result().draw;
      total_depth += simulation_.plies();
      max_depth = std::max(max_depth, simulation_.plies());
    }
    const auto count = static_cast<float>(claim_.simulations);
    tree_.Return(claim_, {sum.value / count, sum.draw / count}, total_depth, max_depth);
  }

  const Network& network_;
  SharedTree& tree_;
  Referee<Position> referee_;
  int depth_ = 0;
  Grower grower_;
  Simulation<Position> simulation_;
  Claim claim_;
};

template <Game Position>
class TypedSearcher final : public Searcher {
 public:
  TypedSearcher(std::shared_ptr<const Network> network, std::unique_ptr<Arena> arena,
                const Options& options)
      : network_(std::move(network)),
        options_(options),
        tree_(std::move(arena), options.puct),
        cache_(CacheEntries(options.arena_bytes)),
        hindsights_(options.threads) {}

  void SetRoot(const GameState& state, const std::vector<Move>& only) override {
    const Referee<Position>& referee = RefereeOf<Position>(state);
    // A tree with some root moves left out says too little about its root to be used for it again.
    const bool same_root = root_ && root_->plies() == referee.plies();
    if (!only.empty() || (restricted_ && same_root) || stuck_ || !AdvanceTo(referee)) Clear();
    root_ = referee;
    restricted_ = !only.empty();
    if (!OpenRoot(only)) {
      tree_.Clear();
      CHECK(OpenRoot(only));
    }
    tree_.Restart();
    threads_.clear();
  }

  void Clear() override {
    tree_.Clear();
    cache_.Clear();
    std::ranges::fill(hindsights_, Hindsight());
    root_.reset();
    stuck_ = false;
  }

  void SetLinesWanted(int lines) override { tree_.SetLinesWanted(lines); }

  void Run(int64_t simulations, absl::FunctionRef<bool()> keep_going) override {
    if (!tree_.root().expanded()) return;
    tree_.SetBudget(std::max<int64_t>(simulations, 0));
    do {
      if (NeedsCompaction()) {
        stuck_ = !tree_.arena().Compact(tree_.root(), keep_going);
        if (stuck_) return;
        threads_.clear();
      }
    } while (RunUntilCompaction(keep_going));
  }

  SearchReport Report(int lines) const override { return tree_.Report(lines); }

 private:
  // Results depend on the whole path, so only a game with the same past may use the tree.
  bool AdvanceTo(const Referee<Position>& referee) {
    if (!root_ || root_->settings() != referee.settings() || root_->plies() > referee.plies()) {
      return false;
    }
    const auto alike = [](const Position& a, const Position& b) {
      return a.key() == b.key() && a.clock() == b.clock();
    };
    const size_t known = root_->history().size();
    return std::ranges::equal(root_->history(), referee.history().first(known), alike) &&
           std::ranges::all_of(referee.history().subspan(known), [&](const Position& next) {
             return tree_.Advance(next.last_move());
           });
  }

  // Makes every root move a child, so that there is always one to play, and judges each, so that
  // a win in one is never missed. Returns false if the arena is full.
  bool OpenRoot(const std::vector<Move>& only) {
    Node& root = tree_.root();
    Grower grower(tree_.arena());
    if (!root.expanded()) {
      MoveList moves;
      for (const Move move : root_->position().LegalMoves()) {
        if (only.empty() || std::ranges::count(only, move) > 0) moves.Add(move);
      }
      if (moves.empty()) return true;
      MoveScores priors;
      EvaluatePolicy(*network_, root_->position(), moves, priors);
      Softmax(priors, moves.size(), options_.puct.policy_temperature);
      if (!grower.Expand(root, moves, priors)) return false;
      root.wdl = EvaluateValue(*network_, root_->position()).Flipped();
    }
    while (root.child_count < root.edge_count) {
      Node* child = grower.AddChild(root);
      if (child == nullptr) return false;
      root_->Play(child->move);
      if (const Outcome outcome = root_->Judge(); outcome.over()) {
        child->Prove(ProofOf(outcome, root_->position().side()), 0);
        child->visits = 1;
      }
      root_->Undo();
    }
    return true;
  }

  // Compaction also halves visit counts, which a tree that has stopped growing needs in the end.
  bool NeedsCompaction() { return tree_.arena().full() || tree_.RootVisits() > 3U << 30; }

  // Returns false if the search is over, and true if it should go on after a compaction.
  bool RunUntilCompaction(absl::FunctionRef<bool()> keep_going) {
    while (std::ssize(threads_) < options_.threads) {
      threads_.push_back(std::make_unique<SearchThread<Position>>(
          *network_, tree_, cache_, hindsights_[threads_.size()], *root_, options_.puct));
    }
    std::vector<std::jthread> helpers;
    for (size_t index = 1; index < threads_.size(); ++index) {
      helpers.emplace_back([this, index](const std::stop_token& stop) {
        while (!stop.stop_requested() && !tree_.arena().full() && threads_[index]->Work()) {
        }
      });
    }
    bool going = true;
    while (going && !NeedsCompaction()) going = threads_[0]->Work() && keep_going();
    for (std::jthread& helper : helpers) helper.request_stop();
    return going;
  }

  const std::shared_ptr<const Network> network_;
  const Options options_;
  SharedTree tree_;
  ValueCache cache_;
  std::vector<Hindsight> hindsights_;  // By thread.
  std::optional<Referee<Position>> root_;
  bool restricted_ = false;
  // The arena is full and there was no time to compact it.
  bool stuck_ = false;
  std::vector<std::unique_ptr<SearchThread<Position>>> threads_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Searcher>> Searcher::Create(std::shared_ptr<const Network> network,
                                                           const Options& options) {
  CHECK_GE(options.threads, 1);
  ASSIGN_OR_RETURN(std::unique_ptr<Arena> arena, Arena::Create(options.arena_bytes));
  return VisitGame(network->rules().game, [&]<Game Position>() -> std::unique_ptr<Searcher> {
    return std::make_unique<TypedSearcher<Position>>(network, std::move(arena), options);
  });
}

}  // namespace twinzero
