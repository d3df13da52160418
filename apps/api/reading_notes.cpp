#include "apps/api/reading_notes.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "lib/base/mention.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/classes.h"

namespace sentei::api {
namespace {

std::string describe_classes(const CorpusSizes& corpus) {
  constexpr std::size_t kMostListed = 6;
  const Classes classes(corpus);
  if (classes.count() > kMostListed) return fmt::format(" ({} classes)", classes.count());

  std::vector<std::string> sizes;
  for (ClassId id = 0; id < classes.count(); ++id)
    sizes.push_back(excerpt(classes.names()[id]) + " " + grouped(std::to_string(classes.size(id))));
  return fmt::format(" ({})", fmt::join(sizes, ", "));
}

std::string describe_passed_over(const ReadingReport& corpus) {
  const auto left_out = [](std::size_t records, std::string_view id) {
    return records == 0 ? ""
                        : fmt::format(", {} left out by {}", grouped(std::to_string(records)),
                                      option_named(id));
  };
  // The filter also judges invalid records, which are counted as skipped.
  const std::size_t ungrouped =
      corpus.where.empty() ? 0 : std::min(corpus.where.back().ungrouped, corpus.passed_over);
  return left_out(corpus.passed_over - ungrouped, "where") + left_out(ungrouped, "class_group");
}

}  // namespace

std::string describe(const ReadingReport& corpus, bool with_classes) {
  return fmt::format(
      "{} read{} as {}{}{}{}", counted(corpus.sizes.records, "record"),
      corpus.files > 1 ? " from " + counted(corpus.files, "file") : "",
      fmt::join(corpus.formats, " and "), with_classes ? describe_classes(corpus.sizes) : "",
      describe_passed_over(corpus),
      corpus.skipped == 0 ? "" : ", " + grouped(std::to_string(corpus.skipped)) + " skipped");
}

std::vector<std::string> notes_on_records(const ReadingReport& corpus, const ReadOptions& options) {
  std::vector<std::string> notes;
  if (corpus.skipped > 0) {
    notes.push_back(fmt::format("skipped {}; the first: {}",
                                counted(corpus.skipped, "invalid record"), corpus.first_skipped));
  }
  // A held corpus may have met conditions of its own, before those of this job.
  if (corpus.where.size() != options.where.size()) return notes;
  for (std::string& note : RecordFilter(options).notes_on(corpus.where))
    notes.push_back(std::move(note));
  return notes;
}

std::vector<std::string> notes_on(const ReadingReport& corpus, const ReadOptions& options) {
  std::vector<std::string> notes = notes_on_records(corpus, options);
  if (!options.ignore.empty() && !corpus.ignored_words)
    notes.push_back(mention("`ignore` matches no word; its values are compared exactly"));
  for (std::size_t layer = 0; corpus.sizes.nodes > 0 && layer < corpus.layers.size(); ++layer) {
    if ((corpus.sizes.filled_layers >> layer & 1) == 0)
      notes.push_back(fmt::format("no word has a {}, so each is labelled _", corpus.layers[layer]));
  }
  return notes;
}

}  // namespace sentei::api
