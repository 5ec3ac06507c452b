#ifndef TESTS_ENGINE_PROTOCOL_GUI_H_
#define TESTS_ENGINE_PROTOCOL_GUI_H_

#include <gtest/gtest.h>

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/time/clock.h"
#include "engine/protocol/session.h"
#include "tests/support/support.h"

#define EXPECT_HAS(text, part) EXPECT_PRED2(::twinzero::protocol::Has, text, part)
#define EXPECT_LACKS(text, part) EXPECT_PRED2(::twinzero::protocol::Lacks, text, part)

namespace twinzero::protocol {

inline const std::string kXiangqiByUci = "setoption name UCI_Variant value xiangqi\n";

inline bool Has(std::string_view text, std::string_view part) {
  return absl::StrContains(text, part);
}
inline bool Lacks(std::string_view text, std::string_view part) { return !Has(text, part); }

inline int Count(std::string_view text, std::string_view part) {
  int count = 0;
  for (size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// The word after the last `keyword`; empty if there is none.
inline std::string After(std::string_view text, std::string_view keyword) {
  const std::vector<std::string_view> words = Words(text);
  for (size_t index = words.size(); index-- > 1;) {
    if (words[index - 1] == keyword) return std::string(words[index]);
  }
  return "";
}

inline bool PlaysLegally(std::string_view output, GameId game, std::string_view fen = "",
                         std::string_view moves = "") {
  return StateAfter(game, fen, moves)->ParseMove(After(output, "bestmove")).ok();
}

inline Path WriteNetwork(const Path& path, const Rules& rules) {
  CHECK_OK(WriteFileAtomically(path, Network::Neutral(rules)->Serialise()));
  return path;
}

// The GUI's end of a session. Each method that returns text returns what it has not returned yet.
class Gui {
 public:
  explicit Gui(const NetworkPaths& paths = {})
      : session_(std::make_unique<Session>(paths, [this](std::string_view line) {
          const std::lock_guard lock(mutex_);
          unread_.append(line).append("\n");
          changed_.notify_all();
        })) {}

  void Send(const std::string& lines) {
    std::istringstream input(lines);
    while (const std::optional<std::string> line = ReadLine(input)) {
      if (!session_->Receive(*line)) break;
    }
  }

  // The output up to the end of the next line that starts with `prefix`.
  std::string Await(const std::string& prefix) {
    std::unique_lock lock(mutex_);
    const auto start = [&] { return ("\n" + unread_).find("\n" + prefix); };
    const auto arrived = [&] { return start() != std::string::npos; };
    CHECK(changed_.wait_for(lock, std::chrono::minutes(2), arrived)) << "no " << prefix << " in:\n"
                                                                     << unread_;
    const std::string text = unread_.substr(0, unread_.find('\n', start()) + 1);
    unread_.erase(0, text.size());
    return text;
  }

  std::string Search(const std::string& lines) {
    Send(lines);
    return Await("bestmove");
  }

  std::string Sync(const std::string& lines = "") {
    Send(lines + "\nisready");
    return Await("readyok");
  }

  // Sends the last lines and ends the input.
  std::string Finish(const std::string& lines = "") {
    Send(lines);
    session_.reset();
    const std::lock_guard lock(mutex_);
    return unread_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string unread_;
  std::unique_ptr<Session> session_;
};

// All the output for a script.
inline std::string Script(const std::string& lines, const NetworkPaths& paths = {}) {
  return Gui(paths).Finish(lines);
}

}  // namespace twinzero::protocol

#endif  // TESTS_ENGINE_PROTOCOL_GUI_H_
