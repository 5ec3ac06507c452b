#include "common/run/report/openings_and_piece_values.h"

#include <ranges>

#include "absl/time/clock.h"
#include "base/status_macros.h"
#include "common/run/report/piece_values.h"
#include "common/run/settings/config.h"
#include "engine/notation/writer.h"
#include "engine/search/mcts/searcher.h"

namespace twinzero {
namespace {

constexpr int kSimulations = 2000;
constexpr int kLines = 3;
constexpr int kPlies = 4;
constexpr int kGenerations = 8;
// Fewer generations are searched for towers, which are much slower.
constexpr int kTowerGenerations = 2;
constexpr absl::Duration kMaxSearchTime = absl::Milliseconds(150);

absl::StatusOr<proto::OpeningsAndPieceValues::Openings> FavouriteOpenings(
    const RunSnapshot& run, int64_t generation, const std::shared_ptr<TowerBackend>& backend) {
  ASSIGN_OR_RETURN(auto network, run.LoadNetwork(generation));
  ASSIGN_OR_RETURN(const auto searcher,
                   CreateMctsSearcher(std::move(network), {.backend = backend}));
  ASSIGN_OR_RETURN(const auto start, GameState::Create(run.rules));
  searcher->SetRoot(*start);
  const absl::Time end = absl::Now() + kMaxSearchTime;
  searcher->Run(kSimulations, [&] { return absl::Now() < end; });
  RETURN_IF_ERROR(searcher->status());
  const SearchReport report = searcher->Report(kLines);
  proto::OpeningsAndPieceValues::Openings openings;
  openings.set_generation(generation);
  for (const SearchLine& searched : report.lines) {
    if (searched.visits == 0) continue;
    proto::OpeningsAndPieceValues::Line& line = *openings.add_lines();
    line.set_share(static_cast<double>(searched.visits) / static_cast<double>(report.root_visits));
    const auto state = start->Clone();
    for (const Move move : searched.moves | std::views::take(kPlies)) {
      line.add_moves(WriteMove(*state, move, DisplayNotation(run.rules.game)));
      state->Play(move);
    }
  }
  return openings;
}

}  // namespace

proto::OpeningsAndPieceValues OpeningsAndPieceValuesOf(
    const RunSnapshot& run, const std::shared_ptr<TowerBackend>& backend) {
  std::vector<int64_t> held = run.HeldGenerations().value_or(std::vector<int64_t>());
  // Skip generation 0, since random weights have no favourite openings.
  std::erase(held, 0);
  const int count =
      std::min<int>(IsTower(run.config) ? kTowerGenerations : kGenerations, std::ssize(held));
  proto::OpeningsAndPieceValues found;
  for (int index = 1; index <= count; ++index) {
    if (auto openings = FavouriteOpenings(run, held[index * held.size() / count - 1], backend);
        openings.ok())
      *found.add_openings() = *std::move(openings);
  }
  for (const PieceValue& fitted : ImpliedPieceValues(run)) {
    proto::OpeningsAndPieceValues::PieceValue& value = *found.add_piece_values();
    value.set_piece(fitted.name);
    value.set_implied(fitted.implied);
    value.set_traditional(fitted.traditional);
  }
  return found;
}

}  // namespace twinzero
