#include <fmt/ranges.h>

#include "apps/api/input_options.h"
#include "apps/api/job.h"
#include "apps/api/reading_notes.h"
#include "apps/api/session.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/render/sketch_page.h"
#include "lib/requests/sketch_table.h"
#include "lib/results/batch_builder.h"

namespace sentei::api {
namespace {

class SketchJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "sketch"; }
  [[nodiscard]] std::string purpose() const override {
    return "Show the words that go with a word, relation by relation";
  }

  void declare(OptionTable& table) override {
    table.text("word", sketch_.word, "", "The lemma to sketch").positional("WORD");
    input_.declare_files(table);
    table.group("The sketch");
    table.text("pos", sketch_.pos, "UPOS", "Only where the word has this part of speech");
    table.text("label", sketch_.label, "FIELD", "What words are known by, such as form or lower")
        .by_default("lemma");
    table.whole_number("min_count", min_count_, 1, "N", "The fewest times a collocate must occur")
        .by_default(std::to_string(sketch_.min_count));
    table.whole_number("top", top_, 1, "K", "The most collocates in a box, for each side")
        .by_default(std::to_string(sketch_.top));
    table.group("Comparing");
    table.text("versus", sketch_.versus, "WORD", "Compare it with this word");
    table.text("class_key", sketch_.class_key, "KEY",
               "Compare it in the two classes that this comment gives");
    declare_class_groups(table, sketch_.class_groups);
    table.group("Results");
    output_.declare(table, {"tsv", "jsonl", "html"});
    table.footer(
        "Examples:\n"
        "  sentei sketch take corpus.conllu -o take.html\n"
        "  sentei sketch big corpus.conllu --versus large\n"
        "  sentei sketch get corpus.conllu --class-key meta::genre --where meta::genre=news,vlog");
  }

  Result run() override {
    settle();
    return Session::run(output_, [&](Session& session) {
      const HeldCorpus corpus = session.hold(input_);
      const RecordRuns runs(
          corpus, [&](double share) { session.show(fmt::format("{:.0f}% counted", 100 * share)); });
      const SketchCounts counts(runs, sketch_);
      const auto table = [&](TableFormat format) {
        return sketch_table(runs.columns(), counts, sketch_, format);
      };
      BatchBuilder builder;
      builder.add(table(TableFormat::kPacked));
      const Batch batch = builder.take();
      const auto page = [&] {
        return sketch_page(batch, counts.sides(),
                           {title(), page_command(), {describe_words(counts) + "."}});
      };

      const std::string format = output_.format();
      session.write(format == "html" ? page() : table(parse_table_format(format)));
      // A notebook shows the page, and keeps the table.
      if (output_.takes_batches()) session.result().text = page();
      if (const std::string why = why_empty(counts, batch); !why.empty()) session.note(why);
      return fmt::format("{}; {}; {}", describe(corpus.report()), describe_words(counts),
                         counted(batch.size(), "collocate"));
    });
  }

 private:
  void settle() {
    input_.files->origin().require_whole("sketch");
    if (!sketch_.class_groups.empty() && sketch_.class_key.empty())
      sketch_.class_key = input_.options.class_key;
    refuse_with(mention("`versus`"), !sketch_.versus.empty(),
                {{"classes", !sketch_.class_key.empty()}});
    if (sketch_.word.empty() || !is_text(sketch_.word) || !is_text(sketch_.versus))
      throw UsageError("the word must be text in UTF-8");
    if (to_composed(sketch_.versus) == to_composed(sketch_.word))
      throw UsageError(mention("`versus` takes another word"));
    sketch_.min_count = min_count_.value_or(sketch_.min_count);
    sketch_.top = top_.value_or(sketch_.top);
  }

  [[nodiscard]] std::string title() const {
    return sketch_.word + (sketch_.versus.empty() ? "" : " and " + sketch_.versus) +
           (sketch_.pos.empty() ? "" : " as " + sketch_.pos);
  }

  [[nodiscard]] std::string describe_words(const SketchCounts& counts) const {
    std::vector<std::string> parts;
    for (std::size_t side = 0; side < counts.sides().size(); ++side) {
      parts.push_back(fmt::format("{} {} {}", counted(counts.frequency(side), "occurrence"),
                                  sketch_.class_key.empty() ? "of" : "in",
                                  excerpt(counts.sides()[side])));
    }
    return fmt::to_string(fmt::join(parts, " and "));
  }

  [[nodiscard]] std::string why_empty(const SketchCounts& counts, const Batch& batch) const {
    for (std::size_t side = 0; sketch_.class_key.empty() && side < counts.sides().size(); ++side) {
      if (counts.frequency(side) > 0) continue;
      return fmt::format("no word has the {} {}{}", sketch_.label, excerpt(counts.sides()[side]),
                         sketch_.pos.empty() ? "" : " and the part of speech " + sketch_.pos);
    }
    if (batch.size() > 0) return "";
    return counts.boxes().empty() ? "the word has no collocates"
                                  : mention("no collocate is frequent enough; lower `min_count`");
  }

  SketchOptions sketch_;
  std::optional<std::size_t> min_count_;
  std::optional<std::size_t> top_;
  InputOptions input_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Job> make_sketch_job() { return std::make_unique<SketchJob>(); }

}  // namespace sentei::api
