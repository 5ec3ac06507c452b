#ifndef ENGINE_PROTOCOL_SESSION_H_
#define ENGINE_PROTOCOL_SESSION_H_

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <string_view>
#include <thread>

#include "engine/protocol/engine.h"

namespace twinzero::protocol {

// One conversation with a GUI. Commands are carried out in order on a thread of the session's own,
// so those sent during a search take effect after it. The exceptions act at once: `stop`,
// `ponderhit` and `quit` signal the searches asked for so far, and `isready` and `probe` are
// answered.
class Session {
 public:
  // `send` is called from more than one thread, but by one at a time. See Engine for the last.
  Session(const NetworkPaths& paths, LineSink send, bool list_constants = false);

  // The end of the input: searches with a limit are completed, and the others are stopped.
  ~Session();

  // Takes one line, always from the same thread. Returns false after `quit`.
  bool Receive(std::string_view line);

 private:
  struct Task {
    Command command;
    absl::Duration received;
    std::shared_ptr<SearchSignals> signals;  // Only for `go`.

    size_t bytes() const { return 256 + command.arguments.size() + command.skipped.size(); }
  };

  void Send(std::string_view line);
  void Work();
  void SetThinking(bool thinking);
  // These two require mutex_.
  void SignalSearches(uint32_t signals);
  // Answers the waiting questions, if a search would otherwise keep them waiting.
  void AnswerDuringSearch();

  // Standard mutexes, since ThreadSanitizer cannot see into a prebuilt Abseil's.
  std::mutex output_mutex_;  // Guards send_. May be taken while mutex_ is held.
  LineSink send_;
  Engine engine_;  // The worker's alone.

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  size_t task_bytes_ = 0;
  // Of every `go` not yet answered, the running one first.
  std::deque<std::shared_ptr<SearchSignals>> searches_;
  bool thinking_ = false;
  bool closed_ = false;

  std::thread worker_;
};

}  // namespace twinzero::protocol

#endif  // ENGINE_PROTOCOL_SESSION_H_
