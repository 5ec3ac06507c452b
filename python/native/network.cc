#include "python/native/network.h"

#include <cmath>

#include "base/status_macros.h"
#include "common/run/ancestry.h"
#include "common/run/origin.h"
#include "common/run/settings/config.h"
#include "engine/network/evaluate.h"
#include "engine/network/safetensors.h"
#include "engine/rules/games.h"
#include "engine/rules/typed_game_state.h"
#include "python/native/board.h"
#include "python/native/calls.h"

namespace twinzero::python {
namespace {

template <typename Number>
std::string_view BytesOf(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

// Returns a network whose weights are all zero. `first` and `second` are a tower's blocks and
// channels, or a sparse network's value and policy widths.
NetworkHandle Blank(std::string_view game, int move_limit, bool tower, int first, int second) {
  const Rules rules = Value(MakeRules(game, move_limit));
  if (!tower) {
    Check(CheckWidth("value_width", first));
    Check(CheckWidth("policy_width", second));
    return {std::make_shared<const Network>(
        rules, QuantisedWeights(Shape::For(rules.game, first, second)), Provenance())};
  }
  TowerWeights weights = {{first, second}, {}};
  Check(weights.shape.Check());
  for (const TowerShape::Tensor& tensor : weights.shape.Tensors(rules.game))
    weights.tensors.emplace_back(tensor.size());
  return {std::make_shared<const Network>(rules, std::move(weights), Provenance())};
}

nb::dict TensorsOf(const NetworkHandle& handle) {
  // A copy of an older sparse network has a row for each of today's inputs.
  const Network& network = *handle.network;
  const std::string bytes = network.tower() != nullptr
                                ? network.Serialise()
                                : Network(network.rules(), network.weights(), {}).Serialise();
  nb::dict tensors;
  for (const auto& [name, tensor] : Value(Safetensors::Parse(bytes)).tensors)
    tensors[name.c_str()] = Array(tensor.type == "I16" ? "<i2" : "<f2", tensor.shape, tensor.data);
  return tensors;
}

// Returns a copy of `blank` with the given tensors. Its ancestry is that of `parents` and one more
// stage, whose method is "python" if `known` is set and "unknown" otherwise.
NetworkHandle Filled(const NetworkHandle& blank, const std::map<std::string, nb::bytes>& tensors,
                     const std::vector<NetworkHandle>& parents, bool known, double core_seconds) {
  CheckRange("core_seconds", core_seconds, 0, 1e15);
  const std::string bytes = blank.network->Serialise();
  Safetensors file = Value(Safetensors::Parse(bytes));
  for (const auto& [name, data] : tensors) file.tensors[name].data = {data.c_str(), data.size()};
  proto::Ancestry::Stage stage;
  stage.set_method(known ? "python" : "unknown");
  stage.set_id(NewRunId());
  stage.set_core_seconds(std::round(core_seconds));
  Stages ancestors;
  int64_t positions = 0;
  for (const NetworkHandle& parent : parents) {
    if (parent.network->rules().game != blank.network->rules().game)
      Check(Invalid("a network cannot have learnt from a run of another game"));
    Check(AddParent(AncestryOf(*parent.network), stage, ancestors));
    positions = std::max(positions, PositionsBehind(*parent.network));
  }
  file.metadata["positions"] = absl::StrCat(positions);
  RecordAncestry(Descent(ancestors, stage), file.metadata);
  return {Value(Network::Parse(file.Serialise()))};
}

// Evaluates a sparse network on each board. Returns two arrays: the probabilities of a win, a draw
// and a loss, and the priors of the legal moves, padded with zeros.
template <Game Position>
nb::tuple Evaluate(const Network& network, const std::vector<const BoardState*>& boards) {
  std::vector<Position> positions;
  int width = 1;
  for (const BoardState* board : boards) {
    positions.push_back(RefereeOf<Position>(StateFor(network.rules().game, board)).position());
    width = std::max(width, positions.back().CountLegalMoves());
  }
  std::vector<float> chances, priors(positions.size() * width);
  const auto evaluate = [&](const StopCheck& stop) {
    for (size_t row = 0; row < positions.size() && !stop(); ++row) {
      const Wdl wdl = EvaluateValue(network, positions[row]);
      chances.insert(chances.end(), {wdl.win(), wdl.draw, wdl.loss()});
      const MoveList moves = positions[row].LegalMoves();
      if (moves.empty()) continue;
      MoveScores scores;
      EvaluatePolicy(network, positions[row], moves, scores);
      Softmax(scores, moves.size());
      std::copy_n(scores.begin(), moves.size(), &priors[row * width]);
    }
    return absl::OkStatus();
  };
  // Evaluate a small batch on this thread, since that takes less time than starting another.
  positions.size() < 256 ? Check(evaluate([] { return false; })) : RunLong(evaluate);
  return nb::make_tuple(Array("<f4", {std::ssize(positions), 3}, BytesOf(chances)),
                        Array("<f4", {std::ssize(positions), width}, BytesOf(priors)));
}

}  // namespace

void BindNetwork(nb::module_& module) {
  using Self = const NetworkHandle&;
  nb::class_<NetworkHandle>(module, "Network")
      .def_static("parse",
                  [](const nb::bytes& bytes) {
                    return NetworkHandle{Value(Network::Parse({bytes.c_str(), bytes.size()}))};
                  })
      .def_static("load",
                  [](const Path& path) { return NetworkHandle{Value(Network::Load(path))}; })
      .def_static("blank", Blank)
      .def("filled", Filled)
      .def("serialise",
           [](Self self) {
             const std::string bytes = self.network->Serialise();
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def_prop_ro("game", [](Self self) { return self.network->rules().game.name(); })
      .def_prop_ro("move_limit",
                   [](Self self) { return self.network->rules().settings.move_limit; })
      .def_prop_ro("is_tower", [](Self self) { return self.network->tower() != nullptr; })
      .def("metadata",
           [](Self self) {
             Provenance metadata = self.network->provenance();
             RecordAncestry(AncestryOf(*self.network), metadata);
             return metadata;
           })
      .def("tensors", TensorsOf)
      .def("evaluate", [](Self self, const std::vector<const BoardState*>& boards) {
        if (self.network->tower() != nullptr) Check(Invalid("PyTorch evaluates a tower"));
        return VisitGame(self.network->rules().game, [&]<Game Position>() {
          return Evaluate<Position>(*self.network, boards);
        });
      });
  module.attr("WEIGHT_SCALE") = QuantisedWeights::kScale;
}

}  // namespace twinzero::python
