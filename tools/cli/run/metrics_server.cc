#include "tools/cli/run/metrics_server.h"

#include <httplib.h>

#include <iostream>
#include <thread>

#include "absl/strings/strip.h"
#include "common/address.h"

namespace twinzero {
namespace {

struct HttpServer final : MetricsServer {
  ~HttpServer() override { server.stop(); }

  httplib::Server server;
  std::jthread thread;
};

}  // namespace

absl::StatusOr<std::unique_ptr<MetricsServer>> MetricsServer::Start(
    std::string_view address, std::function<std::string()> text) {
  if (address.empty()) return nullptr;
  ASSIGN_OR_RETURN(Address bound, Address::Parse(address));
  auto metrics = std::make_unique<HttpServer>();
  httplib::Server& server = metrics->server;
  server.new_task_queue = [] { return new httplib::ThreadPool(2, 2, 64); };
  server.set_payload_max_length(0).set_keep_alive_max_count(1).set_keep_alive_timeout(1);
  server.set_read_timeout(1);
  // The default lets a second server share the port.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
  });
  server.Get("/metrics", [text = std::move(text)](const httplib::Request&, httplib::Response& out) {
    out.set_content(text(), "text/plain; version=0.0.4; charset=utf-8");
  });

  const std::string host(absl::StripSuffix(absl::StripPrefix(bound.host, "["), "]"));
  const int port = bound.port == 0                         ? server.bind_to_any_port(host)
                   : server.bind_to_port(host, bound.port) ? bound.port
                                                           : -1;
  if (port < 0) return CannotListen(bound, "--metrics");
  bound.port = port;
  metrics->thread = std::jthread([&server] { server.listen_after_bind(); });
  server.wait_until_ready();
  std::cerr << "Metrics are at http://" << bound.Text() << "/metrics\n";
  return metrics;
}

}  // namespace twinzero
