#include "summaries/summary_listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lib/base/strings.h"
#include "lib/criteria/min_documents.h"
#include "lib/query/marked_text.h"
#include "lib/query/phrase.h"
#include "lib/render/drawing.h"
#include "lib/render/pattern_page.h"

namespace sentei {
namespace {

/// A pattern's own occurrences, in the form in which a search would have them.
class OwnOccurrences final : public Evidence, public Locator {
 public:
  OwnOccurrences(const Forest& forest, const SummaryPattern& pattern)
      : forest_(forest),
        pattern_(pattern),
        occurrences_(records_of(pattern.occurrences)),
        records_(occurrences_) {
    records_.erase(std::unique(records_.begin(), records_.end()), records_.end());
  }

  std::span<const RecordId> records() override { return records_; }
  std::span<const RecordId> occurrences() override { return occurrences_; }
  std::vector<LabelId> labels(const Candidate& /*candidate*/) override { return pattern_.labels; }

  /// The order of items depends on the search that matched them, so they are put in that of labels.
  std::vector<Match> locate(std::span<const Step> /*steps*/, RecordId record) override {
    Match match =
        std::ranges::lower_bound(pattern_.occurrences, record, {}, &Occurrence::record)->nodes;
    match.resize(pattern_.labels.size());
    for (auto node = match.begin(); const LabelId label : pattern_.labels) {
      const auto own = std::find_if(node, match.end(),
                                    [&](NodeId other) { return forest_.has_label(other, label); });
      if (own != match.end()) std::iter_swap(node, own);
      ++node;
    }
    return {match};
  }

