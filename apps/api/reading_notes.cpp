#include "apps/api/reading_notes.h"

#include <fmt/ranges.h>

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

}  // namespace

std::string describe(const ReadingReport& corpus, bool with_classes) {
  return fmt::format(
      "{} read{} as {}{}{}{}", counted(corpus.sizes.records, "record"),
      corpus.files > 1 ? " from " + counted(corpus.files, "file") : "",
      fmt::join(corpus.formats, " and "), with_classes ? describe_classes(corpus.sizes) : "",
      corpus.passed_over == 0
          ? ""
          : mention(", {} left out by `where`", grouped(std::to_string(corpus.passed_over))),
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
  for (const std::string& value : RecordFilter(options.where).values_not_met(corpus.where))
    notes.push_back(mention("`where`: no record has the {}", value));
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
