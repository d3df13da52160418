#include <fcntl.h>
#include <httplib.h>

#include "apps/explorer/http/http_server.h"

namespace sentei::explorer {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

HttpRequest request_of(const httplib::Request& given) {
  HttpRequest request{given.method == "POST", given.path, given.get_header_value("Host")};
  if (given.has_header("Origin")) request.origin = given.get_header_value("Origin");
  request.body = given.body;
  return request;
}

void fill(httplib::Response& out, HttpResponse response) {
  out.status = response.status;
  if (response.stream) {
    const auto provide = [stream = response.stream](std::size_t, httplib::DataSink& sink) {
      stream([&](std::string_view bytes) { return sink.write(bytes.data(), bytes.size()); });
      sink.done();
      return true;
    };
    out.set_chunked_content_provider(response.type, provide);
    return;
  }
  // What a provider gives is not compressed, which would only cost time on one machine.
  const std::size_t length = response.body.size();
  out.set_content_provider(
      length, response.type,
      [body = std::move(response.body)](std::size_t, std::size_t, httplib::DataSink& sink) {
        return sink.write(body.data(), body.size());
      });
}

/// These could make a body larger than its stated length, or a response of many copies.
bool is_plain(const httplib::Request& request) {
  return (request.method == "GET" ||
          (request.method == "POST" && request.has_header("Content-Length"))) &&
         !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
         !request.has_header("Range");
}

std::optional<int> bind_to(httplib::Server& server, int port) {
  // The library's default would let a second server share the port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    // The browser that is started next must not keep the port.
    ::fcntl(socket, F_SETFD, FD_CLOEXEC);
  });
  server.set_tcp_nodelay(true);
  if (port != 0) return server.bind_to_port(kLoopback, port) ? std::optional(port) : std::nullopt;
  const int chosen = server.bind_to_any_port(kLoopback);
  return chosen > 0 ? std::optional(chosen) : std::nullopt;
}

void serve(httplib::Server& server, const HttpSite& site) {
  // A browser keeps six connections open, and a cancelled job holds its own until it has stopped.
  constexpr std::size_t kConnections = 24;
  constexpr std::size_t kMostBodyBytes = 256 << 10;
  constexpr std::size_t kRequestsOnConnection = 1000;
  server.new_task_queue = [] { return new httplib::ThreadPool(kConnections); };
  server.set_keep_alive_max_count(kRequestsOnConnection);
  server.set_payload_max_length(kMostBodyBytes);
  server.set_default_headers({site.headers.begin(), site.headers.end()});

  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& out) {
    auto refusal = site.refuse(request_of(request));
    if (!refusal && !is_plain(request))
      refusal = {.status = 400, .body = "Only plain GET and POST requests are served.\n"};
    if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
    // The library has no other way to ignore a request's ranges.
    const_cast<httplib::Request&>(request).ranges.clear();
    fill(out, *std::move(refusal));
    out.set_header("Connection", "close");
    return httplib::Server::HandlerResponse::Handled;
  });
  const auto respond = [&](const httplib::Request& request, httplib::Response& out) {
    fill(out, site.respond(request_of(request)));
  };
  server.Get(".*", respond).Post(".*", respond).listen_after_bind();
}

}  // namespace

void sentei_make_http_server(HttpServer& made) {
  const auto server = std::make_shared<httplib::Server>();
  made.bind = [server](int port) { return bind_to(*server, port); };
  made.serve = [server](const HttpSite& site) { serve(*server, site); };
}

#ifndef SENTEI_HTTP_MODULE
HttpServer load_http_server() {
  HttpServer server;
  sentei_make_http_server(server);
  return server;
}
#endif

}  // namespace sentei::explorer
