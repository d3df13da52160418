#pragma once

// The jobs and their options by name, from which each front end is made.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "sentei/context.h"
#include "sentei/options.h"

namespace sentei {

enum class OptionType : std::uint8_t {
  kFlag,
  kWholeNumber,
  kReal,    ///< Also takes a percentage.
  kText,    ///< A list is joined with commas.
  kChoice,  ///< One of `choices`.
  kTexts,   ///< On a command line, it may be repeated.
  kList,    ///< A text is split at commas.
  kOutput,  ///< The path of a file to write.
  kLines,   ///< The path of a file, or a list of its lines.
  kData,    ///< `Data`, or one path.
  kFiles,   ///< `Data`, or any number of paths.
  kModel,   ///< A `Classifier`, or a path.
  kJudge,   ///< A `Judge`, which no command line can give.
};

struct OptionDescription {
  std::string id;
  OptionType type;
  std::string placeholder;
  std::string help;
  /// What holds if it is not given, as a value or in words. It is empty if that is nothing.
  std::string fallback;
  std::vector<std::string> choices;
  std::string group;  ///< The heading that it is listed under.
  char letter = 0;    ///< Its short name on a command line, if it has one.
  /// Such an option is required, and a command line gives it by its place.
  bool is_positional = false;
  /// If this is set, it is a positional that is left out when that other option is given.
  std::string replaced_by;

  /// The help, with the default and the choices.
  [[nodiscard]] std::string explanation() const;
  /// As a command line has it, such as `-m, --min-support N`.
  [[nodiscard]] std::string usage() const;
  /// Whether it is among those that say how to read a corpus, which most jobs share.
  [[nodiscard]] bool is_for_reading() const { return group == "Reading" && !is_positional; }
};

struct JobDescription {
  std::string name;
  std::string purpose;
  std::vector<OptionDescription> options;
  std::string footer;  ///< Remarks and examples for a command line.
};

[[nodiscard]] const std::vector<JobDescription>& jobs();
/// Throws `UsageError` if there is none.
[[nodiscard]] const JobDescription& job_named(std::string_view name);

/// Runs any job. Its positional arguments are among the options.
Result run(std::string_view job, const Options& options, const Context& context = {});
/// Likewise, with the options in two sets, which must not overlap.
Result run(std::string_view job, Options arguments, const Options& options, const Context& context);

/// Reads a corpus once, to keep. It takes the options of `save` that say how to read.
[[nodiscard]] HeldCorpus hold(const Data& corpus, const Options& options = {},
                              const Context& context = {});

/// The records as a kind of pattern sees them, under the reading options of `find`. The forest is a
/// Boost.Graph graph, and `record_graph` gives any of its records as one.
[[nodiscard]] std::shared_ptr<const Forest> forest_of(const std::string& kind, const Data& corpus,
                                                      const Options& options = {},
                                                      const Context& context = {});

/// The members of a JSON object, as options of a job. A null is left out. JSON may come from
/// another process, so an option that would name a file is refused.
[[nodiscard]] Options options_from_json(std::string_view job, std::string_view json);

/// An option as a command line has it, such as `--min-support`.
[[nodiscard]] std::string long_flag(std::string_view id);
/// The `OptionSpeller` for a terminal, which is the same except for `-o`.
[[nodiscard]] std::string as_flag(std::string_view id);

/// The options for reading that any of the commands has, each once.
[[nodiscard]] std::vector<OptionDescription> reading_options(
    std::span<const JobDescription* const> commands);
/// The page docs/options.md.
[[nodiscard]] std::string reference_of_options(std::span<const JobDescription* const> commands);

/// These take the text of a pattern, and the layers of the corpus that it is from.
[[nodiscard]] std::string draw_pattern(std::string_view kind,
                                       const std::vector<std::string>& layers,
                                       std::string_view pattern);
[[nodiscard]] std::vector<std::string> labels_of_pattern(std::string_view kind,
                                                         const std::vector<std::string>& layers,
                                                         std::string_view pattern);

/// A tree or graph pattern, with its vertices in the order of its text.
struct PatternGraph {
  bool is_directed = true;
  /// Each has its layer and its label.
  std::vector<std::tuple<std::string, std::string>> vertices;
  /// Each has its two vertices, its side as `<`, `>` or nothing, and its label.
  std::vector<std::tuple<std::size_t, std::size_t, std::string, std::string>> edges;
};
[[nodiscard]] PatternGraph graph_of_pattern(std::string_view kind,
                                            const std::vector<std::string>& layers,
                                            std::string_view pattern);

}  // namespace sentei
