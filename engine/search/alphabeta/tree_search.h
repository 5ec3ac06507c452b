#ifndef ENGINE_SEARCH_ALPHABETA_TREE_SEARCH_H_
#define ENGINE_SEARCH_ALPHABETA_TREE_SEARCH_H_

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/search/alphabeta/correction_history.h"
#include "engine/search/alphabeta/evaluator.h"
#include "engine/search/alphabeta/move_forecast.h"
#include "engine/search/alphabeta/move_picker.h"
#include "engine/search/alphabeta/node_budget.h"
#include "engine/search/alphabeta/search_stack.h"
#include "engine/search/alphabeta/selectivity.h"

namespace twinzero::alphabeta {

// One thread's principal variation search, below the root. It knows no piece values. MoveForecast
// gives each move its odds of beating alpha, and these decide its place in the order, its reduction
// and, near the leaves, whether it is searched at all.
//
// Once the thread's node budget is exhausted, no score means anything and nothing more is stored.
template <Game Position>
class TreeSearch {
 public:
  // The weights and both tables must outlive it.
  TreeSearch(const QuantisedWeights& weights, const Settings& settings, TranspositionTable& table,
             PolicyCache& policies)
      : settings_(settings), evaluator_(weights, policies), stack_(table) {}

  void ClearHistories() {
    forecast_.Clear();
    std::construct_at(&corrections_);
  }

  // Returns the root's static evaluation.
  int SetRoot(const Referee<Position>& game) {
    stack_.SetRoot(game);
    deepest_ply_ = 0;
    stack_.frame().on_pv = true;
    return stack_.frame().evaluation = evaluator_.Evaluate(position());
  }

  // Begins a search of the root's moves, which are then given to SearchRootMove in turn.
  Node RootNode(int alpha, int beta, int depth) {
    root_depth_ = depth;
    stack_.frame(1).cutoffs = stack_.frame(2).cutoffs = 0;
    return {.alpha = alpha,
            .beta = beta,
            .depth = depth,
            .pv = true,
            .on_pv = true,
            .improving = true,
            .evaluation = alpha,
            .hash_support = 1};
  }

  // Returns the move's score. The surprise is in the policy's own unit.
  int SearchRootMove(Node& root, Move move, int surprise) {
    const Candidate candidate =
        forecast_.Forecast(position(), forecast_.ContextsOf(position(), root), move, surprise);
    const int score = SearchChild<true>(root, candidate, root.depth - 1);
    ++root.searched;
    root.best_score = std::max(root.best_score, score);
    if (score > root.alpha) root.best_move = move;
    root.alpha = std::max(root.alpha, score);
    return score;
  }

  // What follows the root move last searched, if its score was exact.
  std::span<const Move> replies() const { return stack_.variation(1); }
  int deepest_ply() const { return deepest_ply_; }
  Evaluator<Position>& evaluator() { return evaluator_; }
  NodeBudget::ThreadBudget& nodes() { return nodes_; }

 private:
  using Features = CorrectionHistory<Position>::Features;
  using Entry = std::optional<TableEntry>;

  // A node whose evaluation is this many points above beta counts as improving.
  static constexpr int kClearLead = 60;
  // A move that beats the best so far by fewer points than this is searched again a ply less deep.
  static constexpr int kBareGain = 6;
  // A first move loses a ply at each of these reductions, which are in hundredths of a ply.
  static constexpr int kLargeReduction = 300, kHugeReduction = 500;

  const Position& position() const { return stack_.position(); }
  int ply() const { return stack_.ply(); }

  // Begins a node. Returns its score if the rules or the limit of plies end the line here.
  template <bool Pv>
  std::optional<int> EnterNode() {
    Frame& frame = stack_.frame();
    frame.depends_on_ply = RuleScore::kNoPly;
    if constexpr (Pv) {
      stack_.ClearVariation();
      deepest_ply_ = std::max(deepest_ply_, ply());
    }
    if (const std::optional<RuleScore> rule_score = stack_.path().Judge()) {
      frame.depends_on_ply = rule_score->depends_on_ply;
      return rule_score->score;
    }
    if (ply() >= kMaxPly - 1) return evaluator_.Evaluate(position());
    return std::nullopt;
  }

  // Returns the network's raw evaluation, and leaves the corrected one in the frame.
  int Evaluate(const Entry& entry, Features& features) {
    CorrectionHistory<Position>::FindFeatures(position(), stack_.recent(), features);
    corrections_.Prefetch(features);
    const int raw = entry ? entry->evaluation : evaluator_.Evaluate(position());
    stack_.frame().evaluation = raw + corrections_.Get(features);
    return raw;
  }

