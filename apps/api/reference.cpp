// Options in words, for help and for the manual.

#include <fmt/ranges.h>

#include <algorithm>

#include "sentei/jobs.h"

namespace sentei {
namespace {

/// Help is plain text, in which these would be taken for markup.
std::string as_markdown(std::string_view help) {
  std::string escaped;
  for (const char c : help) escaped.append(c == '|' || c == '<' || c == '*' ? "\\" : "") += c;
  return spell_options(escaped, [](std::string_view id) { return '`' + as_flag(id) + '`'; });
}

std::string row_of(const OptionDescription& option) {
  std::string typed = option.is_positional ? "" : long_flag(option.id);
  if (option.letter != 0) typed = fmt::format("-{}, {}", option.letter, typed);
  if (!option.placeholder.empty()) typed += (typed.empty() ? "" : " ") + option.placeholder;

  OptionDescription rest = option;
  rest.fallback.clear();
  return fmt::format("| {} | `{}` | {} | {} |\n",
                     option.type == OptionType::kJudge ? "none" : '`' + typed + '`', option.id,
                     as_markdown(rest.explanation()), as_markdown(option.fallback));
}

constexpr std::string_view kTableHead =
    "| command line | id | meaning | default |\n|---|---|---|---|\n";

}  // namespace

std::string OptionDescription::explanation() const {
  std::string text = fallback.empty() ? help : fmt::format("{} (default: {})", help, fallback);
  return choices.empty() ? text : fmt::format("{}: {}", text, fmt::join(choices, ", "));
}

std::string long_flag(std::string_view id) {
  std::string flag = (id.size() == 1 ? "-" : "--") + std::string(id);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string as_flag(std::string_view id) { return id == "output" ? "-o" : long_flag(id); }

std::string reference_of_options() {
  std::string page =
      "# Options\n\n"
      "Each command is a job of the library. An option has one id, which is its keyword in "
      "[Python](python.md)\nand its name in [C++](cpp.md); only `from` differs, as Python calls it "
      "`format`. The options for\n[reading](#reading), which most jobs share, are listed once at "
      "the end.\n\n"
      "This page is the output of `sentei --reference`.\n";

  std::vector<std::string> reading_rows;
  for (const JobDescription& job : jobs()) {
    page += fmt::format("\n## {}\n\n{}.\n\n{}", job.name, job.purpose, kTableHead);
    std::vector<std::string> shared;
    for (const OptionDescription& option : job.options) {
      const std::string row = row_of(option);
      if (option.group != "Reading" || option.is_positional) {
        page += row;
        continue;
      }
      shared.push_back('`' + option.id + '`');
      if (std::ranges::count(reading_rows, row) == 0) reading_rows.push_back(row);
    }
    if (!shared.empty())
      page += fmt::format("\nFor [reading](#reading), it takes {}.\n", fmt::join(shared, ", "));
  }
  return fmt::format("{}\n## Reading\n\n{}{}", page, kTableHead, fmt::join(reading_rows, ""));
}

}  // namespace sentei
