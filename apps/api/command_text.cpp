#include "apps/api/command_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "apps/api/origin.h"
#include "lib/base/unicode.h"

namespace sentei::api {
namespace {

std::string shell_quoted(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@%+=:,./-";
  // zsh expands a leading equals sign.
  if (!word.empty() && word[0] != '=' && word.find_first_not_of(kPlain) == std::string_view::npos)
    return std::string(word);

  // A page cannot hold control characters or stray bytes, so $'...' spells them as escapes.
  const bool is_utf8 = is_text(word);
  const auto is_hidden = [&](unsigned char c) {
    return c < ' ' || c == 127 || (c > 127 && !is_utf8);
  };
  const bool has_escapes = std::ranges::any_of(word, is_hidden);
  std::string quoted = has_escapes ? "$'" : "'";
  for (const char c : word) {
    if (has_escapes && (is_hidden(c) || c == '\'' || c == '\\')) {
      quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    } else {
      quoted += c == '\'' ? R"('\'')" : std::string(1, c);
    }
  }
  return quoted + '\'';
}

/// The words that give a value on a command line, if any can.
std::optional<Value::Texts> words_of(const OptionDescription& option, const Value::Held& value) {
  if (const auto* const text = std::get_if<std::string>(&value)) return Value::Texts{*text};
  if (const auto* const data = std::get_if<Data>(&value)) {
    Value::Texts paths = data->origin().paths();
    if (paths.empty() || paths.size() < data->origin().sources().size()) return std::nullopt;
    return paths;
  }
  const auto* const texts = std::get_if<Value::Texts>(&value);
  if (texts == nullptr || option.type == OptionType::kLines) return std::nullopt;
  if (texts->empty() || option.type == OptionType::kTexts || option.type == OptionType::kFiles)
    return *texts;
  return Value::Texts{fmt::to_string(fmt::join(*texts, ","))};
}

bool looks_like_option(const std::string& word) { return word.size() > 1 && word[0] == '-'; }

}  // namespace

std::vector<std::string> command_text(const JobDescription& job, const Options& options) {
  std::vector<std::string> arguments;
  std::vector<std::string> flags;
  std::vector<std::string> in_memory;
  bool needs_separator = false;
  for (const OptionDescription& option : job.options) {
    const auto given = options.find(option.id);
    if (given == options.end()) continue;
    const std::string flag = as_flag(option.id);
    if (const bool* const is_set = std::get_if<bool>(&given->second.held())) {
      if (*is_set) flags.push_back(flag);
      continue;
    }
    std::optional<Value::Texts> words = words_of(option, given->second.held());
    if (!words) {
      words = Value::Texts{option.placeholder.substr(0, option.placeholder.find('.'))};
      in_memory.push_back(option.is_positional ? words->front() : flag);
    }
    for (const std::string& word : *words) {
      if (option.is_positional) {
        arguments.push_back(shell_quoted(word));
        needs_separator = needs_separator || looks_like_option(word);
      } else {
        flags.push_back(flag + (looks_like_option(word) ? '=' : ' ') + shell_quoted(word));
      }
    }
  }
  if (needs_separator) {
    flags.emplace_back("--");
    std::swap(arguments, flags);
  }
  std::vector<std::string> command{"sentei", job.name};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.insert(command.end(), flags.begin(), flags.end());
  if (!in_memory.empty())
    command.push_back(fmt::format("# given in memory: {}", fmt::join(in_memory, ", ")));
  return command;
}

}  // namespace sentei::api
