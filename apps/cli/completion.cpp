#include "apps/cli/completion.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "sentei/output.h"

namespace sentei::cli {
namespace {

using Words = std::vector<std::string>;

struct Shell {
  std::string_view name;
  std::string_view script;  ///< A format, for `kCompletionRequest`.
};

constexpr Shell kShells[] = {
    {"bash", R"(_sentei() {{
  local IFS=$'\n'
  COMPREPLY=($("$1" {} "${{COMP_WORDS[@]:1:COMP_CWORD}}"))
}}
complete -o default -F _sentei sentei
)"},
    {"fish", R"(function __sentei_words
  set -l last (commandline -ct)
  sentei {} (commandline -opc)[2..] "$last"
end
complete -c sentei -f -n 'count (__sentei_words) >/dev/null' -a '(__sentei_words)'
)"},
    {"zsh", R"zsh(#compdef sentei
_sentei() {{
  local -a found=(${{(f)"$($words[1] {} "${{(@)words[2,CURRENT]}}")"}})
  if (( $#found )); then compadd -a found; else _files; fi
}}
if [[ $funcstack[1] == _sentei ]]; then _sentei; else compdef _sentei sentei; fi
)zsh"},
};

const OptionDescription* option_spelt(const JobDescription& command, std::string_view word) {
  const auto found = std::ranges::find_if(command.options, [&](const OptionDescription& option) {
    return !option.is_positional &&
           (word == long_flag(option.id) || word == std::string{'-', option.letter});
  });
  return found == command.options.end() ? nullptr : &*found;
}

Words flags_of(const JobDescription& command) {
  Words flags{"--help"};
  for (const OptionDescription& option : command.options) {
    if (!option.is_positional && option.type != OptionType::kJudge)
      flags.push_back(long_flag(option.id));
  }
  return flags;
}

/// All that may stand where the last word does.
Words candidates_for(Commands commands, std::span<const std::string> words) {
  if (words.size() == 1) {
    Words names(commands.size());
    std::ranges::transform(commands, names.begin(), &JobDescription::name);
    return words[0].starts_with('-') ? flags_of(program_flags()) : names;
  }
  if (const OptionDescription* const flag = option_spelt(program_flags(), words[0]))
    return flag->choices;
  const auto named = std::ranges::find(commands, words[0], &JobDescription::name);
  if (named == commands.end()) return {};
  const JobDescription& command = **named;

  std::size_t positionals = 0;
  const OptionDescription* awaiting = nullptr;
  for (const std::string& word : words.subspan(1, words.size() - 2)) {
    if (std::exchange(awaiting, nullptr) != nullptr) continue;
    const OptionDescription* const option = option_spelt(command, word);
    if (option != nullptr && option->type != OptionType::kFlag) awaiting = option;
    positionals += word.starts_with('-') ? 0 : 1;
  }
  if (awaiting != nullptr) return awaiting->choices;
  if (words.back().starts_with('-')) return flags_of(command);
  for (const OptionDescription& option : command.options) {
    if (option.is_positional && positionals-- == 0) return option.choices;
  }
  return {};
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = std::exchange(diagonal, row[i]) + (letter == b[i - 1] ? 0 : 1);
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Words completions_of(Commands commands, std::span<const std::string> words) {
  if (words.empty()) return {};
  Words fitting = candidates_for(commands, words);
  std::erase_if(fitting, [&](const std::string& word) { return !word.starts_with(words.back()); });
  return fitting;
}

Words shells() {
  Words names;
  for (const Shell& shell : kShells) names.emplace_back(shell.name);
  return names;
}

std::string completion_script(std::string_view shell) {
  const auto* const known = std::ranges::find(kShells, shell, &Shell::name);
  if (known == std::end(kShells)) {
    throw UsageError(fmt::format("--completion takes one of {}, not {}", fmt::join(shells(), ", "),
                                 excerpt(shell)));
  }
  return fmt::format(fmt::runtime(known->script), kCompletionRequest);
}

std::string likely_meant(Commands commands, std::span<const std::string> words) {
  const std::string& typed = words.back();
  std::string best;
  std::size_t least = typed.size() < 5 ? 2 : 3;
  for (const std::string& candidate : candidates_for(commands, words)) {
    if (const std::size_t distance = edit_distance(typed, candidate); distance < least) {
      best = candidate;
      least = distance;
    }
  }
  return best;
}

}  // namespace sentei::cli
