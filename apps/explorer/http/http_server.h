#pragma once

// All that the explorer needs of HTTP. The module that implements it uses nothing else of Sentei.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sentei::explorer {

struct HttpRequest {
  bool is_post = false;
  std::string path;
  std::string host;
  std::optional<std::string> origin;
  std::string body;
};

struct HttpResponse {
  /// Gives false once the client has gone.
  using Send = std::function<bool(std::string_view)>;

  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  /// If it is set, it sends the body piece by piece.
  std::function<void(const Send&)> stream;
};

/// Its functions are called on several threads at once.
struct HttpSite {
  /// It is asked before the body is read, and gives nothing for a request that may go on.
  std::function<std::optional<HttpResponse>(const HttpRequest&)> refuse;
  std::function<HttpResponse(const HttpRequest&)> respond;
  /// These go with every response.
  std::vector<std::pair<std::string, std::string>> headers;
};

/// It has no virtual functions, as the module and the program do not share their types' identities.
struct HttpServer {
  /// Takes a port of the loopback address, or any free one for 0. Gives nothing if it cannot.
  std::function<std::optional<int>(int port)> bind;
  /// Returns only if the socket fails.
  std::function<void(const HttpSite&)> serve;
};

extern "C" [[gnu::visibility("default")]] void sentei_make_http_server(HttpServer& made);

/// Throws `Error` if cpp-httplib is not installed.
[[nodiscard]] HttpServer load_http_server();

}  // namespace sentei::explorer