 private:
  const Forest& forest_;
  const SummaryPattern& pattern_;
  std::vector<RecordId> occurrences_;
  std::vector<RecordId> records_;
};

}  // namespace

SummaryListing::SummaryListing(const Kind& kind, const Forest& forest,
                               const SummaryOptions& options)
    : kind_(kind), forest_(forest), options_(options) {
  if (options.contrasts) classes_.emplace(forest);
}

std::vector<ColumnHeading> SummaryListing::headings() const {
  using enum ColumnType;
  std::vector<ColumnHeading> columns{
      {"support", kInteger},  {"size", kInteger},      {"pattern", kPattern}, {"gain", kReal},
      {"explains", kInteger}, {"documents", kInteger}, {"phrase", kText},     {"example", kText}};
  if (classes_) {
    columns.push_back({"favours", kText});
    for (const std::string& name : classes_->names())
      columns.push_back({"explains_" + name, kInteger});
  }
  if (options_.finds_variants)
    columns.insert(columns.end(), {{"row", kInteger}, {"variant", kInteger}});
  return columns;
}

void SummaryListing::write(const Summary& summary, TableFormat format,
                           const std::function<void(std::string_view)>& write) const {
  const Table table(format, headings());
  write(table.header());
  const auto write_one = [&](const SummaryPattern& pattern, std::size_t number,
                             std::size_t variant) {
    // A variant explains nothing of its own.
    const bool is_row = variant == 0;
    const Occurrence& example = *examples(pattern, 1)[0];
    Bytes bytes;
    Table::Row row = table.row(bytes);
    row.integer(pattern.support).integer(pattern.size).spelling(pattern.text).real(pattern.gain);
    row.integer(is_row ? pattern.occurrences.size() : 0);
    row.integer(is_row ? count_documents(forest_, records_of(pattern.occurrences)) : 0);
    row.text(phrase(pattern)).text(mark_words(forest_, example.record, words(example)));
    if (classes_) {
      row.text(classes_->names()[pattern.favours]);
      for (const Count count : counts_by_class(pattern)) row.integer(is_row ? count : 0);
    }
    if (options_.finds_variants) row.integer(number).integer(variant);
    row.end();
    write(view(bytes));
  };
  for (std::size_t number = 0; const SummaryRow& row : summary.rows) {
    write_one(row, ++number, 0);
    for (std::size_t i = 0; i < row.variants.size(); ++i) write_one(row.variants[i], number, i + 1);
  }
}

Page SummaryListing::page(const Summary& summary, bool has_dependencies) const {
  constexpr std::size_t kExamples = 3;
  Page page{.was_cut = summary.rows.size() > Page::kMaxPatterns,
            .columns = {"gain", "explains", "documents", "support"},
            .bars_heading = classes_ ? "per million words" : "",
            .folded = "that it stands for"};
  std::vector<double> class_words(classes_ ? classes_->count() : 0);
  for (RecordId record = 0; classes_ && record < forest_.record_count(); ++record)
    class_words[classes_->of(record)] += forest_.word_count(record);
  for (const SummaryRow& own : summary.rows) {
    if (page.rows.size() == Page::kMaxPatterns) break;
    Page::Row& row = page.rows.emplace_back();
    row.figures.push_back(figure(own, has_dependencies));
    for (const SummaryPattern& variant : own.variants)
      row.figures.push_back(figure(variant, has_dependencies));
    row.cells = {own.gain, std::uint64_t{own.occurrences.size()},
                 std::uint64_t{count_documents(forest_, records_of(own.occurrences))},
                 std::uint64_t{own.support}};
    double longest = 0;
    for (ClassId id = 0; const Count count : counts_by_class(own)) {
      const double rate = 1e6 * count / std::max(class_words[id], 1.0);
      row.bars.push_back({classes_->names()[id], id, rate,
                          fmt::format("{} ({})", grouped(std::to_string(std::llround(rate))),
                                      grouped(std::to_string(count)))});
      longest = std::max(longest, rate);
      ++id;
    }
    for (Page::ClassBar& bar : row.bars) bar.length /= longest;
    if (classes_) row.class_name = classes_->names()[own.favours];
    std::vector<MatchedExample> matches;
    for (const Occurrence* one : examples(own, kExamples))
      matches.push_back({one->record, one->nodes});
    row.examples = page_examples(forest_, kind_.parse(forest_.layer_names(), own.text), matches,
                                 has_dependencies);
  }
  return page;
}

Page::Figure SummaryListing::figure(const SummaryPattern& pattern, bool has_dependencies) const {
  const PatternOutline outline = kind_.parse(forest_.layer_names(), pattern.text);
  std::vector<Count> positions;
  if (has_dependencies && !outline.links.empty()) {
    for (const NodeId node : pattern.occurrences[0].nodes)
      positions.push_back(forest_.position(node));
  }
  return {pattern.text, to_svg(outline, forest_.layer_names(), positions),
          has_dependencies || kind_.view != View::kGraphs ? phrase(pattern) : ""};
}

std::string SummaryListing::phrase(const SummaryPattern& pattern) const {
  OwnOccurrences own(forest_, pattern);
  return usual_phrase(forest_, {}, own, own);
}

std::vector<Count> SummaryListing::counts_by_class(const SummaryPattern& pattern) const {
  if (!classes_) return {};
  std::vector<Count> counts(classes_->count());
  for (const Occurrence& one : pattern.occurrences) ++counts[classes_->of(one.record)];
  return counts;
}

std::vector<const Occurrence*> SummaryListing::examples(const SummaryPattern& pattern,
                                                        std::size_t count) const {
  constexpr long kEasyLength = 60;
  std::vector<const Occurrence*> chosen;
  const auto awkwardness = [&](const Occurrence& one) {
    const auto document = [&](const Occurrence* other) { return forest_.document(other->record); };
    return std::tuple{std::ranges::count(chosen, one.record, &Occurrence::record),
                      classes_ && classes_->of(one.record) != pattern.favours,
                      std::ranges::count(chosen, document(&one), document),
                      std::abs(std::ssize(forest_.text(one.record)) - kEasyLength)};
  };
  while (chosen.size() < std::min(count, pattern.occurrences.size()))
    chosen.push_back(&*std::ranges::min_element(pattern.occurrences, {}, awkwardness));
  return chosen;
}

std::vector<NodeId> SummaryListing::words(const Occurrence& occurrence) const {
  return matched_words(forest_, {&occurrence.nodes, 1});
}

}  // namespace sentei
