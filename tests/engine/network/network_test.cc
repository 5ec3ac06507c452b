#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/network/evaluate.h"
#include "engine/network/safetensors.h"
#include "engine/network/sparse/accumulator.h"
#include "hwy/targets.h"
#include "tests/support/fixtures.h"
#include "tests/support/random_games.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

std::string SwapCase(std::string text) {
  for (char& c : text) c = absl::ascii_isupper(c) ? absl::ascii_tolower(c) : absl::ascii_toupper(c);
  return text;
}

std::string FlipColours(const std::string& fen) {
  std::vector<std::string> fields = absl::StrSplit(fen, ' ');
  const std::vector<std::string> rows = absl::StrSplit(SwapCase(fields[0]), '/');
  fields[0] = absl::StrJoin(rows.rbegin(), rows.rend(), "/");
  fields[1] = fields[1] == "w" ? "b" : "w";
  fields[2] = SwapCase(fields[2]);
  if (fields[3] != "-") fields[3][1] = fields[3][1] == '3' ? '6' : '3';
  return absl::StrJoin(fields, " ");
}

template <Game Position>
std::vector<int> SortedInputs(const Position& position) {
  Inputs inputs;
  Encode(position, inputs);
  std::vector<int> sorted(inputs.index.begin(), inputs.index.begin() + inputs.count);
  std::ranges::sort(sorted);
  return sorted;
}

template <Game Position>
std::vector<int> MoveTerms(const Position& position, Move move) {
  Inputs inputs;
  MoveFeatures features;
  const MoveList moves = position.LegalMoves();
  Encode(position, moves, inputs, features);
  CHECK(moves.Contains(move));
  const int index = moves.IndexOf(move);
  std::vector<int> indices;
  indices.reserve(MoveFeatures::kBiases + 3);
  for (const MoveFeatures::ByMove& biases : features.biases) indices.push_back(biases[index]);
  for (const int slot : features.SlotsOf(index)) indices.push_back(features.rows[slot]);
  return indices;
}

template <Game Position>
void ExpectFlipEncodesAlike(const Position& position) {
  const Position flipped = Must(Position::FromFen(FlipColours(position.Fen())));
  ASSERT_EQ(SortedInputs(position), SortedInputs(flipped)) << position.Fen();
  const auto flip = [](Square square) {
    return Position::SquareAt(Position::FileOf(square),
                              Position::kRanks - 1 - Position::RankOf(square));
  };
  for (const Move move : position.LegalMoves()) {
    ASSERT_EQ(MoveTerms(position, move),
              MoveTerms(flipped, Move(flip(move.from()), flip(move.to()), move.choice())))
        << position.Fen() << " " << position.MoveText(move, false);
  }
}

template <typename Position>
class SparseEncoding : public testing::Test {};
TYPED_TEST_SUITE(SparseEncoding, GameTypes);

TYPED_TEST(SparseEncoding, ColourFlippedPositionsEncodeAlike) {
  for (const TypeParam& position : RandomPositions<TypeParam>(2, 1))
    ExpectFlipEncodesAlike(position);
}

TYPED_TEST(SparseEncoding, EveryInstructionSetGivesTheSameOutputs) {
  const auto network = RandomNetwork(RulesOf<TypeParam>().game, 2);
  for (const TypeParam& position : RandomPositions<TypeParam>(1, 2)) {
    const MoveList moves = position.LegalMoves();
    MoveScores expected, logits;
    EvaluatePolicy(*network, position, moves, expected);
    const Wdl expected_value = EvaluateValue(*network, position);
    hwy::SetSupportedTargetsForTest(HWY_STATIC_TARGET);
    EvaluatePolicy(*network, position, moves, logits);
    const Wdl value = EvaluateValue(*network, position);
    hwy::SetSupportedTargetsForTest(0);
    ASSERT_NEAR(value.value, expected_value.value, 1e-5);
    for (int move = 0; move < moves.size(); ++move) ASSERT_NEAR(logits[move], expected[move], 1e-5);
  }
}

