#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lib/formats/condition.h"

namespace sentei {

/// Picks records by their comments, as `--where` says.
class RecordFilter {
 public:
  explicit RecordFilter(const std::vector<std::string>& conditions);

  [[nodiscard]] bool asks_for(std::string_view key) const;

  /// `comment(key)` is the record's value, or empty if it has none.
  bool keeps(const std::function<std::string_view(std::string_view)>& comment);

  /// Throws `Error` for a condition that no record could meet, which is nearly always a slip.
  void check_all_were_met() const;
  /// Each with its key, for a warning.
  [[nodiscard]] std::vector<std::string> values_not_met() const;

 private:
  struct Watched {
    Condition condition;
    std::set<std::string> met;      // Of its own values.
    std::set<std::string> samples;  // Of any values, for the message.
  };

  std::vector<Watched> watched_;
};

}  // namespace sentei
