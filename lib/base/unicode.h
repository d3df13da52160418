#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sentei {

/// Valid UTF-8 with no NUL.
[[nodiscard]] bool is_text(std::string_view text);
[[nodiscard]] bool is_ascii(std::string_view text);

/// Composes accents (NFC), so that both spellings of "é" are one label.
[[nodiscard]] std::string to_composed(std::string_view text);
[[nodiscard]] std::string to_lower(std::string_view text);

/// Whether any character is Unicode white space or a control character.
[[nodiscard]] bool holds_space_or_control(std::string_view text);

/// Whether it is nothing but punctuation and spaces. `%`, `&`, `#` and `@` are read as words.
[[nodiscard]] bool is_all_punctuation(std::string_view text);
[[nodiscard]] bool holds_letter_or_digit(std::string_view text);
[[nodiscard]] bool holds_right_to_left(std::string_view text);

/// The columns that it fills in a terminal: two for an East Asian character, none for an accent.
[[nodiscard]] std::size_t display_width(std::string_view text);

/// A JSON string, on one line for every reader: U+0085, U+2028 and U+2029 are escaped too.
[[nodiscard]] std::string to_json_string(std::string_view text);

/// The start of `text` in single quotes, safe to show in a message.
[[nodiscard]] std::string excerpt(std::string_view text);

}  // namespace sentei
