#include <fmt/format.h>

#include "apps/api/job.h"
#include "apps/api/jobs/kept_pipes.h"
#include "apps/api/jobs/similarity_job.h"
#include "apps/api/output_name.h"
#include "lib/base/strings.h"
#include "lib/base/threads.h"
#include "lib/formats/copy_text.h"
#include "lib/formats/format.h"
#include "lib/formats/parsers/rna_structure.h"
#include "lib/formats/pipeline/portion.h"

namespace sentei::api {
namespace {

class DedupJob final : public SimilarityJob {
 public:
  [[nodiscard]] std::string name() const override { return "dedup"; }
  [[nodiscard]] std::string purpose() const override {
    return "Write a corpus again with only the first of each group of similar trees";
  }

  void declare(OptionTable& table) override {
    table.files("files", input_.files, "Files or folders of trees").positional("FILE");
    table.files("against", other_,
                "A second corpus; only the trees that are like one of its own are left out");
    declare_radius(table);
    declare_measure(table, kJoinHashesHelp);
    declare_results(table);
    table.footer(
        "The corpus is written in its own format. With --to, the records that would be left out\n"
        "are listed instead.\n\n"
        "Example:\n  sentei dedup corpus.conllu --within 0.2 --normalise -o clean.conllu");
  }

  Result run() override {
    settle_radius();
    if (!has_radius()) throw UsageError(mention("dedup needs either `within` D or `min_score` S"));
    input_.files->origin().require_whole("dedup");
    const bool lists = !output_.to.empty() || output_.is_kept();
    if (!lists && has_columns()) throw UsageError(mention("`columns` needs `to`"));
    if (!lists) output_.to = "corpus";
    // The other jobs compare only the nested pairs of RNA, but here that would lose a structure.
    input_.options.tokens = kTokensWithKnots;

    return Session::run(output_, [&](Session& session) {
      if (!lists) input_.files = with_pipes_kept(*input_.files, session);
      const SharedForest forest = large_enough(read_first(session, *input_.files));
      check_radius();
      if (!lists && index() != nullptr)
        throw UsageError(
            mention("an index has no text to write again; `to` tsv lists the records"));
      if (!other_) note_lone_record(session);
      const HashedTrees trees = prepare_trees(*forest, options());
      input_.options.where.clear();  // It picks from the first corpus.
      const SharedForest other = other_ ? large_enough(read_second(session, *other_)) : forest;

      const Twins twins =
          other_ ? twins_across(trees, prepare_trees(*other, options())) : twins_within(trees);
      lists ? write_list(session, *forest, *other, twins) : write_corpus(session, *forest, twins);
      return fmt::format("{}; {}; {} left out", described(), describe_measure(),
                         counted(twins.size(), "record"));
    });
  }

 private:
  /// The records that go, in rising order, each with the record that stays for it.
  using Twins = std::vector<std::pair<RecordId, RecordId>>;

  Twins twins_within(const HashedTrees& trees) {
    Twins twins;
    for (const std::vector<RecordId>& group : groups_of(trees)) {
      for (const RecordId record : std::span(group).subspan(1))
        twins.emplace_back(record, group[0]);
    }
    std::ranges::sort(twins);
    return twins;
  }

  Twins twins_across(const HashedTrees& trees, const HashedTrees& others) {
    constexpr std::size_t kRecordsPerTask = 16;
    const Filter& filter = make_join_filter(others);
    Twins twins(trees.count());
    for_ranges(trees.count(), kRecordsPerTask, [&](std::size_t begin, std::size_t end) {
      NeighbourFinder finder(others, options());
      for (auto record = static_cast<RecordId>(begin); record < end; ++record) {
        const std::vector<Neighbour> near = finder.within(filter, trees, record, most());
        twins[record] = {record, near.empty() ? kNone : std::ranges::min(near).record};
      }
    });
    std::erase_if(twins, [](const auto& twin) { return twin.second == kNone; });
    return twins;
  }

  void write_list(Session& session, const Forest& forest, const Forest& other,
                  const Twins& twins) const {
    const Table table = make_table(
        {{"record", ColumnType::kInteger}, {"kept", ColumnType::kInteger}}, {"record_", "kept_"});
    session.write(table.header());
    Bytes rows;
    for (const auto& [record, kept] : twins) {
      Table::Row row = table.row(rows);
      row.integer(forest.number(record)).integer(other.number(kept));
      add_columns(row, {{&forest, record}, {&other, kept}});
    }
    session.write(view(rows));
  }

  /// Throws `UsageError` if the output's extension promises another format than the text's own.
  void check_name_of_text() const {
    const std::string extension = extension_of(output_.output);
    const std::string named = extension == ".sentei" ? "sentei" : format_named_by(output_.output);
    const Format* const format = format_of_extension(output_.output);
    const std::string own = report().formats.empty() ? named : report().formats[0];
    if (named.empty() || (format != nullptr && format->name == own) ||
        (named.starts_with("json") && own.starts_with("json")) ||
        extension == extension_of(input_.files->origin().name()))
      return;
    throw UsageError(
        mention("the corpus is written as {} again, and not as {}; give `output` another "
                "extension, or list "
                "the duplicates with `to`",
                own, named));
  }

  void write_corpus(Session& session, const Forest& forest, const Twins& twins) const {
    std::vector<Count> dropped;
    for (const auto& twin : twins) dropped.push_back(forest.number(twin.first));
    const auto write = [&](std::string_view bytes) { session.write(bytes); };
    const Input input{input_.files->origin().sources()};
    if (std::ranges::none_of(whole_input(input, input_.options).ranges, &FileRange::is_stored)) {
      check_name_of_text();
      return copy_text_without(input, input_.options, dropped, write);
    }

    if (output_.output.empty() || !format_named_by(output_.output).empty())
      throw UsageError(
          mention("a saved corpus is written as one, which needs `output` CORPUS.sentei; for text, "
                  "give the text files"));
    const HeldCorpus corpus(input, input_.options);
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < corpus.size(); ++place) {
      if (!std::ranges::binary_search(dropped, corpus.record(place).number))
        places.push_back(place);
    }
    corpus.select(places).save(write);
  }

  std::optional<Data> other_;
};

}  // namespace

std::unique_ptr<Job> make_dedup_job() { return std::make_unique<DedupJob>(); }

}  // namespace sentei::api
