#pragma once

#include <string>
#include <string_view>

#include "lib/corpus/ids.h"

namespace sentei {

/// A least support as the user wrote it: `5` is a count, and `2.5%`, `0.025` and `1.0` are shares.
class SupportThreshold {
 public:
  /// Throws `UsageError` for anything else, for zero, and for a share above the whole.
  explicit SupportThreshold(std::string_view text);

  /// Shares are rounded up in exact arithmetic: 0.14 of 50 is 7, where doubles give 8.
  [[nodiscard]] Count of(RecordId records) const;

  /// "min support 3 (12%)".
  [[nodiscard]] std::string describe(RecordId records) const;

 private:
  std::string text_;
  Count count_ = 0;       // 0 for a share.
  std::string decimals_;  // Of a share below 1; empty for the whole.
};

}  // namespace sentei
