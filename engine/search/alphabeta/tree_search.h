#ifndef ENGINE_SEARCH_ALPHABETA_TREE_SEARCH_H_
#define ENGINE_SEARCH_ALPHABETA_TREE_SEARCH_H_

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/search/alphabeta/evaluator.h"
#include "engine/search/alphabeta/history.h"
#include "engine/search/alphabeta/move_picker.h"
#include "engine/search/alphabeta/node_budget.h"
#include "engine/search/alphabeta/path.h"
#include "engine/search/alphabeta/selectivity.h"
#include "engine/search/alphabeta/transposition_table.h"

namespace twinzero::alphabeta {

// One thread's principal variation search, below the root. It knows no piece values: it orders,
// reduces and prunes moves by the policy, the evaluation and its own histories.
template <Game Position>
class TreeSearch {
 public:
  // All four must outlive it.
  TreeSearch(const QuantisedWeights& weights, const Settings& settings, TranspositionTable& table,
             PolicyCache& policies)
      : settings_(settings), table_(table), evaluator_(weights, policies), policies_(policies) {}

  void ClearHistories() {
    std::construct_at(&moves_);
    std::construct_at(&corrections_);
  }

  // Returns the root's static evaluation.
  int SetRoot(const Referee<Position>& game) {
    path_.emplace(game);
    frames_.fill({});
    deepest_ply_ = 0;
    // Without two plies behind it, a node counts as improving.
    for (int ply = -2; ply < 0; ++ply) FrameAt(ply).evaluation = -kInfinity;
    return FrameAt(0).evaluation = evaluator_.Evaluate(position());
  }

  // Searches one of the root's moves, which is the `number`th from 0, and returns its score. That
  // means nothing once the thread's node budget is exhausted.
  int SearchRootMove(RankedMove move, int number, int alpha, int beta, int depth) {
    root_depth_ = depth;
    Node root = {.alpha = alpha, .beta = beta, .depth = depth, .on_pv = true, .improving = true};
    root.best_score = alpha;
    root.tried = number;
    root.evaluation = alpha;
    Play(move.move);
    return SearchChild<true>(root, move.rank, depth - 1);
  }

  // What follows the root move last searched, if its score was exact.
  std::span<const Move> replies() { return FrameAt(1).variation(); }
  int deepest_ply() const { return deepest_ply_; }
  Evaluator<Position>& evaluator() { return evaluator_; }
  NodeBudget::ThreadBudget& nodes() { return nodes_; }

 private:
  // What the search keeps for each ply of the path.
  struct Frame {
    std::span<const Move> variation() const { return std::span(line).first(line_length); }

    int evaluation = 0;      // Static, with its correction.
    int depends_on_ply = 0;  // As in RuleScore, for the node's score.
    int reduction = 0;       // Of the move being searched, in plies.
    int cutoffs = 0;         // At this ply, since the node two plies up was entered.
    uint16_t piece_to = 0;   // Of the move being searched; 0 for a pass.
    Move move = Move::Null();
    Move killer = Move::Null();
    int line_length = 0;
    std::array<Move, kMaxPly> line;
  };

  const Position& position() const { return path_->position(); }
  int ply() const { return path_->ply(); }
  Frame& FrameAt(int ply) { return frames_[ply + 2]; }
  RecentMoves RecentAt(int ply) { return {FrameAt(ply - 1).piece_to, FrameAt(ply - 2).piece_to}; }

  // Captures and promotions.
  static bool IsNoisy(const Position& now, Move move) {
    return Has(now.Pieces(Opponent(now.side())), move.to()) ||
           now.KindAfter(move) != now.At(move.from()).kind();
  }

  void Play(Move move) {
    Frame& frame = FrameAt(ply());
    frame.move = move;
    if (move == Move::Null()) {
      frame.piece_to = 0;
      path_->Pass();
    } else {
      frame.piece_to = MoveHistory<Position>::PieceTo(position(), move);
      path_->Play(move);
    }
    table_.Prefetch(TableKey(position()));
  }

  // Takes back the move just searched, and passes its depends_on_ply up. A score that fails high
  // depends on that move alone, and any other score on all the moves.
  int Undo(int score, int beta) {
    const int depends_on_ply = FrameAt(ply()).depends_on_ply;
    path_->Undo();
    Frame& frame = FrameAt(ply());
    frame.depends_on_ply =
        score >= beta ? depends_on_ply : std::min(frame.depends_on_ply, depends_on_ply);
    return score;
  }

