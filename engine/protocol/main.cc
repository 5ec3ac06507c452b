// twinzero-engine: plays chess or xiangqi over UCI or UCCI on standard input and output.

#include <iostream>
#include <string>
#include <string_view>

#include "absl/strings/strip.h"
#include "base/nearest.h"
#include "base/version.h"
#include "engine/protocol/command.h"
#include "engine/protocol/console.h"
#include "engine/protocol/platform.h"

namespace twinzero::protocol {
namespace {

constexpr std::string_view kUsage =
    "Usage: twinzero-engine [--net FILE]\n"
    "\n"
    "A chess and xiangqi engine for a GUI that speaks UCI or UCCI.\n"
    "\n"
    "  --net FILE  The network to play with. The default is network.safetensors in this\n"
    "              program's folder, or else networks/GAME.safetensors there.\n"
    "  --version   Print the version.\n"
    "  --help      Print this text.\n"
    "\n"
    "Example:\n"
    "  twinzero-engine --net chess.safetensors\n";

int Main(int count, char** arguments) {
  NetworkPaths paths = {.given = {}, .program_folder = ProgramFolder()};
  for (int index = 1; index < count; ++index) {
    std::string_view argument = arguments[index];
    if (argument == "--help" || argument == "-h") {
      std::cout << kUsage;
      return 0;
    }
    if (argument == "--version") {
      std::cout << "twinzero-engine " << kVersion << '\n';
      return 0;
    }
    if (argument == "--net" && index + 1 < count) {
      paths.given = arguments[++index];
    } else if (absl::ConsumePrefix(&argument, "--net=")) {
      paths.given = argument;
    } else {
      std::cerr << "twinzero-engine: "
                << (argument == "--net"
                        ? "--net needs a file"
                        : "unknown argument " + Quoted(argument) + ". The nearest is " +
                              Nearest(argument.substr(0, argument.find('=')),
                                      {"--net", "--version", "--help"}))
                << "\n\n"
                << kUsage;
      return 2;
    }
  }

  Converse(paths);
  return 0;
}

}  // namespace
}  // namespace twinzero::protocol

int main(int count, char** arguments) { return twinzero::protocol::Main(count, arguments); }
