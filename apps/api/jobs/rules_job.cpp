#include <fmt/format.h>

#include "apps/api/input_options.h"
#include "apps/api/job.h"
#include "apps/api/session.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"
#include "lib/criteria/support_threshold.h"
#include "lib/render/rule_page.h"
#include "miners/kinds.h"
#include "miners/rules/rule_measures.h"
#include "miners/rules/rules.h"

namespace sentei::api {
namespace {

/// Whether the order of the input is surely meant. A plain line or row may be just a basket.
bool has_events(const Corpus& corpus) {
  const std::string& times = corpus.reading.time_column;
  if (std::ranges::count(corpus.formats, "spmf") > 0 || (!times.empty() && times != "none"))
    return true;
  const Forest& forest = corpus.forest;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    Count events = 0;
    for (const NodeId node : forest.nodes(record)) events = std::max(events, forest.position(node));
    if (events > 1 && events < forest.word_count(record)) return true;
  }
  return false;
}

class AssociationRulesJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "rules"; }
  [[nodiscard]] std::string purpose() const override {
    return "List association or sequential rules: records with these items tend to hold those";
  }

  void declare(OptionTable& table) override {
    table.group("Which rules");
    table
        .text("min_support", min_support_, "N",
              "The fewest records that must hold both sides: a count (5) or a share (2.5%, 0.025); "
              "required")
        .letter('m');
    table.real("min_confidence", min_confidence_, 0, 1, "X",
               "The least share of the antecedent's records that hold the consequent: 0.6 or 60%");
    table.real("min_lift", min_lift_, 0, std::numeric_limits<double>::max(), "X",
               "The least ratio of the confidence to the consequent's share of all records");
    table.whole_number("min_size", min_size_, 2, "N", "The fewest items on both sides").letter('M');
    table.whole_number("max_size", max_size_, 2, "N", "The most items on both sides").letter('L');
    table.whole_number("max_consequent", max_consequent_, 1, "N",
                       "The most items in the consequent");
    table.whole_number("top", job_.top, 1, "K", "Only the K best, best first");
    table.texts("antecedent", job_.antecedent, "ITEM",
                "Only rules with this item on the left; repeat it to ask for several");
    table.texts("consequent", job_.consequent, "ITEM", "The same for the right");
    table.texts("contains", job_.contains, "ITEM", "The same for either side");
    table.texts("exclude", job_.excludes, "ITEM", "No rule that holds this item; may be repeated");
    table.flag("non_redundant", job_.non_redundant,
               "Drop a rule if a smaller antecedent gives the same consequent as confidently");
    table.flag("sequential", job_.sequential,
               "The sides are sequences, and the consequent comes later");
    table.whole_number("max_gap", max_gap_, 0, "G",
                       "Sequential rules: the most events skipped between neighbours");
    table.flag("unordered", unordered_, "Ignore the order of the input without a note");
    input_.declare(table);
    table.group("Results");
    table.flag("count", job_.count_only, "Print only the number of rules");
    table.flag("sort", sort_, mention("Best first, by lift unless `sort_by` says otherwise"));
    table.choice("sort_by", job_.sort_by, rule_measures(), "What makes a rule better");
    output_.declare(table, {"tsv", "jsonl", "html"});
    table.footer("Example:\n  sentei rules baskets.csv -m 1% --min-confidence 0.5 --top 20");
  }

  Result run() override {
    refuse_with(mention("`count`"), job_.count_only,
                {{mention("`top`"), job_.top.has_value()},
                 {mention("`sort`"), sort_},
                 {mention("`sort_by`"), !job_.sort_by.empty()},
                 {mention("`to`"), !output_.to.empty()}});
    if (min_support_.empty())
      throw UsageError(mention("rules needs `min_support`; 1% is a usual start"));
    const SupportThreshold threshold(min_support_);
    job_.min_confidence = min_confidence_.value_or(0);
    job_.min_lift = min_lift_.value_or(0);
    job_.min_size = min_size_.value_or(2);
    job_.max_size = max_size_.value_or(kAnySize);
    if (job_.min_size > job_.max_size)
      throw UsageError(mention("`min_size` is more than `max_size`"));
    job_.max_consequent = max_consequent_.value_or(kAnySize);
    if ((sort_ || job_.top) && job_.sort_by.empty()) job_.sort_by = "lift";
    output_.counts = job_.count_only;
    const bool makes_page = output_.format() == "html";
    settle_order();
    settle_format(makes_page);
    input_.read_as(kind());
    input_.files->origin().require_whole("rules");

    return Session::run(output_, [&](Session& session) {
      const SharedCorpus held = session.read(input_);
      const Corpus& corpus = *held;
      job_.min_support = threshold.of(corpus.forest.record_count());
      warn(corpus, session);

      BatchBuilder batch;
      SearchControl control = session.search_control();
      if (makes_page) control.write = [&](std::string_view rows) { batch.add(rows); };
      RulesResult result = find_rules(corpus.forest, job_, control);
      if (makes_page) result.rules = std::min<std::size_t>(result.rules, Page::kMaxPatterns);
      const bool drops_word_order = !job_.sequential && !unordered_ && corpus.holds_sentences;
      std::string summary = fmt::format(
          "{}{}; {}; {}{}", describe(corpus), drops_word_order ? ", without their order" : "",
          threshold.describe(corpus.forest.record_count()),
          counted(result.rules, job_.sequential ? "sequential rule" : "rule"),
          remark(result, corpus.forest));
      if (makes_page) {
        Page page = rule_page(batch.take(), kind().parse, corpus.forest.layer_names());
        page.header = {"Rules in " + input_.files->origin().short_name(),
                       page_command(),
                       {spell_options(summary + ".", as_flag)}};
        session.write(page.html());
      }
      return summary;
    });
  }

 private:
  [[nodiscard]] const Kind& kind() const {
    return job_.sequential ? sequence_kind() : itemset_kind();
  }

  /// A limit that only sequences have asks for sequential rules.
  void settle_order() {
    if (max_gap_) job_.max_gap = std::min<std::size_t>(*max_gap_, kNone);
    job_.sequential = job_.sequential || max_gap_ || !input_.options.max_time_gap.empty() ||
                      !input_.options.window.empty();
    if (unordered_ && job_.sequential)
      throw UsageError(mention("`unordered` does not go with `sequential` or its limits"));
  }

  void settle_format(bool makes_page) {
    job_.format = makes_page ? TableFormat::kPacked : parse_table_format(output_.format());
    job_.lists_items = !makes_page && !job_.sequential &&
                       (job_.format == TableFormat::kJsonl || job_.format == TableFormat::kPacked);
    if (!makes_page) return;
    if (job_.count_only) throw UsageError(mention("`count` makes no page"));
    // One more than fits tells that the page was cut.
    job_.top = std::min(job_.top.value_or(kAnySize), Page::kMaxPatterns + 1);
    if (job_.sort_by.empty()) job_.sort_by = "lift";
  }

  void warn(const Corpus& corpus, Session& session) const {
    for (const auto& [id, names] : {std::pair{"antecedent", &job_.antecedent},
                                    {"consequent", &job_.consequent},
                                    {"contains", &job_.contains},
                                    {"exclude", &job_.excludes}}) {
      for (const std::string& name : *names) {
        if (find_labels(corpus.forest, name).empty())
          session.note(option_named(id) + " " + excerpt(name) + " is no item of the input" +
                       other_case(corpus.forest, name));
      }
    }
    if (!job_.sequential && !unordered_ && has_events(corpus)) {
      session.note(
          mention("the input has an order, which these rules ignore; use `sequential` to keep it, "
                  "or `unordered` to leave out this note"));
    }
  }

  static std::string other_case(const Forest& forest, std::string_view name) {
    const std::string lower = to_lower(name);
    for (LabelId label = 0; label < forest.labels().size(); ++label) {
      if (to_lower(forest.labels().text(label)) == lower)
        return ", but " + excerpt(forest.labels().text(label)) + " is";
    }
    return "";
  }

  [[nodiscard]] std::string remark(const RulesResult& result, const Forest& forest) const {
    for (const std::string& name : job_.required()) {
      if (find_labels(forest, name).empty()) return ": no record has " + excerpt(name);
    }
    const bool is_aimed = !job_.required().empty();
    if (!result.has_patterns) {
      return mention(": no {} items{} are frequent together; lower `min_support`", job_.min_size,
                     is_aimed ? " that include those asked for" : "");
    }
    if (result.rules == 0) {
      return min_confidence_ || min_lift_ ? mention(": lower `min_confidence` or `min_lift`")
                                          : mention(": lower `min_support`");
    }
    return job_.top ? ", the best by " + job_.sort_by : "";
  }

  std::string min_support_;
  std::optional<double> min_confidence_;
  std::optional<double> min_lift_;
  std::optional<std::size_t> min_size_;
  std::optional<std::size_t> max_size_;
  std::optional<std::size_t> max_consequent_;
  std::optional<std::size_t> max_gap_;
  bool sort_ = false;
  bool unordered_ = false;

  InputOptions input_;
  OutputOptions output_;
  RulesJob job_;
};

}  // namespace

std::unique_ptr<Job> make_rules_job() { return std::make_unique<AssociationRulesJob>(); }

}  // namespace sentei::api
