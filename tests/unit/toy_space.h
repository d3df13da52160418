#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "lib/search/concepts.h"

namespace sentei::test {

/// Itemsets over rows of bits: all that the search needs of a space, and no more.
struct ToySpace {
  static constexpr LabelId kItems = 16;

  class Cursor final : public Evidence {
   public:
    Cursor(const ToySpace& space, const CursorOptions& /*options*/) : rows_(space.rows) {
      Frame& start = frames_.emplace_back();
      for (RecordId record = 0; record < rows_.size(); ++record) start.records.push_back(record);
    }

    std::span<const Extension> extensions() {
      Frame& frame = frames_.back();
      for (LabelId item = frame.next_item; item < kItems; ++item) {
        const auto support = static_cast<Count>(holders(item).size());
        if (support > 0) frame.extensions.push_back({{item}, support});
      }
      return frame.extensions;
    }
    void push(const Extension& extension) {
      frames_.push_back({holders(extension.step.label), extension.step.label + 1});
    }
    void pop() { frames_.pop_back(); }

    std::span<const RecordId> records() override { return frames_.back().records; }
    std::span<const RecordId> occurrences() override { return records(); }

   private:
    struct Frame {
      std::vector<RecordId> records;
      LabelId next_item = 0;
      std::vector<Extension> extensions;
    };

    [[nodiscard]] std::vector<RecordId> holders(LabelId item) const {
      std::vector<RecordId> records = frames_.back().records;
      std::erase_if(records, [&](RecordId record) { return (rows_[record] >> item & 1) == 0; });
      return records;
    }

    const std::vector<std::uint32_t>& rows_;
    std::deque<Frame> frames_;
  };

  /// A letter for each item.
  class Text {
   public:
    explicit Text(const ToySpace& /*space*/) {}
    void set(std::size_t size, const Step& step) {
      letters_.resize(size);
      letters_.back() = static_cast<char>('a' + step.label);
    }
    [[nodiscard]] std::size_t max_length() const { return letters_.size(); }
    char* write(char* out) const { return std::copy(letters_.begin(), letters_.end(), out); }

   private:
    std::string letters_;
  };

  std::vector<std::uint32_t> rows;
};

static_assert(PatternSpace<ToySpace>);

}  // namespace sentei::test
