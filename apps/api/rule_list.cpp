#include "apps/api/rule_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "lib/base/json.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"
#include "lib/formats/io/csv_rows.h"
#include "lib/formats/io/text_lines.h"
#include "lib/mining/kind.h"
#include "miners/kinds.h"

namespace sentei::api {
namespace {

constexpr std::array kRuleColumns{"antecedent", "consequent", "support", "confidence", "lift"};

std::string text_of_items(const std::vector<std::string>& items, Layers layers) {
  std::string text = "{";
  for (std::string_view item : items) {
    if (text.size() > 1) text += ' ';
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      const std::string prefix = layer_prefix(layers, layer);
      if (!item.starts_with(prefix)) continue;
      text += prefix;
      item.remove_prefix(prefix.size());
      break;
    }
    text += spell(item);
  }
  return text + '}';
}

/// Whether a cell is one of Python's collections, as pandas writes the side of a rule.
bool is_python_collection(std::string_view text) {
  return text.starts_with("frozenset(") || text.starts_with('[');
}

/// Removes the string that `text` starts with, as Python spells one, and returns its value.
std::string take_python_string(std::string_view& text) {
  std::string json = "\"";
  std::size_t at = 1;
  for (; at < text.size() && text[at] != text[0]; ++at) {
    const bool is_escaped = text[at] == '\\' && at + 1 < text.size();
    const char c = text[is_escaped ? ++at : at];
    if (c == '"' || (is_escaped && c != '\'')) json += '\\';
    json += is_escaped && c == 'x' ? "u00" : std::string(1, c);
  }
  const std::optional<std::string> value = parse_json_string(json + '"');
  if (at == text.size() || !value) throw Error("expected a quoted item, got " + excerpt(text));
  text.remove_prefix(at + 1);
  return *value;
}

/// The items of `frozenset({'a', 2})` or `[np.str_('a'), 2]`.
std::vector<std::string> python_items(std::string_view text) {
  const std::string_view whole = text;
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(" ,()[]{}"), text.size());
    if (text[0] == '\'' || text[0] == '"') {
      items.push_back(take_python_string(text));
      continue;
    }
    // The name before a bracket is that of a type.
    if (end > 0 && !text.substr(end).starts_with('(')) items.emplace_back(text.substr(0, end));
    text.remove_prefix(std::max<std::size_t>(end, 1));
  }
  if (items.empty() || (!whole.ends_with(']') && !whole.ends_with("})")))
    throw Error("expected a list or frozenset of items, got " + excerpt(whole));
  return items;
}

}  // namespace

RuleList::RuleList(const Lines& lines)
    : where_(lines.list ? "rule " : (lines.path == "-" ? "standard input" : lines.path) + ":") {
  if (!lines.list) {
    for_each_line(lines.path, "",
                  [&](std::string_view line, std::size_t number) { add_line(line, number); });
    return;
  }
  for (std::size_t number = 0; const std::string& line : *lines.list) {
    try {
      add_line(line, ++number);
    } catch (const Error& error) {
      throw Error(fmt::format("{}{}: {}", where_, number, error.message()));
    }
  }
}

void RuleList::add_line(std::string_view line, std::size_t number) {
  Row row{.line = number};
  if (places_.empty() && trim_front(line).starts_with('{') && holds(line, "\"antecedent\"")) {
    read_object(line, row);
  } else if (!read_cells(line, row)) {
    return;
  }
  for (Side& side : row.sides) {
    if (is_python_collection(side.text)) side.items = python_items(side.text);
  }
  const auto [support, confidence, lift] = row.measures;
  if (!(support >= 0 && support < kNone && support == std::floor(support)))
    throw Error("the support must be a number of records");
  if (!(confidence >= 0 && lift >= 0)) throw Error("the confidence and lift must be 0 or more");
  rows_.push_back(std::move(row));
}

void RuleList::read_object(std::string_view line, Row& row) {
  try {
    const auto object = nlohmann::json::parse(line);
    for (std::size_t i = 0; i < row.sides.size(); ++i) {
      const nlohmann::json& side = object.at(kRuleColumns[i]);
      if (side.is_string()) {
        side.get_to(row.sides[i].text);
        continue;
      }
      for (const auto& item : side.get_ref<const nlohmann::json::array_t&>())
        row.sides[i].items.push_back(item.is_number() ? item.dump() : item.get<std::string>());
    }
    for (std::size_t i = 0; i < row.measures.size(); ++i)
      object.at(kRuleColumns[row.sides.size() + i]).get_to(row.measures[i]);
  } catch (const nlohmann::json::exception&) {
    throw Error("expected a JSON object with antecedent, consequent, support, confidence and lift");
  }
}

bool RuleList::read_cells(std::string_view line, Row& row) {
  if (trim_front(line).starts_with('#') || line.starts_with("sep=")) return false;
  if (places_.empty()) separator_ = holds(line, "\t") ? "tab" : holds(line, ";") ? ";" : ",";
  CsvRows csv(separator_, "");
  const std::vector<std::string_view>& cells = csv.take_row(line);
  if (cells.empty()) return false;

  const auto place_of = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(cells, name, to_lower) - cells.begin());
  };
  if (places_.empty()) {
    for (const char* const name : kRuleColumns) {
      if (places_.emplace_back(place_of(name)) == cells.size())
        throw Error(
            fmt::format("expected the header of a list of rules, with the column {}", name));
    }
    return false;
  }
  if (std::ranges::max(places_) >= cells.size()) throw Error("this row has too few columns");
  // Files that were joined repeat their header.
  if (to_lower(cells[places_[0]]) == kRuleColumns[0]) return false;

  for (std::size_t i = 0; i < row.sides.size(); ++i) row.sides[i].text = cells[places_[i]];
  for (std::size_t i = 0; i < row.measures.size(); ++i) {
    std::string digits(cells[places_[row.sides.size() + i]]);
    // Spreadsheets may write a decimal comma, but not in the support, which is a count.
    if (i > 0) std::ranges::replace(digits, ',', '.');
    const std::optional<double> number = parse_number<double>(digits);
    if (!number) throw Error("expected a number, got " + excerpt(digits));
    row.measures[i] = *number;
  }
  return true;
}

bool RuleList::is_sequential() const {
  return !rows_.empty() && rows_[0].sides[0].text.starts_with('<');
}

std::vector<GivenRule> RuleList::parse(Layers layers) const {
  const Kind& kind = is_sequential() ? sequence_kind() : itemset_kind();
  const auto outline = [&](const Side& side) {
    return kind.parse(layers, side.items.empty() ? side.text : text_of_items(side.items, layers));
  };
  std::vector<GivenRule> rules;
  for (const Row& row : rows_) {
    try {
      rules.push_back({outline(row.sides[0]), outline(row.sides[1]), row.measures});
    } catch (const Error& error) {
      throw Error(fmt::format("{}{}: {}", where_, row.line, error.message()));
    }
  }
  return rules;
}

}  // namespace sentei::api