  // The evaluation, or the table's score where that is known to be nearer the truth.
  int Estimate(const Entry& entry) {
    const int evaluation = stack_.frame().evaluation;
    const bool nearer = entry && !IsDecisive(entry->score) && entry->BoundsBeyond(evaluation);
    return nearer ? entry->score : evaluation;
  }

  template <bool Pv>
  int Search(int alpha, int beta, int depth, bool cut, Move excluded = Move::Null()) {
    if (depth <= 0) return Quiesce<Pv>(alpha, beta);

    // Step 1. The rules may end the line, and no mate from here can beat one that is nearer.
    if (const std::optional<int> ending = EnterNode<Pv>()) return *ending;
    alpha = std::max(alpha, ply() - kMate);
    beta = std::min(beta, kMate - ply() - 1);
    if (alpha >= beta) return alpha;
    Node node = {alpha, beta, std::min(depth, kMaxPly - 4), Pv, cut};
    node.recent = stack_.recent();
    const bool singular_search = excluded != Move::Null();
    Frame& frame = stack_.frame();
    stack_.frame(1).killer = Move::Null();
    stack_.frame(2).cutoffs = 0;

    // Step 2. The hash table may have the answer. A score above beta must come from a ply deeper.
    const Entry entry = stack_.Probe();
    if (!Pv && !singular_search && entry && entry->BoundsBeyond(beta) &&
        entry->depth >= depth + (entry->score > beta)) {
      return stack_.Adopt(*entry);
    }
    if (!singular_search) frame.on_pv = Pv || (entry && entry->on_pv);
    node.on_pv = frame.on_pv;

    // Step 3. The static evaluation, which the network gives in check too.
    Features features;
    const int raw = Evaluate(entry, features);
    if (!entry && !singular_search) stack_.Store(Move::Null(), 0, kNoBound, raw, 0);
    node.evaluation = frame.evaluation;
    node.correction = node.evaluation - raw;
    node.improving = node.evaluation > stack_.frame(-2).evaluation;
    if (!singular_search) JudgeLastMove(node);

    // Step 4. A node that is far above beta or far below alpha needs no full search.
    const bool may_prune = !Pv && !singular_search && !position().InCheck() && !IsDecisive(beta);
    const int lead = Estimate(entry) - beta;
    if (may_prune && IsReverseFutile(settings_, node, lead, stack_.frame(-1).number,
                                     Count(position().Occupied())))
      return beta + lead / 3;
    if (may_prune && IsRazored(settings_, node, lead)) return Quiesce<false>(alpha, beta);

    evaluator_.PrefetchPolicy(position());
    const MoveList moves = position().LegalMoves();
    if (moves.empty()) return stack_.path().ScoreWithoutMoves();
    const Move stored = singular_search || !entry ? excluded : entry->move;
    if (stored != Move::Null() && moves.Contains(stored)) {
      node.hash_move = stored;
      node.hash_move_is_noisy = IsNoisy(position(), stored);
      stack_.PrefetchAfter(stored);
    }
    if (entry && entry->bound != kNoBound) {
      node.hash_support = (entry->score > alpha) + (entry->depth >= node.depth);
    }

    // Step 5. The null move.
    if (may_prune && MayPass(settings_, node, lead, moves.size())) {
      if (const std::optional<int> score = TryNullMove(node, lead)) return *score;
    }
    // From here on, a node also counts as improving if its evaluation is well above beta.
    node.improving |= node.evaluation >= beta + kClearLead;

    // Step 6. A node that should have a hash move and has none cannot have mattered in the last
    // iteration, so it is searched a ply less (internal iterative reduction).
    if (node.hash_move == Move::Null() && (Pv || cut) && node.depth >= 4) --node.depth;

    // Step 7. ProbCut.
    if (may_prune && node.depth >= 4) {
      if (const std::optional<int> score = TryProbCut(node, moves, entry, raw)) return *score;
    }

    // Step 8. The hash move. It often cuts off, so it is searched before the policy is computed.
    int extension = 0;
    const bool hash_move_first = node.hash_move != Move::Null() && !singular_search;
    if (hash_move_first && moves.size() == 1) {
      extension = 1;
    } else if (hash_move_first && MayBeSingular(node, *entry)) {
      if (const std::optional<int> score = TestSingular(node, *entry, extension)) return *score;
    }
    if (hash_move_first) {
      const Candidate candidate = forecast_.Identify(position(), node.hash_move);
      // A principal variation does not drop into quiescence while the table knows its next move.
      depth = std::max(node.depth - 1 + extension,
                       Pv && root_depth_ > 8 && ply() < 2 * root_depth_ ? 1 : 0);
      Record<Pv>(node, candidate.move, candidate.noisy, SearchChild<Pv>(node, candidate, depth));
    }

    // Step 9. The other moves.
    if (node.best_score < beta && !nodes_.exhausted()) {
      node.killer = frame.killer;
      SearchMoves<Pv, false>(node, moves, MinOdds(settings_, node));
    }
    if (nodes_.exhausted()) return 0;
    if (node.searched == 0) return alpha;  // The only move was excluded.

    // Step 10. The correction history and the hash table learn from the result.
    node.best_score = SoftenedScore(settings_, node);
    if (singular_search) return node.best_score;
    const Bound bound = node.best_score >= beta          ? kLowerBound
                        : node.best_move == Move::Null() ? kUpperBound
                                                         : kExact;
    UpdateCorrections(node, bound, features);
    // If the move that led here left a principal variation and nothing refutes it, it may yet
    // become that variation.
    frame.on_pv = node.on_pv || (bound == kUpperBound && stack_.frame(-1).on_pv);
    stack_.Store(node.best_move, node.best_score, bound, raw, node.depth);
    return node.best_score;
  }

