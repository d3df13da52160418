#include <fmt/format.h>

#include "apps/api/job.h"
#include "apps/api/jobs/similarity_job.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/io/text_lines.h"
#include "lib/formats/labelling.h"

namespace sentei::api {
namespace {

class IndexJob final : public SimilarityJob {
 public:
  [[nodiscard]] std::string name() const override { return "index"; }
  [[nodiscard]] std::string purpose() const override {
    return "Save a corpus of trees for repeated similarity queries, or change such an index";
  }

  void declare(OptionTable& table) override {
    table.files("files", input_.files, "Files or folders of trees, after any index to add them to")
        .positional("FILE");
    table.files("add", more_, "More trees for the index that is the first file");
    table.lines("remove", removed_, "FILE", "A file with the ids to take out of it, one a line");
    table.lines("ids", ids_, "FILE", "A file with your own id for each new record, one a line");
    table.flag("integer_ids", integer_ids_,
               "Those ids are whole numbers, which Python then gives back as such");
    declare_measure(table,
                    mention("Also save sketches of this many values, for 'nearest `hashes`'"));
    output_.declare(table, {});
    output_.writes_table = false;
    table.footer(
        "Examples:\n  sentei index corpus/ --measure grams --hashes 100 -o corpus.idx\n"
        "  sentei index corpus.idx more.conllu -o corpus.idx");
  }

  Result run() override {
    if (output_.output.empty() && !output_.is_kept())
      throw UsageError(mention("index needs `output` INDEX"));
    const std::vector<Source> sources = input_.files->origin().sources();
    const auto* const first = std::get_if<std::string>(sources.data());
    if (sources.size() > 1 && !more_ && SavedIndex::is_one(first == nullptr ? "" : *first)) {
      more_ = Data(std::vector(sources.begin() + 1, sources.end()));
      input_.files = Data(*first);
    }
    changes_index_ = more_ || removed_.is_given();
    if (!changes_index_ && !output_.output.empty() && SavedIndex::is_changed_one(output_.output)) {
      throw UsageError(fmt::format(
          "writing {} would replace an index that records were added to or removed from; to add "
          "more, name it as the first file, and to start again, delete it",
          output_.output));
    }

    return Session::run(output_, [&](Session& session) {
      const auto held = changes_index_ ? change(session) : build(session);
      session.result().index.emplace(held);
      if (!output_.is_kept())
        held->whole()->write([&](std::string_view bytes) { session.write(bytes); });
      return fmt::format("{}; {}; {} saved", described(), describe_measure(),
                         counted(held->size(), "tree"));
    });
  }

 private:
  static std::vector<std::string> read_ids(Session& session, const Lines& ids) {
    if (ids.list || !ids.is_given()) return ids.list.value_or(std::vector<std::string>());
    session.claim(ids.path);
    std::vector<std::string> lines;
    for_each_line(ids.path, "", [&](std::string_view line, std::size_t /*number*/) {
      lines.emplace_back(trim(line));
    });
    return lines;
  }

  /// The ids are those of all the records that were read, so small trees go only afterwards.
  Forest name_and_select(Session& session, Forest forest, const ReadingReport& read) const {
    std::vector<std::string> ids = read_ids(session, ids_);
    // The list may also have ids for the records that were left out.
    if (const std::size_t left_out = read.skipped + read.passed_over;
        left_out > 0 && read.left_out == 0 && ids.size() == forest.record_count() + left_out) {
      for (RecordId record = 0; record < forest.record_count(); ++record)
        ids[record].swap(ids[forest.number(record) - 1]);
      ids.resize(forest.record_count());
    }
    if (ids_.is_given() && ids.empty() && forest.record_count() > 0)
      throw Error(mention("`ids` is empty"));
    for (const std::string& id : ids) {
      if (integer_ids_ && !parse_number<std::int64_t>(id))
        throw Error("the id " + excerpt(id) + " is no whole number, as the index's ids are");
    }
    if (ids.empty() && min_size() == 0) return forest;
    return with_ids(forest, ids, 0, min_size());
  }

  std::shared_ptr<const HeldIndex> build(Session& session) {
    using enum IndexSettings::Ids;
    SavedIndex saved;
    saved.forest = name_and_select(session, read_to_keep(session, *input_.files), report());
    if (index() != nullptr) static_cast<IndexSettings&>(saved) = index()->settings();
    saved.reading = labelling_of(saved.forest, input_.options);
    saved.options = options();
    if (ids_.is_given()) saved.ids = integer_ids_ ? kIntegers : kTexts;
    saved.complete();
    return std::make_shared<const HeldIndex>(std::move(saved));
  }

  std::shared_ptr<const HeldIndex> change(Session& session) {
    using enum IndexSettings::Ids;
    // It picks from what is added.
    std::vector<std::string> where = std::exchange(input_.options.where, {});
    if (!open_index(session, input_.files->origin(), /*keep_text=*/true))
      throw UsageError(mention("`add` and `remove` need an index as the first file"));
    input_.options.where = std::move(where);
    const IndexSettings& settings = index()->settings();
    if (options() != settings.options)
      throw UsageError("an index keeps its measure and hashes while it is changed");
    if (more_ && settings.ids != kOfInput && !ids_.is_given())
      throw UsageError(mention("the index has ids of your own, so new records need `ids` too"));
    integer_ids_ = settings.ids == kIntegers;

    const auto changed = std::make_shared<HeldIndex>(*index());
    changed->remove(read_ids(session, removed_));
    if (!more_) return changed;
    input_.options.keep_text = true;
    Corpus added = session.read_own(*more_, input_);
    changed->add(name_and_select(session, std::move(added.forest), added), ids_.is_given());
    return changed;
  }

  std::optional<Data> more_;
  Lines removed_;
  Lines ids_;
  bool integer_ids_ = false;
};

}  // namespace

std::unique_ptr<Job> make_index_job() { return std::make_unique<IndexJob>(); }

}  // namespace sentei::api
