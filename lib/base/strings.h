#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sentei {

/// Only ASCII white space separates tokens: U+00A0 and U+3000 belong to words.
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr std::string_view trim_front(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

constexpr std::string_view trim_back(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) { return trim_back(trim_front(text)); }

constexpr bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Removes and returns the text before the first `separator`, which goes too.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(head.size() + (head.size() < text.size() ? 1 : 0));
  return head;
}

constexpr std::string_view take_line(std::string_view& text) { return take_until(text, '\n'); }

/// Removes and returns the first token; it is empty when only white space is left.
constexpr std::string_view take_token(std::string_view& text) {
  text = trim_front(text);
  std::size_t length = 0;
  while (length < text.size() && !is_space(text[length])) ++length;
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

/// "a,,b," gives four parts.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (bool more = true; more;) {
    more = text.find(separator) != std::string_view::npos;
    parts.push_back(take_until(text, separator));
  }
  return parts;
}

/// The number that the whole of `text` spells.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return number;
}

/// It takes what `std::from_chars` would, which libc++ lacks for `double` before version 20.
template <>
std::optional<double> parse_number(std::string_view text);

/// "12500" gives "12,500".
inline std::string grouped(std::string digits) {
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

/// "1 record", "12,500 records".
inline std::string counted(const std::string& digits, std::string_view noun) {
  return grouped(digits).append(" ").append(noun).append(digits == "1" ? "" : "s");
}

inline std::string counted(std::size_t count, std::string_view noun) {
  return counted(std::to_string(count), noun);
}

}  // namespace sentei