  // Now that the last move has been evaluated, a ply of a large reduction is given back unless the
  // evaluation speaks against the move.
  void JudgeLastMove(Node& node) {
    const Frame& parent = stack_.frame(-1);
    const int gain = -node.evaluation - parent.evaluation;
    if (parent.reduction >= 3 && gain > settings_.unreduce_gain) ++node.depth;
  }

  // Call this after a trial search, such as the null move's, that gave no cutoff. It restores the
  // frame, which that search may have overwritten. Returns a score only if the search must stop.
  std::optional<int> EndTrial(const Node& node) {
    if (nodes_.exhausted()) return 0;
    Frame& frame = stack_.frame();
    frame.depends_on_ply = RuleScore::kNoPly;
    frame.evaluation = node.evaluation;
    frame.on_pv = node.on_pv;
    return std::nullopt;
  }

  // Returns a score if the node fails high even when its side passes.
  std::optional<int> TryNullMove(const Node& node, int lead) {
    if (stack_.frame(-1).move == Move::Null() || ply() < first_null_ply_) return std::nullopt;
    const int depth = NullMoveDepth(settings_, node, lead);
    if (!nodes_.Spend()) return 0;
    stack_.Pass();
    int score = -Search<false>(-node.beta, 1 - node.beta, depth, false);
    stack_.Undo();
    stack_.DependOnChild(/*alone=*/true);
    // At high depth, a verification search without null moves guards against zugzwang.
    if (score >= node.beta && node.depth >= 14 && first_null_ply_ == 0) {
      first_null_ply_ = ply() + 1 + 3 * depth / 4;
      score = std::min(score, Search<false>(node.beta - 1, node.beta, depth, false));
      first_null_ply_ = 0;
    }
    if (score >= node.beta) return IsWin(score) ? node.beta : score;
    return EndTrial(node);
  }

  // Returns a score if a likely capture beats beta by a wide margin in a much shallower search,
  // since a full search would then almost surely fail high.
  std::optional<int> TryProbCut(const Node& node, const MoveList& moves, const Entry& entry,
                                int raw) {
    const int margin = settings_.probcut_margin * (node.improving ? 2 : 3) / 3;
    const int bar = node.beta + margin, depth = node.depth - 4;
    if (entry && entry->bound != kNoBound) {
      if (entry->score < bar) return std::nullopt;
      if ((entry->bound & kLowerBound) != 0 && entry->depth >= depth &&
          entry->score >= bar + 2 * margin && !IsDecisive(entry->score)) {
        return stack_.Adopt(*entry) - margin;
      }
    }
    if (node.hash_move != Move::Null() && !node.hash_move_is_noisy) return std::nullopt;
    Node trial = node;
    trial.alpha = bar;
    trial.best_score = node.evaluation;
    MovePicker<Position, true> picker(settings_, evaluator_, forecast_, position(), moves, trial,
                                      -settings_.probcut_prune, spaces_[ply()]);
    while (const Candidate* const candidate = picker.Next()) {
      if (!nodes_.Spend()) return 0;
      stack_.Play(*candidate, 0);
      int score = -Quiesce<false>(-bar, 1 - bar);
      if (score >= bar && depth > 0) score = -Search<false>(-bar, 1 - bar, depth, !node.cut);
      stack_.Undo();
      if (nodes_.exhausted()) return 0;
      if (score < bar) continue;
      stack_.DependOnChild(/*alone=*/true);
      stack_.Store(candidate->move, score, kLowerBound, raw, depth + 1);
      return IsDecisive(score) ? score : score - margin;
    }
    return std::nullopt;
  }

