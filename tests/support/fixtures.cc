#include "tests/support/fixtures.h"

#include "base/random.h"
#include "selfplay/game_player.h"
#include "tests/support/support.h"

namespace twinzero {

std::shared_ptr<const Network> RandomNetwork(GameId game, uint64_t seed) {
  Random random(seed);
  QuantisedWeights weights(Shape::For(game, 64, 64));
  for (const QuantisedWeights::TableInfo& info : weights.Tables()) {
    for (int16_t& weight : weights.*info.table) weight = static_cast<int>(random.Below(201)) - 100;
  }
  return std::make_shared<const Network>(Rules{game, {}}, std::move(weights), Provenance());
}

proto::GameBatch PlayBatch(GameId game, const std::string& run_id, uint64_t sequence, int games) {
  const auto network = Network::Neutral({game, {}});
  const auto player = Must(GamePlayer::Create(network->rules(), sequence));
  proto::SelfPlayConfig config;
  config.set_simulations(8);
  proto::GameBatch batch;
  batch.set_run_id(run_id);
  batch.set_source(1);
  batch.set_sequence(sequence);
  while (batch.games_size() < games)
    *batch.add_games() = *player->Play(*network, config, [] { return true; });
  return batch;
}

std::string Fingerprint(const proto::GameRecord& game) { return game.start_fen() + game.moves(); }

void FlipBit(const Path& path, uint64_t offset) {
  File file = Must(File::Open(path, File::Mode::kUpdate));
  std::string byte = Must(file.Read(offset, 1));
  CHECK_EQ(byte.size(), 1U);
  byte[0] ^= 4;
  CHECK_OK(file.Write(offset, byte));
}

}  // namespace twinzero
