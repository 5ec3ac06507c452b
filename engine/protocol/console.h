#ifndef ENGINE_PROTOCOL_CONSOLE_H_
#define ENGINE_PROTOCOL_CONSOLE_H_

#include "engine/protocol/network_shelf.h"

namespace twinzero::protocol {

// Is the engine on standard input and output, until `quit` or the end of the input. With
// `list_constants`, its greeting lists the searches' constants among the options.
void Converse(const NetworkPaths& paths, bool list_constants);

}  // namespace twinzero::protocol

#endif  // ENGINE_PROTOCOL_CONSOLE_H_
