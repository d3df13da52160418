#include "lib/formats/io/csv_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/pipeline/parsed_chunk.h"

namespace sentei {
namespace {

constexpr std::size_t kNoEnd = std::string_view::npos;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

/// One past the quote that closes the cell which `text` opens.
std::size_t quoted_length(std::string_view text) {
  for (std::size_t at = text.find('"', 1); at != kNoEnd; at = text.find('"', at + 2)) {
    if (text.substr(at + 1, 1) != "\"") return at + 1;
  }
  return kNoEnd;
}

bool names_separator(std::string_view line) { return line.size() == 5 && line.starts_with("sep="); }

char guess_separator(std::string_view head) {
  if (const std::string_view first = head.substr(0, head.find('\n')); names_separator(first)) {
    return first.back();
  }
  struct Rival {
    char separator;
    std::size_t lines = 0;
    std::string_view first_line;
  };
  std::array<Rival, 4> rivals{{{','}, {';'}, {'\t'}, {'|'}}};
  for (bool quoted = false; !head.empty();) {
    const std::string_view line = trim(take_line(head));
    std::string marks;
    char previous = ',';
    for (const char c : line) {
      const bool opens_cell = holds(",;\t|\"", {&previous, 1});
      if (c == '"' && (quoted || opens_cell)) quoted = !quoted;
      // A tab beside another separator is padding.
      if (!quoted && !(c == '\t' && (previous == ',' || previous == ';'))) marks += c;
      if (c != ' ') previous = c;
    }
    for (Rival& rival : rivals) {
      if (holds(marks, {&rival.separator, 1}) && rival.lines++ == 0) rival.first_line = line;
    }
  }
  std::ranges::stable_sort(rivals, std::greater(), &Rival::lines);
  if (rivals[1].lines > 0 && 2 * rivals[1].lines >= rivals[0].lines) {
    throw SyntaxError(rivals[1].first_line,
                      mention("cells may be separated by {} or by {}; say which with `separator`",
                              to_json_string({&rivals[0].separator, 1}),
                              to_json_string({&rivals[1].separator, 1})));
  }
  return rivals[0].separator;
}

/// Spreadsheets pad with no-break spaces too.
std::string_view trim_cell(std::string_view cell) {
  for (cell = trim(cell); cell.starts_with(kNoBreakSpace);) cell = trim(cell.substr(2));
  while (cell.ends_with(kNoBreakSpace)) cell = trim(cell.substr(0, cell.size() - 2));
  return cell;
}

}  // namespace

CsvRows::CsvRows(std::string_view separator, std::string_view head) {
  if (separator == "tab" || separator == "\\t") separator = "\t";
  if (separator.size() > 1 || separator == "\"" || separator == "\n") {
    throw UsageError(mention("`separator` is one ASCII character or tab, not ") +
                     excerpt(separator));
  }
  const std::string even = separator.empty() ? separator_of_table(head) : std::string(separator);
  separator_ = even.empty() ? guess_separator(head) : even[0];
}

std::string CsvRows::separator_of_table(std::string_view head) {
  constexpr std::size_t kRows = 200;
  if (names_separator(head.substr(0, head.find('\n')))) return {};
  std::string fitting;
  for (const char separator : {'\t', ',', ';', '|'}) {
    CsvRows rows(separator);
    std::size_t width = 0;
    std::size_t count = 0;
    std::size_t even = 0;
    for (std::string_view rest = head; !rest.empty() && count < kRows && width != 1;) {
      try {
        const std::size_t cells = rows.take_row(rest).size();
        if (width == 0) width = cells;
        count += cells > 0 ? 1 : 0;
        even += cells > 0 && cells == width ? 1 : 0;
      } catch (const SyntaxError&) {
        count += rest.empty() ? 0 : 1;  // The head may end inside a quoted cell.
      }
    }
    if (width > 1 && 10 * even >= 9 * count) fitting += separator;
  }
  return fitting.size() == 1 && !holds(head, ",\t") && !holds(head, ";\t") ? fitting : "";
}

std::size_t CsvRows::quoted_cell_length(std::string_view text) const {
  if (!text.starts_with('"')) return 0;
  if (separator_ != '\t') return quoted_length(text);
  // Most writers of TSV quote nothing, so there a text may merely begin with a quotation mark.
  bool has_tab = false;
  bool has_break = false;
  for (std::size_t at = 1; at < text.size(); ++at) {
    has_tab = has_tab || text[at] == '\t';
    has_break = has_break || text[at] == '\n';
    if (has_tab && has_break) return 0;
    if (text[at] != '"' || text.substr(++at, 1) == "\"") continue;
    const std::string_view after = skip_padding(text.substr(at));
    return after.empty() || after[0] == '\t' || after[0] == '\n' ? at : 0;
  }
  return kNoEnd;
}

bool CsvRows::is_likely(std::string_view head) {
  constexpr int kLines = 100;
  const std::string_view start = head;
  int lines = 0;
  int likely = 0;
  int tabbed = 0;
  bool spaced = false;
  while (!head.empty() && lines < kLines) {
    const std::string_view line = trim(take_line(head));
    lines += line.empty() ? 0 : 1;
    tabbed += holds(line, "\t") ? 1 : 0;
    spaced = spaced || (holds(line, "\t") && holds(line, " "));
    for (std::size_t at = 1; at + 1 < line.size(); ++at) {
      if ((line[at] != ',' && line[at] != ';') || is_space(line[at + 1])) continue;
      if (holds(line, " ") && is_digit(line[at - 1]) && is_digit(line[at + 1])) continue;
      ++likely;
      break;
    }
  }
  if (spaced && 3 * tabbed >= lines) {
    throw SyntaxError(
        start,
        mention("lines hold both tabs and spaces; if only tabs separate items, give `separator` "
                "tab; if "
                "both do, `from` lines; and if a class stands before the tab, `from` labelled"));
  }
  // Short cells with no full stop are a list, even with a space after each comma.
  const std::string_view seen = start.substr(0, start.size() - head.size());
  const auto commas = std::ranges::count(seen, ',');
  const bool is_list = lines > 1 && 2 * commas >= lines && !holds(seen, " , ") &&
                       2 * std::ranges::count(seen, ' ') < 3 * commas + 2 * lines;
  return is_list || (likely > 0 && 3 * likely >= lines);
}

std::string_view CsvRows::skip_padding(std::string_view text) const {
  while (!text.empty() && is_space(text[0]) && text[0] != '\n' && text[0] != separator_) {
    text.remove_prefix(1);
  }
  return text;
}

std::size_t CsvRows::row_length(std::string_view text) const {
  for (std::string_view rest = text; true; rest.remove_prefix(1)) {
    rest = skip_padding(rest);
    std::size_t at = quoted_cell_length(rest);
    while (at < rest.size() && rest[at] != separator_ && rest[at] != '\n') ++at;
    if (at >= rest.size()) return kNoEnd;
    rest.remove_prefix(at);
    if (rest[0] == '\n') return text.size() - rest.size() + 1;
  }
}

const std::vector<std::string_view>& CsvRows::take_row(std::string_view& text) {
  std::string_view row = text.substr(0, row_length(text));
  text.remove_prefix(row.size());
  if (row.ends_with('\n')) row.remove_suffix(1);
  cells_.clear();
  for (bool more = !names_separator(row); more;) {
    row = skip_padding(row);
    const std::size_t length = quoted_cell_length(row);
    const bool quoted = length > 0 && (length != kNoEnd || separator_ != '\t' || holds(row, "\n"));
    if (quoted) cells_.push_back(trim_cell(take_quoted(row)));
    more = row.find(separator_) != kNoEnd;
    const std::string_view rest = trim_cell(take_until(row, separator_));
    if (!quoted) {
      cells_.push_back(rest);
    } else if (!rest.empty()) {
      throw SyntaxError(rest, "a cell goes on after its closing quote: " + excerpt(rest));
    }
  }
  if (std::ranges::all_of(cells_, &std::string_view::empty)) cells_.clear();
  return cells_;
}

std::string_view CsvRows::take_quoted(std::string_view& text) {
  const std::size_t length = quoted_length(text);
  if (length == kNoEnd) throw SyntaxError(text, "a quote is never closed: " + excerpt(text));
  std::string_view cell = text.substr(1, length - 2);
  text.remove_prefix(length);
  if (!holds(cell, "\"")) return cell;
  std::string& plain = unescaped_.emplace_back();
  for (std::size_t at = 0; at < cell.size(); at += cell[at] == '"' ? 2 : 1) plain += cell[at];
  return plain;
}

}  // namespace sentei
