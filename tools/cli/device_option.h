#ifndef TOOLS_CLI_DEVICE_OPTION_H_
#define TOOLS_CLI_DEVICE_OPTION_H_

#include <string>

#include "base/status_macros.h"
#include "engine/network/torch/backend.h"
#include "tools/cli/command.h"

namespace twinzero {

struct DeviceOption {
  Option option() {
    return {"--device", &name, "Where a tower computes: auto, cpu, cuda or cuda:N"};
  }

  // Finds the device, and has this process's towers use it.
  absl::StatusOr<Device> Apply() const {
    ASSIGN_OR_RETURN(const Device device, FindDevice(name));
    InstallTowerBackend(MakeTorchBackend(device));
    return device;
  }

  std::string name = "auto";
};

}  // namespace twinzero

#endif  // TOOLS_CLI_DEVICE_OPTION_H_
