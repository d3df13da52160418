#include "apps/cli/arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei::cli {
namespace {

/// Shows an option as its names and placeholder alone, and wraps its description.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(kIndent); }

  std::string make_option_opts(const CLI::Option* option) const override {
    const bool valued = option->nonpositional() && option->get_items_expected_max() > 0;
    return valued ? " " + option->get_type_name() : "";
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    std::string wrapped;
    std::size_t line_start = 0;
    for (const std::string_view word : split(option->get_description(), ' ')) {
      if (!wrapped.empty()) {
        const bool fits = kIndent + wrapped.size() - line_start + word.size() < kWidth;
        wrapped += fits ? ' ' : '\n';
        if (!fits) line_start = wrapped.size();
      }
      wrapped += word;
    }
    return wrapped;
  }

 private:
  static constexpr std::size_t kIndent = 28;
  static constexpr std::size_t kWidth = 100;
};

CLI::Option* describe(CLI::Option* option, const std::string& placeholder,
                      const std::string& group) {
  if (!option->nonpositional()) return option->required();
  return option->type_name(placeholder)->group(group);
}

std::string long_name(const std::string& names) { return names.substr(names.rfind(',') + 1); }

void refuse_empty(const std::string& names, const std::string& value) {
  if (value.empty()) throw UsageError(long_name(names) + " is empty");
}

}  // namespace

void Arguments::text(const std::string& names, std::string& value, const std::string& placeholder,
                     const std::string& help) {
  const auto take = [&value, names](const std::string& given) {
    refuse_empty(names, given);
    value = given;
  };
  describe(app_->add_option_function<std::string>(names, take, help), placeholder, group_);
}

void Arguments::texts(const std::string& names, std::vector<std::string>& values,
                      const std::string& placeholder, const std::string& help) {
  // Taken raw: CLI11 would read "[a,b]" as a list.
  const auto take = [&values](const CLI::results_t& given) {
    values = given;
    return true;
  };
  CLI::Option* const option = describe(app_->add_option(names, take, help), placeholder, group_);
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (!option->nonpositional()) option->expected(1, -1)->allow_extra_args();
}

void Arguments::files(const std::string& names, std::vector<std::string>& values,
                      const std::string& help) {
  texts(names, values, "FILE...", help);
  app_->get_option(names)->expected(1, -1)->allow_extra_args();
}

void Arguments::list(const std::string& names, std::vector<std::string>& values,
                     const std::string& placeholder, const std::string& help) {
  describe(app_->add_option(names, values, help), placeholder, group_)
      ->delimiter(',')
      ->allow_extra_args(false);
}

void Arguments::choice(const std::string& names, std::string& value,
                       const std::vector<std::string>& choices, const std::string& help) {
  const auto take = [&value, names, choices](const std::string& given) {
    if (std::ranges::find(choices, given) == choices.end()) {
      throw UsageError(fmt::format("{} is one of {}, not {}", long_name(names),
                                   fmt::join(choices, ", "), excerpt(given)));
    }
    value = given;
  };
  const std::string listed = fmt::format("{}: {}", help, fmt::join(choices, ", "));
  describe(app_->add_option_function<std::string>(names, take, listed), "NAME", group_);
}

void Arguments::whole_number(const std::string& names, std::optional<std::size_t>& value,
                             std::size_t least, const std::string& placeholder,
                             const std::string& help) {
  const auto take = [&value, names, least](const std::string& given) {
    value = parse_number<std::uint32_t>(given);
    if (value && *value >= least) return;
    throw UsageError(fmt::format("{} takes a whole number of at least {} and below 2^32, not {}",
                                 long_name(names), least, excerpt(given)));
  };
  describe(app_->add_option_function<std::string>(names, take, help), placeholder, group_);
}

void Arguments::real(const std::string& names, std::optional<double>& value, double least,
                     double most, const std::string& placeholder, const std::string& help) {
  const auto take = [&value, names, least, most](const std::string& given) {
    // As text, so that 60% is exactly the number that 0.6 is.
    value = parse_number<double>(given.ends_with('%') ? given.substr(0, given.size() - 1) + "e-2"
                                                      : given);
    if (value && *value >= least && *value <= most) return;
    const std::string range = most == std::numeric_limits<double>::max()
                                  ? fmt::format("of at least {}", least)
                                  : fmt::format("from {} to {}", least, most);
    throw UsageError(
        fmt::format("{} takes a number {}, not {}", long_name(names), range, excerpt(given)));
  };
  describe(app_->add_option_function<std::string>(names, take, help), placeholder, group_);
}

void Arguments::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help)->group(group_);
}

void Arguments::footer(const std::string& text) { app_->footer(text); }

void refuse_with(std::string_view option, bool given,
                 std::initializer_list<std::pair<std::string_view, bool>> others) {
  for (const auto& [other, also_given] : others) {
    if (!given || !also_given) continue;
    throw UsageError(fmt::format("{} and {} cannot be used together", option, other));
  }
}

Command* parse_command_line(const std::vector<std::unique_ptr<Command>>& commands,
                            const std::vector<std::string>& words, Host& host) {
  CLI::App app("Sentei finds the patterns in a corpus.", "sentei");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_version_flag("--version", "sentei " SENTEI_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Run 'sentei COMMAND --help' for a command's options and examples.");
  for (const auto& command : commands) {
    Arguments arguments(*app.add_subcommand(command->name(), command->purpose())->group("Commands"),
                        host);
    command->declare(arguments);
  }
  const std::string first = words.empty() ? "" : words[0];
  const auto named = std::ranges::find(commands, first, &Command::name);
  const std::string hint =
      fmt::format("; see 'sentei {}--help'", named == commands.end() ? "" : first + " ");
  if (named == commands.end() && !first.starts_with('-')) {
    throw UsageError((!words.empty() ? excerpt(first) + " is no command" : "name a command") +
                     hint);
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what() + hint);
  }
  if (named == commands.end()) throw UsageError("name a command" + hint);
  return named->get();
}

}  // namespace sentei::cli
