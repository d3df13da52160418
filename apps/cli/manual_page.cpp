#include "apps/cli/manual_page.h"

#include <fmt/ranges.h>

#include <sstream>
#include <vector>

namespace sentei::cli {
namespace {

/// One line of text, in which nothing is taken for a request or is typeset as another character.
std::string as_roff(std::string_view text) {
  std::string line = "\\&";
  for (const char c : spell_options(text, as_flag)) {
    switch (c) {
      case '\\': line += "\\e"; break;
      case '-': line += "\\-"; break;
      case '\'': line += "\\(aq"; break;
      default: line += c;
    }
  }
  return line + '\n';
}

std::string entry_of(const OptionDescription& option) {
  return ".TP\n.B\n" + as_roff(option.usage()) + as_roff(option.explanation());
}

/// A footer has paragraphs, and examples on indented lines.
std::string remarks_of(const JobDescription& command) {
  std::string remarks = ".PP\n";
  std::istringstream lines(command.footer);
  for (std::string line; std::getline(lines, line);)
    remarks += line.empty() ? ".PP\n" : as_roff(line);
  return remarks;
}

}  // namespace

std::string synopsis(const JobDescription& command) {
  std::string line = "sentei " + command.name;
  for (const OptionDescription& option : command.options) {
    if (option.is_positional)
      line += ' ' + option.placeholder + (option.type == OptionType::kFiles ? "..." : "");
  }
  return line;
}

std::string manual_page(Commands commands) {
  std::string page =
      ".TH SENTEI 1 \"\" \"Sentei " SENTEI_VERSION
      "\"\n.nh\n.ad l\n.SH NAME\n"
      "sentei \\- find the patterns in a corpus, classify by them, and compare trees\n"
      ".SH SYNOPSIS\n.nf\n";
  for (const JobDescription* const command : commands) page += as_roff(synopsis(*command));
  page += ".fi\n.SH COMMANDS\n";

  for (const JobDescription* const command : commands) {
    page += ".SS\n" + as_roff(synopsis(*command)) + as_roff(command->purpose + '.');
    std::vector<std::string> reading_flags;
    for (const OptionDescription& option : command->options) {
      if (option.is_for_reading()) {
        reading_flags.push_back(long_flag(option.id));
      } else if (option.type != OptionType::kJudge) {
        page += entry_of(option);
      }
    }
    if (!reading_flags.empty())
      page += ".PP\n" + as_roff(fmt::format("For READING: {}.", fmt::join(reading_flags, ", ")));
    if (!command->footer.empty()) page += remarks_of(*command);
  }
  page += ".SH READING\n";
  for (const OptionDescription& option : reading_options(commands)) page += entry_of(option);
  return page +
         ".SH EXIT STATUS\n"
         "0 for success, 1 for bad input or another failure, and 2 for a wrong command line.\n";
}

}  // namespace sentei::cli
