#ifndef SELFPLAY_THINNED_STARTS_H_
#define SELFPLAY_THINNED_STARTS_H_

#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "base/random.h"
#include "engine/network/evaluate.h"
#include "engine/rules/fen.h"
#include "engine/rules/referee.h"

// Starting positions with few pieces. Ordinary games seldom reach an ending, and are often resigned
// before they do, so these are how a network learns endings. Every kind of piece but the king is
// treated alike, so no piece values are implied.
namespace twinzero {

// Returns a game from `fen`, unless that position is impossible or the game is already over.
template <Game Position>
std::optional<Referee<Position>> GameFrom(std::string_view fen, RuleSettings settings) {
  const absl::StatusOr<Position> position = Position::FromFen(fen);
  if (!position.ok()) return std::nullopt;
  Referee<Position> referee(*position, settings);
  if (referee.Judge().over()) return std::nullopt;
  return referee;
}

// Removes most of the position's pieces at random, and gives the move to either side.
template <Game Position>
Referee<Position> RemoveRandomPieces(const Position& position, RuleSettings settings,
                                     Random& random) {
  const std::string fen = position.Fen();
  while (true) {
    std::string board = fen.substr(0, fen.find(' '));
    const float kept = 0.4F * random.Uniform();
    for (char& letter : board) {
      const bool royal = absl::ascii_toupper(letter) == Position::kLetters[Position::kRoyal];
      if (absl::ascii_isalpha(letter) && !royal && random.Uniform() > kept) letter = '1';
    }
    board += random.Below(2) == 0 ? " w" : " b";
    if (auto game = GameFrom<Position>(board, settings)) return *std::move(game);
  }
}

// Returns a FEN with the kings and from one to four other pieces on random squares where they can
// stand. The position may still be impossible.
template <Game Position>
std::string ScatteredFen(Random& random) {
  // The other pieces are drawn from the kinds below the king's.
  static_assert(Position::kRoyal == Position::kKinds - 1);
  const auto either_side = [&] { return static_cast<Colour>(random.Below(2)); };
  FenFields fields = {.squares = std::vector<Piece>(Position::kSquares), .side = either_side()};
  const auto put = [&](Colour colour, int kind) {
    Square square = 0;
    do {
      square = random.Below(Position::kSquares);
    } while (!fields.squares[square].empty() || !Position::CanStand(colour, kind, square));
    fields.squares[square] = Piece(colour, kind);
  };
  put(kFirst, Position::kRoyal);
  put(kSecond, Position::kRoyal);
  uint64_t others = 1 + random.Below(2);
  for (others += random.Below(3); others > 0; --others) {
    const Colour colour = either_side();
    put(colour, random.Below(Position::kRoyal));
  }
  return FormatFen(fields, {Position::kFiles, Position::kRanks, Position::kLetters, "", "w"});
}

// Scatters a few pieces. Most such positions are plainly won or drawn, and teach little. So a
// position is kept with a chance that grows with the variance of the result that `network`
// predicts. That moves the games to wherever the edge of the network's knowledge is: a hard win is
// first learnt near the mate, and then from further and further away. A tower cannot be evaluated
// here, so it takes any position.
template <Game Position>
Referee<Position> ScatterFewPieces(const Network& network, RuleSettings settings, Random& random) {
  // The first of these also finds the positions that the network is sure of, but wrong about.
  constexpr float kMinChance = 0.02F, kChancePerVariance = 3;
  while (true) {
    auto game = GameFrom<Position>(ScatteredFen<Position>(random), settings);
    if (!game) continue;
    if (network.tower() != nullptr) return *std::move(game);
    const Wdl wdl = EvaluateValue(network, game->position());
    const float variance = 1 - wdl.draw - wdl.value * wdl.value;
    if (random.Uniform() < kMinChance + kChancePerVariance * variance) return *std::move(game);
  }
}

}  // namespace twinzero

#endif  // SELFPLAY_THINNED_STARTS_H_
