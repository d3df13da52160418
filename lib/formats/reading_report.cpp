#include "lib/formats/reading_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/strings.h"

namespace sentei {

void ReadingReport::add(const ReadingReport& later) {
  sizes.add(later.sizes);
  layers = later.layers;
  for (const std::string& format : later.formats) add_format(format);
  files += later.files;
  if (skipped == 0) first_skipped = later.first_skipped;
  skipped += later.skipped;
  passed_over += later.passed_over;
  left_out += later.left_out;
  sifted += later.sifted;
  RecordFilter::add(later.where, where);
  punctuation.add(later.punctuation);
  lost_words = lost_words || later.lost_words;
  ignored_words = ignored_words || later.ignored_words;
  holds_sentences = holds_sentences && later.holds_sentences;
  holds_dependencies = holds_dependencies && later.holds_dependencies;
  has_directed = has_directed || later.has_directed;
  has_undirected = has_undirected || later.has_undirected;
}

void ReadingReport::add_format(std::string_view name) {
  if (std::ranges::count(formats, name) == 0) formats.emplace_back(name);
}

void ReadingReport::check(const Portion& whole) const {
  const Total met = sizes.records + skipped + passed_over;
  if (met > kMaxRecords) throw Error(kTooManyRecords);
  if (has_directed && has_undirected) throw Error(mixed_directions());
  if (!whole.options.classes.empty() && whole.classes.size() != met + left_out) {
    throw Error(fmt::format(
        "{} has {}, but the input has {}; it needs one class for each and no header, and a blank "
        "line is no record",
        whole.options.classes, counted(whole.classes.size(), "line"),
        counted(met + left_out, "record")));
  }
  const auto check_list = [&](const std::vector<std::string>& names, std::string_view id) {
    if (names.empty() || names.size() == met) return;
    throw Error(fmt::format("{} has {}, but the input has {}; it needs one for each",
                            option_named(id), counted(names.size(), "name"),
                            counted(met, "record")));
  };
  if (whole.options.classes.empty()) check_list(whole.classes, "classes");
  check_list(whole.groups, "groups");
  RecordFilter(whole.options).check_all_were_met(where);
  if (passed_over > 0 && passed_over == met) throw Error(nothing_left());
  if (skipped > 0 && skipped == met) throw Error("no record is valid; the first: " + first_skipped);
  if (whole.is_contrast && !whole.options.where.empty() && sizes.classes.size() < 2)
    throw Error(mention("`where` leaves no record on one side of the contrast"));
}

}  // namespace sentei
