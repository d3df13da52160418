#pragma once

#include <cstdint>

#include "lib/search/concepts.h"

namespace sentei {

/// Counts patterns and spells none.
class CountSink {
 public:
  struct Writer {
    std::uint64_t count = 0;

    void enter(const Candidate& /*candidate*/) {}
    void report(const Candidate& /*candidate*/, Evidence& /*evidence*/, Bytes& /*out*/) { ++count; }
  };

  static Writer writer() { return {}; }
  void collect(const Writer& writer) { count_ += writer.count; }

  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  std::uint64_t count_ = 0;
};

static_assert(Sink<CountSink>);

}  // namespace sentei
