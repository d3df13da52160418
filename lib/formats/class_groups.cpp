#include "lib/formats/class_groups.h"

#include <fmt/ranges.h>

#include <set>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {

ClassGroups::ClassGroups(const std::vector<std::string>& groups) {
  std::set<std::string> named;
  for (const std::string& text : groups) {
    const Condition& group = groups_.emplace_back(mention("`class_group`"), text);
    if (group.negated) throw UsageError(mention("`class_group` takes NAME=* for all other values"));
    for (const std::string& value : group.values) {
      if (!named.insert(value).second)
        throw UsageError(mention("`class_group` names {} twice", excerpt(value)));
    }
  }
}

std::string_view ClassGroups::class_of(std::string_view value) const {
  if (groups_.empty() || value.empty()) return value;
  for (const std::string& wanted : {to_composed(value), std::string("*")}) {
    for (const Condition& group : groups_) {
      if (group.holds_for(wanted)) return group.key;
    }
  }
  return {};
}

std::string ClassGroups::condition_on(std::string_view key) const {
  std::vector<std::string> values;
  for (const Condition& group : groups_) {
    if (group.holds_for("*")) return "";
    for (const std::string& value : group.values) values.push_back(to_json_string(value));
  }
  return values.empty() ? "" : fmt::format("{}={}", key, fmt::join(values, ","));
}

}  // namespace sentei
