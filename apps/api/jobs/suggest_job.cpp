#include <fmt/ranges.h>

#include <set>

#include "apps/api/job.h"
#include "apps/api/jobs/kept_pipes.h"
#include "apps/api/rule_list.h"
#include "apps/api/session.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "miners/kinds.h"
#include "miners/rules/rule_measures.h"

namespace sentei::api {
namespace {

class SuggestJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "suggest"; }
  [[nodiscard]] std::string purpose() const override {
    return "Apply rules: the best new items for each record, with the rule behind each";
  }

  void declare(OptionTable& table) override {
    table.lines("rules", rules_, "RULES", "What the command rules wrote, as TSV, CSV or JSON Lines")
        .positional("RULES");
    table.group("Which items");
    table.whole_number("top", top_, 1, "K", "The most items for each record")
        .by_default(std::to_string(job_.top));
    table
        .choice("sort_by", sort_by_, {rule_measures().begin(), rule_measures().begin() + 3},
                "What makes a rule better")
        .by_default(rule_measures()[job_.sort_by]);
    table.whole_number("max_gap", max_gap_, 0, "G",
                       "Sequential rules: the most events skipped between neighbours");
    input_.declare(table);
    table.group("Results");
    output_.declare(table);
    table.footer("Example:\n  sentei suggest rules.tsv new-baskets.csv --top 3");
  }

  Result run() override {
    job_.top = top_.value_or(job_.top);
    if (!sort_by_.empty())
      job_.sort_by = std::ranges::find(rule_measures(), sort_by_) - rule_measures().begin();
    job_.format = parse_table_format(output_.format());
    input_.files->origin().require_whole("suggest");

    return Session::run(output_, [&](Session& session) {
      if (!rules_.list) session.claim(rules_.path);
      const RuleList rules(rules_);
      job_.sequential = rules.is_sequential();
      job_.lists_items = !job_.sequential && (job_.format == TableFormat::kJsonl ||
                                              job_.format == TableFormat::kPacked);
      const Kind& kind = job_.sequential ? sequence_kind() : itemset_kind();
      if (max_gap_) {
        if (rules.size() > 0) kind.require("max_gap");
        job_.max_gap = std::min<std::size_t>(*max_gap_, kNone);
      }
      input_.read_as(kind);
      input_.files = with_pipes_kept(*input_.files, session);
      SharedCorpus corpus = session.read(input_);
      std::vector<GivenRule> given = rules.parse(corpus->forest.layer_names());
      const Items known = items_of(given);
      corpus = best_reading(corpus, known);
      note_unknown(session, corpus->forest, known);
      const RecordId served =
          suggest_items(corpus->forest, std::move(given), job_, session.search_control());
      return fmt::format("{}; {}; suggestions for {}", describe(*corpus),
                         counted(rules.size(), "rule"), counted(served, "record"));
    });
  }

 private:
  using Items = std::set<std::string, std::less<>>;

  static Items items_of(const std::vector<GivenRule>& rules) {
    Items items;
    for (const GivenRule& rule : rules) {
      for (const PatternOutline* side : {&rule.antecedent, &rule.consequent}) {
        for (const PatternOutline::Node& node : side->nodes) items.insert(node.label);
      }
    }
    return items;
  }

  /// The bytes of its words that are items of the rules. An item counts for more than its parts.
  static std::size_t known_length(const Forest& forest, const Items& known) {
    std::vector<std::size_t> lengths;
    for (LabelId label = 0; label < forest.labels().size(); ++label) {
      const std::string_view text = forest.labels().text(label);
      lengths.push_back(known.contains(text) ? text.size() : 0);
    }
    std::size_t length = 0;
    for (NodeId node = 0; node < forest.node_count(); ++node) length += lengths[forest.label(node)];
    return length;
  }

  /// A few baskets may not show that they are CSV, as in `root vegetables`, but the rules do.
  [[nodiscard]] SharedCorpus best_reading(const SharedCorpus& first, const Items& known) const try {
    const auto is_plain = [](const std::string& format) {
      return format == "lines" || format == "text";
    };
    if (!input_.options.format.empty() || !std::ranges::all_of(first->formats, is_plain))
      return first;
    ReadOptions options = input_.options;
    options.format = "csv";
    const SharedCorpus cells = input_.files->origin().share({}, options, {});
    return known_length(cells->forest, known) > known_length(first->forest, known) ? cells : first;
  } catch (const Error&) {
    return first;  // It is no CSV.
  }

  static void note_unknown(Session& session, const Forest& forest, const Items& known) {
    constexpr std::size_t kMostShown = 3;
    if (known.empty()) return;
    std::set<std::string> unknown;
    for (NodeId node = 0; node < forest.node_count(); ++node) {
      bool is_known = forest.position(node) == 0;
      for (std::size_t layer = 0; layer < forest.layer_count(); ++layer)
        is_known = is_known || known.contains(forest.labels().text(forest.label(node, layer)));
      if (!is_known) unknown.emplace(forest.labels().text(forest.label(node)));
    }
    std::vector<std::string> shown;
    for (const std::string& item : unknown) {
      if (shown.size() < kMostShown) shown.push_back(excerpt(item));
    }
    if (unknown.empty()) return;
    session.note(fmt::format("no rule has {}{}", fmt::join(shown, ", "),
                             unknown.size() > kMostShown
                                 ? " or " + counted(unknown.size() - kMostShown, "other item")
                                 : ""));
  }

  Lines rules_;
  std::optional<std::size_t> top_;
  std::optional<std::size_t> max_gap_;
  std::string sort_by_;

  InputOptions input_;
  OutputOptions output_;
  SuggestionsJob job_;
};

}  // namespace

std::unique_ptr<Job> make_suggest_job() { return std::make_unique<SuggestJob>(); }

}  // namespace sentei::api
