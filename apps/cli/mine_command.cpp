#include <fmt/core.h>

#include "apps/cli/commands.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/job.h"
#include "lib/base/strings.h"
#include "lib/criteria/support_threshold.h"
#include "miners/kinds.h"

namespace sentei::cli {
namespace {

constexpr std::size_t kFirstLook = 50;

class MineCommand final : public Command {
 public:
  [[nodiscard]] std::string name() const override { return "mine"; }
  [[nodiscard]] std::string purpose() const override {
    return "List the patterns that recur in a corpus";
  }

  void declare(Arguments& arguments) override {
    arguments.choice("KIND", kind_, kind_names(), "The kind of pattern");
    arguments.group("Which patterns");
    arguments.text("-m,--min-support", min_support_, "N",
                   "The fewest records that must hold a pattern: a count (5) or a share (2.5%, "
                   "0.025)");
    arguments.whole_number("-M,--min-size", min_size_, 1, "N", "The fewest items or nodes");
    arguments.whole_number("-L,--max-size", max_size_, 1, "N", "The most items or nodes");
    arguments.whole_number("--top", job_.top, 1, "K", "Only the K most frequent, best first");
    arguments.flag("--closed", closed_, "Only patterns that no larger one equals in support");
    arguments.flag("--maximal", maximal_, "Only patterns with no larger frequent one");
    arguments.whole_number(
        "--max-gap", max_gap_, 0, "G",
        "Sequences: the most events skipped between neighbours; 0 gives n-grams");
    input_.declare(arguments);
    arguments.group("Results");
    arguments.flag("--count", job_.count_only, "Print only the number of patterns");
    arguments.flag("--sort", job_.sort, "Most frequent first; holds all results in memory");
    arguments.list("--columns", columns_, "A,B",
                   "Extra columns: occurrences, share, records, ids, example");
    common_.declare(arguments, {"tsv", "jsonl", "fimi", "spmf"});
    arguments.footer(
        "With neither --min-support nor --top, shows the top 50 patterns of size 2 or more.\n\n"
        "Examples:\n"
        "  sentei mine trees corpus.conllu\n"
        "  sentei mine trees corpus.conllu --label upos -m 1% -M 3 --sort --columns example\n"
        "  sentei mine sequences corpus.conllu --label lemma --max-gap 0 -m 10 --closed\n"
        "  sentei mine itemsets baskets.csv -m 1% --maximal -o patterns.tsv");
  }

  void run() override {
    const Kind& kind = kind_named(kind_);
    settle_options(kind);
    Job::run(common_, [&](Job& job) {
      const Corpus corpus = job.read(input_.files, input_.options);
      if (threshold_) job_.scope.min_support = threshold_->of(corpus.forest.record_count());
      const MiningResult result = kind.mine(corpus.forest, job_, job.search_control());
      return fmt::format("{}; {}; {}{}", describe(corpus), describe_limits(corpus),
                         counted(result.patterns, "pattern"),
                         result.patterns == "0" ? ": " + why_empty(corpus, result) : "");
    });
  }

 private:
  void settle_options(const Kind& kind) {
    input_.read_as(kind);
    if (closed_) kind.require("--closed");
    if (maximal_) kind.require("--maximal");
    if (max_gap_) kind.require("--max-gap");
    const std::string format = common_.format();
    if (format == "fimi" || format == "spmf") kind.require("--to " + format);
    refuse_with("--count", job_.count_only,
                {{"--top", job_.top.has_value()},
                 {"--sort", job_.sort},
                 {"--columns", !columns_.empty()},
                 {"--to", !common_.to.empty()}});
    refuse_with("--closed", closed_, {{"--maximal", maximal_}});
    if (maximal_ && min_support_.empty()) throw UsageError("--maximal needs --min-support");
    if (closed_ || maximal_) job_.scope.condense = closed_ ? Condense::kClosed : Condense::kMaximal;
    job_.scope.max_gap = max_gap_;
    if (!min_support_.empty()) threshold_.emplace(min_support_);
    first_look_ = !threshold_ && !job_.top;
    if (first_look_ && job_.count_only) throw UsageError("--count needs --min-support");
    if (first_look_) job_.top = kFirstLook;

    job_.scope.max_size = max_size_.value_or(kAnySize);
    job_.min_size = min_size_.value_or(first_look_ && job_.scope.max_size > 1 ? 2 : 1);
    if (job_.min_size > job_.scope.max_size) throw UsageError("--min-size is more than --max-size");
    job_.table = PatternTable(format, columns_);
    input_.options.keep_text = job_.table.needs_text();
  }

  [[nodiscard]] std::string describe_limits(const Corpus& corpus) const {
    if (first_look_) {
      return fmt::format("the top {} of size {} or more, as no --min-support or --top was given",
                         kFirstLook, job_.min_size);
    }
    const std::string limits =
        threshold_ ? threshold_->describe(corpus.forest.record_count()) : "any support";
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
  std::optional<std::size_t> max_gap_;
  bool closed_ = false;
  bool maximal_ = false;
  std::vector<std::string> columns_;

  InputArguments input_;
  JobArguments common_;

  MiningJob job_;
  std::optional<SupportThreshold> threshold_;
  bool first_look_ = false;
};

}  // namespace

std::unique_ptr<Command> make_mine_command() { return std::make_unique<MineCommand>(); }

}  // namespace sentei::cli
