#include "lib/render/pattern_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "lib/base/strings.h"
#include "lib/query/marked_text.h"
#include "lib/render/drawing.h"
#include "lib/render/graph_example.h"

namespace sentei {
namespace {

/// Keeps about so many bytes at the head and the tail of a text, in whole characters.
std::string clipped(std::string_view text, std::size_t head, std::size_t tail) {
  if (text.size() <= head + tail + 16) return std::string(text);
  const auto boundary = [&](std::size_t at) {
    while (at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
    return at;
  };
  return std::string(text.substr(0, boundary(head)))
      .append(" … ")
      .append(text.substr(boundary(text.size() - tail)));
}

class PageMaker {
 public:
  PageMaker(const Kind& kind, const Forest& forest, const MiningJob& job, const Batch& mined,
            bool has_dependencies)
      : kind_(kind), forest_(forest), mined_(mined), has_dependencies_(has_dependencies) {
    if (job.needs_classes()) counter_.emplace(forest, job.per);
  }

  Page make() {
    Page page{.was_cut = mined_.size() > Page::kMaxPatterns,
              .grouped_by = kind_.view == View::kTrees       ? "root"
                            : kind_.view == View::kSequences ? "first item"
                                                             : ""};
    for (const ResultColumn& column : mined_.columns) {
      const std::string& name = column.name();
      const bool drawn =
          name == "pattern" || name == "phrase" || name == "example" || name == "size";
      if (!drawn && !holds(name, "_")) page.columns.push_back(name);
    }
    if (counter_) {
      page.bars_heading =
          counter_->per() == Per::kWords
              ? "per million words"
              : fmt::format("share of {}", kPerNames[static_cast<std::size_t>(counter_->per())]);
    }
    std::map<std::int64_t, std::size_t> rows_by_records;
    for (std::size_t i = 0; i < std::min(mined_.size(), Page::kMaxPatterns); ++i) {
      const PatternOutline outline = kind_.parse(forest_.layer_names(), mined_["pattern"].text(i));
      const auto [place, is_new] =
          rows_by_records.emplace(mined_[kRecordsKeyColumn.name].integer(i), page.rows.size());
      if (is_new) {
        Page::Row& row = page.rows.emplace_back(Page::Row{outline.nodes[0].label, {}, {}, bars(i)});
        row.examples = page_examples(forest_, outline, examples_in(mined_, i), has_dependencies_);
        if (counter_) row.class_name = mined_["favours"].text(i);
        for (const std::string& name : page.columns) row.cells.push_back(mined_[name].cell(i));
      }
      page.rows[place->second].figures.push_back(figure(i, outline));
    }
    return page;
  }

 private:
  [[nodiscard]] Page::Figure figure(std::size_t pattern, const PatternOutline& outline) const {
    std::vector<Count> positions;
    if (has_dependencies_ && !outline.links.empty())
      positions = std::get<std::vector<Count>>(mined_[kPositionsColumn.name].cell(pattern));
    return {outline.text, to_svg(outline, forest_.layer_names(), positions),
            outline.nodes.size() > 1 && (has_dependencies_ || kind_.view != View::kGraphs)
                ? std::string(mined_["phrase"].text(pattern))
                : ""};
  }

  [[nodiscard]] std::vector<Page::ClassBar> bars(std::size_t pattern) const {
    std::vector<Page::ClassBar> bars;
    if (!counter_) return bars;
    const Per per = counter_->per();
    const char* const prefix = per == Per::kWords     ? "occurrences_"
                               : per == Per::kRecords ? "support_"
                                                      : "documents_";
    double longest = 0;
    for (ClassId id = 0; id < counter_->classes().count(); ++id) {
      const std::string& name = counter_->classes().names()[id];
      const std::int64_t count = mined_[prefix + name].integer(pattern);
      const double rate = static_cast<double>(count) / std::max<Count>(counter_->size(id), 1);
      const std::string value = per == Per::kWords
                                    ? grouped(std::to_string(std::llround(1e6 * rate)))
                                    : fmt::format("{:.1f}%", 100 * rate);
      bars.push_back(
          {name, id, rate, fmt::format("{} ({})", value, grouped(std::to_string(count)))});
      longest = std::max(longest, rate);
    }
    for (Page::ClassBar& bar : bars) bar.length /= std::max(longest, 1e-300);
    return bars;
  }

  const Kind& kind_;
  const Forest& forest_;
  const Batch& mined_;
  bool has_dependencies_;
  std::optional<ClassCounter> counter_;
};

}  // namespace

std::vector<Page::Example> page_examples(const Forest& forest, const PatternOutline& pattern,
                                         std::span<const MatchedExample> matches,
                                         bool has_dependencies) {
  constexpr std::size_t kContext = 90;
  std::vector<Page::Example> examples;
  for (const auto& [record, match] : matches) {
    Page::Example& example = examples.emplace_back(Page::Example{forest.id(record)});
    if (!has_dependencies && !forest.links(record).empty()) {
      example.source = "graph " + example.source;
      if (examples.size() == 1)
        example.svg_markup = graph_example_svg(forest, record, pattern, match);
      continue;
    }
    const auto parts = cut_at_words(forest, record, matched_words(forest, {&match, 1}));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const bool last = i > 0 && i + 1 == parts.size();
      example.parts.push_back(clipped(parts[i], i == 0 ? 0 : kContext, last ? 0 : kContext));
    }
  }
  return examples;
}

void prepare_for_page(MiningJob& job) {
  job.format = "packed";
  job.top = std::min(job.top.value_or(kAnySize), Page::kMaxPatterns + 1);
  if (!job.has_column("phrase")) job.columns.emplace_back("phrase");
  job.own_columns = {&kRecordsKeyColumn, &kPositionsColumn, &kExamplesColumn};
}

Page pattern_page(const Kind& kind, const Forest& forest, const MiningJob& job, const Batch& mined,
                  bool has_dependencies) {
  return PageMaker(kind, forest, job, mined, has_dependencies).make();
}

}  // namespace sentei
