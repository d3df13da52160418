#include "lib/results/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <filesystem>
#include <random>

namespace sentei {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPendingBytes = 32 << 10;

std::array<std::atomic<const char*>, 4> open_drafts{};

void replace_draft(const char* from, const char* to) {
  for (std::atomic<const char*>& draft : open_drafts) {
    if (const char* expected = from; draft.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    name_ = "standard output";
    file_ = ::dup(STDOUT_FILENO);
  } else if (exists && (!S_ISREG(old.st_mode) || ::access(path.c_str(), W_OK) != 0)) {
    // A device or pipe is written in place. For a folder or a read-only file, this gets the cause.
    file_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    const fs::path target = exists ? fs::canonical(path) : fs::path(path);
    target_ = target;
    draft_ = target.parent_path() / fmt::format(".sentei-{:08x}.part", std::random_device()());
    replace_draft(nullptr, draft_.c_str());
    file_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                   exists ? old.st_mode & 0777 : 0666);
    if (file_ < 0) replace_draft(draft_.c_str(), nullptr);
  }
  if (file_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (file_ >= 0) ::close(file_);
  if (draft_.empty()) return;
  ::unlink(draft_.c_str());
  replace_draft(draft_.c_str(), nullptr);
}

void OutputFile::write(std::string_view bytes) {
  if (pending_.size() + bytes.size() >= kPendingBytes) flush();
  bytes.size() < kPendingBytes ? append(pending_, bytes) : write_through(bytes);
}

void OutputFile::flush() {
  write_through(view(pending_));
  pending_.clear();
}

void OutputFile::write_through(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EPIPE) {
      throw OutputClosed();
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::commit() {
  flush();
  if (::close(std::exchange(file_, -1)) != 0) fail();
  if (!draft_.empty() && ::rename(draft_.c_str(), target_.c_str()) != 0) fail();
}

bool OutputFile::is_terminal() const { return ::isatty(file_) != 0; }

void OutputFile::discard_drafts() {
  for (const std::atomic<const char*>& draft : open_drafts) {
    if (const char* const path = draft.load()) ::unlink(path);
  }
}

void OutputFile::fail() const {
  throw Error(fmt::format("cannot write {}: {}", name_, std::generic_category().message(errno)));
}

}  // namespace sentei