  // Begins a node. Returns its score if the rules or the limit of plies end the line here.
  template <bool Pv>
  std::optional<int> EnterNode() {
    Frame& frame = FrameAt(ply());
    frame.depends_on_ply = RuleScore::kNoPly;
    if constexpr (Pv) {
      frame.line_length = 0;
      deepest_ply_ = std::max(deepest_ply_, ply());
    }
    if (const std::optional<RuleScore> rule_score = path_->Judge()) {
      frame.depends_on_ply = rule_score->depends_on_ply;
      return rule_score->score;
    }
    if (ply() >= kMaxPly - 1) return evaluator_.Evaluate(position());
    return std::nullopt;
  }

  void ExtendVariation(Move move) {
    Frame& frame = FrameAt(ply());
    const std::span<const Move> rest = FrameAt(ply() + 1).variation();
    frame.line[0] = move;
    std::ranges::copy(rest, frame.line.begin() + 1);
    frame.line_length = 1 + rest.size();
  }

  // The entry's score is made relative to the root, and has no bound if it may not hold here.
  std::optional<TableEntry> Probe() const {
    std::optional<TableEntry> entry = table_.Find(TableKey(position()));
    if (!entry) return entry;
    if (!path_->ScoreHolds(*entry)) entry->bound = kNoBound;
    if (IsDecisive(entry->score)) entry->score -= entry->score > 0 ? ply() : -ply();
    return entry;
  }

  // A score that depends on the path above this node is stored with no bound.
  void Store(Move move, int score, Bound bound, int evaluation, int depth, bool on_pv) {
    if (IsDecisive(score)) score += score > 0 ? ply() : -ply();
    table_.Store(TableKey(position()),
                 {.move = move,
                  .score = static_cast<int16_t>(score),
                  .evaluation = static_cast<int16_t>(evaluation),
                  .depth = static_cast<uint8_t>(depth),
                  .bound = FrameAt(ply()).depends_on_ply < ply() ? kNoBound : bound,
                  .on_pv = on_pv,
                  .from_earlier_search = 0});
  }

  // Returns the network's raw evaluation, and leaves the corrected one in the frame.
  int Evaluate(const std::optional<TableEntry>& entry,
               CorrectionHistory<Position>::Features& features) {
    policies_.Prefetch(TableKey(position()));
    CorrectionHistory<Position>::FindFeatures(position(), RecentAt(ply()), features);
    const int correction = corrections_.Get(features);
    const int raw = entry ? entry->evaluation : evaluator_.Evaluate(position());
    FrameAt(ply()).evaluation = raw + correction;
    return raw;
  }

  // The evaluation, or the table's score where that is known to be nearer the truth.
  int Estimate(const std::optional<TableEntry>& entry) {
    const int evaluation = FrameAt(ply()).evaluation;
    return entry && !IsDecisive(entry->score) && entry->BoundsBeyond(evaluation) ? entry->score
                                                                                 : evaluation;
  }

