// Which of a run's networks is exported or compared, through the real program.
#include <csignal>

#include "common/run/generation.h"
#include "common/run/origin.h"
#include "common/run/run_snapshot.h"
#include "common/run/settlement.h"
#include "gmock/gmock.h"
#include "tests/end_to_end/test_run.h"

namespace twinzero {
namespace {

// Gives the run a generation with the network's weights, which cost as many seconds as its number.
void PlantGeneration(const RunFolder& folder, int64_t generation, const Network& network) {
  const GenerationFacts facts = {
      .generation = generation, .core_seconds = static_cast<double>(generation), .losses = {}};
  const Network planted(network.rules(), network.weights(),
                        ProvenanceOf(Must(ReadOrigin(folder)), facts));
  CHECK_OK(WriteFileAtomically(folder.network(generation), planted.Serialise()));
}

// A run with no league games, whose generation 2 is strong and whose others know nothing.
TestRun CollapsedRun() {
  const TestRun run = {"chess"};
  CHECK(Succeeds(*run.Train({"--minutes=0", "--no-evaluator"})));
  const auto strong = Must(Network::Load("networks/chess.safetensors"));
  const auto weak = Must(Must(RunSnapshot::Read(run.folder)).LoadNetwork(0));
  for (int generation = 1; generation <= 4; ++generation) {
    PlantGeneration({run.folder}, generation, generation == 2 ? *strong : *weak);
  }
  return run;
}

TEST(Export, FindsTheBestOfACollapsedRunAndLaterCommandsAgree) {
  const TestRun run = CollapsedRun();
  EXPECT_EQ(run.Count("best_generation"), 4);
  const Path file = FreshFolder() / "best";
  const Finished exported = Call({"export", "--run", run.folder, "--out", file});
  EXPECT_THAT(exported.output, testing::HasSubstr("Playing games for up to"));
  EXPECT_THAT(exported.output, testing::HasSubstr("Wrote generation 2 "));
  EXPECT_EQ(FactsOf(*Must(Network::Load(file))).generation, 2);
  EXPECT_EQ(run.Count("best_generation"), 2);

  // The settlement says nothing of a generation that came after it.
  PlantGeneration({run.folder}, 5, *Must(Network::Load(file)));
  EXPECT_EQ(run.Count("best_generation"), 5);
  EXPECT_EQ(run.Count("league_games"), 0);
}

TEST(Export, APinnedGenerationCountsOnceItIsPruned) {
  const TestRun run = CollapsedRun();
  ASSERT_TRUE(Call({"pin", "--run", run.folder, "--generation=2"}).ok);
  // A trainer enters the planted generations in the catalogue.
  ASSERT_TRUE(Succeeds(*run.Train({"--minutes=0", "--no-evaluator"})));
  ASSERT_OK(RemoveFile(RunFolder{run.folder}.network(2)));

  const Finished compared = Call({"compare", "a=" + run.folder, "b=" + run.folder,
                                  "--core-seconds=2", "--games=2", "--nodes=8", "--json"});
  const Json first = Json::parse(compared.output.substr(compared.output.find('{'))).at("runs")[0];
  EXPECT_EQ(first.at("generation"), 2);
  EXPECT_EQ(first.at("search"), "alphabeta");
  EXPECT_THAT(Call({"export", "--run", run.folder, "--out", FreshFolder() / "best"}).output,
              testing::HasSubstr("Wrote generation 2 "));
}

TEST(Export, AnInterruptionLeavesTheOldFile) {
  const TestRun run = CollapsedRun();
  const Path file = FreshFolder() / "best";
  ASSERT_OK(WriteFileAtomically(file, "old"));
  const auto exporting = Start({"export", "--run", run.folder, "--out", file}, /*pipes=*/true);
  ReadThrough(*exporting, "Playing games");
  exporting->Signal(SIGINT);
  EXPECT_FALSE(Succeeds(*exporting));
  EXPECT_EQ(Must(ReadFile(file, 100)), "old");
  EXPECT_FALSE(Exists(RunFolder{run.folder}.settlement()));
}

TEST(Export, ADamagedSettlementIsIgnoredAndANewerOneIsRefused) {
  const TestRun run = CollapsedRun();
  const RunFolder folder = {run.folder};
  const RunSnapshot before = Must(RunSnapshot::Read(run.folder));
  ASSERT_OK(WriteSettlement(folder, before.settlement_basis, 10, before.league));
  EXPECT_EQ(Must(RunSnapshot::Read(run.folder)).settling_games, 10);

  proto::Settlement settlement = Must(ReadSettlement(folder, before.settlement_basis)).value();
  settlement.mutable_league()->set_games(2);
  ASSERT_OK(WriteFileAtomically(folder.settlement(), settlement.SerializeAsString()));
  EXPECT_EQ(Must(RunSnapshot::Read(run.folder)).settling_games, 0);

  settlement.set_format_version(2);
  ASSERT_OK(WriteFileAtomically(folder.settlement(), settlement.SerializeAsString()));
  EXPECT_THAT(ErrorOf(RunSnapshot::Read(run.folder)), testing::HasSubstr("newer release"));
}

}  // namespace
}  // namespace twinzero
