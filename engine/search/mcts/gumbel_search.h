#ifndef ENGINE_SEARCH_MCTS_GUMBEL_SEARCH_H_
#define ENGINE_SEARCH_MCTS_GUMBEL_SEARCH_H_

#include "engine/search/mcts/gumbel.h"
#include "engine/search/mcts/simulation.h"

namespace twinzero {

// The search of self-play: a GumbelRoot with PUCT simulations below it. One object searches the
// positions of one game, and keeps the tree below each move that is played. Not thread-safe.
//
// Like a Simulation, it is suspended whenever it needs the network. Start, SupplyValue and
// SupplyPolicy return what it needs next. When that is kNothing, root() holds the result and the
// referee is back at the root. Until then, the search plays and undoes moves on the referee.
template <Game Position>
class GumbelSearch {
 public:
  // The referee, the arena and the random generator must outlive the search.
  GumbelSearch(Referee<Position>& referee, Arena& arena, Random& random, const PuctSettings& puct)
      : referee_(referee),
        random_(random),
        allocator_(arena),
        simulation_(referee, allocator_, puct),
        root_(puct) {}

  // Starts a search of the referee's position, which must have a legal move. Exactly one move must
  // have been played since this object's last search, if it has made one. It compacts the arena,
  // so no other search may be using that.
  Need Start(const GumbelSettings& settings) {
    settings_ = settings;
    referee_.Reserve(kMaxSearchDepth);
    kept_ = root_.Child(referee_.position().last_move());
    allocator_.arena().Compact(kept_, [] { return true; });
    allocator_ = NodeAllocator(allocator_.arena());
    root_moves_ = referee_.position().LegalMoves();
    at_root_ = true;
    return Need::kValue;
  }

  Need SupplyValue(Wdl value) {
    if (!at_root_) return Continue(simulation_.SupplyValue(value));
    root_value_ = value;
    return Need::kPolicy;
  }

  Need SupplyPolicy(MoveScores& logits) {
    if (!at_root_) return Continue(simulation_.SupplyPolicy(logits));
    root_.Start(root_moves_, logits, root_value_, allocator_.arena().Children(kept_), settings_,
                random_);
    at_root_ = false;
    return Simulate();
  }

  // The position to evaluate while the search is suspended, and for kPolicy its moves.
  const Position& position() const { return referee_.position(); }
  const MoveList& moves() const { return at_root_ ? root_moves_ : simulation_.moves(); }

  const MoveList& root_moves() const { return root_moves_; }
  const GumbelRoot& root() const { return root_; }

 private:
  // Passes on what the current simulation needs or, if that simulation has ended, starts the next.
  Need Continue(Need need) {
    if (need != Need::kNothing) return need;
    referee_.Undo();
    return Simulate();
  }

  Need Simulate() {
    while (Node* child = root_.Next()) {
      referee_.Play(child->move);
      if (const Need need = simulation_.Start(*child, 1); need != Need::kNothing) return need;
      referee_.Undo();
    }
    return Need::kNothing;
  }

  Referee<Position>& referee_;
  Random& random_;
  NodeAllocator allocator_;
  Simulation<Position> simulation_;
  GumbelSettings settings_;
  GumbelRoot root_;
  Node kept_;  // The root as the last search left it.
  MoveList root_moves_;
  Wdl root_value_;
  bool at_root_ = true;
};

}  // namespace twinzero

#endif  // ENGINE_SEARCH_MCTS_GUMBEL_SEARCH_H_
