#ifndef ENGINE_SEARCH_MCTS_GUMBEL_H_
#define ENGINE_SEARCH_MCTS_GUMBEL_H_

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <utility>

#include "base/random.h"
#include "engine/network/sparse/kernels.h"
#include "engine/search/mcts/node.h"
#include "engine/search/mcts/puct_settings.h"

namespace twinzero {

// Draws an index below `count` with a probability in proportion to exp(logit(index)), by the
// Gumbel-max trick.
template <typename Logit>
int SampleSoftmax(int count, Random& random, Logit logit) {
  std::pair<float, int> best = {-std::numeric_limits<float>::infinity(), 0};
  for (int index = 0; index < count; ++index) {
    best = std::max(best, std::pair<float, int>(logit(index) + random.Gumbel(), index));
  }
  return best.second;
}

// The size of one self-play search, and how far it trusts its values over the prior.
struct GumbelSettings {
  // Each visit that is kept from the previous search counts as half a simulation, but kept visits
  // replace at most three quarters of them.
  int simulations = 40;
  int candidates = 10;  // The most root moves that are sampled.
  // A move's value, from -1 to 1, is added to its logit with a weight of
  // value_scale * (50 + the visits of the most visited candidate).
  float value_scale = 0.5F;
};

// The root of a self-play search. As in Danihelka et al., "Policy improvement by planning with
// Gumbel" (2022), it samples candidate moves without replacement, and adds their values to the
// prior's logits to get a better policy. Unlike there, each candidate gets one simulation and PUCT
// shares out the rest. Sequential halving would spend most of them on moves that are plainly bad,
// and so give the root a poorer value.
//
// The root owns the candidates' nodes, and the caller runs the simulations. Not thread-safe.
class GumbelRoot {
 public:
  explicit GumbelRoot(const PuctSettings& puct) : puct_(puct) {}

  // Begins a search of `moves`, which must not be empty. `logits` and `value` are the network's
  // outputs for the root, and `value` is for the side to move. `kept` are the root's children from
  // an earlier search, which are candidates besides the sampled moves.
  void Start(const MoveList& moves, const MoveScores& logits, Wdl value, std::span<const Node> kept,
             const GumbelSettings& settings, Random& random);

  // Returns the child that gets the next simulation, or null when the search is over. The caller
  // must finish that simulation before it calls Next again.
  Node* Next();

  // Returns the move to play. This function and the next three are for use once the search is over.
  Move choice() const;
  // Returns the move's node, or an empty one if the move was not a candidate.
  Node Child(Move move) const;
  // Returns the index of a move that is drawn from a flattened prior, whatever the search found.
  // Self-play uses it to explore.
  int Deviation(Random& random) const;
  // Fills in the improved policy, in the order of the moves, and returns the value that it gives
  // the side to move.
  Wdl Improve(MoveScores& policy) const;

 private:
  struct Candidate {
    Node node;
    int index;          // The move's index in the list given to Start.
    float noisy_logit;  // The prior's logit plus Gumbel noise.
  };

  std::span<const Candidate> candidates() const {
    return std::span(candidates_).first(candidate_count_);
  }
  float LogitsPerValue() const;

  const PuctSettings puct_;
  GumbelSettings settings_;
  MoveScores logits_;
  int move_count_ = 0;
  Wdl value_;
  std::array<Candidate, kMaxMoves> candidates_;
  int candidate_count_ = 0;
  int first_unvisited_ = 0;  // The candidates before this one have had a simulation.
  int visits_ = 0;           // Those of all the candidates, including the kept ones.
  int simulations_left_ = 0;
};

}  // namespace twinzero

#endif  // ENGINE_SEARCH_MCTS_GUMBEL_H_
