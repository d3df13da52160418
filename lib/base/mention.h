#pragma once

// A message names an option by its id, between marks, and each front end spells it in its own way.
// A mark is a null byte and the byte 0xFF. No path or argument holds the first, and no UTF-8 holds
// the second, so users' text cannot be taken for an option.

#include <fmt/format.h>

#include <functional>
#include <string>
#include <string_view>

namespace sentei {

/// The marked id, for a message.
[[nodiscard]] std::string option_named(std::string_view id);

/// Marks each id that stands between backquotes. Give it only the program's own words.
[[nodiscard]] std::string mark_options(fmt::string_view wording);

/// As `fmt::format`, where the wording, and never an argument, names options between backquotes:
/// mention("raise `min_support` above {}", 5).
template <class... Arguments>
[[nodiscard]] std::string mention(fmt::format_string<Arguments...> wording,
                                  Arguments&&... arguments) {
#if FMT_VERSION >= 100000
  const fmt::string_view text = wording.get();
#else
  const fmt::string_view text = wording;
#endif
  return fmt::vformat(mark_options(text), fmt::make_format_args(arguments...));
}

using OptionSpeller = std::function<std::string(std::string_view id)>;

/// Replaces each marked id with its spelling or, with no speller, with the id itself.
[[nodiscard]] std::string spell_options(std::string_view message, const OptionSpeller& spell = {});

}  // namespace sentei
