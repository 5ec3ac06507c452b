#ifndef ENGINE_NETWORK_DEVICE_H_
#define ENGINE_NETWORK_DEVICE_H_

#include <optional>

namespace twinzero {

// Where LibTorch computes.
struct Device {
  std::optional<int> gpu = {};  // CUDA's number for it; nothing for the CPU.
  bool automatic = false;       // The user left the choice open.
};

}  // namespace twinzero

#endif  // ENGINE_NETWORK_DEVICE_H_
