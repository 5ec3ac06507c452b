#ifndef COMMON_HTTP_HTTP_SERVER_H_
#define COMMON_HTTP_HTTP_SERVER_H_

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/rpc/address.h"

namespace twinzero {

struct HttpRequest {
  // Empty if it is missing.
  std::string Header(const std::string& lower_case_name) const {
    const auto found = headers.find(lower_case_name);
    return found == headers.end() ? "" : found->second;
  }

  std::string method;  // HEAD arrives as GET.
  std::string path;
  std::map<std::string, std::string> query = {};
  std::map<std::string, std::string> headers = {};
  std::string body = {};
  // The two ends of the connection, with numeric hosts.
  Address client = {};
  Address server = {};
};

struct HttpResponse {
  int status = 200;
  std::string type;
  std::string body;
  // If not empty, the body is a download of this name, which must need no quoting.
  std::string file_name = {};
};

// Answers on a few threads of its own until it is destroyed.
class HttpServer {
 public:
  struct Options {
    std::string_view flag;  // That gave the address, for errors.
    size_t max_body_bytes = 0;
    // Sees each request before its body is read. Any response is the answer.
    std::function<std::optional<HttpResponse>(const HttpRequest&)> guard = {};
    std::function<HttpResponse(const HttpRequest&)> handler;
  };

  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(Address address, Options options);
  virtual ~HttpServer() = default;

  // With the port that it took.
  virtual const Address& address() const = 0;
};

}  // namespace twinzero

#endif  // COMMON_HTTP_HTTP_SERVER_H_
