#include "lib/matching/feature_matrix.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {

std::string write_libsvm(const Forest& forest, const Matches& matches,
                         std::vector<std::string> class_order, const Write& write) {
  std::vector<std::string> targets;
  for (ClassId id = 0; id < forest.classes().size(); ++id)
    targets.emplace_back(forest.classes().text(id));
  const auto is_number = [](std::string_view name) {
    return std::isfinite(
        parse_number<double>(name.substr(name.starts_with('+') ? 1 : 0)).value_or(NAN));
  };
  if (class_order.empty() && !std::ranges::all_of(targets, is_number)) {
    std::ranges::sort(class_order = targets);
  }
  std::string numbering;
  for (std::size_t i = 0; i < class_order.size(); ++i) {
    numbering +=
        fmt::format("{}{} is {}", i == 0 ? "class " : ", ", excerpt(class_order[i]), i + 1);
  }
  for (std::string& target : targets) {
    if (class_order.empty()) break;
    const auto place = std::ranges::find(class_order, target, to_composed);
    if (place == class_order.end()) throw Error("--class-order lacks the class " + excerpt(target));
    target = std::to_string(place - class_order.begin() + 1);
  }

  const auto rows = matches.by_record();
  std::string line;
  for (RecordId record = 0; record < rows.size(); ++record) {
    const ClassId id = forest.class_of(record);
    line = id == kNone ? "0" : targets[id];
    for (const std::uint32_t pattern : rows[record])
      fmt::format_to(std::back_inserter(line), " {}:1", pattern + 1);
    write(line += '\n');
  }
  return numbering;
}

void write_matrix_market(const Forest& forest, const Matches& matches, const Write& write) {
  std::size_t entries = 0;
  for (std::size_t pattern = 0; pattern < matches.size(); ++pattern)
    entries += matches.support(pattern);
  write(fmt::format("%%MatrixMarket matrix coordinate integer general\n{} {} {}\n",
                    forest.record_count(), matches.size(), entries));
  std::string lines;
  for (std::size_t pattern = 0; pattern < matches.size(); ++pattern) {
    lines.clear();
    for (const RecordId record : matches.records(pattern)) {
      fmt::format_to(std::back_inserter(lines), "{} {} 1\n", record + 1, pattern + 1);
    }
    write(lines);
  }
}

}  // namespace sentei
