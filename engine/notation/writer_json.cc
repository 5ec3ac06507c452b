#include <nlohmann/json.hpp>

#include "engine/notation/walk.h"
#include "engine/notation/writer.h"

namespace twinzero {
namespace {

using OrderedJson = nlohmann::ordered_json;

template <Game Position>
absl::StatusOr<std::string> JsonLine(const Record& record) {
  ASSIGN_OR_RETURN(Position position, notation::StartOf<Position>(record));
  const bool chess960 = notation::IsChess960(record, position);
  const std::string start_fen = position.Fen();
  OrderedJson::array_t moves;
  moves.reserve(record.moves.size());
  RETURN_IF_ERROR(notation::ForEachMove(record, position, [&](size_t, Move move) {
    moves.emplace_back(move == Move::Null() ? "0000" : position.MoveText(move, chess960));
  }));
  OrderedJson tags = OrderedJson::object();
  for (const Tag& tag : record.tags) {
    OrderedJson& value = tags[tag.name];
    value = value.is_null() ? tag.value : value.get<std::string>() + "; " + tag.value;
  }

  OrderedJson line;
  line["game"] = Position::kName;
  line["start_fen"] = start_fen;
  line["moves"] = std::move(moves);
  line["final_fen"] = position.Fen();
  line["result"] = ResultText(record.result);
  if (chess960) line["chess960"] = true;
  line["tags"] = std::move(tags);
  return line.dump(-1, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

}  // namespace

absl::StatusOr<std::string> WriteJsonLine(const Record& record) {
  return VisitGame(record.game, [&]<Game Position>() { return JsonLine<Position>(record); });
}

}  // namespace twinzero
