#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/errors.h"

namespace sentei::api {

template <class Column>
std::vector<std::string_view> names_of(std::span<const Column> table) {
  std::vector<std::string_view> names;
  for (const Column& column : table) names.push_back(column.name);
  return names;
}

/// The entries of a job's table of columns that the option `columns` names, in its order.
template <class Column>
std::vector<Column> choose_columns(std::span<const Column> table,
                                   const std::vector<std::string>& names) {
  std::vector<Column> chosen;
  for (const std::string& name : names) {
    const auto column = std::ranges::find(table, name, &Column::name);
    if (column == table.end() || std::ranges::count(names, name) > 1) {
      throw UsageError(mention("`columns` takes {} and {}, each once; not {}",
                               fmt::join(names_of(table.first(table.size() - 1)), ", "),
                               table.back().name, name));
    }
    chosen.push_back(*column);
  }
  return chosen;
}

}  // namespace sentei::api
