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
#include "engine/search/alphabeta/search_stack.h"
#include "engine/search/alphabeta/selectivity.h"

namespace twinzero::alphabeta {

// One thread's principal variation search, below the root. It knows no piece values. Near the
// leaves the policy chooses which moves are searched at all. Further up every move is searched, and
// the policy only shifts its place in the order and its reduction, so that what the search has
// learnt can overrule it.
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
    std::construct_at(&history_);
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
            .hash_signs = 1};
  }

  // Returns the move's score. The surprise is in the policy's own unit.
  int SearchRootMove(Node& root, Move move, int surprise) {
    const Candidate candidate = Describe(move, Hundredths(surprise));
    const int reduction = MoveReduction(settings_, root, candidate);
    stack_.Play(move, candidate.noisy, root.met);
    const int score = SearchChild<true>(root, candidate, reduction, root.depth - 1);
    ++root.met;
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

  // One ply's lists of moves. A trial at the same ply uses them too, but ends before the node's own
  // moves are listed.
  struct Lists {
    Surprises surprises = {};
    MovePicker picker;
    MoveList searched;
  };

  static int Hundredths(int surprise) { return surprise * 100 / kSurpriseUnit; }

  const Position& position() const { return stack_.position(); }
  int ply() const { return stack_.ply(); }

  Candidate Describe(Move move, int surprise) {
    const bool noisy = IsNoisy(position(), move);
    return {move, noisy, surprise,
            noisy ? history_.OfNoisy(position(), move)
                  : history_.template OfQuiet<2>(position(), stack_.recent(), move)};
  }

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
    evaluator_.PrefetchPolicy(position());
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
    node.excluded = excluded;
    const bool singular_search = excluded != Move::Null();
    Frame& frame = stack_.frame();
    stack_.frame(1).killer = Move::Null();
    stack_.frame(2).cutoffs = 0;

    // Step 2. The hash table may have the answer. Near the leaves it is taken only if it is the
    // kind that this node is expected to give, and a score above beta must come from a ply deeper.
    const Entry entry = stack_.Probe();
    if (!Pv && !singular_search && entry && entry->BoundsBeyond(beta)) {
      const bool high = entry->score >= beta;
      if (entry->depth >= depth + (entry->score > beta) && (high == cut || depth > 5)) {
        return stack_.Adopt(*entry);
      }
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
    if (!singular_search) JudgeLastMove(node, /*is_new=*/!entry);

    // Step 4. A node that is far above beta or far below alpha needs no full search.
    const bool may_prune = !Pv && !singular_search && !position().InCheck() && !IsDecisive(beta);
    const int lead = Estimate(entry) - beta;
    if (may_prune && IsReverseFutile(settings_, node, lead)) return beta + lead / 3;
    if (may_prune && IsRazored(settings_, node, lead)) return Quiesce<false>(alpha, beta);

    const MoveList moves = position().LegalMoves();
    if (moves.empty()) return stack_.path().ScoreWithoutMoves();
    const Move stored = singular_search || !entry ? excluded : entry->move;
    if (stored != Move::Null() && moves.Contains(stored)) {
      node.hash_move = stored;
      node.hash_move_is_noisy = IsNoisy(position(), stored);
      stack_.PrefetchAfter(stored);
    }
    if (entry && entry->bound != kNoBound) {
      node.hash_signs = (entry->score > alpha) + (entry->depth >= node.depth);
    }

    // Step 5. The null move.
    if (may_prune && MayPass(settings_, node, lead, moves.size())) {
      if (const std::optional<int> score = TryNullMove(node, lead)) return *score;
    }
    node.improving |= node.evaluation >= beta + 100;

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
    lists_[ply()].searched.Resize(0);
    if (hash_move_first) {
      const Candidate candidate = Describe(node.hash_move, 0);
      const int reduction = MoveReduction(settings_, node, candidate);
      stack_.Play(candidate.move, candidate.noisy, 0);
      // A principal variation does not drop into quiescence while the table knows its next move.
      depth = std::max(node.depth - 1 + extension,
                       Pv && root_depth_ > 8 && ply() < 2 * root_depth_ ? 1 : 0);
      Record<Pv>(node, candidate.move, SearchChild<Pv>(node, candidate, reduction, depth));
    }

    // Step 9. The other moves.
    if (node.best_score < beta && !nodes_.exhausted()) SearchOtherMoves<Pv>(node, moves);
    if (nodes_.exhausted()) return 0;
    if (node.met == 0) return alpha;  // The only move was excluded.

    // Step 10. The histories and the hash table learn from the result.
    node.best_score = SoftenedScore(settings_, node);
    UpdateMoveHistory(node);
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

  // Now that the last move has been evaluated, its gain goes into its history, and a ply of a large
  // reduction is given back if the evaluation speaks for the move.
  void JudgeLastMove(Node& node, bool is_new) {
    const Frame& parent = stack_.frame(-1);
    const int gain = -node.evaluation - parent.evaluation;
    if (parent.reduction >= 3 && gain > settings_.unreduce_gain) ++node.depth;
    if (is_new && parent.quiet) {
      history_.RewardButterfly(Opponent(position().side()), parent.move,
                               std::clamp(80 + gain, -200, 200) * settings_.history_gain / 100);
    }
  }

  // A trial is a search that may give the node its score, and that leaves no trace if it does not.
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
    MovePicker& picker = PickCaptures(moves, node.hash_move, settings_.probcut_surprise);
    while (!picker.empty()) {
      const Move move = moves[picker.Next()];
      if (!nodes_.Spend()) return 0;
      stack_.Play(move, /*noisy=*/true, 0);
      int score = -Quiesce<false>(-bar, 1 - bar);
      if (score >= bar && depth > 0) score = -Search<false>(-bar, 1 - bar, depth, !node.cut);
      stack_.Undo();
      if (nodes_.exhausted()) return 0;
      if (score < bar) continue;
      stack_.DependOnChild(/*alone=*/true);
      stack_.Store(move, score, kLowerBound, raw, depth + 1);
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

  // Gives the picker the moves that the policy and the histories think likely enough for this
  // depth.
  void PickLikelyMoves(const Node& node, const MoveList& moves, Lists& lists) {
    const Position& now = position();
    const int worst_rank = WorstRank(settings_, node);
    // A move with more surprise than this is unlikely almost whatever its history. Most moves are
    // dropped here, by a loop that has no branch to mispredict.
    const int worst_surprise =
        (worst_rank + settings_.history_weight + settings_.prune_check / 2) * kSurpriseUnit / 100;
    std::array<uint16_t, kMaxMoves> kept;
    int count = 0;
    for (int index = 0; index < moves.size(); ++index) {
      kept[count] = index;
      count += (lists.surprises[index] <= worst_surprise) & (moves[index] != node.hash_move);
    }
    const RecentMoves recent = stack_.recent();
    const Move killer = stack_.frame().killer;
    std::array<int, kMaxMoves> ranks;
    for (int place = 0; place < count; ++place) {
      const Move move = moves[kept[place]];
      stack_.PrefetchAfter(move);
      const bool noisy = IsNoisy(now, move);
      const int history =
          noisy ? history_.OfNoisy(now, move) : history_.template OfQuiet<4>(now, recent, move);
      const int bonus = noisy ? settings_.capture_bonus : settings_.killer_bonus * (move == killer);
      ranks[place] = Hundredths(lists.surprises[kept[place]]) - bonus -
                     history * settings_.history_weight / kHistoryLimit;
    }
    lists.picker.Clear();
    const auto checks = CheckingSquares();
    for (int place = 0; place < count; ++place) {
      const Move move = moves[kept[place]];
      const bool likely =
          ranks[place] <=
          worst_rank + settings_.prune_check * Has(checks[now.At(move.from()).kind()], move.to());
      lists.picker.AddIf(likely, kept[place], ranks[place]);
    }
  }

  // Gives the picker the moves that have not been searched, for when every other move loses.
  void PickUnsearchedMoves(const MoveList& moves, Move hash_move, Lists& lists) {
    for (int index = 0; index < moves.size(); ++index) {
      const bool searched = moves[index] == hash_move || lists.searched.Contains(moves[index]);
      lists.picker.AddIf(!searched, index, lists.surprises[index]);
    }
  }

  // For each kind of piece that roams the whole board, the squares from which it would give check.
  std::array<typename Position::Bitboard, Position::kKinds> CheckingSquares() const {
    const Square king = position().KingSquare(Opponent(position().side()));
    std::array<typename Position::Bitboard, Position::kKinds> squares = {};
#pragma GCC unroll 8
    for (int kind = 0; kind < Position::kKinds; ++kind) {
      if (Layout<Position>::kRoams[kind]) {
        squares[kind] = Position::AttackOrigins(kind, king, position().Occupied());
      }
    }
    return squares;
  }

  // Whether the moved piece itself gives check. This is much quicker than playing the move.
  bool AttacksKing(Move move) const {
    const Position& now = position();
    return Has(Position::Attacks(now.side(), now.KindAfter(move), move.to(),
                                 now.Occupied() ^ Position::Bit(move.from())),
               now.KingSquare(Opponent(now.side())));
  }

  template <bool Pv>
  void SearchOtherMoves(Node& node, const MoveList& moves) {
    Lists& lists = lists_[ply()];
    evaluator_.ComputePolicy(position(), moves, lists.surprises);
    PickLikelyMoves(node, moves, lists);
    const bool in_check = position().InCheck();
    bool desperate = false;
    while (node.best_score < node.beta && !nodes_.exhausted()) {
      // Nothing is pruned until some move avoids a loss, so a loss that is found is proven.
      const bool may_prune = !IsLoss(node.best_score);
      if (lists.picker.empty() && !may_prune && !desperate) {
        desperate = true;
        PickUnsearchedMoves(moves, node.hash_move, lists);
      }
      if (lists.picker.empty() || (desperate && may_prune)) return;
      const int index = lists.picker.Next();
      const Candidate candidate = Describe(moves[index], Hundredths(lists.surprises[index]));
      const int reduction = MoveReduction(settings_, node, candidate);
      if (may_prune && !in_check && !candidate.noisy &&
          (IsLate(settings_, node) || IsFutile(settings_, node, reduction)) &&
          !AttacksKing(candidate.move)) {
        ++node.met;
        continue;
      }
      stack_.Play(candidate.move, candidate.noisy, node.met);
      Record<Pv>(node, candidate.move, SearchChild<Pv>(node, candidate, reduction, node.depth - 1));
    }
  }

  // Searches the move just played to `depth`, and takes it back. Any move but the first gets a null
  // window at a reduced depth, and more only if it beats alpha. `reduction` is its MoveReduction.
  template <bool Pv>
  int SearchChild(const Node& node, const Candidate& candidate, int reduction, int depth) {
    const int score = nodes_.Spend() ? ScoreChild<Pv>(node, candidate, reduction, depth) : 0;
    stack_.Undo();
    // A win holds whatever the other moves rest on.
    if (score > node.best_score || !IsWin(node.best_score)) {
      stack_.DependOnChild(/*alone=*/score >= node.beta || IsWin(score));
    }
    return score;
  }

  template <bool Pv>
  int ScoreChild(const Node& node, const Candidate& candidate, int reduction, int depth) {
    const int alpha = node.alpha;
    if (Pv && node.met == 0) return -Search<true>(-node.beta, -alpha, depth, false);
    reduction += NodeReduction(settings_, node, candidate.noisy, stack_.frame().cutoffs) -
                 settings_.reduction_check * position().InCheck();
    int score = 0;
    if (node.met > 0 && node.depth >= 2) {
      // A move with a negative reduction is extended, except where all moves should fail low.
      const int reduced = std::clamp(depth - reduction / 100, 1, depth + (Pv || node.cut));
      stack_.frame(-1).reduction = depth - reduced;
      score = -Search<false>(-alpha - 1, -alpha, reduced, true);
      stack_.frame(-1).reduction = 0;
      if (score > alpha && reduced < depth) {
        depth +=
            (score > node.best_score + settings_.deeper_margin) - (score < node.best_score + 10);
        if (reduced < depth) score = -Search<false>(-alpha - 1, -alpha, depth, !node.cut);
      }
    } else {
      // Even a first move loses a ply or two where everything speaks against it or its node.
      const int plies = (reduction > 300) + (reduction > 500 && depth > 2);
      score = -Search<false>(-alpha - 1, -alpha, depth - plies, !node.cut);
    }
    if (Pv && score > alpha) score = -Search<true>(-node.beta, -alpha, depth, false);
    return score;
  }

  template <bool Pv>
  void Record(Node& node, Move move, int score) {
    ++node.met;
    node.best_score = std::max(node.best_score, score);
    lists_[ply()].searched.Add(move);
    if (score <= node.alpha) return;
    node.best_move = move;
    node.alpha = score;
    if constexpr (Pv) {
      stack_.ExtendVariation(move);
      // With a good move in hand, the rest need less depth to show that they are no better.
      if (score < node.beta && node.depth > 2 && node.depth < 16 && !IsDecisive(score)) {
        node.depth -= 2;
      }
    }
  }

  void UpdateMoveHistory(const Node& node) {
    const Frame& parent = stack_.frame(-1);
    const int bonus = HistoryBonus(settings_, node.depth);
    const int penalty = HistoryPenalty(settings_, node.depth);
    if (node.best_move == Move::Null()) {
      // Every reply failed low, so the move that led here was good. The less that was expected, the
      // more there is to learn.
      if (!parent.quiet) return;
      const int share = 50 * node.cut + 100 * (node.depth > 5) + 150 * (parent.number >= 8) +
                        130 * (node.best_score < node.evaluation - 100) +
                        130 * (node.best_score < -parent.evaluation - 80);
      return history_.Reward(stack_.path().previous(), stack_.recent(-1), parent.move,
                             bonus * share / 100 * settings_.history_reply_share / 100);
    }
    const Position& now = position();
    const RecentMoves recent = stack_.recent();
    const bool noisy = IsNoisy(now, node.best_move);
    history_.Reward(now, recent, node.best_move, bonus);
    for (const Move move : lists_[ply()].searched) {
      if (move == node.best_move) continue;
      // That a capture was best says nothing against a quiet move.
      if (!noisy || IsNoisy(now, move)) history_.Reward(now, recent, move, penalty);
    }
    if (node.best_score < node.beta) return;
    Frame& frame = stack_.frame();
    ++frame.cutoffs;
    if (!noisy) frame.killer = node.best_move;
    // The opponent's first choice has been refuted.
    if (parent.quiet && parent.number == 0 && node.excluded == Move::Null()) {
      history_.RewardContinuations(stack_.path().previous(), stack_.recent(-1), parent.move,
                                   penalty / 2);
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
    corrections_.Update(features, error * std::min(node.depth, 8) * settings_.correction_rate / 64,
                        settings_.correction_most);
  }

  // Gives this ply's picker the noisy moves that have at most so much surprise, with `first` ahead
  // of the others.
  MovePicker& PickCaptures(const MoveList& moves, Move first, int max_surprise) {
    const Position& now = position();
    Lists& lists = lists_[ply()];
    lists.picker.Clear();
    bool has_policy = false;
    for (int index = 0; index < moves.size(); ++index) {
      if (!IsNoisy(now, moves[index])) continue;
      if (!std::exchange(has_policy, true)) evaluator_.ComputePolicy(now, moves, lists.surprises);
      if (Hundredths(lists.surprises[index]) > max_surprise) continue;
      stack_.PrefetchAfter(moves[index]);
      lists.picker.Add(index, moves[index] == first ? -1 : lists.surprises[index]);
    }
    return lists.picker;
  }

  // The same for all the answers to a check. The first is given no surprise.
  MovePicker& PickEvasions(const MoveList& moves, Move first) {
    Lists& lists = lists_[ply()];
    lists.picker.Clear();
    if (moves.size() > 1) evaluator_.ComputePolicy(position(), moves, lists.surprises);
    for (int index = 0; index < moves.size(); ++index) {
      if (moves[index] == first || moves.size() == 1) lists.surprises[index] = 0;
      lists.picker.Add(index, lists.surprises[index]);
    }
    return lists.picker;
  }

  // Quiescence search, over the captures and evasions that the policy expects. The policy takes the
  // place of a static exchange evaluation.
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
    int best_score = in_check ? -kInfinity : estimate;
    alpha = std::max(alpha, best_score);

    const MoveList moves = now.LegalMoves();
    if (moves.empty()) return stack_.path().ScoreWithoutMoves();
    const Move hash_move = entry ? entry->move : Move::Null();
    MovePicker& picker = in_check ? PickEvasions(moves, hash_move)
                                  : PickCaptures(moves, hash_move, settings_.quiescence_surprise);
    Move best_move = Move::Null();
    while (!picker.empty() && best_score < beta) {
      const int index = picker.Next();
      if (in_check && !IsLoss(best_score) &&
          Hundredths(lists_[ply()].surprises[index]) > settings_.quiescence_evasion_surprise) {
        break;
      }
      if (!nodes_.Spend()) return 0;
      stack_.Play(moves[index], IsNoisy(now, moves[index]), 0);
      const int score = -Quiesce<Pv>(-beta, -alpha);
      stack_.Undo();
      if (nodes_.exhausted()) return 0;
      stack_.DependOnChild(/*alone=*/score >= beta);
      best_score = std::max(best_score, score);
      if (score <= alpha) continue;
      alpha = score;
      best_move = moves[index];
      if constexpr (Pv) stack_.ExtendVariation(best_move);
    }
    stack_.Store(best_move, best_score, best_score >= beta ? kLowerBound : kUpperBound, raw, 0);
    return best_score;
  }

  const Settings settings_;
  Evaluator<Position> evaluator_;
  SearchStack<Position> stack_;
  NodeBudget::ThreadBudget nodes_;
  int root_depth_ = 0;
  int deepest_ply_ = 0;
  int first_null_ply_ = 0;  // No side passes before this ply.
  std::array<Lists, kMaxPly> lists_;
  MoveHistory<Position> history_;
  CorrectionHistory<Position> corrections_;
};

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_TREE_SEARCH_H_
