#include "apps/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "apps/cli/completion.h"
#include "apps/cli/manual_page.h"
#include "sentei/jobs.h"
#include "sentei/output.h"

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
    std::istringstream words(option->get_description());
    std::string wrapped;
    std::size_t line_start = 0;
    for (std::string word; words >> word; wrapped += word) {
      if (wrapped.empty()) continue;
      const bool fits = kIndent + wrapped.size() - line_start + word.size() < kWidth;
      wrapped += fits ? ' ' : '\n';
      if (!fits) line_start = wrapped.size();
    }
    return wrapped;
  }

 private:
  static constexpr std::size_t kIndent = 28;
  static constexpr std::size_t kWidth = 100;
};

std::string names_of(const OptionDescription& option) {
  if (option.is_positional) return option.placeholder;
  return option.letter == 0 ? long_flag(option.id)
                            : fmt::format("-{},{}", option.letter, long_flag(option.id));
}

CLI::Option* add_option(CLI::App& command, const OptionDescription& option, Options& given) {
  const std::string names = names_of(option);
  const std::string help = spell_options(option.explanation(), as_flag);
  const auto take = [&](const auto& value) {
    given.insert_or_assign(option.id, value);
    return true;
  };

  switch (option.type) {
    case OptionType::kFlag:
      return command.add_flag_function(
          names, [take](std::int64_t count) { take(count > 0); }, help);
    case OptionType::kList:
      return command.add_option_function<Value::Texts>(names, take, help)
          ->delimiter(',')
          ->allow_extra_args(false);
    case OptionType::kTexts:
    case OptionType::kFiles: {
      // These are taken raw, as CLI11 would read "[a,b]" as a list.
      CLI::Option* const added = command.add_option(names, CLI::callback_t(take), help);
      added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
      return option.type == OptionType::kFiles ? added->expected(1, -1)->allow_extra_args() : added;
    }
    default: return command.add_option_function<std::string>(names, take, help);
  }
}

void add_options(CLI::App& command, const JobDescription& job, Options& given) {
  for (const OptionDescription& option : job.options) {
    if (option.type == OptionType::kJudge || !option.replaced_by.empty()) continue;
    CLI::Option* const added = add_option(command, option, given);
    option.is_positional ? added->required()
                         : added->type_name(option.placeholder)->group(option.group);
  }
  command.footer(job.footer);
}

/// CLI11 has no positional that may be missing from the middle, so such a one is the first file.
void take_leading_arguments(const JobDescription& job, Options& given) {
  for (const OptionDescription& option : job.options) {
    if (option.replaced_by.empty() || given.contains(option.replaced_by)) continue;
    const auto files = std::get<Value::Texts>(given.at("files").held());
    given.emplace(option.id, files.front());
    given.at("files") = Value::Texts(files.begin() + 1, files.end());
  }
}

std::string printed_by(const std::string& flag, const Value& value, Commands commands) {
  if (flag == "version") return "sentei " SENTEI_VERSION "\n";
  if (flag == "reference") return reference_of_options(commands);
  if (flag == "man") return manual_page(commands);
  return completion_script(std::get<std::string>(value.held()));
}

}  // namespace

const JobDescription& program_flags() {
  static const JobDescription program{
      .options = {{"version", OptionType::kFlag, "", "Print the version and exit"},
                  {"reference", OptionType::kFlag, "",
                   "Print every command's options, as Markdown, and exit"},
                  {"man", OptionType::kFlag, "", "Print the manual page, in roff, and exit"},
                  {"completion", OptionType::kChoice, "SHELL",
                   "Print the script that completes commands in a shell", "", shells()}}};
  return program;
}

std::optional<Call> parse_command_line(const std::vector<std::string>& words,
                                       std::span<const JobDescription> others) {
  std::vector<const JobDescription*> commands;
  for (const std::span<const JobDescription> some : {others, std::span(jobs())}) {
    for (const JobDescription& job : some) commands.push_back(&job);
  }
  const std::string first = words.empty() ? "" : words[0];
  if (first == kCompletionRequest) {
    for (const std::string& word : completions_of(commands, std::span(words).subspan(1)))
      fmt::print("{}\n", word);
    return std::nullopt;
  }
  const auto named = std::ranges::find(commands, first, &JobDescription::name);
  const std::string hint =
      fmt::format("; see 'sentei {}--help'", named == commands.end() ? "" : first + " ");
  const auto advice_on = [&](const std::vector<std::string>& slip) {
    const std::string meant = likely_meant(commands, slip);
    return meant.empty() ? hint : fmt::format("; did you mean {}?", meant);
  };
  if (words.empty()) throw UsageError("name a command" + hint);
  if (named == commands.end() && !first.starts_with('-'))
    throw UsageError(excerpt(first) + " is no command" + advice_on({first}));

  CLI::App app("Sentei finds the patterns in a corpus.", "sentei");
  app.formatter(std::make_shared<HelpFormatter>());
  Options printing;
  for (const OptionDescription& flag : program_flags().options)
    add_option(app, flag, printing)->type_name(flag.placeholder);
  app.require_subcommand(0, 1);
  app.footer("Run 'sentei COMMAND --help' for a command's options and examples.");

  Call call{first, {}};
  for (const JobDescription* const job : commands) {
    CLI::App& command = *app.add_subcommand(job->name, job->purpose)->group("Commands");
    if (named == commands.end() || job->name == first) add_options(command, *job, call.options);
  }

  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::RequiredError&) {
    if (named == commands.end()) throw UsageError("name a command" + hint);
    throw UsageError(fmt::format("an argument is missing from '{}'{}", synopsis(**named), hint));
  } catch (const CLI::ExtrasError& error) {
    const std::string extra = app.remaining(/*recurse=*/true).at(0);
    throw UsageError(error.what() + advice_on({first, extra.substr(0, extra.find('='))}));
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what() + hint);
  }
  if (!printing.empty()) {
    const auto& [flag, value] = *printing.begin();
    fmt::print("{}", printed_by(flag, value, commands));
    return std::nullopt;
  }
  if (named == commands.end()) throw UsageError("name a command" + hint);
  take_leading_arguments(**named, call.options);
  return call;
}

}  // namespace sentei::cli
