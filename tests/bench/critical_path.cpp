// Usage: critical_path KIND FILE SUPPORT. Prints the seconds of one thread's reading and indexing,
// of its search, and of the search's critical path: the costliest chain from the root to a pattern,
// which no number of threads can shorten.

#include <fmt/format.h>

#include <chrono>

#include "lib/base/threads.h"
#include "lib/criteria/frequent.h"
#include "lib/formats/read_corpus.h"
#include "miners/kinds.h"

namespace {

void measure(const sentei::Kind& kind, const std::string& path, sentei::Count support) {
  using Clock = std::chrono::steady_clock;
  auto timer = [last = Clock::now()]() mutable {
    const Clock::time_point before = std::exchange(last, Clock::now());
    return std::chrono::duration<double>(last - before).count();
  };

  const sentei::Corpus corpus = sentei::read_corpus({path}, {.view = kind.view});
  const auto space = kind.make_space(corpus.forest, {.min_support = support});
  const double start = timer();

  // A pattern is reported once its extensions are known, so the time since the last is its cost.
  std::vector<double> chains{0};
  double work = 0;
  double longest = 0;
  const auto visit = [&](const sentei::Candidate& pattern, auto&&...) {
    const double cost = timer();
    chains.resize(pattern.size());
    longest = std::max(longest, chains.emplace_back(chains.back() + cost));
    work += cost;
  };
  space->search(sentei::AllOf().add(sentei::Frequent(support)), visit, {});
  fmt::print("{} {} {}\n", start, work, longest);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw sentei::UsageError("usage: critical_path KIND FILE SUPPORT");
  sentei::with_threads(1,
                       [&] { measure(sentei::kind_named(argv[1]), argv[2], std::stoul(argv[3])); });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
