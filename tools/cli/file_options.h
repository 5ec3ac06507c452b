#ifndef TOOLS_CLI_FILE_OPTIONS_H_
#define TOOLS_CLI_FILE_OPTIONS_H_

#include <span>

#include "absl/status/status.h"
#include "tools/cli/command.h"

namespace twinzero {

// Refuses a parsed command that would write over one of its inputs, over a file of any run, or over
// another of its outputs. Standard input and standard output count too. The program calls this
// before every command. An option's name says whether it is an input or an output, so a new name
// for either belongs in the lists in file_options.cc.
absl::Status CheckFileOptions(std::span<const Option> options);

}  // namespace twinzero

#endif  // TOOLS_CLI_FILE_OPTIONS_H_
