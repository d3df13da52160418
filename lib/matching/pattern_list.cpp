#include "lib/matching/pattern_list.h"

#include <algorithm>
#include <optional>

#include "lib/base/errors.h"
#include "lib/base/json.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/ids.h"
#include "lib/formats/csv_rows.h"
#include "lib/formats/text_lines.h"

namespace sentei {
namespace {

/// No pattern starts with a quote, so one that does was quoted by a spreadsheet or by pandas.
std::string unquoted(std::string_view cell) {
  if (!cell.starts_with('"')) return std::string(cell);
  CsvRows rows("tab", "");
  const std::vector<std::string_view>& cells = rows.take_row(cell);
  return cells.empty() ? "" : std::string(cells[0]);
}

}  // namespace

PatternList read_pattern_list(const std::string& path) {
  constexpr std::size_t kUsualColumn = 2;
  PatternList list{.file = path == "-" ? "standard input" : path};
  std::optional<std::size_t> column;
  for_each_line(path, "", [&](std::string_view line, std::size_t number) {
    std::vector<std::string_view> cells = split(trim_back(line), '\t');
    std::ranges::transform(cells, cells.begin(), trim);
    const auto heading = std::ranges::find_if(
        cells, [](auto cell) { return to_lower(cell) == "pattern" || cell == "\"pattern\""; });
    if (heading != cells.end() && (!column || column == heading - cells.begin()) &&
        !parse_number<Count>(cells[0])) {
      column = heading - cells.begin();
      return;
    }
    // Rows that were cut or filtered may have lost their header.
    const std::size_t place = column.value_or(cells.size() > kUsualColumn ? kUsualColumn : 0);
    if (place >= cells.size()) throw Error("this row has no pattern column");
    const auto member = line.starts_with("{\"") ? parse_json_member(line, "pattern") : std::nullopt;
    list.texts.push_back(member ? *member : unquoted(cells[place]));
    list.lines.push_back(number);
  });
  return list;
}

}  // namespace sentei