  bool MayBeSingular(const Node& node, const TableEntry& entry) const {
    return node.depth >= settings_.singular_depth + node.on_pv && entry.depth >= node.depth - 3 &&
           (entry.bound & kLowerBound) != 0 && !IsDecisive(entry.score) && ply() < 2 * root_depth_;
  }

  // Searches all moves but the hash move at half the depth. If none comes near its score, the hash
  // move is singular and is extended. If another beats beta too, the node fails high with the score
  // that is returned (multi-cut). Otherwise the hash move matters less, and may be reduced.
  std::optional<int> TestSingular(const Node& node, const TableEntry& entry, int& extension) {
    const int margin =
        settings_.singular_margin * node.depth * (1 + (node.on_pv && !node.pv)) / 100;
    const int bar = entry.score - margin;
    const int others = Search<false>(bar - 1, bar, (node.depth - 1) / 2, node.cut, node.hash_move);
    if (others < bar) {
      extension = SingularExtension(settings_, node, bar - others);
    } else if (others >= node.beta && !IsDecisive(others)) {
      return others;
    } else if (entry.score >= node.beta) {
      extension = -3;
    } else if (node.cut) {
      extension = -2;
    }
    return EndTrial(node);
  }

  // Searches the node's likely moves, apart from its hash move, until one fails high.
  template <bool Pv, bool NoisyOnly>
  void SearchMoves(Node& node, const MoveList& moves, int min_odds) {
    MovePicker<Position, NoisyOnly> picker(settings_, evaluator_, forecast_, position(), moves,
                                           node, min_odds, spaces_[ply()]);
    if (const std::optional<Move> first = picker.Peek()) stack_.PrefetchAfter(*first);
    while (node.best_score < node.beta) {
      const Candidate* const candidate = picker.Next();
      if (candidate == nullptr) return;
      if (const std::optional<Move> next = picker.Peek()) stack_.PrefetchAfter(*next);
      const int score = SearchChild<Pv>(node, *candidate, node.depth - 1);
      if (nodes_.exhausted()) return;
      picker.Learn(score > node.alpha);
      Record<Pv>(node, candidate->move, candidate->noisy, score);
    }
  }

  // Plays a move, searches it to `depth` and takes it back. Any move but the first gets a null
  // window at a reduced depth, and more only if it beats alpha.
  template <bool Pv>
  int SearchChild(const Node& node, const Candidate& candidate, int depth) {
    if (!nodes_.Spend()) return 0;
    stack_.Play(candidate, node.searched);
    const int score = node.depth == 0 ? -Quiesce<Pv>(-node.beta, -node.alpha)
                                      : ScoreChild<Pv>(node, candidate, depth);
    stack_.Undo();
    // A win holds whatever the other moves rest on.
    if (score > node.best_score || !IsWin(node.best_score)) {
      stack_.DependOnChild(/*alone=*/score >= node.beta || IsWin(score));
    }
    return score;
  }

  // The move has been played, so the stack is at the child, and ply 1 means a move of the root.
  template <bool Pv>
  int ScoreChild(const Node& node, const Candidate& candidate, int depth) {
    const int alpha = node.alpha;
    if (Pv && node.searched == 0) return -Search<true>(-node.beta, -alpha, depth, false);
    if (depth <= 0 && !Pv) return -Quiesce<false>(-alpha - 1, -alpha);
    const int reduction = Reduction(settings_, node, candidate, stack_.frame().cutoffs) -
                          settings_.reduction_root * (ply() == 1);
    int score = 0;
    if (node.searched > 0 && node.depth >= 2) {
      // A move with a negative reduction is extended, except where all moves should fail low.
      const int reduced = std::clamp(depth - reduction / 100, 1, depth + (Pv || node.cut));
      stack_.frame(-1).reduction = depth - reduced;
      score = -Search<false>(-alpha - 1, -alpha, reduced, true);
      stack_.frame(-1).reduction = 0;
      if (score > alpha && reduced < depth) {
        // It gets a ply more if it was far better than the best so far, and one less if barely.
        depth += (score > node.best_score + settings_.deeper_margin) -
                 (score < node.best_score + kBareGain);
        if (reduced < depth) score = -Search<false>(-alpha - 1, -alpha, depth, !node.cut);
      }
    } else {
      // Even a first move loses a ply or two where everything speaks against it or its node.
      const int plies = (reduction > kLargeReduction) + (reduction > kHugeReduction && depth > 2);
      score = -Search<false>(-alpha - 1, -alpha, depth - plies, !node.cut);
    }
    if (Pv && score > alpha) score = -Search<true>(-node.beta, -alpha, depth, false);
    return score;
  }

