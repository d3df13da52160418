// Loads the module that links cpp-httplib. CMakeLists.txt says why the program does not link it.

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <system_error>

#include "apps/explorer/built_in.h"
#include "apps/explorer/http/http_server.h"
#include "sentei/context.h"

namespace sentei::explorer {

HttpServer load_http_server() {
  const std::string_view module = built_in_file("http.so").value_or("");
  const int file = ::memfd_create("sentei-http", MFD_CLOEXEC);
  if (file < 0 || ::write(file, module.data(), module.size()) != std::ssize(module))
    throw std::system_error(errno, std::generic_category(), "cannot unpack the web server");

  void* const library = ::dlopen(fmt::format("/proc/self/fd/{}", file).c_str(), RTLD_NOW);
  void* const maker = library == nullptr ? nullptr : ::dlsym(library, "sentei_make_http_server");
  if (maker == nullptr) throw Error(fmt::format("explore needs cpp-httplib: {}", ::dlerror()));
  HttpServer server;
  reinterpret_cast<decltype(&sentei_make_http_server)>(maker)(server);
  return server;
}

}  // namespace sentei::explorer
