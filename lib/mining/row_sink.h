#pragma once

#include <cstdint>
#include <string_view>

#include "lib/mining/pattern_table.h"
#include "lib/output/small_numbers.h"
#include "lib/search/concepts.h"

namespace sentei {

/// Streams one row for each pattern, in search order.
template <PatternSpace Space>
class RowSink {
 public:
  class Writer {
   public:
    Writer(const Space& space, const PatternTable& table)
        : forest_(space.forest()), table_(table), text_(space) {}

    void enter(const Candidate& candidate) { text_.set(candidate.size(), candidate.steps.back()); }

    void report(const Candidate& candidate, Evidence& evidence, Bytes& out) {
      ++count_;
      if (!table_.is_plain()) return table_.write_row(forest_, candidate, pattern(), evidence, out);
      char* at = out.room(2 * kNumberLength + text_.max_length());
      at = write_number(at, candidate.support);
      *at++ = '\t';
      at = write_number(at, candidate.size());
      *at++ = '\t';
      at = text_.write(at);
      *at++ = '\n';
      out.commit(at);
    }

    /// The text of the pattern last entered.
    std::string_view pattern() {
      pattern_.clear();
      pattern_.commit(text_.write(pattern_.room(text_.max_length())));
      return view(pattern_);
    }

    [[nodiscard]] std::uint64_t count() const { return count_; }

   private:
    const Forest& forest_;
    const PatternTable& table_;
    typename Space::Text text_;
    Bytes pattern_;
    std::uint64_t count_ = 0;
  };

  RowSink(const Space& space, const PatternTable& table) : space_(space), table_(table) {}

  [[nodiscard]] Writer writer() const { return {space_, table_}; }
  void collect(const Writer& writer) { count_ += writer.count(); }

  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  const Space& space_;
  const PatternTable& table_;
  std::uint64_t count_ = 0;
};

}  // namespace sentei
