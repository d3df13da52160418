#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sentei {

/// The value of a JSON string; nothing if `text` is not one.
[[nodiscard]] std::optional<std::string> parse_json_string(std::string_view text);

/// The value of a string member of a JSON object; nothing if there is none.
[[nodiscard]] std::optional<std::string> parse_json_member(std::string_view text, const char* key);

}  // namespace sentei
