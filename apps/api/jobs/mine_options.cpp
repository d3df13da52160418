#include "apps/api/jobs/mine_options.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "lib/base/strings.h"
#include "lib/formats/label_scheme.h"
#include "lib/mining/extensions.h"
#include "lib/mining/pattern_table.h"
#include "lib/mining/without_punctuation.h"
#include "lib/query/named_layers.h"
#include "lib/query/pattern_reader.h"
#include "lib/render/drawing.h"
#include "lib/render/listing.h"
#include "miners/trees/complete/complete_mining.h"

namespace sentei::api {
namespace {

Per usual_per(const Corpus& corpus, View view, const PatternLimits& scope) {
  const bool is_text = corpus.holds_sentences && !corpus.sizes.only_numbers;
  if (view == View::kTrees || view == View::kGraphs) return is_text ? Per::kWords : Per::kRecords;
  // Only where the elements are neighbours do occurrences grow in step with the words.
  const bool is_n_gram = view == View::kSequences && (scope.max_gap == 0 || scope.max_size == 1);
  return is_text && is_n_gram ? Per::kWords : Per::kLengths;
}

}  // namespace

void MineOptions::declare(OptionTable& table) {
  matching.declare(table);
  table
      .text("min_support", min_support_, "N",
            "The fewest records that must hold a pattern: a count (5) or a share (2.5%, 0.025)")
      .letter('m');
  table.whole_number("min_size", min_size_, 1, "N", "The fewest items, nodes or edges").letter('M');
  table.whole_number("max_size", max_size_, 1, "N", "The most items, nodes or edges").letter('L');
  table.whole_number("min_documents", min_documents_, 1, "N",
                     "The fewest documents (# newdoc, or else files) that must hold a pattern");
  table.whole_number("top", job.top, 1, "K", "Only the K best, best first");
  table.flag("closed", closed_, "Only patterns for which no larger one has the very same records");
  table.flag("maximal", maximal_, "Only patterns with no larger frequent one");
  table.texts("contains", job.contains, "LABEL",
              "Only patterns that hold this label or relation; repeat it to ask for several");
  table.text("extends", extends, "PATTERN", "Only larger patterns that contain this one");
  matching.declare_complete(table);
  table.texts("exclude", job.excludes, "LABEL",
              "No pattern that holds this label; may be repeated");
  table.texts(
      "root", job.roots, "LABEL",
      "Only trees with this root, or sequences that start with it; repeat it to allow several");
  table.judge("criterion", judge_, "A function of your own that says which patterns qualify");

  table.group("Contrasts");
  table.choice("by", by_, Score::names(), "What makes a pattern better")
      .by_default(
          mention("support, or g2 with `against`, `per`, `significant` or a contrast's column"));
  table.choice("per", per_, {kPerNames.begin(), kPerNames.end()}, "What a contrast counts")
      .by_default("words for text; lengths for itemsets and sequences with gaps; else records");
  table.real("min_score", job.min_score, 0, std::numeric_limits<double>::max(), "X",
             "The least score of a contrast");
  table.files("against", input.against,
              "Contrast the input with the files that follow, less any records of the input");
  table.real("significant", job.significance, 0, 1, "ALPHA",
             "Only patterns that differ between two classes, with this chance of any false one");
  input.declare(table);
  table.flag("keep_punct", keep_punct_, kKeepPunctHelp);
  input.declare_classes(table);
  table.group("Results");
  table.flag("count", job.count_only, "Print only the number of patterns");
  table.flag("sort", job.sort, "Best first; holds all results in memory");
  table.choice("sort_by", job.sort_by, numeric_column_names(),
               mention("Rank by this column, for `top` too, and show it"));
  table.list("columns", job.columns, "A,B",
             fmt::format("Extra columns: {}; effects gives those from rate to dispersion",
                         fmt::join(optional_column_names(), ", ")));
  output.declare(table, {"tsv", "jsonl", "html", "text", "dot", "grew", "fimi", "spmf", "gspan"});
  table.footer(
      "With no threshold and no --top, shows the top 50 patterns of size 2 or more, without "
      "punctuation.\n\n"
      "Examples:\n"
      "  sentei mine trees corpus.conllu\n"
      "  sentei mine trees corpus.conllu --label upos -m 1% -M 3 --sort --columns example\n"
      "  sentei mine trees corpus.conllu --class-key meta::genre --by g2 -o genres.html\n"
      "  sentei mine trees corpus.conllu --label lemma --root take -m 5 --sort-by logdice\n"
      "  sentei mine sequences corpus.conllu --label lemma --max-gap 0 -m 10 --closed\n"
      "  sentei mine itemsets baskets.csv -m 1% --maximal -o patterns.tsv");
}

void MineOptions::settle() {
  const Kind& kind = matching.kind();
  input.read_as(kind);
  if (judge_) settle_criterion();
  settle_columns();
  settle_contrast();
  settle_limits(kind);
  if (!extends.empty()) settle_extends(kind);
  if (matching.complete) check_complete();
  settle_first_look();
  settle_output(kind);
  input.options.needs_numbers =
      job.counts_documents() || job.has_column_with(PatternColumn::kNeedsRecords);
}

void MineOptions::settle_for(const Corpus& corpus) {
  if (threshold) job.scope.min_support = threshold->of(corpus.sizes.records);
  hides_punctuation = exclude_punctuation_labels(corpus.punctuation, job);
  if (job.needs_classes() && per_.empty())
    job.per = usual_per(corpus, input.options.view, job.scope);
}

void MineOptions::settle_for_edges(const Forest& forest) {
  forest_ = &forest;
  if (hides_punctuation) exclude_punctuation_edges(forest, job);
}

void MineOptions::settle_criterion() {
  job.text_criterion = [this](const Candidate& candidate, std::string_view text,
                              Evidence& evidence) {
    std::vector<Count> numbers;
    for (const RecordId record : evidence.records()) numbers.push_back(forest_->number(record));
    const auto [qualifies, may_grow] = judge_(text, candidate.size(), numbers);
    return verdict_of(qualifies, may_grow);
  };
}

void MineOptions::settle_columns() {
  const auto effects = std::ranges::find(job.columns, "effects");
  if (effects == job.columns.end()) return;
  job.columns.insert(job.columns.erase(effects),
                     {"rate", "log-ratio", "log-ratio-low", "log-ratio-high", "percent-diff",
                      "odds-ratio", "dispersion"});
}

void MineOptions::settle_contrast() {
  job.shows_classes =
      input.against || !per_.empty() || job.has_column_with(PatternColumn::kNeedsClasses);
  if (!per_.empty())
    job.per = static_cast<Per>(std::ranges::find(kPerNames, per_) - kPerNames.begin());
  job.by = !by_.empty() ? by_ : job.needs_classes() ? "g2" : "support";
  if (job.min_score && job.by == "support")
    throw UsageError(mention("`min_score` needs a contrast, such as `by` chi2"));
  if (job.sort_by == "p" && !job.significance)
    throw UsageError(mention("`sort_by` p needs `significant`"));
  if (job.significance == 0.0 || job.significance == 1.0) {
    throw UsageError(mention("`significant` takes a level between 0 and 1, such as 0.05"));
  }
  if (!job.needs_classes())
    input.refuse_classes(mention("classes matter only to a contrast, such as `by` g2"));
  input.options.requires_classes = job.needs_classes();
}

void MineOptions::settle_limits(const Kind& kind) {
  if (!job.roots.empty()) kind.require("root");
  refuse_with(mention("`closed`"), closed_, {{mention("`maximal`"), maximal_}});
  if (maximal_ && min_support_.empty()) throw UsageError(mention("`maximal` needs `min_support`"));
  if (closed_ || maximal_) job.scope.condense = closed_ ? Condense::kClosed : Condense::kMaximal;
  job.scope.max_gap = matching.max_gap;

  if (!min_support_.empty()) threshold.emplace(min_support_);
  job.min_documents = min_documents_.value_or(1);
  job.scope.max_size = max_size_.value_or(kAnySize);
}

void MineOptions::check_complete() const {
  refuse_with(mention("`complete`"), true,
              {{mention("`closed`"), closed_},
               {mention("`maximal`"), maximal_},
               {mention("several layers in `label`"), holds(input.options.label, ",")}});
}

void MineOptions::settle_extends(const Kind& kind) try {
  constexpr std::size_t kUsualGrowth = 2;
  adopt_named_layers(extends, kind.parse, input.options);
  // Nothing else would end the search among the few records of a rare pattern.
  limits_extensions = !threshold && !max_size_ && !matching.complete;
  if (!limits_extensions) return;
  const std::size_t size =
      size_of_pattern(kind, LabelScheme(input.options.label).layer_names(), extends);
  job.scope.max_size = std::max(size + kUsualGrowth, min_size_.value_or(0));
} catch (const PatternError& error) {
  throw UsageError(error.message());
}

std::string MineOptions::settle_for_extensions(const Forest& forest) try {
  if (extends.empty()) return "";
  return ask_for_extensions(matching.kind(), forest, extends,
                            {matching.embedded, matching.unordered, matching.max_gap.has_value()},
                            job);
} catch (const PatternError& error) {
  throw UsageError(error.message());
}

Miner MineOptions::miner() const {
  return matching.complete ? complete_subtree_miner(matching.unordered) : matching.kind().mine;
}

void MineOptions::settle_first_look() {
  // Beside a ranking by anything but support, documents are a filter and no threshold.
  const bool ranks = !job.count_only && (job.needs_classes() || !job.sort_by.empty());
  first_look =
      !threshold && !job.top && !job.min_score && !job.significance && (!min_documents_ || ranks);
  if (first_look && job.count_only)
    throw UsageError(mention("`count` needs a threshold, such as `min_support`"));
  if (first_look) job.top = kFirstLook;
  refuse_with(mention("`keep_punct`"), keep_punct_,
              {{mention("`no_punct`"), input.options.no_punct}});
  input.options.tallies_punctuation = first_look && !keep_punct_ && !input.options.no_punct;

  // These have no bound, so something else must end the search.
  const bool collocations = job.sort_by == "pmi" || job.sort_by == "logdice";
  const bool endless = !threshold && job.scope.max_size == kAnySize && !min_documents_ &&
                       !job.min_score && !job.significance && !matching.complete;
  pairs_only = collocations && endless && min_size_.value_or(2) <= 2;
  if (pairs_only) job.scope.max_size = 2;
  const bool is_unbounded = !job.sort_by.empty() && job.sort_by != "score" &&
                            !pattern_column(job.sort_by)->has(PatternColumn::kNeverRises);
  if (is_unbounded && endless && !pairs_only)
    throw UsageError(mention("`sort_by` ") + job.sort_by +
                     mention(" needs `min_support` or `max_size`"));

  job.min_size = min_size_.value_or(first_look && job.scope.max_size > 1 ? 2 : 1);
  if (job.min_size > job.scope.max_size)
    throw UsageError(mention("`min_size` is more than `max_size`"));
}

void MineOptions::settle_output(const Kind& kind) {
  output.counts = job.count_only;
  job.format = output.format();
  if (job.format == "fimi" || job.format == "spmf" || job.format == "gspan") {
    kind.require("to " + job.format);
    refuse_with(
        mention("`to` ") + job.format, true,
        {{"a contrast", job.needs_classes()}, {mention("`sort_by`"), !job.sort_by.empty()}});
  }
  refuse_with(mention("`count`"), job.count_only,
              {{mention("`top`"), job.top.has_value()},
               {mention("`sort`"), job.sort},
               {mention("`sort_by`"), !job.sort_by.empty()},
               {mention("`columns`"), !job.columns.empty()},
               {mention("`to`"), !output.to.empty()},
               {"a page", job.format == "html"}});
  refuse_with(mention("`to` gspan"), job.format == "gspan",
              {{mention("`columns`"), !job.columns.empty()}});
  if (kind.view == View::kSets && (job.per == Per::kWords || job.has_column("per-million")))
    throw UsageError(
        "an itemset occurs once in a record, so it has no rate per words; mine sequences for that");
  if (job.format == "grew") {
    kind.require("to grew");
    check_grew_labels(input.options);
  }
  PatternTable::check_columns(job);

  if (Listing::writes(job.format)) job.format = "packed";
  input.options.keep_text = job.format == "html" || job.has_column_with(PatternColumn::kNeedsText);
}

}  // namespace sentei::api
