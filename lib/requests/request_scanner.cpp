#include "lib/requests/request_scanner.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/format.h"

namespace sentei {
namespace {

bool is_name_character(char c) {
  return is_digit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z') ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// Word processors and web pages put these in place of plain quotes and spaces.
bool is_typographic(std::string_view text) {
  return std::ranges::any_of(split("“,”,‘,’,„,\u00A0,\u3000", ','),
                             [&](std::string_view mark) { return text.starts_with(mark); });
}

}  // namespace

RequestScanner::RequestScanner(std::string_view text) : text_(text), rest_(text) {
  if (!is_text(text)) throw UsageError("bad request: it is not UTF-8");
  advance(at(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

void RequestScanner::advance(std::size_t length) {
  rest_ = trim_front(rest_.substr(length));
  while (at("%")) {
    take_line(rest_);
    rest_ = trim_front(rest_);
  }
}

bool RequestScanner::starts_line() const {
  const std::string_view before = text_.substr(0, place());
  return holds(before.substr(trim_back(before).size()), "\n");
}

bool RequestScanner::take(std::string_view mark) {
  if (!at(mark)) return false;
  advance(mark.size());
  return true;
}

void RequestScanner::expect(std::string_view mark) {
  if (!take(mark)) fail_for_want_of(excerpt(mark));
}

std::string RequestScanner::take_name(std::string_view also) {
  std::size_t length = 0;
  while (length < rest_.size() && !is_typographic(rest_.substr(length)) &&
         (is_name_character(rest_[length]) || holds(also, rest_.substr(length, 1))))
    ++length;
  std::string name = to_composed(rest_.substr(0, length));
  advance(length);
  return name;
}

std::string RequestScanner::expect_name(std::string_view what, std::string_view also) {
  std::string name = take_name(also);
  if (name.empty()) fail_for_want_of(what);
  return name;
}

std::string RequestScanner::take_enclosed(std::string_view escapes) {
  std::string content;
  for (std::size_t i = 1; i < rest_.size(); ++i) {
    if (rest_[i] == rest_[0]) {
      rest_.remove_prefix(i + 1);
      return to_composed(content);
    }
    if (rest_[i] == '\\' && i + 1 < rest_.size() && !holds(escapes, rest_.substr(++i, 1)))
      content += '\\';
    content += rest_[i];
  }
  fail(fmt::format("this {} is never closed", rest_[0]), place());
}

std::string RequestScanner::expect_value() {
  if (at("'")) fail("a value goes in double quotes, not single ones", place());
  if (!at("\""))
    return expect_name("a value, in double quotes unless it is a plain word", "-:@.$'");
  std::string value = take_enclosed("\"\\");
  advance(0);
  return value;
}

void RequestScanner::take_expression(ValueTest& test) {
  const std::size_t start = place();
  std::string expression;
  bool ignores_case = false;
  if (at("/")) {
    expression = take_enclosed("/");
    ignores_case = take("i");
    advance(0);
  } else {
    expect("re");
    expression = from_str_syntax(expect_value());
  }
  const std::string fault = test.add_expression(expression, ignores_case);
  if (fault.empty()) return;
  fail(fmt::format("the regular expression is refused ({}); back references and look-arounds are "
                   "not supported",
                   excerpt(fault)),
       start);
}

ValueTest RequestScanner::expect_values(ValueTest::Sense sense) {
  ValueTest test{sense};
  do {
    if (at("/") || at("re\"")) {
      take_expression(test);
    } else {
      test.values.push_back(expect_value());
    }
  } while (take("|"));
  return test;
}

void RequestScanner::fail(const std::string& problem, std::size_t place) const {
  constexpr std::size_t kShown = 60;
  const std::string_view before = text_.substr(0, place);
  const auto is_start = [](char c) { return (c & 0xC0) != 0x80; };
  const std::size_t line_start = before.rfind('\n') + 1;
  const auto column = 1 + std::ranges::count_if(before.substr(line_start), is_start);

  std::size_t begin = std::max(line_start, place - std::min(place, kShown));
  std::size_t end = std::min({text_.find('\n', place), place + kShown, text_.size()});
  while (begin < place && !is_start(text_[begin])) ++begin;
  while (end < text_.size() && !is_start(text_[end])) ++end;
  std::string shown(text_.substr(begin, end - begin));
  std::ranges::replace_if(
      shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');

  const std::string line = holds(trim_back(text_), "\n")
                               ? fmt::format("line {}, ", 1 + std::ranges::count(before, '\n'))
                               : "";
  throw UsageError(fmt::format("bad request at {}column {}: {}\n  {}\n  {}^", line, column, problem,
                               shown,
                               std::string(display_width(shown.substr(0, place - begin)), ' ')));
}

void RequestScanner::fail_for_want_of(std::string_view wanted) const {
  if (is_typographic(rest_))
    fail("this is a typographic quote or space; type a plain one", place());
  std::string_view rest = rest_;
  fail(fmt::format("expected {}, {}", wanted,
                   at_end() ? "but the request ends" : "got " + excerpt(take_token(rest))),
       place());
}

void RequestScanner::refuse(const std::string& part, std::size_t place) const {
  fail("there is no support for " + part, place);
}

}  // namespace sentei
