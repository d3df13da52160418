#include <fmt/format.h>

#include <cmath>

#include "apps/api/input_options.h"
#include "apps/api/job.h"
#include "apps/api/kind_options.h"
#include "apps/api/reading_notes.h"
#include "apps/api/session.h"
#include "lib/base/strings.h"
#include "lib/corpus/label_text.h"
#include "summaries/summary_listing.h"

namespace sentei::api {
namespace {

class SummaryJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "summary"; }
  [[nodiscard]] std::string purpose() const override {
    return "List a few patterns that together describe a corpus, or how its classes differ";
  }

  void declare(OptionTable& table) override {
    matching_.declare(table);
    table.whole_number("top", top_, 1, "K", "Stop after K rows, even if more would pay")
        .by_default(std::to_string(kUsualRows));
    table.whole_number("min_size", options_.min_size, 1, "N", "The fewest items, nodes or edges")
        .letter('M');
    table.whole_number("max_size", max_size_, 1, "N", "The most items, nodes or edges")
        .letter('L')
        .by_default(std::to_string(kLargestSummaryPattern));
    table.whole_number("min_documents", min_documents_, 1, "N",
                       "The fewest documents (# newdoc, or else files) that a row must be in");
    table.flag("krimp", options_.krimp,
               "Itemsets: compress in Krimp's code, as SLIM does, with no limit on the rows");
    table.files("against", input_.against,
                "Contrast the input with the files that follow, less any records of the input");
    input_.declare(table);
    table.flag("keep_punct", keep_punct_, kKeepPunctHelp);
    input_.declare_classes(table);
    table.group("Results");
    table.flag("variants", options_.finds_variants,
               "Under each row, list the patterns that it stands for");
    output_.declare(table, {"tsv", "jsonl", "html"});
    table.footer(
        "With an option on classes, or --against, the rows set the classes apart.\n\n"
        "Examples:\n"
        "  sentei summary trees corpus.conllu --label lemma\n"
        "  sentei summary trees corpus.conllu --label lemma,upos --class-key meta::genre -o "
        "genres.html");
  }

  Result run() override {
    settle();
    return Session::run(output_, [&](Session& session) {
      const SharedCorpus held = session.read(input_);
      const Corpus& corpus = *held;
      if (options_.min_documents > std::max<Count>(corpus.sizes.documents, 1)) {
        throw UsageError(mention("`min_documents` is {}, but the input has {}",
                                 options_.min_documents,
                                 counted(corpus.sizes.documents, "document")));
      }
      options_.punctuation = find_labels(corpus.forest, corpus.punctuation.labels());
      const Summary summary =
          summarize(matching_.kind(), corpus.forest, options_, session.search_control());
      std::string line = fmt::format("{}; {}", describe(corpus, options_.contrasts), tell(summary));
      const SummaryListing listing(matching_.kind(), corpus.forest, options_);
      if (output_.format() == "html") {
        Page page = listing.page(summary, corpus.holds_dependencies);
        page.header = {"Summary of " + input_.files->origin().short_name(),
                       page_command(),
                       {spell_options(mention("{}, `label` {}. {}.", matching_.kind().name,
                                              input_.options.label, line),
                                      as_flag)}};
        session.write(page.html());
      } else {
        listing.write(summary, parse_table_format(output_.format()),
                      [&](std::string_view rows) { session.write(rows); });
      }
      return line;
    });
  }

 private:
  static constexpr std::size_t kUsualRows = 50;

  void settle() {
    input_.read_as(matching_.kind());
    input_.files->origin().require_whole("summary");
    refuse_with(mention("`keep_punct`"), keep_punct_,
                {{mention("`no_punct`"), input_.options.no_punct}});
    options_.top = top_.value_or(options_.krimp ? kAnySize : kUsualRows);
    options_.max_size = max_size_.value_or(kLargestSummaryPattern);
    if (options_.max_size > kLargestSummaryPattern)
      throw UsageError(mention("`max_size` is at most {} in a summary", kLargestSummaryPattern));
    if (options_.min_size > options_.max_size)
      throw UsageError(mention("`min_size` is more than `max_size`"));
    options_.min_documents = std::min<std::size_t>(min_documents_.value_or(1), kNone);
    options_.max_gap = matching_.max_gap;
    options_.contrasts = input_.against || input_.names_classes();
    if (options_.krimp) check_for_krimp();
    options_.finds_variants = options_.finds_variants || output_.format() == "html";
    input_.options.requires_classes = options_.contrasts;
    input_.options.tallies_punctuation = !keep_punct_ && !input_.options.no_punct;
    input_.options.keep_text = true;
  }

  void check_for_krimp() const {
    if (matching_.kind().view != View::kSets)
      throw UsageError(mention("`krimp` does not apply to {}", matching_.kind().name));
    refuse_with(mention("`krimp`"), true,
                {{"a contrast", options_.contrasts},
                 {"layers", holds(input_.options.label, ",")},
                 {mention("`variants`"), options_.finds_variants},
                 {mention("`min_size`"), options_.min_size.has_value()},
                 {mention("`max_size`"), max_size_.has_value()},
                 {mention("`min_documents`"), min_documents_.has_value()}});
  }

  [[nodiscard]] std::string tell(const Summary& summary) const {
    const std::string lead = options_.punctuation.empty()
                                 ? ""
                                 : mention("punctuation left out (`keep_punct` keeps it); ");
    if (summary.rows.empty()) {
      return lead + (options_.contrasts ? "no pattern sets the classes apart beyond chance"
                                        : "no pattern recurs enough beyond chance to pay");
    }
    double gain = 0;
    for (const SummaryRow& row : summary.rows) gain += row.gain;
    const auto bits = [](double number) {
      return counted(static_cast<std::size_t>(std::llround(number)), "bit");
    };
    return fmt::format(
        "{}{}, {}; {}", lead, counted(summary.rows.size(), "pattern"),
        options_.krimp
            ? fmt::format("which code the input in {} ({:.1f}% of {})", bits(summary.coded_bits),
                          100 * summary.coded_bits / summary.plain_bits, bits(summary.plain_bits))
            : "for a gain of " + bits(gain),
        summary.was_cut ? mention("a higher `top` may give more") : "no more pay");
  }

  KindOptions matching_;
  InputOptions input_;
  OutputOptions output_;
  SummaryOptions options_;
  std::optional<std::size_t> top_;
  std::optional<std::size_t> max_size_;
  std::optional<std::size_t> min_documents_;
  bool keep_punct_ = false;
};

}  // namespace

std::unique_ptr<Job> make_summary_job() { return std::make_unique<SummaryJob>(); }

}  // namespace sentei::api
