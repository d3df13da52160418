#include <fmt/core.h>

#include <limits>

#include "apps/cli/commands.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/job.h"
#include "apps/cli/match_arguments.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"
#include "lib/criteria/score.h"
#include "lib/criteria/support_threshold.h"
#include "lib/mining/pattern_table.h"

namespace sentei::cli {
namespace {

constexpr std::size_t kFirstLook = 50;

class MineCommand final : public Command {
 public:
  [[nodiscard]] std::string name() const override { return "mine"; }
  [[nodiscard]] std::string purpose() const override {
    return "List the patterns that recur in a corpus, or that set its classes apart";
  }

  void declare(Arguments& arguments) override {
    matching_.declare(arguments);
    arguments.text(
        "-m,--min-support", min_support_, "N",
        "The fewest records that must hold a pattern: a count (5) or a share (2.5%, 0.025)");
    arguments.whole_number("-M,--min-size", min_size_, 1, "N", "The fewest items or nodes");
    arguments.whole_number("-L,--max-size", max_size_, 1, "N", "The most items or nodes");
    arguments.whole_number("--top", job_.top, 1, "K", "Only the K best, best first");
    arguments.flag("--closed", closed_, "Only patterns that no larger one equals in support");
    arguments.flag("--maximal", maximal_, "Only patterns with no larger frequent one");
    arguments.texts("--contains", job_.contains, "LABEL",
                    "Only patterns that hold this label; repeat it to ask for several");
    arguments.texts("--exclude", job_.excludes, "LABEL",
                    "No pattern that holds this label; may be repeated");
    arguments.texts(
        "--root", job_.roots, "LABEL",
        "Only trees with this root, or sequences that start with it; repeat it to allow several");
    arguments.group("Contrasts");
    arguments.choice(
        "--by", by_, Score::names(),
        "What makes a pattern better (default: support, or g2 with --against or --significant)");
    arguments.real("--min-score", job_.min_score, 0, std::numeric_limits<double>::max(), "X",
                   "The least score of a contrast");
    arguments.files("--against", input_.options.against,
                    "Contrast the input with the files that follow");
    arguments.real("--significant", job_.significance, 0, 1, "ALPHA",
                   "Only patterns that differ between two classes by Fisher's exact test, with "
                   "this chance of any false one");
    input_.declare(arguments);
    input_.declare_classes(arguments);
    arguments.group("Results");
    arguments.flag("--count", job_.count_only, "Print only the number of patterns");
    arguments.flag("--sort", job_.sort, "Best first; holds all results in memory");
    arguments.list("--columns", job_.columns, "A,B",
                   "Extra columns: occurrences, share, records, ids, example");
    common_.declare(arguments, {"tsv", "jsonl", "fimi", "spmf"});
    arguments.footer(
        "With no threshold and no --top, shows the top 50 patterns of size 2 or more.\n\n"
        "Examples:\n"
        "  sentei mine trees corpus.conllu\n"
        "  sentei mine trees corpus.conllu --label upos -m 1% -M 3 --sort --columns example\n"
        "  sentei mine trees corpus.conllu --class-key meta::genre --by g2 --top 100\n"
        "  sentei mine sequences corpus.conllu --label lemma --max-gap 0 -m 10 --closed\n"
        "  sentei mine itemsets baskets.csv -m 1% --maximal -o patterns.tsv");
  }

  void run() override {
    const Kind& kind = matching_.kind();
    input_.read_as(kind);
    settle_contrast();
    settle_limits(kind);
    settle_output(kind);
    Job::run(common_, [&](Job& job) {
      const Corpus corpus = job.read(input_.files, input_.options);
      if (threshold_) job_.scope.min_support = threshold_->of(corpus.forest.record_count());
      if (!max_size_)
        job.advise("this search is long; --max-size or a higher --min-support would shorten it",
                   10);
      for (const std::string& name : job_.excludes) {
        if (find_labels(corpus.forest, name).empty())
          Job::note("--exclude " + excerpt(name) + " is no label of the input");
      }
      const MiningResult result = kind.mine(corpus.forest, job_, job.search_control());
      return fmt::format("{}{}; {}; {}{}", describe(corpus),
                         job_.needs_classes() ? describe_classes(corpus.forest) : "",
                         describe_limits(corpus, result), counted(result.patterns, "pattern"),
                         result.patterns == "0" ? ": " + why_empty(corpus.forest, result) : "");
    });
  }