  template <bool Pv>
  int Search(int alpha, int beta, int depth, bool cut, Move excluded = Move::Null()) {
    if (depth <= 0) return Quiesce<Pv>(alpha, beta);

    // Step 1. Endings by the rules, and mate distance pruning.
    if (const std::optional<int> ending = EnterNode<Pv>()) return *ending;
    alpha = std::max(alpha, ply() - kMate);
    beta = std::min(beta, kMate - ply() - 1);
    if (alpha >= beta) return alpha;
    Node node = {alpha, beta, std::min(depth, kMaxPly - 2), cut};
    node.excluded = excluded;
    const bool singular_search = excluded != Move::Null();
    FrameAt(ply() + 1).killer = Move::Null();
    FrameAt(ply() + 2).cutoffs = 0;

    // Step 2. The hash table.
    const std::optional<TableEntry> entry = Probe();
    if (!Pv && !singular_search && entry && entry->depth >= depth && entry->BoundsBeyond(beta))
      return entry->score;
    node.on_pv = Pv || (entry && entry->on_pv);

    // Step 3. The static evaluation. The network judges positions in check too.
    typename CorrectionHistory<Position>::Features features;
    const int raw = Evaluate(entry, features);
    const int evaluation = FrameAt(ply()).evaluation;
    if (!entry && !singular_search) Store(Move::Null(), 0, kNoBound, raw, 0, node.on_pv);
    node.evaluation = evaluation;
    node.correction = evaluation - raw;
    node.improving = evaluation > FrameAt(ply() - 2).evaluation;
    if (!singular_search) UseEvaluationGain(node, /*is_new=*/!entry);
    depth = node.depth;
    const bool may_prune = !Pv && !singular_search && !position().InCheck() && !IsDecisive(beta);
    const int estimate = Estimate(entry);

    // Step 4. Reverse futility and razoring.
    if (may_prune && estimate - beta >= ReverseFutilityMargin(settings_, node)) {
      return (estimate + beta) / 2;
    }
    if (may_prune && alpha - estimate > RazoringMargin(settings_, node)) {
      return Quiesce<false>(alpha, beta);
    }

    const MoveList moves = position().LegalMoves();
    if (moves.empty()) return path_->ScoreWithoutMoves();

    // Step 5. The null move.
    if (may_prune && cut && depth >= 3 && moves.size() >= settings_.null_least_moves &&
        estimate - beta >= settings_.null_margin) {
      if (const std::optional<int> score = TryNullMove(node, estimate)) return *score;
    }

    // Step 6. Internal iterative reduction, at a PV or cut node without a hash move.
    const Move hash_move = entry && moves.Contains(entry->move) ? entry->move : Move::Null();
    if ((Pv || cut) && depth >= 4 && hash_move == Move::Null()) --node.depth;

    // Step 7. The hash move, with singular extensions. It often cuts off, so it is searched before
    // the policy is computed.
    MoveList failed_low;
    if (hash_move != Move::Null() && !singular_search) {
      int extension = moves.size() == 1;
      if (moves.size() > 1 && MayBeSingular(node, *entry)) {
        const int margin = entry->score - settings_.singular_margin * depth / 100;
        const int rest = Search<false>(margin - 1, margin, (depth - 1) / 2, cut, hash_move);
        // Multi-cut: another move beats beta too.
        if (rest >= margin && rest >= beta && !IsDecisive(rest)) return rest;
        FrameAt(ply()).depends_on_ply = RuleScore::kNoPly;
        FrameAt(ply()).evaluation = evaluation;
        if (rest < margin) {
          extension = 1 + (!Pv && rest < margin - settings_.singular_double_margin);
        } else if (entry->score >= beta || cut) {
          extension = -2;
        }
      }
      table_.Prefetch(position().LikelyKeyAfter(hash_move));
      Play(hash_move);
      RecordScore<Pv>(node, hash_move, SearchChild<Pv>(node, 0, node.depth - 1 + extension),
                      failed_low);
    }

    // Step 8. The other moves, with pruning and late move reductions.
    if (node.best_score < beta && !nodes_.exhausted()) {
      SearchRemainingMoves<Pv>(node, moves, hash_move, failed_low);
    }
    if (nodes_.exhausted()) return 0;
    if (singular_search) return std::max(node.best_score, node.tried == 0 ? alpha : -kInfinity);

    // Step 9. Update the histories and the hash table.
    node.best_score = SoftenedScore(settings_, node);
    const Bound bound = node.best_score >= beta          ? kLowerBound
                        : node.best_move == Move::Null() ? kUpperBound
                                                         : kExact;
    UpdateMoveHistories(node, failed_low);
    const int error = node.best_score - evaluation;
    if (!IsDecisive(node.best_score) && (bound & (error > 0 ? kLowerBound : kUpperBound)) != 0 &&
        (node.best_move == Move::Null() || !IsNoisy(position(), node.best_move))) {
      corrections_.Update(features, error * std::min(depth, 8) * settings_.correction_rate / 64,
                          settings_.correction_most);
    }
    Store(node.best_move, node.best_score, bound, raw, node.depth, node.on_pv);
    return node.best_score;
  }

  // How much the last move raised the static evaluation goes into its history. If the move was
  // reduced and gained much, one ply of the reduction is undone.
  void UseEvaluationGain(Node& node, bool is_new) {
    const Frame& parent = FrameAt(ply() - 1);
    const int gain = -node.evaluation - parent.evaluation;
    if (parent.reduction >= 2 && gain > settings_.unreduce_gain) ++node.depth;
    if (is_new)
      UpdateLastMoveHistory(std::clamp(100 + gain, -400, 400) * settings_.history_gain / 100);
  }

  void UpdateLastMoveHistory(int bonus) {
    const Move move = FrameAt(ply() - 1).move;
    if (move != Move::Null()) moves_.Update(path_->previous(), RecentAt(ply() - 1), move, bonus);
  }

