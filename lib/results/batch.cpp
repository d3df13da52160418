#include "lib/results/batch.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {

std::size_t ResultColumn::size() const {
  if (type() == ColumnType::kInteger) return buffers_.integers.size();
  if (type() == ColumnType::kReal) return buffers_.reals.size();
  const bool is_text = type() == ColumnType::kText || type() == ColumnType::kPattern;
  return (is_text ? buffers_.text_starts : buffers_.list_starts).size() - 1;
}

void ResultColumn::check(std::size_t row, bool has_type, std::string_view wanted) const {
  if (!has_type)
    throw UsageError(fmt::format("the column {} does not hold {}", excerpt(name()), wanted));
  if (row >= size())
    throw UsageError(fmt::format("there is no row {} in a batch of {}", row, size()));
}

std::int64_t ResultColumn::integer(std::size_t row) const {
  check(row, type() == ColumnType::kInteger, "integers");
  return buffers_.integers[row];
}

double ResultColumn::real(std::size_t row) const {
  check(row, type() == ColumnType::kReal, "real numbers");
  return buffers_.reals[row];
}

std::string_view ResultColumn::text_at(std::size_t place) const {
  const std::vector<std::int64_t>& starts = buffers_.text_starts;
  return {buffers_.bytes.data() + starts[place], buffers_.bytes.data() + starts[place + 1]};
}

std::string_view ResultColumn::text(std::size_t row) const {
  check(row, type() == ColumnType::kText || type() == ColumnType::kPattern, "text");
  return text_at(row);
}

std::span<const std::int64_t> ResultColumn::integers(std::size_t row) const {
  check(row, type() == ColumnType::kIntegers, "lists of integers");
  const std::int64_t* const all = buffers_.integers.data();
  return {all + buffers_.list_starts[row], all + buffers_.list_starts[row + 1]};
}

std::vector<std::string_view> ResultColumn::texts(std::size_t row) const {
  check(row, type() == ColumnType::kTexts || type() == ColumnType::kItemset, "lists of text");
  std::vector<std::string_view> list;
  for (auto place = buffers_.list_starts[row]; place < buffers_.list_starts[row + 1]; ++place)
    list.push_back(text_at(place));
  return list;
}

Cell ResultColumn::cell(std::size_t row) const {
  switch (type()) {
    case ColumnType::kInteger: return static_cast<std::uint64_t>(integer(row));
    case ColumnType::kReal: return real(row);
    case ColumnType::kText:
    case ColumnType::kPattern: return std::string(text(row));
    case ColumnType::kIntegers: {
      const std::span<const std::int64_t> list = integers(row);
      return std::vector<std::uint32_t>(list.begin(), list.end());
    }
    default: {
      const std::vector<std::string_view> list = texts(row);
      return std::vector<std::string>(list.begin(), list.end());
    }
  }
}

const ResultColumn& Batch::operator[](std::string_view name) const {
  const auto column = std::ranges::find(columns, name, &ResultColumn::name);
  if (column == columns.end()) throw UsageError("the results have no column " + excerpt(name));
  return *column;
}

}  // namespace sentei