 private:
  void settle_contrast() {
    job_.shows_classes = !input_.options.against.empty();
    job_.by = !by_.empty() ? by_ : job_.needs_classes() ? "g2" : "support";
    if (job_.min_score && job_.by == "support")
      throw UsageError("--min-score needs a contrast, such as --by chi2");
    if (job_.significance == 0.0 || job_.significance == 1.0) {
      throw UsageError("--significant takes a level between 0 and 1, such as 0.05");
    }
    if (!job_.needs_classes())
      input_.refuse_classes("classes matter only to a contrast, such as --by chi2");
    input_.options.requires_classes = job_.needs_classes();
  }

  void settle_limits(const Kind& kind) {
    if (!job_.roots.empty()) kind.require("--root");
    refuse_with("--closed", closed_, {{"--maximal", maximal_}});
    if (maximal_ && min_support_.empty()) throw UsageError("--maximal needs --min-support");
    if (closed_ || maximal_) job_.scope.condense = closed_ ? Condense::kClosed : Condense::kMaximal;
    job_.scope.max_gap = matching_.max_gap;

    if (!min_support_.empty()) threshold_.emplace(min_support_);
    first_look_ = !threshold_ && !job_.top && !job_.min_score && !job_.significance;
    if (first_look_ && job_.count_only)
      throw UsageError("--count needs a threshold, such as --min-support");
    if (first_look_) job_.top = kFirstLook;

    job_.scope.max_size = max_size_.value_or(kAnySize);
    job_.min_size = min_size_.value_or(first_look_ && job_.scope.max_size > 1 ? 2 : 1);
    if (job_.min_size > job_.scope.max_size) throw UsageError("--min-size is more than --max-size");
  }

  void settle_output(const Kind& kind) {
    job_.format = common_.format();
    if (job_.format == "fimi" || job_.format == "spmf") {
      kind.require("--to " + job_.format);
      refuse_with("--to " + job_.format, true, {{"a contrast", job_.needs_classes()}});
    }
    refuse_with("--count", job_.count_only,
                {{"--top", job_.top.has_value()},
                 {"--sort", job_.sort},
                 {"--columns", !job_.columns.empty()},
                 {"--to", !common_.to.empty()}});
    input_.options.keep_text = PatternTable(job_.format, job_.columns).needs_text();
  }

  [[nodiscard]] std::string describe_limits(const Corpus& corpus,
                                            const MiningResult& result) const {
    if (first_look_) {
      return fmt::format("the top {} of size {} or more by {}, as no threshold or --top was given",
                         kFirstLook, job_.min_size, job_.by);
    }
    std::string limits =
        threshold_ ? threshold_->describe(corpus.forest.record_count()) : "any support";
    if (job_.min_score) limits += fmt::format(", {} at least {}", job_.by, *job_.min_score);
    if (job_.significance) {
      limits += fmt::format(", p at most {:.6g} ({} / {})",
                            *job_.significance / static_cast<double>(result.correction),
                            *job_.significance, result.correction);
    }
    return job_.top ? fmt::format("{}, top {} by {}", limits, *job_.top, job_.by) : limits;
  }

  [[nodiscard]] std::string why_empty(const Forest& forest, const MiningResult& result) const {
    if (forest.record_count() == 0) return "the input holds no records";
    for (const std::vector<std::string>* names : {&job_.contains, &job_.roots}) {
      for (const std::string& name : *names) {
        if (find_labels(forest, name).empty()) return "the input has no label " + excerpt(name);
      }
    }
    if (result.frequent_labels == 0) {
      return fmt::format("the commonest label is in only {}; lower --min-support",
                         counted(result.highest_support, "record"));
    }
    if (job_.significance) return "none is significant";
    if (job_.min_score) return "none scores so high; lower --min-score";
    if (!job_.contains.empty() || !job_.roots.empty())
      return "none within the limits has the labels asked for";
    return fmt::format("none reaches size {}; lower --min-size{}", job_.min_size,
                       job_.scope.min_support > 1 ? " or --min-support" : "");
  }

  MatchArguments matching_;
  std::string min_support_;
  std::optional<std::size_t> min_size_;
  std::optional<std::size_t> max_size_;
  bool closed_ = false;
  bool maximal_ = false;
  std::string by_;
  InputArguments input_;
  JobArguments common_;

  MiningJob job_;
  std::optional<SupportThreshold> threshold_;
  bool first_look_ = false;
};

}  // namespace

std::unique_ptr<Command> make_mine_command() { return std::make_unique<MineCommand>(); }

}  // namespace sentei::cli