  // Returns a score if the node fails high even when its side passes.
  std::optional<int> TryNullMove(const Node& node, int estimate) {
    if (FrameAt(ply() - 1).piece_to == 0 || ply() < first_null_ply_) return std::nullopt;
    const int depth = NullMoveDepth(settings_, node, estimate - node.beta);
    if (!nodes_.Spend()) return 0;
    Play(Move::Null());
    int score = Undo(-Search<false>(-node.beta, 1 - node.beta, depth, false), node.beta);
    // At high depth, a verification search without null moves guards against zugzwang.
    if (score >= node.beta && node.depth >= 12 && first_null_ply_ == 0) {
      first_null_ply_ = ply() + 1 + 3 * depth / 4;
      score = std::min(score, Search<false>(node.beta - 1, node.beta, depth, false));
      first_null_ply_ = 0;
    }
    if (score >= node.beta || nodes_.exhausted()) return IsWin(score) ? node.beta : score;
    FrameAt(ply()).depends_on_ply = RuleScore::kNoPly;
    return std::nullopt;
  }

  bool MayBeSingular(const Node& node, const TableEntry& entry) const {
    return node.depth >= settings_.singular_depth && entry.depth >= node.depth - 3 &&
           (entry.bound & kLowerBound) != 0 && !IsDecisive(entry.score) && ply() < 2 * root_depth_;
  }

  template <bool Pv>
  void SearchRemainingMoves(Node& node, const MoveList& moves, Move hash_move,
                            MoveList& failed_low) {
    const Position& now = position();
    const Frame& frame = FrameAt(ply());
    const RecentMoves recent = RecentAt(ply());
    evaluator_.ComputePolicy(now, moves, surprises_);
    const int worst_rank = WorstRank(settings_, node);
    MovePicker picker;
    for (int index = 0; index < moves.size(); ++index) {
      const Move move = moves[index];
      if (move == hash_move || move == node.excluded) continue;
      int rank = surprises_[index] * 100 / kSurpriseUnit;
      // A move that ranks worse than this will be pruned almost whatever its history.
      if (rank <= worst_rank + 2 * settings_.history_weight) {
        table_.Prefetch(now.LikelyKeyAfter(move));
        rank -= moves_.Get(now, recent, move) * settings_.history_weight /
                    MoveHistory<Position>::kLimit +
                (move == frame.killer ? settings_.killer_bonus : 0);
      }
      picker.Add(move, rank);
    }
    while (!picker.empty() && node.best_score < node.beta && !nodes_.exhausted()) {
      const auto [move, rank] = picker.Next();
      // Nothing is pruned until some move avoids mate, so a mate that is found is proven.
      const bool may_prune = !IsLoss(node.best_score);
      if (may_prune && rank > worst_rank) break;
      const bool futile =
          may_prune && !now.InCheck() && !IsNoisy(now, move) && IsFutile(settings_, node, rank);
      Play(move);
      if (futile && !position().InCheck()) {
        path_->Undo();
        continue;
      }
      RecordScore<Pv>(node, move, SearchChild<Pv>(node, rank, node.depth - 1), failed_low);
    }
  }

  // Searches the move just played, and takes it back. Any but the first gets a null window at a
  // reduced depth, and more only if it beats alpha.
  template <bool Pv>
  int SearchChild(const Node& node, int rank, int depth) {
    if (!nodes_.Spend()) return Undo(0, kInfinity);
    const int alpha = node.alpha;
    int score = alpha + 1;
    if (node.tried > 0 && node.depth >= 2) {
      const int reduction =
          LateMoveReduction(settings_, node, rank, position().InCheck(), FrameAt(ply()).cutoffs);
      const int reduced = std::clamp(depth - reduction, 1, depth);
      FrameAt(ply() - 1).reduction = depth - reduced;
      score = -Search<false>(-alpha - 1, -alpha, reduced, true);
      FrameAt(ply() - 1).reduction = 0;
      if (score > alpha && reduced < depth) {
        depth += ply() > 1 && score > node.best_score + settings_.deeper_margin;
        score = -Search<false>(-alpha - 1, -alpha, depth, !node.cut);
      }
    } else if (!Pv || node.tried > 0) {
      score = -Search<false>(-alpha - 1, -alpha, depth, !node.cut);
    }
    if (Pv && score > alpha) score = -Search<true>(-node.beta, -alpha, depth, false);
    return Undo(score, node.beta);
  }

  template <bool Pv>
  void RecordScore(Node& node, Move move, int score, MoveList& failed_low) {
    ++node.tried;
    node.best_score = std::max(node.best_score, score);
    if (score <= node.alpha) return failed_low.Add(move);
    node.best_move = move;
    node.alpha = score;
    if constexpr (Pv) ExtendVariation(move);
  }

