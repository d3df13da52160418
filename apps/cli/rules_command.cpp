#include <fmt/core.h>

#include "apps/cli/commands.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/job.h"
#include "lib/base/strings.h"
#include "lib/criteria/support_threshold.h"
#include "miners/itemsets/association_rules.h"
#include "miners/kinds.h"

namespace sentei::cli {
namespace {

class RulesCommand final : public Command {
 public:
  [[nodiscard]] std::string name() const override { return "rules"; }
  [[nodiscard]] std::string purpose() const override {
    return "List association rules: records that hold these items tend to hold those";
  }

  void declare(Arguments& arguments) override {
    arguments.group("Which rules");
    arguments.text("-m,--min-support", min_support_, "N",
                   "The fewest records that must hold both sides: a count (5) or a share (2.5%, "
                   "0.025); required");
    arguments.real(
        "--min-confidence", min_confidence_, 0, 1, "X",
        "The least share of the antecedent's records that hold the consequent: 0.6 or 60%");
    arguments.real("--min-lift", min_lift_, 0, std::numeric_limits<double>::max(), "X",
                   "The least ratio of the confidence to the consequent's share of all records");
    arguments.whole_number("-M,--min-size", min_size_, 2, "N", "The fewest items on both sides");
    arguments.whole_number("-L,--max-size", max_size_, 2, "N", "The most items on both sides");
    arguments.whole_number("--max-consequent", max_consequent_, 1, "N",
                           "The most items in the consequent");
    arguments.whole_number("--top", job_.top, 1, "K", "Only the K best, best first");
    input_.declare(arguments);
    arguments.group("Results");
    arguments.flag("--count", job_.count_only, "Print only the number of rules");
    arguments.flag("--sort", sort_, "Best first, by lift unless --sort-by says otherwise");
    arguments.choice("--sort-by", job_.sort_by, rule_measures(), "What makes a rule better");
    common_.declare(arguments);
    arguments.footer("Example:\n  sentei rules baskets.csv -m 1% --min-confidence 0.5 --top 20");
  }

  void run() override {
    refuse_with("--count", job_.count_only,
                {{"--top", job_.top.has_value()},
                 {"--sort", sort_},
                 {"--sort-by", !job_.sort_by.empty()},
                 {"--to", !common_.to.empty()}});
    if (min_support_.empty()) throw UsageError("rules needs --min-support; 1% is a usual start");
    const SupportThreshold threshold(min_support_);
    job_.min_confidence = min_confidence_.value_or(0);
    job_.min_lift = min_lift_.value_or(0);
    job_.min_size = min_size_.value_or(2);
    job_.max_size = max_size_.value_or(kAnySize);
    if (job_.min_size > job_.max_size) throw UsageError("--min-size is more than --max-size");
    job_.max_consequent = max_consequent_.value_or(kAnySize);
    if ((sort_ || job_.top) && job_.sort_by.empty()) job_.sort_by = "lift";
    job_.format = parse_table_format(common_.format());
    input_.read_as(itemset_kind());

    Job::run(common_, [&](Job& job) {
      const Corpus corpus = job.read(input_.files, input_.options);
      job_.min_support = threshold.of(corpus.forest.record_count());
      const RulesResult result = find_rules(corpus.forest, job_, job.search_control());
      return fmt::format("{}; {}; {}{}", describe(corpus),
                         threshold.describe(corpus.forest.record_count()),
                         counted(result.rules, "rule"), remark(result));
    });
  }

 private:
  [[nodiscard]] std::string remark(const RulesResult& result) const {
    if (result.itemsets == 0) {
      return fmt::format(": no {} items are frequent together; lower --min-support", job_.min_size);
    }
    if (result.rules == 0) return ": lower --min-confidence or --min-lift";
    if (job_.top >= result.rules || !job_.top) return "";
    return fmt::format(", of which the top {} by {} are shown", *job_.top, job_.sort_by);
  }

  std::string min_support_;
  std::optional<double> min_confidence_;
  std::optional<double> min_lift_;
  std::optional<std::size_t> min_size_;
  std::optional<std::size_t> max_size_;
  std::optional<std::size_t> max_consequent_;
  bool sort_ = false;

  InputArguments input_;
  JobArguments common_;
  RulesJob job_;
};

}  // namespace

std::unique_ptr<Command> make_rules_command() { return std::make_unique<RulesCommand>(); }

}  // namespace sentei::cli
