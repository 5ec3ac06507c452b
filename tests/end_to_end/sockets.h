#ifndef TESTS_END_TO_END_SOCKETS_H_
#define TESTS_END_TO_END_SOCKETS_H_

#include <atomic>
#include <string>
#include <thread>

// Addresses here are 127.0.0.1:PORT.
namespace twinzero {

// A connected descriptor. If nothing listens there, it reads as closed.
int Dial(const std::string& address);

// The whole response, headers included. Each of the request's own `headers` ends in CR and LF.
std::string HttpGet(const std::string& address, const std::string& path,
                    const std::string& headers = "");

// A TCP relay to `target` that can fail its present connections. Later ones work again.
class FaultyLink {
 public:
  enum class Fault {
    kNone,
    kDrop,           // Both ends see the connection close.
    kLoseTheAnswer,  // The same, once the target next sends something, which is not passed on.
    kFallSilent,     // Neither end hears anything more, as when a machine loses power.
  };

  explicit FaultyLink(std::string target);
  ~FaultyLink();

  const std::string& address() const { return address_; }
  // Returns once the relay has taken it up.
  void Inflict(Fault fault);

 private:
  void Relay(const std::stop_token& stop);

  const std::string target_;
  int listener_;
  std::string address_;
  std::atomic<Fault> fault_ = Fault::kNone;
  std::jthread thread_;
};

}  // namespace twinzero

#endif  // TESTS_END_TO_END_SOCKETS_H_
