#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/proto_settings.h"
#include "common/run/settings/config.h"
#include "common/text_proto.h"
#include "google/protobuf/dynamic_message.h"
#include "protos/league.pb.h"
#include "protos/options.pb.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

using google::protobuf::Message;
using testing::HasSubstr;

TEST(Config, SettingsReadBackAsTheyWereWritten) {
  const proto::RunConfig config = Must(ParseSetting(
      R"x(league={ nodes: 7 anchors { name: "a" player: "it's $(x) \"y\"\n\303\251" } } game: "chess" seed: -3)x"));
  proto::RunConfig read;
  for (const std::string& setting : SettingsOf(config)) read.MergeFrom(Must(ParseSetting(setting)));
  EXPECT_EQ(SettingsOf(config).size(), 3U);
  EXPECT_EQ(FormatConfig(read), FormatConfig(config));
}

absl::StatusOr<proto::RunConfig> ReadText(std::string_view text) {
  const Path path = FreshFolder() / "settings.textproto";
  CHECK_OK(WriteFileAtomically(path, text));
  return ReadConfig(path);
}

TEST(Config, ReadsFilesAsEditorsSaveThem) {
  const std::string plain = "# note\r\nself_play { simulations: 7 }";
  std::string little = "\xFF\xFE", big = "\xFE\xFF";
  for (const char letter : plain) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& text : {plain, "\xEF\xBB\xBF" + plain, little, big,
                                  std::string("# note\rself_play { simulations: 7 }")}) {
    EXPECT_EQ(Must(ReadText(text)).self_play().simulations(), 7);
  }
}

TEST(Config, AnErrorNamesTheLineAndTheField) {
  const std::string error = ErrorOf(ReadText("game: \"chess\"\nlearner { rate: 1 }"));
  EXPECT_TRUE(absl::StrContains(error, "settings.textproto:2:") &&
              absl::StrContains(error, "\"rate\""))
      << error;
}

TEST(Config, RefusesSettingsOutOfRange) {
  for (const std::string setting :
       {"self_play.simulations=0", "learner.learning_rate=nan", "network.value_width=100",
        "replay.lambda=2", "league.pool_size=7", "replay.min_positions=12000001"}) {
    proto::RunConfig config = Must(ParseSetting(setting));
    config.set_game("chess");
    EXPECT_TRUE(ErrorOf(ValidateConfig(config)).starts_with(setting.substr(0, setting.find('='))))
        << setting;
  }
}

TEST(Config, SavedSettingsSpellOutTheDefaults) {
  proto::RunConfig config = Must(ParseSetting("learner.reuse=2"));
  FillDefaults(config);
  const proto::RunConfig saved = Must(ReadText(FormatConfig(config)));
  EXPECT_EQ(saved.learner().reuse(), 2);
  EXPECT_TRUE(saved.learner().has_learning_rate() && saved.network().has_value_width() &&
              saved.has_format_version());
}

TEST(Config, SearchesAndBatchesGrowWithTheRunUpToTheirLimits) {
  proto::SelfPlayConfig play;
  play.set_simulations(50);
  play.set_simulation_growth(0.5);
  EXPECT_EQ(SelfPlayAt(play, 0).simulations(), 50);
  EXPECT_EQ(SelfPlayAt(play, 6'000'000).simulations(), 100);
  EXPECT_EQ(SelfPlayAt(play, INT64_MAX).simulations(), kMaxSimulations);
  EXPECT_EQ(SelfPlayAt(play, 0).scattered_ratio(), 0);
  EXPECT_FLOAT_EQ(SelfPlayAt(play, 30'000'000).scattered_ratio(), play.scattered_ratio() / 2);
  proto::LearnerConfig learner;
  learner.set_batch_size(100);
  learner.set_batch_growth(1);
  EXPECT_EQ(BatchSizeAt(learner, 6'000'000), 400);
  EXPECT_EQ(BatchSizeAt(learner, INT64_MAX), 65'536);
}

TEST(Config, TheWidthFollowsTheCostWithinTheSettings) {
  proto::RunConfig config;
  EXPECT_EQ(ValueWidthFor(config, 1200), 128);
  EXPECT_EQ(ValueWidthFor(config, 7200), 256);
  EXPECT_EQ(ValueWidthFor(config, INFINITY), 512);
  config.mutable_network()->set_value_width(320);
  EXPECT_EQ(ValueWidthFor(config, 7200), 320);
  config.mutable_learner()->set_max_value_width(64);
  EXPECT_EQ(ValueWidthFor(config, INFINITY), 320);
}

TEST(Config, Utf16KeepsCharactersBeyondAscii) {
  const std::u16string text = u"\uFEFFleague { anchors { player: \"é象𠀀\" } }";
  const proto::RunConfig config =
      Must(ReadText({reinterpret_cast<const char*>(text.data()), 2 * text.size()}));
  EXPECT_EQ(config.league().anchors(0).player(), "é象𠀀");
}

TEST(Config, ASavedFileWithoutItsGameIsNamed) {
  const Path path = FreshFolder() / "config.textproto";
  for (const char* text : {"", "format_version: 1\n"}) {
    ASSERT_OK(WriteFileAtomically(path, text));
    const absl::Status status = ReadSavedConfig(path).status();
    EXPECT_TRUE(absl::IsDataLoss(status)) << text;
    EXPECT_THAT(ErrorOf(status), testing::AllOf(HasSubstr(path.string()), HasSubstr("game")));
  }
  ASSERT_OK(WriteFileAtomically(path, "game: \"xiangqi\""));
  EXPECT_EQ(Must(ReadSavedConfig(path)).game(), "xiangqi");
  EXPECT_EQ(Must(ReadSavedConfig(path)).replay().outcome_generations(), 0);
}

TEST(Config, AWordNeedsNoQuotesInAnySetting) {
  EXPECT_EQ(Must(ParseSetting("league.search=mcts")).league().search(), "mcts");
  EXPECT_EQ(Must(ParseSetting("league.openings=book")).league().openings(), "book");
  EXPECT_EQ(Must(ParseSetting("league.search=\"mcts\"")).league().search(), "mcts");
}

// Each line of a saved file is mistyped in turn, in each of these ways.
TEST(Config, EveryTypingMistakeIsToldWithItsLine) {
  proto::RunConfig config = Must(ParseSetting("game=chess"));
  FillDefaults(config);
  const std::vector<std::string> lines = absl::StrSplit(FormatConfig(config), '\n');
  const Path path = FreshFolder() / "config.textproto";
  for (size_t index = 0; index < lines.size(); ++index) {
    const size_t colon = lines[index].find(':');
    if (colon == std::string::npos) continue;
    const std::string name = lines[index].substr(0, colon);
    for (const std::string& typed : {name + "x: 1", name + " = 1", name + ": 1O", name + ": -7000",
                                     name + ": \"chesz\"", name + ": \u201Cchess\u201D"}) {
      if (typed == "format_version: -7000") continue;
      std::vector<std::string> edited = lines;
      edited[index] = typed;
      ASSERT_OK(WriteFileAtomically(path, absl::StrJoin(edited, "\n")));
      const absl::Status status = ReadSavedConfig(path).status();
      // The channels of a sparse network are not used.
      if (typed.ends_with("channels: -7000") && status.ok()) continue;
      EXPECT_TRUE(absl::IsFailedPrecondition(status)) << typed;
      EXPECT_THAT(ErrorOf(status), HasSubstr(absl::StrCat("Correct line ", index + 1, " ")))
          << typed;
    }
  }
}

TEST(Config, ASavedFileThatIsCutShortOrGarbledIsDamaged) {
  proto::RunConfig config = Must(ParseSetting("game=chess"));
  FillDefaults(config);
  const std::string text = FormatConfig(config);
  const Path path = FreshFolder() / "config.textproto";
  for (const std::string& damaged :
       {text.substr(0, text.find("simulations") + 4),
        std::string(text).replace(200, 100, 100, '\0'),
        std::string(text).replace(200, 16, 16, '\x9A'), std::string("some other file\n")}) {
    ASSERT_OK(WriteFileAtomically(path, damaged));
    EXPECT_TRUE(absl::IsDataLoss(ReadSavedConfig(path).status())) << damaged;
  }
}

TEST(Config, OnlyTheRulesAndTheShapeAreFixed) {
  const auto change = [](std::string_view setting) {
    return ErrorOf(CheckFixedSettings("runs/a", {}, Must(ParseSetting(setting))));
  };
  EXPECT_THAT(
      change("network.channels=64"),
      HasSubstr("runs/a is a run whose network.channels is 128, and that cannot change to 64"));
  EXPECT_THAT(change("move_limit=50"), HasSubstr("move_limit"));
  EXPECT_THAT(change("game='xiangqi'"), HasSubstr("xiangqi"));
  EXPECT_EQ(change("network.channels=128"), "");
  EXPECT_EQ(change("learner.reuse=3"), "");
}

TEST(Config, APresetSetsOnlyWhatItChanges) {
  EXPECT_EQ(FormatConfig(Must(Preset("laptop"))), "");
  EXPECT_THAT(SettingsOf(Must(Preset("server"))),
              testing::ElementsAre(
                  "network={ value_width: 512 policy_width: 128 }", "self_play={ simulations: 96 }",
                  "replay={ min_positions: 200000 max_positions: 50000000 }",
                  "learner={ batch_size: 1536 }", "storage={ checkpoint_seconds: 60 }"));
  for (const std::string& name : PresetNames()) {
    proto::RunConfig config = Must(Preset(name));
    config.set_game("chess");
    EXPECT_OK(ValidateConfig(config).status()) << name;
  }
}

void ExpectMeanings(const google::protobuf::Descriptor& type) {
  for (int index = 0; index < type.field_count(); ++index) {
    const google::protobuf::FieldDescriptor& field = *type.field(index);
    EXPECT_TRUE(field.options().GetExtension(proto::meaning).ends_with('.')) << field.full_name();
    if (field.message_type() != nullptr) ExpectMeanings(*field.message_type());
  }
}

TEST(Config, EverySettingHasAMeaning) { ExpectMeanings(*proto::RunConfig::descriptor()); }

TEST(Config, TheRootCanHoldEveryCandidate) {
  EXPECT_EQ(SettingMax(*proto::SelfPlayConfig::descriptor(), "candidates"), kMaxMoves);
}

TEST(Config, ALeaguesSavedSettingsKeepTheirWireFormat) {
  const std::string saved =
      "\x12\x15\x08\x64\x10\x04\x18\x20\x20\x02\x28\x3C"
      "\x32\x09\x0A\x01w\x12\x01s\x18\xAC\x02";
  proto::LeagueState state;
  ASSERT_TRUE(state.ParseFromString(saved));
  EXPECT_THAT(SettingsOf(state.config()),
              testing::ElementsAre("nodes=100", "opening_plies=4", "pool_size=32",
                                   "pairs_per_assignment=2", "lease_seconds=60",
                                   R"(anchors=[{ name: "w" player: "s" nodes: 300 }])"));
  EXPECT_EQ(state.SerializeAsString(), saved);
}

// Settings of the types that a run does not have yet.
class OtherTypes : public testing::Test {
 protected:
  OtherTypes() {
    google::protobuf::FileDescriptorProto file;
    CHECK_OK(ParseTextProto(
        R"pb(
          name: "other.proto"
          enum_type {
            name: "Kind"
            value { name: "PLAIN" number: 0 }
            value { name: "ODD" number: 1 }
          }
          message_type {
            name: "Other"
            field {
              name: "flag"
              number: 1
              type: TYPE_BOOL
              default_value: "true"
              options {
                [twinzero.proto.meaning]: "A switch."
                [twinzero.proto.fixed]: true
                [twinzero.proto.presets] { gpu: "false" }
              }
            }
            field {
              name: "large"
              number: 2
              type: TYPE_UINT64
              default_value: "5000000000"
              options {
                [twinzero.proto.range] { min: 1 max: 6e9 }
              }
            }
            field {
              name: "fine"
              number: 3
              type: TYPE_DOUBLE
              default_value: "0.1234567890123"
              options {
                [twinzero.proto.range] { min: 0 max: 1 }
              }
            }
            field { name: "text" number: 4 type: TYPE_STRING default_value: "" }
            field { name: "kind" number: 5 type: TYPE_ENUM type_name: "Kind" default_value: "ODD" }
            field {
              name: "list"
              number: 6
              type: TYPE_SINT32
              label: LABEL_REPEATED
              options {
                [twinzero.proto.range] { min: -1 max: 1 }
                [twinzero.proto.max_count]: 2
              }
            }
          })pb",
        file));
    CHECK(pool_.BuildFile(file) != nullptr);
  }

  std::unique_ptr<Message> Parse(std::string_view text) {
    std::unique_ptr<Message> message(
        factory_.GetPrototype(pool_.FindMessageTypeByName("Other"))->New());
    CHECK_OK(ParseTextProto(text, *message));
    return message;
  }

 private:
  google::protobuf::DescriptorPool pool_;
  google::protobuf::DynamicMessageFactory factory_;
};

TEST_F(OtherTypes, AreFilledInExplainedAndReadBack) {
  const auto settings = Parse("list: [1, -1]");
  FillDefaults(*settings);
  const std::string explained = ExplainSettings(*settings);
  EXPECT_THAT(explained, HasSubstr("# A switch. It cannot change in a run.\nflag: true\n"));
  EXPECT_THAT(SettingsOf(*Parse(explained)),
              testing::ElementsAre("flag=true", "large=5000000000", "fine=0.1234567890123",
                                   "text=\"\"", "kind=ODD", "list=[1, -1]"));
}

TEST_F(OtherTypes, AreChecked) {
  EXPECT_OK(CheckRanges(*Parse("list: [1, -1]")));
  EXPECT_EQ(ErrorOf(CheckRanges(*Parse("large: 6000000001"))),
            "large is 6000000001; it must be from 1 to 6000000000");
  EXPECT_THAT(ErrorOf(CheckRanges(*Parse("fine: -inf"))), HasSubstr("fine is -inf"));
  EXPECT_THAT(ErrorOf(CheckRanges(*Parse("list: [0, 2]"))), HasSubstr("list is 2"));
  EXPECT_THAT(ErrorOf(CheckRanges(*Parse("list: [0, 0, 0]"))), HasSubstr("at most 2"));
}

TEST_F(OtherTypes, HavePresetsAndMayBeFixed) {
  const auto settings = Parse("");
  ASSERT_OK(ApplyPreset("gpu", *settings));
  FillDefaults(*settings);
  const SettingChange change = FindFixedChange(*Parse(""), *settings).value_or(SettingChange());
  EXPECT_EQ(change.name + " " + change.before + " " + change.after, "flag true false");
}

}  // namespace
}  // namespace twinzero