TYPED_TEST(SparseEncoding, WholeNumberOutputsAreEqualHoweverTheyAreComputed) {
  const auto network = RandomNetwork(RulesOf<TypeParam>().game, 3);
  const QuantisedWeights& weights = network->weights();
  Accumulator accumulator(weights);
  for (const TypeParam& position : RandomPositions<TypeParam>(1, 3)) {
    const MoveList moves = position.LegalMoves();
    Inputs inputs;
    MoveFeatures features;
    Encode(position, moves, inputs, features);
    const ValueLogits value = ComputeValueLogits(weights, inputs);
    ASSERT_EQ(accumulator.Evaluate(inputs), value);
    MoveScores fractions;
    MoveLogits logits, plain_logits;
    ComputeLogits(weights, inputs, features, fractions);
    ComputeLogits(weights, inputs, features, logits);
    hwy::SetSupportedTargetsForTest(HWY_STATIC_TARGET);
    const ValueLogits plain_value = ComputeValueLogits(weights, inputs);
    ComputeLogits(weights, inputs, features, plain_logits);
    hwy::SetSupportedTargetsForTest(0);
    ASSERT_EQ(plain_value, value);
    for (int move = 0; move < moves.size(); ++move) {
      ASSERT_EQ(plain_logits[move], logits[move]);
      ASSERT_NEAR(1.0 * logits[move] / QuantisedWeights::kScale, fractions[move], 0.005);
    }
  }
}

constexpr std::string_view kSpecialMoves = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1";

TEST(XiangqiEncoding, OnlyAGeneralOnTheCentreFileLeavesMirroringFree) {
  const auto inputs_of = [](std::string_view fen, bool mirror_if_free) {
    const auto position = Must(xiangqi::Position::FromFen(fen));
    Inputs inputs;
    MoveFeatures features;
    Encode(position, position.LegalMoves(), inputs, features, mirror_if_free);
    return std::multiset<int>(inputs.index.begin(), inputs.index.begin() + inputs.count);
  };
  constexpr std::string_view kCentral = "3k5/9/9/9/9/9/9/9/1R7/4K4 w";
  EXPECT_NE(inputs_of(kCentral, true), inputs_of(kCentral, false));
  EXPECT_EQ(inputs_of(kCentral, true), inputs_of("5k3/9/9/9/9/9/9/9/7R1/4K4 w", false));
  for (const std::string_view fen :
       {"4k4/9/9/9/9/9/9/9/1R7/3K5 w", "4k4/9/9/9/9/9/9/9/1R7/5K3 w"}) {
    EXPECT_EQ(inputs_of(fen, true), inputs_of(fen, false)) << fen;
  }
}

TEST(ChessEncoding, PromotionsCastlingAndEnPassantFlipAlike) {
  ExpectFlipEncodesAlike(Must(chess::Position::FromFen(kSpecialMoves)));
}

TEST(ChessEncoding, NoTwoMovesEncodeAlike) {
  const auto position = Must(chess::Position::FromFen(kSpecialMoves));
  std::set<std::vector<int>> seen;
  for (const Move move : position.LegalMoves())
    EXPECT_TRUE(seen.insert(MoveTerms(position, move)).second);
}

TEST(ChessEncoding, SeesRightsAndTheClock) {
  std::set<std::vector<int>> seen;
  for (const std::string_view state :
       {"KQkq d6 0", "KQkq - 0", "Kkq - 0", "Qkq - 0", "KQk - 0", "KQkq - 90"}) {
    const auto position =
        Must(chess::Position::FromFen(absl::StrCat("r3k2r/8/8/3pP3/8/8/8/R3K2R w ", state)));
    EXPECT_TRUE(seen.insert(SortedInputs(position)).second) << state;
  }
}

template <Game Position>
bool Sees(std::string_view fen, int input) {
  return std::ranges::count(SortedInputs(Must(Position::FromFen(fen))), input) == 1;
}

// Returns the active inputs from `first` up to `end`.
template <Game Position>
std::vector<int> InputsBetween(std::string_view fen, int first, int end) {
  std::vector<int> inputs = SortedInputs(Must(Position::FromFen(fen)));
  std::erase_if(inputs, [&](int input) { return input < first || input >= end; });
  return inputs;
}

