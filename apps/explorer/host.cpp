#include "apps/explorer/host.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <array>
#include <fstream>

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace sentei::explorer {

bool open_browser(const std::string& address) {
  // The browser must neither write to our terminal nor end with our Ctrl-C.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

#ifdef __APPLE__
  std::string program = "open";
#else
  std::string program = "xdg-open";
#endif
  std::string argument = address;
  const std::array<char*, 3> words{program.data(), argument.data(), nullptr};
  pid_t child = 0;
  const int fault = posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return fault == 0;
}

void limit_memory() {
  // The address sanitizer has already reserved more than any machine has.
#ifndef SENTEI_SANITIZED
  auto memory = static_cast<rlim_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
  if (rlim_t of_container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> of_container)
    memory = std::min(memory, of_container);
  // Stacks count in full, though little of them is ever used.
  constexpr rlim_t kStacks = 256 << 20;
  rlimit limit{};
  ::getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, memory / 4 * 3 + kStacks);
  ::setrlimit(RLIMIT_DATA, &limit);
#ifdef __GLIBC__
  // What a failed job frees in its threads' own arenas would still count, and be lost to the rest.
  ::mallopt(M_ARENA_MAX, 1);
#endif
#endif
}

}  // namespace sentei::explorer
