#include "engine/play/skill.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "engine/search/mcts/gumbel.h"

namespace twinzero {
namespace {

// At this skill every move is random, which is the scale's zero.
constexpr double kRandomSkill = -10;

struct RatedSkill {
  double skill;
  double elo;
};

// The levels' ratings on the fixed scale, as measured by tools/bench/skill.sh.
constexpr RatedSkill kChessSkills[] = {{kRandomSkill, 0}, {0, 1130},  {3, 1672},
                                       {6, 1933},         {9, 2818},  {12, 3265},
                                       {15, 3608},        {17, 3632}, {19, 3829}};
constexpr RatedSkill kXiangqiSkills[] = {{kRandomSkill, 0}, {0, 1366},  {3, 1666},
                                         {6, 1928},         {9, 2846},  {12, 3330},
                                         {15, 3679},        {17, 3746}, {19, 3902}};

std::span<const RatedSkill> RatedSkills(GameId game) {
  if (game == kXiangqi) return kXiangqiSkills;
  return kChessSkills;
}

// For each UCI_Elo of Stockfish 15.1, the level that scores evenly against it, which
// tools/bench/uci_elo.sh checks. Its lowest setting is 1350, so the first row only continues the
// table down to a player that moves mostly at random.
constexpr RatedSkill kStockfishSkills[] = {{-6.2, kLowestElo}, {4.2, 1350},  {6.5, 1700},
                                           {9.6, 1900},        {13.8, 2100}, {19, 2400}};
// Above that table's last rating, the engine plays its best move after a limited search. The limit
// starts at kNodesBeyondSkills nodes, and doubles with every kEloPerDoubling points.
constexpr double kNodesBeyondSkills = 25'000;
constexpr double kEloPerDoubling = 160;

// Finds `value` in the column `from`, and returns the column `to` by linear interpolation. Beyond
// either end of the table it extrapolates.
double Interpolate(std::span<const RatedSkill> rows, double RatedSkill::* from, double value,
                   double RatedSkill::* to) {
  const auto above = std::ranges::lower_bound(rows.begin() + 1, rows.end() - 1, value, {}, from);
  const RatedSkill &low = above[-1], &high = above[0];
  return std::lerp(low.*to, high.*to, (value - low.*from) / (high.*from - low.*from));
}

// Draws a line with a probability in proportion to exp(log_weight(line) / temperature), where the
// temperature rises as the skill falls.
template <typename LogWeight>
size_t SampleLine(std::span<const SearchLine> lines, double skill, Random& random,
                  LogWeight log_weight) {
  // Even a beginner plays a mate that it has seen, and avoids one that it has seen coming.
  if (skill >= kFullSkill || lines[0].mate_plies.has_value()) return 0;
  const double weakness = 1 - std::max(skill, 0.0) / kFullSkill;
  const double temperature = 0.1 + 1.4 * weakness * weakness;
  return SampleSoftmax(std::ssize(lines), random, [&](int index) {
    if (lines[index].mate_plies.has_value()) return -std::numeric_limits<double>::infinity();
    return log_weight(lines[index]) / temperature;
  });
}

}  // namespace

int EloForSkill(GameId game, double skill) {
  return std::lround(Interpolate(RatedSkills(game), &RatedSkill::skill, skill, &RatedSkill::elo));
}

double SkillForElo(GameId game, int elo) {
  // The highest setting is full strength even if a limited level is rated above it.
  if (elo >= kHighestElo || elo > RatedSkills(game).back().elo) return kFullSkill;
  return Interpolate(RatedSkills(game), &RatedSkill::elo, elo, &RatedSkill::skill);
}

Handicap HandicapForUciElo(GameId game, int elo) {
  if (game != kChess || elo >= kHighestElo) return {.skill = SkillForElo(game, elo)};
  const double beyond = elo - std::span(kStockfishSkills).back().elo;
  if (beyond > 0) {
    return {.max_nodes = std::llround(kNodesBeyondSkills * std::exp2(beyond / kEloPerDoubling))};
  }
  return {.skill = Interpolate(kStockfishSkills, &RatedSkill::elo, elo, &RatedSkill::skill)};
}

double RandomMoveShare(double skill) { return std::max(skill / kRandomSkill, 0.0); }

int64_t SimulationsForSkill(double skill) {
  return std::llround(4 * std::exp2(std::max(skill, 0.0) * 0.7));
}

size_t ChooseLine(std::span<const SearchLine> lines, double skill, Random& random) {
  return SampleLine(lines, skill, random,
                    [](const SearchLine& line) { return std::log(line.visits + line.prior); });
}

size_t ChooseLineByScore(std::span<const SearchLine> lines, double skill, Random& random) {
  return SampleLine(lines.first(std::min<size_t>(lines.size(), kScoredLines)), skill, random,
                    [](const SearchLine& line) {
                      const double value = std::clamp<double>(line.wdl.value, -0.9999, 0.9999);
                      return 6 * std::atanh(value) + std::log(line.prior) / 2;
                    });
}

}  // namespace twinzero
