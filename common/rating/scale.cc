#include "common/rating/scale.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"

namespace twinzero {
namespace {

// tools/bench/ladder.sh measured the ratings.
constexpr Rung kChessLadder[] = {
    {100, 0, 0},     {85, 32, 223},    {70, 32, 446},  {55, 32, 675},   {40, 32, 895},
    {28, 32, 1073},  {18, 32, 1293},   {10, 32, 1510}, {4, 32, 1705},   {0, 32, 1878},
    {0, 100, 2145},  {0, 250, 2342},   {0, 600, 2545}, {0, 1500, 2784}, {0, 3500, 3012},
    {0, 8000, 3176}, {0, 20000, 3359},
};
constexpr Rung kXiangqiLadder[] = {
    {100, 0, 0},     {92, 32, 224},    {82, 32, 454},  {70, 32, 697},   {56, 32, 922},
    {42, 32, 1181},  {28, 32, 1410},   {14, 32, 1662}, {5, 32, 1872},   {0, 32, 2040},
    {0, 100, 2269},  {0, 250, 2436},   {0, 600, 2640}, {0, 1500, 2870}, {0, 3500, 3082},
    {0, 8000, 3297}, {0, 20000, 3473},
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

std::string ScaleRating::Text() const {
  return absl::StrCat(std::lround(rating), " ±", std::lround(error));
}

}  // namespace twinzero
