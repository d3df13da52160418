#include "lib/search/search.h"

#include <gtest/gtest.h>

#include <atomic>
#include <bit>
#include <chrono>
#include <set>
#include <thread>

#include "lib/base/strings.h"
#include "lib/criteria/all_of.h"
#include "lib/criteria/frequent.h"
#include "tests/unit/harness.h"
#include "tests/unit/toy_space.h"

namespace sentei::test {
namespace {

/// Writes each pattern on a line, and lets a test watch.
struct LineSink {
  struct Writer {
    const LineSink& sink;
    ToySpace::Text text;

    void enter(const Candidate& candidate) { text.set(candidate.size(), candidate.steps.back()); }
    void report(const Candidate& candidate, Evidence& /*evidence*/, Bytes& out) const {
      if (sink.watch) sink.watch(candidate);
      out.commit(text.write(out.room(text.max_length())));
      out.push_back('\n');
    }
  };

  [[nodiscard]] Writer writer() const { return {*this, ToySpace::Text(space)}; }
  static void collect(Writer& /*writer*/) {}

  const ToySpace& space;
  std::function<void(const Candidate&)> watch;
};

/// The records' signed weights must sum to a threshold.
struct MinWeight {
  struct Totals {
    long gains = 0;
    long losses = 0;
  };

  void add(Totals& totals, RecordId record) const {
    (weights[record] > 0 ? totals.gains : totals.losses) += weights[record];
  }
  [[nodiscard]] Verdict judge(const Candidate& /*candidate*/, const Totals& totals) const {
    if (totals.gains < threshold) return Verdict::kPrune;  // At best it sheds every loss.
    return totals.gains + totals.losses < threshold ? Verdict::kDescend : Verdict::kReport;
  }

  std::vector<long> weights;
  long threshold;
};

/// 65,535 patterns, of which the first item's hold half.
const ToySpace& full_space() {
  static const ToySpace space{{0xFFFF}};
  return space;
}

void run(LineSink sink, std::size_t threads, const SearchControl& control) {
  with_threads(threads, [&] { search(sink.space, Frequent(1), sink, control); });
}

TEST(Search, AWeightedCriterionFindsWhatBruteForceFinds) {
  constexpr unsigned kItems = 9;
  std::uint64_t visited = 0;
  std::uint64_t frequent = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    ToySpace space;
    MinWeight weighted{.threshold = random.between(4, 14)};
    while (space.rows.size() < 20) {
      space.rows.push_back(random.between(0, (1 << kItems) - 1));
      weighted.weights.push_back(long{random.between(0, 10)} - 5);
    }

    std::vector<std::string> expected{""};
    for (std::uint32_t set = 1; set < 1 << kItems; ++set) {
      long weight = 0;
      int support = 0;
      for (std::size_t row = 0; row < space.rows.size(); ++row) {
        if ((space.rows[row] & set) != set) continue;
        weight += weighted.weights[row];
        ++support;
      }
      if (support < 2 || std::popcount(set) > 4) continue;
      ++frequent;
      if (weight < weighted.threshold) continue;
      std::string& letters = expected.emplace_back();
      for (unsigned item = 0; item < kItems; ++item) {
        if ((set >> item & 1) != 0) letters += static_cast<char>('a' + item);
      }
    }

    std::string output;
    SearchControl control = stressful_control();
    control.write = [&](std::string_view bytes) { output += bytes; };
    LineSink sink{space};
    with_threads(3, [&] {
      visited += search(space, AllOf().add(Frequent(2, 1, 4)).add(weighted), sink, control);
    });
    const auto lines = split(output, '\n');
    EXPECT_EQ(sorted({lines.begin(), lines.end()}), sorted(expected));
  }
  EXPECT_LT(visited, frequent) << "the bound pruned nothing";
}

TEST(Search, SharesOneRootAmongMoreThreadsThanThereAreCores) {
  std::mutex mutex;
  std::set<std::thread::id> threads;
  const auto watch = [&](const Candidate& candidate) {
    std::unique_lock lock(mutex);
    if (candidate.steps[0].label == 0) threads.insert(std::this_thread::get_id());
    const bool all_came = threads.size() == 8;
    lock.unlock();
    if (!all_came && candidate.steps[0].label == 0) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  };
  run({full_space(), watch}, 8, {.write = [](std::string_view) {}});
  EXPECT_EQ(threads.size(), 8);
}

TEST(Search, WorkersStayWithinTheBufferWhileTheReaderIsSlow) {
  constexpr std::size_t kThreads = 4;
  std::atomic<std::size_t> made = 0;
  std::size_t written = 0;
  std::size_t most_held = 0;
  SearchControl control{.chunk_bytes = 500, .chunks_per_turn = 2, .buffer_bytes = 2000};
  control.write = [&](std::string_view bytes) {
    std::this_thread::sleep_for(std::chrono::microseconds(50));
    most_held = std::max(most_held, made - written);
    written += bytes.size();
  };
  run({full_space(), [&](const Candidate& candidate) { made += candidate.size() + 1; }}, kThreads,
      control);
  EXPECT_EQ(written, 16 * 32768 + 65535);
  const std::size_t turn = control.chunks_per_turn * (control.chunk_bytes + 17);
  EXPECT_LE(most_held, kThreads * (control.buffer_bytes + turn) + turn);
}

TEST(Search, AFailedWriteStopsEveryWorkerAndIsThrown) {
  std::atomic<int> reported = 0;
  int writes = 0;
  SearchControl control = stressful_control();
  control.write = [&](std::string_view) {
    if (++writes == 5) throw std::length_error("disk full");
  };
  EXPECT_THROW(run({full_space(), [&](const Candidate&) { ++reported; }}, 4, control),
               std::length_error);
  EXPECT_EQ(writes, 5);
  EXPECT_LT(reported, 5000);
}

TEST(Search, ProgressIsReportedAndCanCancel) {
  Progress seen;
  const SearchControl control{.write = [](std::string_view) {},
                              .progress =
                                  [&](const Progress& progress) {
                                    seen = progress;
                                    throw std::domain_error("cancelled");
                                  },
                              .patterns_per_tick = 16};
  const auto dawdle = [](const Candidate&) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  };
  EXPECT_THROW(run({full_space(), dawdle}, 2, control), std::domain_error);
  EXPECT_GT(seen.visited, 0);
  EXPECT_LT(seen.share, 1);
}

}  // namespace
}  // namespace sentei::test
