#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sentei {

/// The value of a JSON string; nothing if `text` is not one.
[[nodiscard]] std::optional<std::string> parse_json_string(std::string_view text);

/// The length of the string that opens `text`, with both its quotes; all of it if it never closes.
[[nodiscard]] std::size_t json_string_length(std::string_view text);

/// The value of a string member of a JSON object; nothing if there is none.
[[nodiscard]] std::optional<std::string> parse_json_member(std::string_view text, const char* key);

}  // namespace sentei