TEST(ChessEncoding, SeesChecksFlightsMobilityAndPassedPawns) {
  using Chess = chess::Position;
  using L = Layout<Chess>;
  constexpr std::string_view kOpenRank = "7k/6pp/8/8/8/8/1P6/1K1R4 w";
  constexpr std::string_view kGuardedRank = "r6k/p5pp/8/8/8/8/1P6/1K1R4 w";
  EXPECT_TRUE(Sees<Chess>(kOpenRank, L::Check(0, chess::kRook, true)));
  EXPECT_TRUE(Sees<Chess>(kGuardedRank, L::Check(0, chess::kRook, false)));
  EXPECT_TRUE(Sees<Chess>(kOpenRank, L::Flights(1, 1, 0, false)));
  EXPECT_TRUE(Sees<Chess>(kOpenRank, L::Mobility(0, chess::kRook, 12)));
  EXPECT_TRUE(Sees<Chess>(kGuardedRank, L::Mobility(0, chess::kRook, 11)));
  EXPECT_TRUE(Sees<Chess>(kOpenRank, L::Passer(0, 1, false, false, false)));
  EXPECT_TRUE(Sees<Chess>(kOpenRank, L::PasserKing(0, 1, 1, 6)));
  EXPECT_FALSE(Sees<Chess>(kGuardedRank, L::PasserKing(0, 1, 1, 6)));
}

TEST(ChessEncoding, OnlyEndingsHaveTheEndingInputs) {
  using Chess = chess::Position;
  using L = Layout<Chess>;
  EXPECT_THAT(InputsBetween<Chess>("4k3/pppppp2/8/8/8/8/PPPPP3/4K3 w", L::kEndings, L::kDefences),
              IsEmpty());
  EXPECT_THAT(InputsBetween<Chess>("4k3/ppppp3/8/8/8/8/PPPPP3/4K3 w", L::kEndings, L::kDefences),
              Not(IsEmpty()));

  constexpr std::string_view kOpposition = "8/8/1k6/8/1K6/2P5/8/8 w";
  EXPECT_TRUE(Sees<Chess>(kOpposition, L::KingOffset(0, 2)));
  EXPECT_TRUE(Sees<Chess>(kOpposition, L::NearKing(0, 0, chess::kPawn, 1, -1)));
  EXPECT_TRUE(Sees<Chess>(kOpposition, L::NearKing(1, 0, chess::kPawn, 1, -3)));
}

TEST(ChessEncoding, TellsTheCornersOfABishopsColourFromTheOthers) {
  using Chess = chess::Position;
  const int in_its_corner = Layout<Chess>::BishopKing(true, 0, 1, Chess::SquareAt(7, 7));
  EXPECT_TRUE(Sees<Chess>("7k/8/8/8/8/8/2KN4/2B5 w", in_its_corner));
  EXPECT_TRUE(Sees<Chess>("k7/8/8/8/8/8/2KN4/1B6 w", in_its_corner));
  EXPECT_FALSE(Sees<Chess>("7k/8/8/8/8/8/2KN4/1B6 w", in_its_corner));

  const int promotes_on_its_colour =
      Layout<Chess>::BishopPiece(true, 0, 0, chess::kPawn, Chess::SquareAt(7, 4));
  EXPECT_TRUE(Sees<Chess>("7k/8/8/7P/8/8/2K5/2B5 w", promotes_on_its_colour));
  EXPECT_FALSE(Sees<Chess>("7k/8/8/7P/8/8/2K5/1B6 w", promotes_on_its_colour));
}

