#ifndef ENGINE_NETWORK_NETWORK_H_
#define ENGINE_NETWORK_NETWORK_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/statusor.h"
#include "base/posix/file.h"
#include "engine/network/sparse/weights.h"
#include "engine/network/tower/weights.h"
#include "engine/rules/game_id.h"

namespace twinzero {

// Free-form facts about where a network came from, such as "run" and "generation".
using Provenance = std::map<std::string, std::string>;

using NetworkWeights = std::variant<QuantisedWeights, TowerWeights>;

// The weights of a sparse network or of a residual tower, with the rules under which it was
// trained. A Network is immutable, so any number of threads may use it. They share it through a
// shared_ptr.
class Network {
 public:
  static constexpr uint64_t kMaxFileBytes = uint64_t{256} << 20;

  // Parse reads the contents of a network file, and Load reads the file itself, which may be a
  // pipe. Both copy the weights. Both refuse a file that is truncated, damaged, not a TwinZero
  // network or of a newer format, and the error says which.
  static absl::StatusOr<std::shared_ptr<const Network>> Parse(std::string_view bytes);
  static absl::StatusOr<std::shared_ptr<const Network>> Load(const Path& path);

  // Returns a sparse network whose weights are all zero. It gives every move the same prior and
  // every position an even value.
  static std::shared_ptr<const Network> Neutral(const Rules& rules);

  Network(const Rules& rules, NetworkWeights weights, Provenance provenance);

  // Returns the contents of a network file that Parse can read. A network that came from a file
  // keeps that file's version of the encoding, because stored matches and ancestries identify it by
  // a checksum of these bytes.
  std::string Serialise() const;

  const Rules& rules() const { return rules_; }
  // Returns the tower's weights, or null if this is a sparse network.
  const TowerWeights* tower() const { return std::get_if<TowerWeights>(&weights_); }
  // Returns the sparse network's weights. It must not be called on a tower.
  const QuantisedWeights& weights() const { return std::get<QuantisedWeights>(weights_); }
  const Provenance& provenance() const { return provenance_; }

 private:
  Rules rules_;
  NetworkWeights weights_;
  Provenance provenance_;
  int encoding_;  // The version in which Serialise writes. The weights always suit the newest.
};

}  // namespace twinzero

#endif  // ENGINE_NETWORK_NETWORK_H_
