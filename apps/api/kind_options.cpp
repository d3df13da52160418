#include "apps/api/kind_options.h"

#include <fmt/format.h>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "miners/kinds.h"

namespace sentei::api {

void KindOptions::declare(OptionTable& table) {
  // A kind whose name has several words, such as embedded trees, is asked for with flags.
  std::vector<std::string> names;
  for (const Kind* const kind : all_kinds()) {
    if (!holds(kind->name, " ")) names.emplace_back(kind->name);
  }
  table.choice("kind", kind_name, std::move(names), "The kind of pattern").positional("KIND");
  declare_matching(table);
}

void KindOptions::declare_matching(OptionTable& table) {
  table.group("Which patterns");
  table.whole_number("max_gap", max_gap, 0, "G",
                     "Sequences: the most events skipped between neighbours; 0 gives n-grams");
  table.flag("embedded", embedded,
             "Trees: a pattern's edge may span several levels, and has no label");
  table.flag("unordered", unordered, "Trees: ignore the order of siblings");
}

void KindOptions::declare_complete(OptionTable& table) {
  table.flag("complete", complete, "Trees: only whole subtrees, a node with all its descendants");
}

const Kind& KindOptions::kind() const {
  if ((embedded || unordered) && kind_name != "trees") {
    throw UsageError(option_named(embedded ? "embedded" : "unordered") + " does not apply to " +
                     kind_name);
  }
  const Kind& kind = kind_named(
      fmt::format("{}{}{}", embedded ? "embedded " : "", unordered ? "unordered " : "", kind_name));
  if (max_gap) kind.require("max_gap");
  if (complete && (kind.view != View::kTrees || embedded))
    throw UsageError(mention("`complete` does not apply to {}", kind.name));
  return kind;
}

std::unique_ptr<Matches> KindOptions::match(const Forest& forest, const PatternList& list,
                                            bool keeps_records,
                                            const SearchControl& control) const {
  std::unique_ptr<Matches> matches =
      kind().match(forest, list, {max_gap, keeps_records || complete}, control);
  if (complete) matches->keep_complete();
  return matches;
}

std::string describe_obstacles(const PatternList& list, const Matches& matches, Result& result) {
  std::size_t count = 0;
  std::size_t first = 0;
  for (std::size_t pattern = 0; pattern < matches.size(); ++pattern) {
    if (!matches.obstacle(pattern).empty() && count++ == 0) first = pattern;
  }
  if (count == 0) return "";

  result.impossible_patterns = count;
  if (list.file.empty() && matches.size() == 1)
    return ": " + (result.obstacles = matches.obstacle(first));
  result.obstacles =
      fmt::format("{} cannot occur here, such as {}: {}", counted(count, "pattern"),
                  list.file.empty() ? excerpt(list.texts[first])
                                    : fmt::format("that on line {}", list.lines[first]),
                  matches.obstacle(first));
  return "; " + result.obstacles;
}

}  // namespace sentei::api
