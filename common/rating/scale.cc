#include "common/rating/scale.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"

namespace twinzero {
namespace {

// tools/bench/ladder.sh measured the ratings.
constexpr Rung kChessLadder[] = {
    {100, 0, 0},     {85, 32, 200},    {70, 32, 400},  {55, 32, 600},   {40, 32, 800},
    {28, 32, 1000},  {18, 32, 1200},   {10, 32, 1400}, {4, 32, 1600},   {0, 32, 1800},
    {0, 100, 2000},  {0, 250, 2200},   {0, 600, 2400}, {0, 1500, 2600}, {0, 3500, 2800},
    {0, 8000, 3000}, {0, 20000, 3200},
};
constexpr Rung kXiangqiLadder[] = {
    {100, 0, 0},     {92, 32, 200},    {82, 32, 400},  {70, 32, 600},   {56, 32, 800},
    {42, 32, 1000},  {28, 32, 1200},   {14, 32, 1400}, {5, 32, 1600},   {0, 32, 1800},
    {0, 100, 2000},  {0, 250, 2200},   {0, 600, 2400}, {0, 1500, 2600}, {0, 3500, 2800},
    {0, 8000, 3000}, {0, 20000, 3200},
};

// tools/bench/public_engines.sh measured these.
constexpr PublicEngine kChessEngines[] = {
    {"Glaurung 2.2", 1, 1},
};
constexpr PublicEngine kXiangqiEngines[] = {
    {"Fairy-Stockfish 11.1", 1, 1},
};

}  // namespace

std::span<const Rung> Ladder(GameId game) {
  if (game == kChess) return kChessLadder;
  if (game == kXiangqi) return kXiangqiLadder;
  return {};
}

int RungToPlay(GameId game, double rating, int turn) {
  const std::span<const Rung> ladder = Ladder(game);
  const int above = std::ranges::upper_bound(ladder, rating, {}, &Rung::rating) - ladder.begin();
  return std::clamp<int>(above - turn % 2, 0, ladder.size() - 1);
}

std::span<const PublicEngine> PublicEngines(GameId game) {
  if (game == kChess) return kChessEngines;
  if (game == kXiangqi) return kXiangqiEngines;
  return {};
}

const PublicEngine& NearestPublicEngine(GameId game, double rating) {
  return *std::ranges::min_element(PublicEngines(game), {}, [&](const PublicEngine& engine) {
    return std::abs(engine.rating - rating);
  });
}

std::string ScaleRating::Text() const {
  return absl::StrCat(std::lround(rating), " ±", std::lround(error));
}

}  // namespace twinzero