  void UpdateMoveHistories(const Node& node, const MoveList& failed_low) {
    const auto scaled = [&](int each) {
      return std::min(each * node.depth, settings_.history_most);
    };
    const Position& now = position();
    if (node.best_move == Move::Null()) {
      // Every reply failed low, so the move that led here was good.
      if (node.cut) {
        UpdateLastMoveHistory(scaled(settings_.history_bonus) * settings_.history_reply_share /
                              100);
      }
      return;
    }
    Frame& frame = FrameAt(ply());
    const RecentMoves recent = RecentAt(ply());
    moves_.Update(now, recent, node.best_move, scaled(settings_.history_bonus));
    for (const Move move : failed_low) {
      moves_.Update(now, recent, move, -scaled(settings_.history_penalty));
    }
    if (node.best_score < node.beta) return;
    ++frame.cutoffs;
    if (!IsNoisy(now, node.best_move)) frame.killer = node.best_move;
  }

  // Quiescence search, over the captures and evasions that the policy expects.
  template <bool Pv>
  int Quiesce(int alpha, int beta) {
    if (const std::optional<int> ending = EnterNode<Pv>()) return *ending;
    const std::optional<TableEntry> entry = Probe();
    if (!Pv && entry && entry->BoundsBeyond(beta)) return entry->score;

    const Position& now = position();
    const bool on_pv = entry && entry->on_pv;
    typename CorrectionHistory<Position>::Features features;
    const int raw = Evaluate(entry, features);
    int best_score = now.InCheck() ? -kInfinity : Estimate(entry);
    if (now.InCheck() && !IsDecisive(beta) &&
        Estimate(entry) - settings_.quiescence_check_margin >= beta && now.HasLegalMove()) {
      return beta;
    }
    if (best_score >= beta ||
        (!now.InCheck() && best_score + settings_.quiescence_margin < alpha)) {
      if (!entry) Store(Move::Null(), 0, kNoBound, raw, 0, on_pv);
      return best_score;
    }

    const MoveList moves = now.LegalMoves();
    if (moves.empty()) return path_->ScoreWithoutMoves();
    MovePicker picker;
    const int max_surprise =
        now.InCheck() ? settings_.quiescence_evasion_surprise : settings_.quiescence_surprise;
    const auto wanted = [&](Move move) { return now.InCheck() || IsNoisy(now, move); };
    if (moves.size() == 1 && now.InCheck()) {
      picker.Add(moves[0], 0);
    } else if (std::ranges::any_of(moves, wanted)) {
      evaluator_.ComputePolicy(now, moves, surprises_);
      for (int index = 0; index < moves.size(); ++index) {
        const int surprise = surprises_[index] * 100 / kSurpriseUnit;
        if ((surprise > max_surprise && !now.InCheck()) || !wanted(moves[index])) continue;
        table_.Prefetch(now.LikelyKeyAfter(moves[index]));
        picker.Add(moves[index], entry && moves[index] == entry->move ? -1 : surprise);
      }
    }

    Move best_move = Move::Null();
    alpha = std::max(alpha, best_score);
    while (!picker.empty() && best_score < beta) {
      const auto [move, surprise] = picker.Next();
      if (surprise > max_surprise && !IsLoss(best_score)) break;
      if (!nodes_.Spend()) return 0;
      Play(move);
      const int score = Undo(-Quiesce<Pv>(-beta, -alpha), beta);
      if (nodes_.exhausted()) return 0;
      best_score = std::max(best_score, score);
      if (score <= alpha) continue;
      alpha = score;
      best_move = move;
      if constexpr (Pv) ExtendVariation(move);
    }
    Store(best_move, best_score, best_score >= beta ? kLowerBound : kUpperBound, raw, 0, on_pv);
    return best_score;
  }

  const Settings settings_;
  TranspositionTable& table_;
  Evaluator<Position> evaluator_;
  PolicyCache& policies_;
  NodeBudget::ThreadBudget nodes_;
  std::optional<Path<Position>> path_;
  int root_depth_ = 0;
  int deepest_ply_ = 0;
  int first_null_ply_ = 0;  // No side passes before this ply.
  Surprises surprises_ = {};
  std::array<Frame, kMaxPly + 4> frames_;  // From ply -2.
  MoveHistory<Position> moves_;
  CorrectionHistory<Position> corrections_;
};

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_TREE_SEARCH_H_
