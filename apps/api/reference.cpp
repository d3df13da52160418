// Options in words, for help and for the manual.

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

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
  OptionDescription rest = option;
  rest.fallback.clear();
  return fmt::format("| {} | `{}` | {} | {} |\n",
                     option.type == OptionType::kJudge ? "none" : '`' + option.usage() + '`',
                     option.id, as_markdown(rest.explanation()), as_markdown(option.fallback));
}

constexpr std::string_view kTableHead =
    "| command line | id | meaning | default |\n|---|---|---|---|\n";

}  // namespace

std::string OptionDescription::explanation() const {
  std::string text = fallback.empty() ? help : fmt::format("{} (default: {})", help, fallback);
  return choices.empty() ? text : fmt::format("{}: {}", text, fmt::join(choices, ", "));
}

std::string OptionDescription::usage() const {
  if (is_positional) return placeholder;
  const std::string flag = long_flag(id) + (placeholder.empty() ? "" : " " + placeholder);
  return letter == 0 ? flag : fmt::format("-{}, {}", letter, flag);
}

std::string long_flag(std::string_view id) {
  std::string flag = (id.size() == 1 ? "-" : "--") + std::string(id);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string as_flag(std::string_view id) { return id == "output" ? "-o" : long_flag(id); }

std::vector<OptionDescription> reading_options(std::span<const JobDescription* const> commands) {
  std::vector<OptionDescription> distinct;
  std::set<std::string> listed;
  for (const JobDescription* const command : commands) {
    for (const OptionDescription& option : command->options) {
      if (option.is_for_reading() && listed.insert(option.usage() + option.explanation()).second)
        distinct.push_back(option);
    }
  }
  return distinct;
}

std::string reference_of_options(std::span<const JobDescription* const> commands) {
  std::string page =
      "# Options\n\n"
      "Each command but `explore` is a job of the library. An option has one id, which is its "
      "keyword in "
      "[Python](python.md)\nand its name in [C++](cpp.md); only `from` differs, as Python calls it "
      "`format`. The options for\n[reading](#reading), which most jobs share, are listed once at "
      "the end.\n\n"
      "This page is the output of `sentei --reference`.\n";

  for (const JobDescription* const command : commands) {
    page += fmt::format("\n## {}\n\n{}.\n\n{}", command->name, command->purpose, kTableHead);
    std::vector<std::string> shared;
    for (const OptionDescription& option : command->options) {
      if (option.is_for_reading()) {
        shared.push_back('`' + option.id + '`');
      } else {
        page += row_of(option);
      }
    }
    if (!shared.empty())
      page += fmt::format("\nFor [reading](#reading), it takes {}.\n", fmt::join(shared, ", "));
  }
  page += fmt::format("\n## Reading\n\n{}", kTableHead);
  for (const OptionDescription& option : reading_options(commands)) page += row_of(option);
  return page;
}

}  // namespace sentei
