#include "learners/model/target.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

/// Takes `a,b`, or what Python, NumPy, JSON and Spark print: `['a', 'b']`, `{'a'}`, `[1 2]`, `[a,
/// b]`.
std::vector<std::string_view> listed_labels(std::string_view text) {
  if (text == "set()") return {};
  const auto is_within = [&](char open, char close) {
    return text.starts_with(open) && text.find(close) == text.size() - 1;
  };
  if (!is_within('[', ']') && !is_within('{', '}') && !is_within('(', ')')) return split(text, ',');
  text = trim(text.substr(1, text.size() - 2));
  if (text.find_first_not_of("0123456789 ") == std::string_view::npos) return split(text, ' ');
  if (text[0] != '\'' && text[0] != '"') return split(text, ',');
  std::vector<std::string_view> labels;
  for (std::size_t at = 0; at != std::string_view::npos; at = text.find_first_of("'\"")) {
    const char quote = text[at];
    text.remove_prefix(at + 1);
    labels.push_back(take_until(text, quote));
  }
  return labels;
}

}  // namespace

const std::vector<std::string>& target_names() {
  static const std::vector<std::string> names{"class", "labels", "number"};
  return names;
}

Target target_named(std::string_view name) {
  const auto found = std::ranges::find(target_names(), name);
  if (found == target_names().end()) throw Error(excerpt(name) + " is no sort of target");
  return static_cast<Target>(found - target_names().begin());
}

std::vector<std::string_view> names_of(const Forest& forest, RecordId record, Target target) {
  if (forest.class_of(record) == kNone) {
    if (target == Target::kLabels) return {};
    throw Error(fmt::format("record {} has no class", forest.number(record)));
  }
  const std::string_view text = forest.classes().text(forest.class_of(record));
  if (target != Target::kLabels) return {text};
  std::vector<std::string_view> names = listed_labels(text);
  std::ranges::transform(names, names.begin(), trim);
  std::erase_if(names, [](std::string_view name) { return name.empty() || name == kNoLabel; });
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

void require_some_class(const Forest& forest) {
  if (forest.classes().size() > 0) return;
  throw Error(
      mention("no record has a label; say where the labels are with `class_column`, `class_key` or "
              "`classes`"));
}

double number_of(const Forest& forest, RecordId record) {
  constexpr double kLargest = 1e100;
  const std::string_view text = names_of(forest, record, Target::kNumber)[0];
  const std::optional<double> number =
      parse_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
  if (number && std::abs(*number) <= kLargest) return *number;
  throw Error(fmt::format("record {}: expected a number from -1e100 to 1e100, got {}",
                          forest.number(record), excerpt(text)));
}

}  // namespace sentei
