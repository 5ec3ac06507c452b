#include "networks/ladder/ladder_networks.h"

asm(R"(
  .pushsection .rodata
  kChessLadderBegin: .incbin "networks/ladder/chess-1.safetensors"
  kChessLadderEnd:
  kXiangqiLadderBegin: .incbin "networks/ladder/xiangqi-1.safetensors"
  kXiangqiLadderEnd:
  .popsection
)");
extern "C" const char kChessLadderBegin[], kChessLadderEnd[];
extern "C" const char kXiangqiLadderBegin[], kXiangqiLadderEnd[];

namespace twinzero {

std::shared_ptr<const Network> LadderNetwork(GameId game) {
  static const std::shared_ptr<const Network> networks[] = {
      Network::Parse({kChessLadderBegin, kChessLadderEnd}).value(),
      Network::Parse({kXiangqiLadderBegin, kXiangqiLadderEnd}).value()};
  for (const std::shared_ptr<const Network>& network : networks) {
    if (network->rules().game == game) return network;
  }
  return nullptr;
}

}  // namespace twinzero
