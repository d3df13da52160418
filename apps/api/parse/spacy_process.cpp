#include "apps/api/parse/spacy_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <csignal>
#include <system_error>
#include "lib/base/errors.h"
#include "lib/base/mention.h"
#include "lib/base/unicode.h"
#include "spacy_script.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace sentei::api {

namespace {

void require_of_system(bool success) {
  if (!success)
    throw Error("cannot pass the texts to spaCy: " + std::generic_category().message(errno));
}

}  // namespace

SpacyProcess::SpacyProcess() : texts_(std::tmpfile(), &std::fclose) {
  require_of_system(texts_ != nullptr);
}

SpacyProcess::~SpacyProcess() {
  if (process_ != 0) {
    ::kill(process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
  }
  if (answers_ >= 0) ::close(answers_);
}

void SpacyProcess::add(std::string_view text) {
  require_of_system(std::fputs((to_json_string(text) + '\n').c_str(), texts_.get()) >= 0);
}

void SpacyProcess::start(const std::string& python, const std::string& model) {
  std::array<int, 2> pipe{};
  require_of_system(std::fflush(texts_.get()) == 0 &&
                    ::lseek(::fileno(texts_.get()), 0, SEEK_SET) == 0 && ::pipe(pipe.data()) == 0);
  for (const int end : pipe) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  answers_ = pipe[0];
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, ::fileno(texts_.get()), STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, pipe[1], STDOUT_FILENO);
  std::array<std::string, 4> words{python, "-c", kSpacyScript, model};
  const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(),
                                       words[3].data(), nullptr};
  const int failure =
      ::posix_spawnp(&process_, python.c_str(), &actions, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(pipe[1]);
  if (failure == 0) return;
  process_ = 0;
  throw Error(
      mention("cannot run {}: {}; install Python and spaCy, as with 'conda install -c conda-forge "
              "spacy', or give `python`",
              excerpt(python), std::generic_category().message(failure)));
}

std::string SpacyProcess::next_line(const std::function<void()>& waiting) {
  while (unread_.find('\n', done_) == std::string::npos) {
    unread_.erase(0, std::exchange(done_, 0));
    waiting();
    pollfd wanted{answers_, POLLIN, 0};
    if (::poll(&wanted, 1, 100) <= 0) continue;
    std::array<char, 16 << 10> bytes{};
    const ssize_t got = ::read(answers_, bytes.data(), bytes.size());
    if (got <= 0) throw Error("spaCy stopped before it had parsed all the texts");
    unread_.append(bytes.data(), static_cast<std::size_t>(got));
  }
  std::string line = unread_.substr(done_, unread_.find('\n', done_) - done_);
  done_ += line.size() + 1;
  if (line.starts_with('!')) throw Error(line.substr(1));
  if (line.starts_with('?'))
    throw Error(line.substr(1) + mention(", or name a Python that has it with `python`"));
  return line;
}

}  // namespace sentei::api