  // Takes note of a move's score.
  template <bool Pv>
  void Record(Node& node, Move move, bool noisy, int score) {
    ++node.searched;
    node.best_score = std::max(node.best_score, score);
    if (score <= node.alpha) return;
    node.best_move = move;
    node.alpha = score;
    if (score >= node.beta && node.depth > 0) {
      ++stack_.frame().cutoffs;
      if (!noisy) stack_.frame().killer = move;
    }
    if constexpr (Pv) {
      stack_.ExtendVariation(move);
      // With a good move in hand, the rest need less depth to show that they are no better.
      if (score < node.beta && node.depth > 2 && node.depth < 16 && !IsDecisive(score)) {
        node.depth -= 2;
      }
    }
  }

  // The evaluation is corrected towards the score, unless the bound leaves open on which side of it
  // the truth lies, or a capture explains the difference.
  void UpdateCorrections(const Node& node, Bound bound, const Features& features) {
    const int error = node.best_score - node.evaluation;
    if (IsDecisive(node.best_score) || (bound & (error > 0 ? kLowerBound : kUpperBound)) == 0 ||
        (node.best_move != Move::Null() && IsNoisy(position(), node.best_move))) {
      return;
    }
    const int weight = std::min(node.depth + 1, 8) * settings_.correction_rate;
    corrections_.Update(features, std::clamp(error, -100, 100) * weight / 64,
                        settings_.correction_most);
  }

  // Quiescence search, over the captures and evasions that are likely to beat alpha. The forecast
  // takes the place of a static exchange evaluation.
  template <bool Pv>
  int Quiesce(int alpha, int beta) {
    if (const std::optional<int> ending = EnterNode<Pv>()) return *ending;
    const Entry entry = stack_.Probe();
    if (!Pv && entry && entry->BoundsBeyond(beta)) return stack_.Adopt(*entry);
    stack_.frame().on_pv = entry && entry->on_pv;

    // The side to move may stand pat, unless it is in check.
    const Position& now = position();
    const bool in_check = now.InCheck();
    Features features;
    const int raw = Evaluate(entry, features);
    const int estimate = Estimate(entry);
    if (in_check && !IsDecisive(beta) && estimate - settings_.quiescence_check_margin >= beta &&
        now.HasLegalMove()) {
      return beta;
    }
    if (!in_check && (estimate >= beta || estimate + settings_.quiescence_margin < alpha)) {
      if (!entry) stack_.Store(Move::Null(), 0, kNoBound, raw, 0);
      return estimate >= beta && !IsDecisive(beta) ? (estimate + beta) / 2 : estimate;
    }

    evaluator_.PrefetchPolicy(position());
    const MoveList moves = now.LegalMoves();
    if (moves.empty()) return stack_.path().ScoreWithoutMoves();
    Node node = {in_check ? alpha : std::max(alpha, estimate), beta, 0, Pv};
    node.evaluation = estimate;
    node.best_score = in_check ? -kInfinity : estimate;
    node.recent = stack_.recent();
    node.killer = stack_.frame().killer;
    if (in_check) {
      SearchMoves<Pv, false>(node, moves, -settings_.quiescence_prune);
    } else {
      SearchMoves<Pv, true>(node, moves, -settings_.quiescence_prune);
    }
    if (nodes_.exhausted()) return 0;
    stack_.Store(node.best_move, node.best_score,
                 node.best_score >= beta ? kLowerBound : kUpperBound, raw, 0);
    return node.best_score;
  }

  const Settings settings_;
  Evaluator<Position> evaluator_;
  SearchStack<Position> stack_;
  NodeBudget::ThreadBudget nodes_;
  int root_depth_ = 0;
  int deepest_ply_ = 0;
  int first_null_ply_ = 0;  // No side passes before this ply.
  // A trial at the same ply uses the same space, but ends before the node lists its own moves.
  std::array<PickerSpace, kMaxPly> spaces_;
  MoveForecast<Position> forecast_{settings_};
  CorrectionHistory<Position> corrections_;
};

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_TREE_SEARCH_H_
