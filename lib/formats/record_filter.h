#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "lib/formats/condition.h"

namespace sentei {

struct ReadOptions;

/// Picks records by their comments, as `where` says.
class RecordFilter {
 public:
  /// The values that records had for one condition.
  struct Finding {
    std::set<std::string> met;      ///< Those that the condition lists.
    std::set<std::string> samples;  ///< A few of any sort, for a message.
    /// If `class_group` implies the condition, the records that it alone left out.
    std::size_t ungrouped = 0;

    static auto fields(auto& self) { return std::tie(self.met, self.samples, self.ungrouped); }
  };
  using Findings = std::vector<Finding>;  ///< By condition.

  explicit RecordFilter(const std::vector<std::string>& conditions);
  /// Its messages name `class_group` for the condition which that implies.
  explicit RecordFilter(const ReadOptions& options);

  [[nodiscard]] bool asks_for(std::string_view key) const;

  /// `comment(key)` is the record's value, or empty if it has none.
  bool keeps(const std::function<std::string_view(std::string_view)>& comment,
             Findings& findings) const;

  static void add(const Findings& more, Findings& findings);

  /// Throws `Error` for a condition that no record could meet, which is nearly always a slip.
  void check_all_were_met(const Findings& findings) const;
  /// A warning for each value that no record had.
  [[nodiscard]] std::vector<std::string> notes_on(const Findings& findings) const;

 private:
  [[nodiscard]] bool is_of_groups(std::size_t condition) const {
    return ends_with_groups_ && condition + 1 == conditions_.size();
  }
  [[nodiscard]] std::string option_of(std::size_t condition) const;

  std::vector<Condition> conditions_;
  bool ends_with_groups_ = false;
};

}  // namespace sentei
