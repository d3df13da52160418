#include "apps/explorer/site.h"

#include <fmt/format.h>

#include <array>
#include <random>

#include "apps/explorer/built_in.h"
#include "apps/explorer/reply.h"

namespace sentei::explorer {
namespace {

std::string make_secret() {
  std::random_device random("/dev/urandom");
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

/// It takes as long wherever they differ, so that its time tells nothing of the secret.
bool starts_with_secret(std::string_view path, std::string_view root) {
  if (path.size() < root.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < root.size(); ++i) difference |= path[i] ^ root[i];
  return difference == 0;
}

HttpResponse web_file(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kTypes{{
      {".html", "text/html"},
      {".css", "text/css"},
      {".js", "text/javascript"},
      {".svg", "image/svg+xml"},
  }};
  const std::optional<std::string_view> bytes = built_in_file(name);
  for (const auto& [extension, type] : kTypes) {
    if (bytes && name.ends_with(extension))
      return {.type = fmt::format("{}; charset=utf-8", type), .body = std::string(*bytes)};
  }
  return {.status = 404, .body = "There is no such page.\n"};
}

}  // namespace

Site::Site(Workspace& workspace, int port)
    : workspace_(workspace), port_(port), root_('/' + make_secret() + '/') {}

std::string Site::address() const { return fmt::format("http://127.0.0.1:{}{}", port_, root_); }

HttpSite Site::http() const {
  return {[this](const HttpRequest& request) { return refuse(request); },
          [this](const HttpRequest& request) { return respond(request); },
          {{"Content-Security-Policy",
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
           {"X-Content-Type-Options", "nosniff"},
           {"Referrer-Policy", "same-origin"},
           {"Cache-Control", "no-store"}}};
}

bool Site::is_own_host(std::string_view host) const {
  constexpr int kUnwrittenPort = 80;
  const std::string port = port_ == kUnwrittenPort ? "" : fmt::format(":{}", port_);
  return host == "127.0.0.1" + port || host == "localhost" + port;
}

std::optional<HttpResponse> Site::refuse(const HttpRequest& request) const {
  constexpr std::string_view kScheme = "http://";
  constexpr std::size_t kLongestPath = 200;
  // Another site's page can reach this port too, directly or by giving its own name our address.
  const bool is_foreign = request.origin && !(request.origin->starts_with(kScheme) &&
                                              is_own_host(request.origin->substr(kScheme.size())));
  if (is_foreign || !is_own_host(request.host))
    return HttpResponse{.status = 403, .body = "The explorer answers only its own pages.\n"};
  if (!starts_with_secret(request.path, root_) || request.path.size() > kLongestPath)
    return HttpResponse{.status = 403,
                        .body = "Open the whole address that 'sentei explore' printed.\n"};
  return std::nullopt;
}

HttpResponse Site::respond(const HttpRequest& request) const {
  constexpr std::string_view kQuestions = "api/";
  const std::string name = request.path.substr(root_.size());
  if (!request.is_post || !name.starts_with(kQuestions))
    return web_file(name.empty() ? "index.html" : name);
  return {.type = "application/x-ndjson",
          .stream = [this, topic = name.substr(kQuestions.size()), body = request.body](
                        const HttpResponse::Send& send) { reply(workspace_, topic, body, send); }};
}

}  // namespace sentei::explorer
