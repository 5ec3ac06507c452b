#include "tests/end_to_end/sockets.h"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"

namespace twinzero {
namespace {

sockaddr_in Loopback(int port) { return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}}; }

// Empty at the end.
std::string Receive(int connection) {
  std::string bytes(1 << 16, '\0');
  bytes.resize(std::max<ssize_t>(read(connection, bytes.data(), bytes.size()), 0));
  return bytes;
}

bool Send(int connection, const std::string& bytes) {
  return send(connection, bytes.data(), bytes.size(), MSG_NOSIGNAL) > 0;
}

struct Link {
  // Passes on what is waiting. Returns false once the link should be closed.
  bool Pump() const {
    if (fault == FaultyLink::Fault::kFallSilent) return true;
    if (fault == FaultyLink::Fault::kDrop) return false;
    for (const int from : {0, 1}) {
      pollfd ready = {ends[from], POLLIN, 0};
      if (poll(&ready, 1, 0) <= 0) continue;
      if (from == 1 && fault == FaultyLink::Fault::kLoseTheAnswer) return false;
      if (!Send(ends[1 - from], Receive(ends[from]))) return false;
    }
    return true;
  }
  void Close() const {
    for (const int end : ends) close(end);
  }

  std::array<int, 2> ends;  // The client's, then the target's.
  FaultyLink::Fault fault = FaultyLink::Fault::kNone;
};

}  // namespace

int Dial(const std::string& address) {
  const sockaddr_in target = Loopback(std::stoi(address.substr(address.find(':') + 1)));
  const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::ignore = connect(connection, reinterpret_cast<const sockaddr*>(&target), sizeof(target));
  return connection;
}

std::string HttpGet(const std::string& address, const std::string& path,
                    const std::string& headers) {
  const int connection = Dial(address);
  Send(connection, "GET " + path + " HTTP/1.1\r\nHost: " + address + "\r\n" + headers +
                       "Connection: close\r\n\r\n");
  std::string response;
  for (std::string part; !(part = Receive(connection)).empty();) response += part;
  close(connection);
  return response;
}

FaultyLink::FaultyLink(std::string target)
    : target_(std::move(target)), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in own = Loopback(0);
  socklen_t size = sizeof(own);
  auto* generic = reinterpret_cast<sockaddr*>(&own);
  PCHECK(bind(listener_, generic, size) == 0 && listen(listener_, 16) == 0 &&
         getsockname(listener_, generic, &size) == 0);
  address_ = absl::StrCat("127.0.0.1:", ntohs(own.sin_port));
  thread_ = std::jthread([this](const std::stop_token& stop) { Relay(stop); });
}

FaultyLink::~FaultyLink() {
  thread_ = {};
  close(listener_);
}

void FaultyLink::Inflict(Fault fault) {
  fault_ = fault;
  while (fault_ != Fault::kNone) std::this_thread::yield();
}

void FaultyLink::Relay(const std::stop_token& stop) {
  std::vector<Link> links;
  while (!stop.stop_requested()) {
    if (pollfd ready = {listener_, POLLIN, 0}; poll(&ready, 1, 1) > 0) {
      links.push_back({{accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC), Dial(target_)}});
    }
    if (const Fault fault = fault_.exchange(Fault::kNone); fault != Fault::kNone) {
      for (Link& link : links) link.fault = std::max(link.fault, fault);
    }
    std::erase_if(links, [](const Link& link) {
      const bool open = link.Pump();
      if (!open) link.Close();
      return !open;
    });
  }
  for (const Link& link : links) link.Close();
}

}  // namespace twinzero
