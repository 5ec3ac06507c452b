#include "tools/cli/run/start_options.h"

#include <algorithm>

#include "base/status_macros.h"
#include "common/run/ancestry.h"
#include "common/run/config.h"
#include "common/run/run_generation.h"
#include "tools/cli/run/run_options.h"
#include "trainer/run_setup.h"

namespace twinzero {

void StartOptions::AddTo(std::vector<Option>& options) {
  options.insert(
      options.end(),
      {{"--init", &init_, "Start a new run from this exported network"},
       {"--branch", &branch_,
        "Start a new run from RUN@GENERATION, with its settings, weights and replay window"},
       {"--book", &book_, "Start self-play from this book's positions; the run keeps a copy"},
       {.name = "--book-plies",
        .target = &book_plies_,
        .help = "Use only this much of each book line",
        .range = {{0, 100'000}}},
       {"--encoding", &book_format_.encoding, ReadFlags::kEncodingHelp},
       {"--notation", &book_format_.notation, ReadFlags::kNotationHelp},
       {"--ranks", &book_format_.ranks, ReadFlags::kRanksHelp}});
}

absl::StatusOr<std::shared_ptr<const Network>> StartOptions::LoadWeights(const std::string& run,
                                                                         proto::RunConfig& wanted,
                                                                         RunStart& start) const {
  if (!init_.empty() && !branch_.empty()) return Invalid("give --init or --branch, not both");
  if (!branch_.empty() && run.empty())
    return Invalid("--branch needs --run, for the new run's folder");
  std::shared_ptr<const Network> network;
  if (!branch_.empty()) {
    ASSIGN_OR_RETURN(network, LoadBranch({run}, wanted, start));
  } else if (!init_.empty()) {
    ASSIGN_OR_RETURN(network, Network::Load(init_));
    RETURN_IF_ERROR(Inherit(SettingsToContinue(*network), init_, wanted));
  }
  if (network != nullptr) start.of_weights = AncestryOf(*network);
  return network;
}

absl::StatusOr<std::shared_ptr<const Network>> StartOptions::LoadBranch(const RunFolder& folder,
                                                                        proto::RunConfig& wanted,
                                                                        RunStart& start) const {
  const RunFolder parent = {RunGeneration(branch_).folder};
  if (std::error_code missing; std::filesystem::equivalent(parent.root, folder.root, missing))
    return Invalid("--branch names the run itself; give another --run");
  if (HasStarted(folder)) {
    // The same command resumes the branch, whatever has become of its parent.
    ASSIGN_OR_RETURN(const proto::Origin origin, ReadOrigin(folder));
    const proto::Origin theirs = ReadOrigin(parent).value_or(proto::Origin());
    if (origin.own().has_branch_core_seconds() && !origin.own().parents().empty() &&
        (theirs.run_id().empty() || IsOwnId(theirs, origin.own().parents(0)))) {
      return nullptr;
    }
    return Invalid(folder.root.string(), " holds a run that is no branch of ", parent.root.string(),
                   "; give another --run");
  }
  ASSIGN_OR_RETURN(Branch branch, Branch::Open(branch_));
  RETURN_IF_ERROR(Inherit(SettingsToContinue(*branch.network), branch_, wanted));
  proto::RunConfig settings = branch.parent.config;
  settings.clear_seed();
  ApplySettings(wanted, settings);
  wanted = std::move(settings);
  if (book_.empty()) {
    ASSIGN_OR_RETURN(start.book, ReadRunBook(parent, branch.parent.origin, branch.parent.rules));
    start.book_name = branch.parent.origin.own().book().name();
  }
  start.branch = std::make_shared<const Branch>(std::move(branch));
  return start.branch->network;
}

absl::Status StartOptions::LoadBook(const RunFolder& folder, const proto::RunConfig& wanted,
                                    RunStart& start) const {
  if (book_.empty()) return book_plies_ ? Invalid("--book-plies needs --book") : absl::OkStatus();
  ASSIGN_OR_RETURN(const proto::RunConfig config, ResolveConfig(folder, wanted));
  ASSIGN_OR_RETURN(const Rules rules, ValidateConfig(config));
  ASSIGN_OR_RETURN(const ReadOptions format, ParseReadFlags(rules.game, book_format_));
  ASSIGN_OR_RETURN(const auto reader, RecordReader::Open(book_, format));
  const auto book = PositionBook::Import(*reader, rules, book_plies_.value_or(INT_MAX));
  RETURN_IF_ERROR(WithContext(book.status(), book_));
  start.book = *book;
  start.book_name = Path(book_).filename();
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> StartOptions::Arguments() const {
  std::vector<std::string> arguments;
  for (const auto& [flag, path] : {std::pair("--init", init_), {"--book", book_}}) {
    if (path.empty()) continue;
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
      return Invalid(flag, " must name a file that the trainer's node can read; ", path,
                     " is none");
    arguments.push_back(absl::StrCat(flag, "=", std::filesystem::canonical(path).string()));
  }
  if (!branch_.empty())
    arguments.push_back("--branch=" + std::filesystem::absolute(branch_).string());
  if (book_.empty()) return arguments;
  if (book_plies_) arguments.push_back(absl::StrCat("--book-plies=", *book_plies_));
  arguments.insert(arguments.end(),
                   {"--encoding=" + book_format_.encoding, "--notation=" + book_format_.notation,
                    "--ranks=" + book_format_.ranks});
  return arguments;
}

}  // namespace twinzero
