#include "engine/network/network.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/format_version.h"
#include "base/status_macros.h"
#include "engine/network/safetensors.h"
#include "engine/network/sparse/layout.h"

namespace twinzero {
namespace {

constexpr char kFormat[] = "twinzero-network";
constexpr int kFormatVersion = 1;
constexpr int kMaxAncestryVersion = 1;  // See common/run/ancestry.cc.
constexpr char kSparse[] = "sparse";
constexpr char kTower[] = "tower";

// Reads a whole file. It uses the standard library because the engine is also built for systems
// that lack the POSIX-only ReadFile. The file may be a pipe, whose size is not known in advance.
absl::StatusOr<std::string> ReadBytes(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return absl::ErrnoToStatus(errno, "cannot open " + path.string());
  std::error_code unknown;
  const uint64_t size = std::filesystem::file_size(path, unknown);
  if (!unknown && size > Network::kMaxFileBytes)
    return Invalid(path.string(), " has ", size, " bytes; the limit is ", Network::kMaxFileBytes);
  // The extra byte lets the first read reach the end of the file, so the buffer need not grow.
  std::string bytes(unknown ? 0 : size + 1, '\0');
  size_t done = 0;
  while (file && done <= Network::kMaxFileBytes) {
    if (done == bytes.size()) bytes.resize(done + (1 << 20));
    done += file.read(&bytes[done], bytes.size() - done).gcount();
  }
  if (file.bad()) return absl::ErrnoToStatus(errno, "cannot read " + path.string());
  if (done > Network::kMaxFileBytes)
    return Invalid(path.string(), " has more than the limit of ", Network::kMaxFileBytes, " bytes");
  bytes.resize(done);
  return bytes;
}

// Removes a field from the metadata and returns its value, or "" if it is missing. The value is
// shortened and escaped so that an error message can quote it. The fields that are left when
// parsing ends become the provenance.
std::string Take(Provenance& metadata, const std::string& key) {
  const auto field = metadata.extract(key);
  return field ? absl::CHexEscape(field.mapped().substr(0, 64)) : "";
}

absl::StatusOr<int> TakeNumber(Provenance& metadata, const std::string& key) {
  int number = 0;
  if (absl::SimpleAtoi(Take(metadata, key), &number) && number > 0) return number;
  return Invalid("its metadata has no valid '", key, "'");
}

absl::StatusOr<int> TakeVersion(Provenance& metadata, const std::string& key, int supported) {
  ASSIGN_OR_RETURN(const int version, TakeNumber(metadata, key));
  RETURN_IF_ERROR(WithContext(CheckFormatVersion(version, supported), key));
  return version;
}

absl::StatusOr<int> TakeWidth(Provenance& metadata, const std::string& key) {
  ASSIGN_OR_RETURN(const int width, TakeNumber(metadata, key));
  RETURN_IF_ERROR(CheckWidth(key, width));
  return width;
}

// Describes the tables as a file with this version of the encoding holds them.
auto StoredTables(GameId game, int encoding, Shape shape) {
  shape.inputs = Shape::InputsOfVersion(game, encoding);
  return QuantisedWeights::Tables(shape);
}

absl::StatusOr<NetworkWeights> ReadSparse(GameId game, int encoding, Safetensors& file) {
  ASSIGN_OR_RETURN(const int value_width, TakeWidth(file.metadata, "value_width"));
  ASSIGN_OR_RETURN(const int policy_width, TakeWidth(file.metadata, "policy_width"));

  QuantisedWeights weights(Shape::For(game, value_width, policy_width));
  for (const QuantisedWeights::TableInfo& info : StoredTables(game, encoding, weights.shape)) {
    const Safetensors::Tensor& tensor = file.tensors[std::string(info.name)];
    QuantisedWeights::Table& table = weights.*info.table;
    if (tensor.type != "I16" || tensor.shape != std::vector<int64_t>{info.rows, info.columns} ||
        tensor.data.size() != sizeof(int16_t) * info.rows * info.columns) {
      return Invalid("its tensor '", info.name, "' is not I16 of shape [", info.rows, ", ",
                     info.columns, "], as a ", game.name(), " network needs");
    }
    std::memcpy(table.data(), tensor.data.data(), tensor.data.size());
  }
  return weights;
}

absl::StatusOr<NetworkWeights> ReadTower(GameId game, Safetensors& file) {
  TowerWeights weights;
  ASSIGN_OR_RETURN(weights.shape.blocks, TakeNumber(file.metadata, "blocks"));
  ASSIGN_OR_RETURN(weights.shape.channels, TakeNumber(file.metadata, "channels"));
  RETURN_IF_ERROR(weights.shape.Check());
  for (const TowerShape::Tensor& wanted : weights.shape.Tensors(game)) {
    const Safetensors::Tensor& tensor = file.tensors[wanted.name];
    if (tensor.type != "F16" || tensor.shape != wanted.shape ||
        std::ssize(tensor.data) != 2 * wanted.size()) {
      return Invalid("its tensor '", wanted.name, "' is not F16 of shape [",
                     absl::StrJoin(wanted.shape, ", "), "], as its tower needs");
    }
    std::memcpy(weights.tensors.emplace_back(wanted.size()).data(), tensor.data.data(),
                tensor.data.size());
  }
  if (!weights.Finite()) return Invalid("some of its weights are not finite");
  return weights;
}

void WriteSparse(GameId game, int encoding, const QuantisedWeights& weights, Safetensors& file) {
  file.metadata.insert({{"architecture", kSparse},
                        {"value_width", absl::StrCat(weights.shape.value_width)},
                        {"policy_width", absl::StrCat(weights.shape.policy_width)}});
  for (const QuantisedWeights::TableInfo& info : StoredTables(game, encoding, weights.shape)) {
    const QuantisedWeights::Table& table = weights.*info.table;
    file.tensors[std::string(info.name)] = {
        "I16",
        {info.rows, info.columns},
        {reinterpret_cast<const char*>(table.data()), sizeof(int16_t) * info.rows * info.columns}};
  }
}

void WriteTower(GameId game, const TowerWeights& weights, Safetensors& file) {
  file.metadata.insert({{"architecture", kTower},
                        {"blocks", absl::StrCat(weights.shape.blocks)},
                        {"channels", absl::StrCat(weights.shape.channels)}});
  auto halves = weights.tensors.begin();
  for (const TowerShape::Tensor& tensor : weights.shape.Tensors(game)) {
    file.tensors[tensor.name] = {
        "F16", tensor.shape, {reinterpret_cast<const char*>(halves->data()), 2 * halves->size()}};
    ++halves;
  }
}

}  // namespace

Network::Network(const Rules& rules, NetworkWeights weights, Provenance provenance)
    : rules_(rules),
      weights_(std::move(weights)),
      provenance_(std::move(provenance)),
      // A tower's inputs have not changed since version 1.
      encoding_(tower() != nullptr ? 1 : kEncodingVersion) {}

absl::StatusOr<std::shared_ptr<const Network>> Network::Parse(std::string_view bytes) {
  ASSIGN_OR_RETURN(Safetensors file, Safetensors::Parse(bytes));
  Provenance& metadata = file.metadata;
  if (Take(metadata, "format") != kFormat) return Invalid("it is not a TwinZero network");
  RETURN_IF_ERROR(TakeVersion(metadata, "format_version", kFormatVersion).status());
  ASSIGN_OR_RETURN(const int encoding, TakeVersion(metadata, "encoding_version", kEncodingVersion));
  // Check "ancestry_version" on a copy, because the key must stay in the provenance beside the
  // ancestry. It is optional, since files from the first release lack it.
  if (Provenance copy = metadata; copy.contains("ancestry_version"))
    RETURN_IF_ERROR(TakeVersion(copy, "ancestry_version", kMaxAncestryVersion).status());
  const std::string kind = Take(metadata, "architecture");
  if (kind != kSparse && kind != kTower) {
    return Invalid("its architecture is '", kind, "', which this release does not know");
  }
  ASSIGN_OR_RETURN(const int move_limit, TakeNumber(metadata, "move_limit"));
  ASSIGN_OR_RETURN(const Rules rules, MakeRules(Take(metadata, "game"), move_limit));
  ASSIGN_OR_RETURN(NetworkWeights weights, kind == kSparse ? ReadSparse(rules.game, encoding, file)
                                                           : ReadTower(rules.game, file));
  auto network = std::make_shared<Network>(rules, std::move(weights), std::move(metadata));
  network->encoding_ = encoding;
  return network;
}

absl::StatusOr<std::shared_ptr<const Network>> Network::Load(const Path& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadBytes(path));
  auto network = Parse(bytes);
  RETURN_IF_ERROR(WithContext(network.status(), path.string()));
  return network;
}

std::shared_ptr<const Network> Network::Neutral(const Rules& rules) {
  const Shape shape = Shape::For(rules.game, Shape::kWidthStep, Shape::kWidthStep);
  return std::make_shared<const Network>(rules, QuantisedWeights(shape), Provenance());
}

std::string Network::Serialise() const {
  Safetensors file;
  file.metadata = {{"format", kFormat},
                   {"format_version", absl::StrCat(kFormatVersion)},
                   {"encoding_version", absl::StrCat(encoding_)},
                   {"game", std::string(rules_.game.name())},
                   {"move_limit", absl::StrCat(rules_.settings.move_limit)}};
  if (tower() != nullptr) {
    WriteTower(rules_.game, *tower(), file);
  } else {
    WriteSparse(rules_.game, encoding_, weights(), file);
  }
  // insert never overwrites, so the provenance cannot replace one of the fields above.
  file.metadata.insert(provenance_.begin(), provenance_.end());
  return file.Serialise();
}

}  // namespace twinzero
