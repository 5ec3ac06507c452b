#include "selfplay/thinned_starts.h"

#include <gtest/gtest.h>

#include <set>

#include "tests/support/random_games.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

template <typename Position>
class ScatteredStarts : public testing::Test {};
TYPED_TEST_SUITE(ScatteredStarts, GameTypes);

TYPED_TEST(ScatteredStarts, AreUnfinishedGamesOfThreeToSixPiecesOfEveryKind) {
  const Rules rules = RulesOf<TypeParam>();
  const auto network = Network::Neutral(rules);
  Random random(1);
  std::set<int> counts;
  std::set<std::pair<int, int>> pieces;
  for (int trial = 0; trial < 200; ++trial) {
    const Referee<TypeParam> game = ScatterFewPieces<TypeParam>(*network, rules.settings, random);
    const TypeParam& position = game.position();
    EXPECT_FALSE(game.Judge().over()) << position.Fen();
    counts.insert(Count(position.Occupied()));
    for (const Square square : Squares(position.Occupied()))
      pieces.emplace(position.At(square).colour(), position.At(square).kind());
  }
  EXPECT_EQ(counts, (std::set<int>{3, 4, 5, 6}));
  EXPECT_EQ(std::ssize(pieces), 2 * TypeParam::kKinds);
}

TEST(ScatteredChessStarts, FavourPositionsWhoseResultTheNetworkIsUnsureOf) {
  // This network is sure of a draw if the side to move has a knight, and otherwise knows nothing.
  using Chess = chess::Position;
  QuantisedWeights weights(Shape::For(kChess, 64, 64));
  for (int squares = 0; squares <= 8; ++squares) {
    const int row = Layout<Chess>::Mobility(0, chess::kKnight, squares);
    weights.direct[row * QuantisedWeights::kDirectWidth + 1] = 8 * QuantisedWeights::kScale;
  }
  const Network sure_of_knights({kChess, {}}, std::move(weights), {});
  const auto with_a_knight = [](const Network& network) {
    Random random(2);
    int count = 0;
    for (int trial = 0; trial < 300; ++trial) {
      const Chess position = ScatterFewPieces<Chess>(network, {}, random).position();
      const char knight = position.side() == kFirst ? 'N' : 'n';
      count += position.Fen().find(knight) < position.Fen().find(' ');
    }
    return count;
  };
  EXPECT_LT(5 * with_a_knight(sure_of_knights), with_a_knight(*Network::Neutral({kChess, {}})));
}

}  // namespace
}  // namespace twinzero
