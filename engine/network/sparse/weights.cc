#include "engine/network/sparse/weights.h"

#include "base/status_macros.h"
#include "engine/network/sparse/layout.h"
#include "engine/rules/games.h"

namespace twinzero {

Shape Shape::For(GameId game, int value_width, int policy_width) {
  return VisitGame(game, [&]<Game Position>() {
    using L = Layout<Position>;
    return Shape{L::kInputs, L::kMoveRows, L::kMoveBiases, value_width, policy_width};
  });
}

int Shape::InputsOfVersion(GameId game, int version) {
  return VisitGame(
      game, [&]<Game Position>() { return Layout<Position>::kInputsOfVersions[version - 1]; });
}

absl::Status CheckWidth(std::string_view name, int64_t width) {
  if (width > 0 && width <= Shape::kMaxWidth && width % Shape::kWidthStep == 0) {
    return absl::OkStatus();
  }
  return Invalid(name, " is ", width, "; it must be a multiple of ", Shape::kWidthStep, " from ",
                 Shape::kWidthStep, " to ", Shape::kMaxWidth);
}

QuantisedWeights::QuantisedWeights(const Shape& dimensions) : shape(dimensions) {
  for (const TableInfo& info : Tables()) (this->*info.table).resize(info.rows * info.columns);
}

std::array<QuantisedWeights::TableInfo, 6> QuantisedWeights::Tables(const Shape& shape) {
  return {{{"value_rows", &QuantisedWeights::value_rows, shape.inputs, shape.value_width},
           {"direct", &QuantisedWeights::direct, shape.inputs, kDirectWidth},
           {"value_head", &QuantisedWeights::value_head, 3, shape.value_width},
           {"policy_rows", &QuantisedWeights::policy_rows, shape.inputs, shape.policy_width},
           {"move_rows", &QuantisedWeights::move_rows, shape.move_rows, shape.policy_width},
           {"move_biases", &QuantisedWeights::move_biases, shape.move_biases, 1}}};
}

}  // namespace twinzero
