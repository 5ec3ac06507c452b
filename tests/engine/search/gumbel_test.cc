#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>

#include "engine/rules/games.h"
#include "engine/rules/typed_game_state.h"
#include "engine/search/mcts/gumbel_search.h"
#include "engine/search/mcts/searcher.h"
#include "tests/support/fixtures.h"
#include "tests/support/support.h"

namespace {
std::atomic<int64_t> allocations = 0;
}  // namespace

// Not inlined, or the compiler would take these for a mismatched new and free.
[[gnu::noinline]] void* operator new(size_t size) {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept { std::free(memory); }

namespace twinzero {
namespace {

using Chess = chess::Position;

struct SelfPlay {
  explicit SelfPlay(std::string_view fen, uint64_t seed = 1)
      : referee(Must(Chess::FromFen(fen)), {}), random(seed) {}

  Referee<Chess> referee;
  Random random;
  std::unique_ptr<Arena> arena = Must(Arena::Create(Arena::kMinBytes));
  GumbelSearch<Chess> search{referee, *arena, random, {}};
};

TEST(Gumbel, TriesEveryCandidateAndSpendsTheRestOnTheBest) {
  const MoveList moves = Must(Chess::FromFen(Chess::kStartFen)).LegalMoves();
  Random random(1);
  GumbelRoot root({});
  root.Start(moves, MoveScores{}, {}, {}, {.simulations = 200, .candidates = 20}, random);
  std::map<uint16_t, int> visits;
  int total = 0;
  while (Node* node = root.Next()) {
    ++total;
    visits[node->move.code()] = ++node->visits;
    node->wdl.value = node->move == moves[7] ? 0.5F : 0.0F;
  }
  EXPECT_EQ(total, 200);
  EXPECT_EQ(visits.size(), 20U);
  EXPECT_GT(visits[moves[7].code()], 150);
  EXPECT_EQ(root.choice(), moves[7]);
  MoveScores policy;
  EXPECT_NEAR(root.Improve(policy).value, 0.5, 0.01);
  EXPECT_GT(policy[7], 0.99);
}

TEST(Gumbel, WithNothingToChooseBetweenMovesItSamplesThePrior) {
  const MoveList moves = Must(Chess::FromFen(Chess::kStartFen)).LegalMoves();
  MoveScores logits = {};
  logits[3] = std::log(19.0F);  // As likely as all the others together.
  Random random(2);
  GumbelRoot root({});
  int chosen = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    root.Start(moves, logits, {}, {}, {}, random);
    while (Node* node = root.Next()) ++node->visits;
    chosen += root.choice() == moves[3];
  }
  EXPECT_NEAR(chosen, 1000, 80);
}

TEST(Gumbel, AKeptMoveIsACandidateAndItsVisitsReplaceSomeSimulations) {
  const MoveList moves = Must(Chess::FromFen(Chess::kStartFen)).LegalMoves();
  MoveScores logits = {};
  logits[5] = -20;  // It is never sampled.
  Random random(3);
  GumbelRoot root({});
  for (const auto& [kept_visits, expected] : {std::pair(60U, 70), std::pair(1000U, 25)}) {
    Node kept;
    kept.move = moves[5];
    kept.visits = kept_visits;
    kept.wdl.value = 0.9F;
    root.Start(moves, logits, {}, {&kept, 1}, {.simulations = 100}, random);
    int simulations = 0;
    for (Node* node = root.Next(); node != nullptr; node = root.Next(), ++simulations) {
      ++node->visits;
    }
    EXPECT_EQ(simulations, expected);
    EXPECT_EQ(root.choice(), moves[5]);
  }
}

TEST(Gumbel, EachSearchOfAGameContinuesTheTreeBelowTheMovePlayed) {
  const auto network = RandomNetwork(kChess, 5);
  SelfPlay game(Chess::kStartFen);
  const GumbelSettings settings = {.simulations = 400, .candidates = 2};
  Node played;
  int continued = 0;
  while (game.referee.plies() < 60 && !game.referee.Judge().over()) {
    const std::span<const Node> children = game.arena->Children(played);
    const std::vector<Node> before(children.begin(), children.end());
    EvaluateUntilDone(*network, game.search, game.search.Start(settings));
    for (const Node& child : before) {
      ASSERT_GE(game.search.root().Child(child.move).visits, child.visits);
    }
    continued += std::cmp_greater(before.size(), settings.candidates);
    ASSERT_FALSE(game.arena->full());
    // Every fifth move ignores the search, as a deviation does.
    const MoveList& moves = game.search.root_moves();
    const Move move = game.referee.plies() % 5 == 4 ? moves[game.random.Below(moves.size())]
                                                    : game.search.root().choice();
    ASSERT_TRUE(moves.Contains(move));
    played = game.search.root().Child(move);
    game.referee.Play(move);
  }
  EXPECT_GT(continued, 5);
}

TEST(Gumbel, PlaysAndTeachesAMate) {
  SelfPlay game("6k1/5ppp/8/8/8/8/8/R3K3 w");
  EvaluateUntilDone(*Network::Neutral({}), game.search,
                    game.search.Start({.simulations = 64, .candidates = 32}));
  const Move mate = game.search.root().choice();
  EXPECT_EQ(game.referee.position().MoveText(mate, false), "a1a8");
  MoveScores policy;
  EXPECT_GT(game.search.root().Improve(policy).value, 0.99);
  EXPECT_GT(policy[game.search.root_moves().IndexOf(mate)], 0.99);
}

TEST(Gumbel, SuspendedSearchesGiveWhatUninterruptedOnesDo) {
  const auto network = RandomNetwork(kChess, 3);
  SelfPlay alone(Chess::kStartFen), first(Chess::kStartFen), second(Chess::kStartFen, 2);
  EvaluateUntilDone(*network, alone.search, alone.search.Start({}));

  const auto answer_one = [&](GumbelSearch<Chess>& search, Need need) {
    if (need == Need::kNothing) return need;
    if (need == Need::kValue) return search.SupplyValue(EvaluateValue(*network, search.position()));
    MoveScores logits;
    EvaluatePolicy(*network, search.position(), search.moves(), logits);
    return search.SupplyPolicy(logits);
  };
  for (Need a = first.search.Start({}), b = second.search.Start({});
       a != Need::kNothing || b != Need::kNothing;) {
    a = answer_one(first.search, a);
    b = answer_one(second.search, b);
  }
  MoveScores policy;
  EXPECT_EQ(first.search.root().choice(), alone.search.root().choice());
  EXPECT_EQ(first.search.root().Improve(policy).value, alone.search.root().Improve(policy).value);
  EXPECT_EQ(first.referee.plies(), 0);
}

TEST(Search, SimulationsAllocateNothing) {
  const auto network = RandomNetwork(kChess, 4);
  SelfPlay game(Chess::kStartFen);
  const Need need = game.search.Start({.simulations = 2000});
  const auto searcher = Must(CreateMctsSearcher(network, {}));
  searcher->SetRoot(*StateAfter(kChess, ""));
  searcher->Run(1, [] { return true; });

  const int64_t before = allocations;
  ASSERT_GT(before, 0);
  EvaluateUntilDone(*network, game.search, need);
  searcher->Run(20'000, [] { return true; });
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace twinzero
