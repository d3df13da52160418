#include <fmt/format.h>

#include "apps/api/input_options.h"
#include "apps/api/job.h"
#include "apps/api/jobs/listing_options.h"
#include "apps/api/kind_options.h"
#include "apps/api/session.h"
#include "lib/base/strings.h"
#include "lib/query/named_layers.h"
#include "lib/requests/conllu_writer.h"
#include "lib/requests/sample.h"
#include "lib/results/table.h"

namespace sentei::api {
namespace {

class FindJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "find"; }
  [[nodiscard]] std::string purpose() const override { return "Show where a pattern occurs"; }

  void declare(OptionTable& table) override {
    matching_.declare(table);
    matching_.declare_complete(table);
    table.text("pattern", pattern_, "", "A pattern as 'sentei mine' writes it")
        .positional("PATTERN", /*replaced_by=*/"patterns");
    table.lines("patterns", patterns_, "LIST",
                "In place of PATTERN: results of 'sentei mine', or a file with a pattern a line");
    input_.declare(
        table, mention("A PATTERN as 'sentei mine' writes it, unless `patterns` is given. Then "));
    listing_.declare(table, "Extra columns of metadata, such as meta.genre");
    table.group("Results");
    table.flag("count", count_only_, "Print only the number of records, for each pattern");
    output_.declare(table, {"tsv", "jsonl", "conllu"});
    table.footer(
        "Give the same reading options as when mining. A pattern that names its layers needs no "
        "--label.\n\n"
        "Examples:\n"
        "  sentei find trees '(lemma=take (>obj upos=NOUN))' corpus.conllu\n"
        "  sentei find sequences --patterns ngrams.tsv corpus.conllu --max-gap 0 --count");
  }

  Result run() override {
    const Kind& kind = matching_.kind();
    input_.read_as(kind);
    input_.options.keep_text = !count_only_;
    refuse_with(mention("`count` of one pattern"), count_only_ && !patterns_.is_given(),
                {{mention("`to`"), !output_.to.empty()}});
    refuse_with("PATTERN", !pattern_.empty(), {{mention("`patterns`"), patterns_.is_given()}});
    if (!patterns_.is_given() && (pattern_.empty() || input_.files->origin().is_empty()))
      throw UsageError(mention("find needs a PATTERN or `patterns`, and a FILE"));
    listing_.check(count_only_ ? mention("`count`") : "", output_.format());
    output_.counts = count_only_ && !patterns_.is_given();

    return Session::run(output_, [&](Session& session) {
      const PatternList list = session.read_patterns(
          patterns_.is_given() ? patterns_ : Lines{.list = std::vector{pattern_}});
      as_usage_error([&] {
        ask_for_named_layers(list, kind.parse, input_.options);
        ask_for_needed_labels(list, kind.parse, input_.options);
      });
      if (!listing_.columns.empty() || output_.format() == "conllu") hold_input(session);
      const SharedCorpus held = session.read(input_);
      const Corpus& corpus = *held;
      const std::unique_ptr<Matches> matches = as_usage_error([&] {
        return matching_.match(corpus.forest, list, !count_only_, session.search_control());
      });
      std::size_t total = 0;
      for (std::size_t pattern = 0; pattern < matches->size(); ++pattern)
        total += matches->support(pattern);
      const Sample sample(total, listing_.sample, listing_.seed.value_or(0));
      if (count_only_) {
        write_counts(list, *matches, session);
      } else if (output_.format() == "conllu") {
        write_sentences(corpus.forest, *matches, sample, session);
      } else {
        write_matches(corpus.forest, list, *matches, sample, session);
      }
      return fmt::format(
          "{}; {}{}{}", describe(corpus),
          matches->size() > 1
              ? fmt::format("{}, whose supports sum to {}", counted(matches->size(), "pattern"),
                            grouped(std::to_string(total)))
              : "found in " + counted(total, "record"),
          describe_obstacles(list, *matches, session.result()), listing_.describe_sample(total));
    });
  }

 private:
  /// A bad pattern that is not from a file is a fault of usage.
  template <class Action>
  std::invoke_result_t<Action> as_usage_error(Action action) const {
    try {
      return action();
    } catch (const PatternError& error) {
      if (patterns_.path.empty()) throw UsageError(error.message());
      throw;
    }
  }

  void write_counts(const PatternList& list, const Matches& matches, Session& session) const {
    if (!patterns_.is_given()) return session.write(fmt::format("{}\n", matches.support(0)));
    const Table table(parse_table_format(output_.format()),
                      {{"support", ColumnType::kInteger}, {"pattern", ColumnType::kPattern}});
    session.write(table.header());
    for (std::size_t pattern = 0; pattern < matches.size(); ++pattern) {
      session.write_row(table, [&](Table::Row& row) {
        row.integer(matches.support(pattern)).text(list.texts[pattern]);
      });
    }
  }

  /// A forest keeps neither metadata nor all the columns.
  void hold_input(Session& session) {
    input_.files->origin().require_whole(mention("`columns` or `to` conllu"));
    const HeldCorpus corpus = session.hold(input_);
    columns_ = corpus.columns();
    input_.files = Data(corpus);
    input_.options.where.clear();
  }

  void write_sentences(const Forest& forest, const Matches& matches, const Sample& sample,
                       Session& session) const {
    std::vector<bool> is_chosen(forest.record_count());
    for (std::size_t pattern = 0, row = 0; pattern < matches.size(); ++pattern) {
      for (const RecordId record : matches.records(pattern)) {
        if (sample.has(row++)) is_chosen[record] = true;
      }
    }
    ConlluWriter writer(*columns_);
    for (RecordId record = 0; record < is_chosen.size(); ++record) {
      if (is_chosen[record]) session.write(writer.spell(forest.number(record) - 1));
    }
  }

  void write_matches(const Forest& forest, const PatternList& list, Matches& matches,
                     const Sample& sample, Session& session) const {
    Concordance::Layout layout{.metadata = listing_.columns, .corpus = columns_.get()};
    if (patterns_.is_given()) layout.after.push_back({"pattern", ColumnType::kPattern});
    Concordance concordance(listing_, parse_table_format(output_.format()), layout,
                            [&](std::string_view bytes) { session.write(bytes); });
    Bytes line;
    for (std::size_t pattern = 0, row = 0; pattern < matches.size(); ++pattern) {
      const Concordance::Fill name_pattern = [&](Table::Row& cells) {
        if (patterns_.is_given()) cells.text(list.texts[pattern]);
      };
      for (const RecordId record : matches.records(pattern)) {
        if (!sample.has(row++)) continue;
        const auto add = [&](const std::vector<NodeId>& words) {
          line.clear();
          concordance.make(
              {forest.number(record), forest.id(record), forest, record, words, {}, name_pattern},
              line);
          concordance.take(view(line));
        };
        if (!listing_.cuts_text()) {
          add(matches.words(pattern, record));
          continue;
        }
        for (const Match& match : matches.locate(pattern, record))
          add(matched_words(forest, {&match, 1}));
      }
    }
    concordance.finish();
  }

  KindOptions matching_;
  std::string pattern_;
  Lines patterns_;
  bool count_only_ = false;
  ListingOptions listing_;
  std::shared_ptr<const StoredCorpus> columns_;
  InputOptions input_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Job> make_find_job() { return std::make_unique<FindJob>(); }

}  // namespace sentei::api
