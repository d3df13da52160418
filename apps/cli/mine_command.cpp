#include <fmt/core.h>

#include "apps/cli/commands.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/job.h"
#include "lib/base/strings.h"
#include "lib/criteria/support_threshold.h"
#include "miners/trees/mine_trees.h"

namespace sentei::cli {
namespace {

constexpr std::size_t kFirstLook = 50;

void refuse_together(bool first, const char* first_name, bool second, const char* second_name) {
  if (!first || !second) return;
  throw UsageError(fmt::format("{} and {} cannot be used together", first_name, second_name));
}

class MineCommand final : public Command {
 public:
  [[nodiscard]] std::string name() const override { return "mine"; }
  [[nodiscard]] std::string purpose() const override {
    return "List the patterns that recur in a corpus";
  }

  void declare(Arguments& arguments) override {
    arguments.choice("KIND", kind_, {"trees"}, "The kind of pattern");
    arguments.group("Which patterns");
    arguments.text("-m,--min-support", min_support_, "N",
                   "The fewest records that must hold a pattern: a count (5) or a share (2.5%, "
                   "0.025)");
    arguments.whole_number("-M,--min-size", min_size_, 1, "N", "The fewest nodes");
    arguments.whole_number("-L,--max-size", max_size_, 1, "N", "The most nodes");
    arguments.whole_number("--top", job_.top, 1, "K", "Only the K most frequent, best first");
    input_.declare(arguments);
    arguments.group("Results");
    arguments.flag("--count", job_.count_only, "Print only the number of patterns");
    arguments.flag("--sort", job_.sort, "Most frequent first; holds all results in memory");
    arguments.list("--columns", columns_, "A,B",
                   "Extra columns: occurrences, share, records, ids, example");
    arguments.choice("--to", format_, {"tsv", "jsonl"}, "The format (default: tsv)");
    common_.declare(arguments);
    arguments.footer(
        "With neither --min-support nor --top, shows the top 50 patterns of size 2 or more.\n\n"
        "Examples:\n"
        "  sentei mine trees corpus.conllu\n"
        "  sentei mine trees corpus.conllu --label upos -m 1% -M 3 --sort --columns example\n"
        "  sentei mine trees wsj/ --strip-functions -m 100 -o patterns.tsv");
  }

  void run() override {
    settle_options();
    Job::run(common_, [&](Job& job) {
      const Corpus corpus = job.read(input_.files, input_.options);
      if (threshold_) job_.scope.min_support = threshold_->of(corpus.forest.record_count());
      const MiningResult result = mine_trees(corpus.forest, job_, job.search_control());
      return fmt::format("{}; {}; {}{}", describe(corpus), describe_limits(),
                         counted(result.patterns, "pattern"),
                         result.patterns == "0" ? ": " + why_empty(corpus, result) : "");
    });
  }

 private:
  void settle_options() {
    refuse_together(job_.count_only, "--count", job_.top.has_value(), "--top");
    refuse_together(job_.count_only, "--count", job_.sort, "--sort");
    refuse_together(job_.count_only, "--count", !columns_.empty(), "--columns");
    refuse_together(job_.count_only, "--count", !format_.empty(), "--to");
    if (!min_support_.empty()) threshold_.emplace(min_support_);
    first_look_ = !threshold_ && !job_.top;
    if (first_look_ && job_.count_only) throw UsageError("--count needs --min-support");
    if (first_look_) job_.top = kFirstLook;

    job_.max_size = max_size_.value_or(kAnySize);
    job_.min_size = min_size_.value_or(first_look_ && job_.max_size > 1 ? 2 : 1);
    if (job_.min_size > job_.max_size) throw UsageError("--min-size is more than --max-size");
    job_.table = PatternTable(format_.empty() ? "tsv" : format_, columns_);
    input_.options.keep_text = job_.table.needs_text();
  }

  [[nodiscard]] std::string describe_limits() const {
    if (first_look_) {
      return fmt::format("the top {} of size {} or more, as no --min-support or --top was given",
                         kFirstLook, job_.min_size);
    }
    std::string limits = fmt::format("min support {}", job_.scope.min_support);
    if (threshold_ && threshold_->is_share()) limits += " (" + threshold_->text() + ")";
    return job_.top ? fmt::format("{}, top {}", limits, *job_.top) : limits;
  }

  [[nodiscard]] std::string why_empty(const Corpus& corpus, const MiningResult& result) const {
    if (corpus.forest.record_count() == 0) return "the input holds no records";
    if (result.frequent_labels == 0) {
      return fmt::format("the commonest label is in only {}; lower --min-support",
                         counted(result.highest_support, "record"));
    }
    return fmt::format("none reaches size {}; lower --min-size{}", job_.min_size,
                       job_.scope.min_support > 1 ? " or --min-support" : "");
  }

  std::string kind_;
  std::string min_support_;
  std::optional<std::size_t> min_size_;
  std::optional<std::size_t> max_size_;
  std::vector<std::string> columns_;
  std::string format_;
  InputArguments input_;
  JobArguments common_;

  MiningJob job_;
  std::optional<SupportThreshold> threshold_;
  bool first_look_ = false;
};

}  // namespace

std::unique_ptr<Command> make_mine_command() { return std::make_unique<MineCommand>(); }

}  // namespace sentei::cli
