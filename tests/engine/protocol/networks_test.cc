// Which network the engine plays with.
#include "absl/strings/str_replace.h"
#include "tests/engine/protocol/gui.h"

namespace twinzero::protocol {
namespace {

TEST(Networks, TheGameIsThatOfTheNetworkGivenFoundOrSet) {
  const Path folder = FreshFolder();
  const Path file = WriteNetwork(folder / "network.safetensors", {kXiangqi, {}});
  for (const NetworkPaths& paths : {NetworkPaths{file, ""}, NetworkPaths{"", folder}}) {
    const std::string output = Script("uci\ngo nodes 9", paths);
    EXPECT_HAS(output, "UCI_Variant type combo default xiangqi");
    EXPECT_LACKS(output, "no network");
    EXPECT_TRUE(PlaysLegally(output, kXiangqi));
  }
  const Path spaced = WriteNetwork(folder / "My  value net", {kXiangqi, {}});
  EXPECT_TRUE(PlaysLegally(
      Script("setoption name EvalFile value " + spaced.string() + "\ngo nodes 9"), kXiangqi));
}

TEST(Networks, ABadFileIsExplainedAndTheOldNetworkKept) {
  const Path folder = FreshFolder();
  const std::string good = Network::Neutral({})->Serialise();
  const std::pair<std::string, std::string> cases[] = {
      {good.substr(0, good.size() / 2), "truncated"},
      {"", "empty"},
      {"1. e4 e5 2. Nf3 Nc6", "not a network"},
      {absl::StrReplaceAll(good, {{R"("format_version":"1")", R"("format_version":"9")"}}),
       "newer"},
      {Network::Neutral({kXiangqi, {}})->Serialise(), "is for xiangqi but the game is chess"},
  };
  Gui gui({WriteNetwork(folder / "good", {}), folder});
  for (const auto& [bytes, cause] : cases) {
    ASSERT_OK(WriteFileAtomically(folder / "other", bytes));
    const std::string output = gui.Search("setoption name EvalFile value other\ngo nodes 9");
    EXPECT_HAS(output, cause);
    EXPECT_HAS(output, "playing chess with the network " + (folder / "good").string());
    EXPECT_TRUE(PlaysLegally(output, kChess));
  }
  EXPECT_HAS(gui.Sync("setoption name EvalFile value " + folder.string()), "is not a file");
  EXPECT_HAS(gui.Sync(kXiangqiByUci), "xiangqi with the network " + (folder / "other").string());
  EXPECT_HAS(Script("ucci", {folder / "good", ""}), "good is for chess");
}

// A program's folder with a shipped network for each game.
Path FolderWithShipped() {
  Path folder = FreshFolder();
  CHECK_OK(CreateDirectories(folder / "networks"));
  WriteNetwork(folder / "networks/chess.safetensors", {kChess, {}});
  WriteNetwork(folder / "networks/xiangqi.safetensors", {kXiangqi, {}});
  return folder;
}

TEST(ShippedNetworks, ServeEachGameThatHasNoOther) {
  const Path folder = FolderWithShipped();
  EXPECT_HAS(Script("uci", {"", folder}), "networks/chess.safetensors");
  EXPECT_HAS(Script("ucci", {"", folder}), "networks/xiangqi.safetensors");

  Gui gui({WriteNetwork(folder / "mine", {}), folder});
  EXPECT_HAS(gui.Sync("uci"), "chess with the network " + (folder / "mine").string());
  EXPECT_HAS(gui.Sync(kXiangqiByUci), "networks/xiangqi.safetensors");
  EXPECT_HAS(gui.Sync("setoption name UCI_Variant value chess"), (folder / "mine").string());
}

TEST(ShippedNetworks, GiveWayToEvalFileOfEitherGameAndComeBack) {
  const Path folder = FolderWithShipped();
  WriteNetwork(folder / "mine", {kXiangqi, {}});
  Gui gui({"", folder});
  EXPECT_HAS(gui.Sync("uci\nsetoption name EvalFile value mine"),
             "xiangqi with the network " + (folder / "mine").string());
  EXPECT_HAS(gui.Sync("setoption name EvalFile value"), "networks/xiangqi.safetensors");
}

TEST(ShippedNetworks, ADamagedOrMisnamedOneIsExplained) {
  const Path folder = FolderWithShipped();
  ASSERT_OK(WriteFileAtomically(folder / "networks/chess.safetensors", ""));
  WriteNetwork(folder / "networks/xiangqi.safetensors", {kChess, {}});
  Gui gui({"", folder});
  const std::string chess = gui.Sync("uci");
  EXPECT_HAS(chess, "was refused");
  EXPECT_HAS(chess, "no network for chess");
  const std::string xiangqi = gui.Search(kXiangqiByUci + "go nodes 9");
  EXPECT_HAS(xiangqi, "xiangqi.safetensors is for chess");
  EXPECT_TRUE(PlaysLegally(xiangqi, kXiangqi));
}

// The repository's root is laid out like a program's folder.
TEST(ShippedNetworks, TheRealOnesTakeWhatHangs) {
  EXPECT_HAS(
      Script("uci\nposition startpos moves e2e4 e7e5 d1h5 g8f6 a2a3\ngo nodes 50", {"", "."}),
      "bestmove f6h5");
  EXPECT_HAS(Script("ucci\nposition startpos moves h2e2 h9g7 b2b9\ngo nodes 50", {"", "."}),
             "bestmove a9b9");
}

}  // namespace
}  // namespace twinzero::protocol