TEST(ChessEncoding, CountsTheAttackersAndDefendersOfAnAttackedPiece) {
  using Chess = chess::Position;
  using L = Layout<Chess>;
  // A knight, a bishop and a rook attack the pawn on e5, which a pawn, a knight and a rook defend.
  // A knight attacks the pawn on d4, and a knight defends it.
  EXPECT_THAT(InputsBetween<Chess>("4rk2/2b5/2n5/4P3/3P4/5N2/4R3/7K w", L::kDefences, L::kXRays),
              UnorderedElementsAre(L::Defence(0, chess::kPawn, chess::kPawn, 3, 3),
                                   L::Defence(0, chess::kPawn, chess::kKnight, 3, 3),
                                   L::Defence(0, chess::kPawn, chess::kRook, 3, 3),
                                   L::Defence(0, chess::kPawn, chess::kKnight, 1, 1)));
  // A king in check has no such input, though the rook on a1 guards its square.
  EXPECT_THAT(InputsBetween<Chess>("5k1r/8/8/8/8/8/8/R6K w", L::kDefences, L::kXRays), IsEmpty());
}

TEST(ChessEncoding, SeesThroughOnePieceButNotTwo) {
  using Chess = chess::Position;
  using L = Layout<Chess>;
  const auto x_rays = [](std::string_view fen) {
    return InputsBetween<Chess>(fen, L::kXRays, L::kMenaces);
  };
  EXPECT_THAT(x_rays("4k3/8/2n5/1B6/8/8/8/6K1 w"),
              ElementsAre(L::XRay(0, chess::kBishop, chess::kKing, 1, chess::kKnight)));
  EXPECT_THAT(x_rays("4k3/3p4/2n5/1B6/8/8/8/6K1 w"), IsEmpty());
  // The queen also attacks a pawn on another line, which is not the blocker.
  EXPECT_THAT(x_rays("k3r3/8/8/8/4N2p/8/8/K3Q3 b"),
              UnorderedElementsAre(L::XRay(1, chess::kQueen, chess::kRook, 1, chess::kKnight),
                                   L::XRay(0, chess::kRook, chess::kQueen, 1, chess::kKnight)));
}

TEST(ChessEncoding, OnlyASafeMoveMenacesAPiece) {
  using Chess = chess::Position;
  using L = Layout<Chess>;
  const int by_knight = L::Menace(1, chess::kRook, false, 1 << L::kRoamerNumbers[chess::kKnight]);
  EXPECT_TRUE(Sees<Chess>("r6k/8/8/1N6/8/8/8/1K6 w", by_knight));
  EXPECT_FALSE(Sees<Chess>("r7/3k4/8/1N6/8/8/8/1K6 w", by_knight));
  const int by_pawn = L::Menace(1, chess::kKnight, false, 1 << L::kRoamers);
  EXPECT_TRUE(Sees<Chess>("7k/8/8/3n4/8/8/4P3/1K6 w", by_pawn));
  EXPECT_FALSE(Sees<Chess>("7k/8/8/3n4/8/4p3/4P3/1K6 w", by_pawn));
}

TEST(ChessEncoding, SeesATrappedPieceAndNeighbouringPawns) {
  using Chess = chess::Position;
  using L = Layout<Chess>;
  constexpr std::string_view kTrapped = "1n2k3/B1p5/1p6/7p/8/8/8/1K6 w";
  EXPECT_THAT(
      InputsBetween<Chess>(kTrapped, L::kCramps, L::Cramp(1, chess::kKnight, 0, 0, false, 0)),
      ElementsAre(L::Cramp(0, chess::kBishop, 1, 0, false, 6)));
  // The pawn on h5 does not neighbour those on the other edge.
  EXPECT_THAT(
      InputsBetween<Chess>("4k3/2p5/pP6/7p/8/8/8/1K6 w", L::kPawnPairs, L::kKingLines),
      UnorderedElementsAre(L::PawnPair(Chess::SquareAt(0, 5), Chess::SquareAt(1, 5), 1, 0),
                           L::PawnPair(Chess::SquareAt(1, 5), Chess::SquareAt(2, 6), 0, 1)));
}

TEST(ChessEncoding, MirroredPositionsEncodeAlike) {
  using Chess = chess::Position;
  EXPECT_EQ(SortedInputs(Must(
                Chess::FromFen("r2q1rk1/pp1n1ppp/2p1pn2/3p2B1/1bPP4/2N1PN2/PP3PPP/R2Q1RK1 b"))),
            SortedInputs(Must(
                Chess::FromFen("1kr1q2r/ppp1n1pp/2np1p2/1B2p3/4PPb1/2NP1N2/PPP3PP/1KR1Q2R b"))));
}

