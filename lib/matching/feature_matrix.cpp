#include "lib/matching/feature_matrix.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {

std::string write_libsvm(const Forest& forest, const Matches& matches, const Write& write) {
  std::map<std::string_view, std::string> targets;
  bool numbers = true;
  for (ClassId id = 0; id < forest.classes().size(); ++id) {
    const std::string_view name = forest.classes().text(id);
    targets[name] = name;
    numbers = numbers &&
              std::isfinite(
                  parse_number<double>(name.substr(name.starts_with('+') ? 1 : 0)).value_or(NAN));
  }
  std::string numbering;
  for (std::size_t place = 0; auto& [name, target] : targets) {
    if (numbers) break;
    target = std::to_string(++place);
    numbering += fmt::format("{}{} is {}", place == 1 ? "class " : ", ", excerpt(name), place);
  }

  const auto rows = matches.by_record();
  std::string line;
  for (RecordId record = 0; record < rows.size(); ++record) {
    const ClassId id = forest.class_of(record);
    line = id == kNone ? "0" : targets[forest.classes().text(id)];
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
