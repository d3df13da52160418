#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "lib/criteria/fisher.h"

namespace sentei {

/// Finds Tarone's (1990) correction in one search, as LAMP does (Terada et al., 2013).
///
/// A pattern is *testable* at a level if its support lets it reach that level at all. The others
/// can give no false positive, so the level alpha / k holds the family-wise error once at most k
/// patterns are testable at it. As a sink, this counts them and raises k to the least such number.
/// As k only rises, so does the support below which `Testable` prunes.
class TaroneCorrection {
 public:
  class Writer {
   public:
    explicit Writer(TaroneCorrection& correction) : correction_(correction) {}
    void enter(const Candidate& /*candidate*/) {}
    void report(const Candidate& candidate, Evidence& /*evidence*/, Bytes& /*out*/) {
      supports_.push_back(candidate.support);
      if (supports_.size() == kBatch) flush();
    }
    void flush() { correction_.count(supports_); }

   private:
    static constexpr std::size_t kBatch = 256;

    TaroneCorrection& correction_;
    std::vector<Count> supports_;
  };

  struct Testable {
    const TaroneCorrection* correction;

    [[nodiscard]] Count min_support() const { return correction->min_support_; }
    [[nodiscard]] Verdict judge(const Candidate& candidate) const {
      return candidate.support < min_support() ? Verdict::kPrune : Verdict::kReport;
    }
  };

  TaroneCorrection(const FisherTest& test, double alpha);

  Writer writer() { return Writer(*this); }
  static void collect(Writer& writer) { writer.flush(); }

  [[nodiscard]] std::uint64_t divisor() const { return divisor_; }
  [[nodiscard]] double level() const { return alpha_ / static_cast<double>(divisor_); }

 private:
  /// Takes the supports and leaves the list empty.
  void count(std::vector<Count>& supports);
  void drop_untestable();

  double alpha_;
  std::vector<double> least_p_values_;    // By support,
  std::vector<std::uint64_t> patterns_;   // as is this.
  std::vector<Count> testable_supports_;  // The next to become untestable is last.
  std::uint64_t testable_ = 0;
  std::uint64_t divisor_ = 1;
  std::atomic<Count> min_support_ = 1;
  std::mutex mutex_;
};

static_assert(Sink<TaroneCorrection>);

}  // namespace sentei