TEST(XiangqiEncoding, SeesWhatStandsBetweenACannonAndTheGeneral) {
  using Xiangqi = xiangqi::Position;
  using L = Layout<Xiangqi>;
  constexpr std::string_view kTwoScreens = "4k4/4a4/9/9/9/4N4/9/4C4/9/3K5 w";
  EXPECT_THAT(InputsBetween<Xiangqi>(kTwoScreens, L::kKingLines, L::kInputs),
              ElementsAre(L::KingLine(0, xiangqi::kCannon, true, 2, 1, true)));
  EXPECT_TRUE(Sees<Xiangqi>(kTwoScreens,
                            L::XRay(0, xiangqi::kCannon, xiangqi::kKing, 1, xiangqi::kAdvisor)));
}

TEST(XiangqiEncoding, ACannonCanCheckOnlyFromBehindAScreen) {
  using Xiangqi = xiangqi::Position;
  const int check = Layout<Xiangqi>::Check(0, xiangqi::kCannon, true);
  EXPECT_TRUE(Sees<Xiangqi>("4k4/4a4/9/9/9/9/9/1C7/9/3K5 w", check));
  EXPECT_FALSE(Sees<Xiangqi>("4k4/9/3a5/9/9/9/9/1C7/9/3K5 w", check));
}

TEST(NetworkFile, KeepsWeightsRulesAndProvenance) {
  const Network original(Must(MakeRules("xiangqi", 50)), RandomNetwork(kXiangqi, 3)->weights(),
                         {{"run", "a\"b"}});
  const auto read = Must(Network::Parse(original.Serialise()));
  EXPECT_EQ(read->rules(), original.rules());
  EXPECT_EQ(read->provenance(), original.provenance());
  for (const auto& info : original.weights().Tables()) {
    EXPECT_TRUE(std::ranges::equal(read->weights().*info.table, original.weights().*info.table))
        << info.name;
  }
}

TEST(NetworkFile, ABadOneIsRefusedWithItsCause) {
  const std::string good = RandomNetwork(kChess, 4)->Serialise();
  const auto with = [&](const std::string& key, const std::string& value) {
    Safetensors file = Must(Safetensors::Parse(good));
    file.metadata[key] = value;
    return file.Serialise();
  };
  std::string flipped = good;
  flipped.back() ^= 1;
  const std::pair<std::string, std::string_view> cases[] = {
      {"", "empty"},
      {good.substr(0, 100), "truncated"},
      {good.substr(0, good.size() - 1), "truncated"},
      {flipped, "checksum"},
      {"[Event \"A game\"]", "not a network"},
      {with("format", "other"), "not a TwinZero network"},
      {with("format_version", "2"), "newer format"},
      {with("encoding_version", "4"), "newer format"},
      {with("encoding_version", "1"), "as a chess network needs"},
      {with("architecture", "transformer"), "transformer"},
      {with("architecture", "tower"), "blocks"},
      {with("game", "xiangqi"), "as a xiangqi network needs"},
      {with("value_width", "2000000000"), "value_width"},
  };
  for (const auto& [bytes, cause] : cases) {
    const std::string error = ErrorOf(Network::Parse(bytes));
    EXPECT_TRUE(absl::StrContains(error, cause)) << cause << ": " << error;
  }
}

TEST(NetworkFile, AMangledHeaderIsRefusedOrHarmless) {
  const auto original = RandomNetwork(kChess, 5);
  const std::string good = original->Serialise();
  const size_t header_end = good.find("]}}") + 3;
  Random random(5);
  int refused = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::string bytes = good;
    bytes[random.Below(header_end)] = static_cast<char>(random.Below(128));
    const auto read = Network::Parse(bytes);
    refused += !read.ok();
    ASSERT_TRUE(!read.ok() || (*read)->weights().shape == original->weights().shape);
  }
  EXPECT_GT(refused, 150);
}

}  // namespace
}  // namespace twinzero
