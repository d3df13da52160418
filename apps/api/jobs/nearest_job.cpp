#include <fmt/format.h>

#include <atomic>
#include <filesystem>

#include "apps/api/job.h"
#include "apps/api/jobs/similarity_job.h"
#include "lib/base/strings.h"
#include "lib/formats/arriving_input.h"

namespace sentei::api {
namespace {

class NearestJob final : public SimilarityJob {
 public:
  [[nodiscard]] std::string name() const override { return "nearest"; }
  [[nodiscard]] std::string purpose() const override {
    return "Find the trees of a corpus that are most like each query";
  }

  void declare(OptionTable& table) override {
    table.data("corpus", corpus_, "A file or folder of trees, or an index from 'sentei index'")
        .positional("CORPUS");
    table.data("queries", queries_, "A file of trees, or - to answer each as it arrives")
        .positional("QUERIES");
    table.whole_number("top", top_, 1, "K", "How many for each query")
        .by_default(mention("{}, or all with `within` or `min_score`", kUsualTop));
    declare_radius(table);
    declare_measure(table,
                    "Pick candidates by sketches of this many values, where they miss little");
    declare_results(table);
    table.flag("blank_lines", blank_lines_,
               "End each answer with a blank line, even an empty one, for a program that waits");
    table.footer(
        "Example:\n  sentei nearest structures.dbn query.ct --measure edit --top 5 --columns id");
  }

  Result run() override {
    settle_radius();
    if (blank_lines_ && output_.takes_batches())
      throw UsageError(mention("`blank_lines` is for results that are written as text"));
    return Session::run(output_, [&](Session& session) {
      const SharedForest corpus = open_first(session, *corpus_);
      check_radius();
      input_.options.where.clear();  // It picks from the corpus.
      const SharedForest all = arrives() ? nullptr : read_second(session, *queries_);
      const auto search = index() == nullptr ? LivingIndex::Search(corpus, options(), min_size())
                                             : index()->search(options(), min_size());
      if (all) {
        answer(session, search, all);
      } else {
        session.claim("-");
        const ReadingReport report = read_as_it_arrives(input_.options, [&](Arrival arrival) {
          for (const std::string& fault : arrival.skipped) session.note("skipped query " + fault);
          answer(session, search, std::make_shared<const Forest>(std::move(arrival.forest)));
          session.write(
              blank_lines(std::exchange(last_number_, arrival.last_number), arrival.last_number));
          output_.context->on_wait();
        });
        for (const std::string& note : notes_on_records(report, input_.options)) session.note(note);
      }
      spares_hashes_ = from_bands_ == 0;
      const std::size_t exact = spares_hashes_ ? 0 : answered_ - from_bands_;
      return fmt::format("{}; {}{}; {} for {}", described(), describe_measure(),
                         exact == 0 ? "" : ", but exact for " + counted(exact, "query tree"),
                         top() == Wanted::kAll ? "all in range" : fmt::format("top {}", top()),
                         counted(answered_, "query tree"));
    });
  }

 private:
  static constexpr std::size_t kUsualTop = 10;

  [[nodiscard]] std::size_t top() const {
    return top_.value_or(has_radius() ? Wanted::kAll : kUsualTop);
  }

  /// Whether the queries come from a pipe or terminal, and someone may wait for each answer.
  [[nodiscard]] bool arrives() const {
    std::error_code unknown;
    return queries_->origin().paths() == std::vector<std::string>{"-"} &&
           queries_->origin().sources().size() == 1 && output_.context->on_wait &&
           !std::filesystem::is_regular_file("/dev/stdin", unknown);
  }

  /// They end the answers to the queries after one number, up to another.
  [[nodiscard]] std::string blank_lines(Total after, Total last) const {
    return std::string(blank_lines_ ? last - after : 0, '\n');
  }

  void answer(Session& session, const LivingIndex::Search& search, const SharedForest& batch) {
    const SharedForest held = large_enough(batch);
    const Forest& queries = *held;
    const HashedTrees asked = prepare_trees(queries, options());
    const Table table = make_table({{"query", ColumnType::kInteger},
                                    {"rank", ColumnType::kInteger},
                                    {"record", ColumnType::kInteger},
                                    {"score", ColumnType::kReal}},
                                   {"query_", "record_"});
    if (!std::exchange(has_header_, true)) session.write(table.header());
    write_in_order(session, asked.count(), [&](RecordId begin, RecordId end, Bytes& out) {
      for (RecordId query = begin; query < end; ++query) {
        // A query that was left out has an empty answer.
        append(out, blank_lines(query == 0 ? last_number_ : queries.number(query - 1),
                                queries.number(query) - 1));
        bool is_from_bands = false;
        const Wanted wanted{.top = top(), .most = most(), .is_from_bands = &is_from_bands};
        for (std::size_t rank = 0;
             const auto [cost, corpus, record] : search.nearest(asked, query, wanted)) {
          Table::Row row = table.row(out);
          row.integer(queries.number(query))
              .integer(++rank)
              .integer(corpus->number(record))
              .real(Comparer::flip(options(), cost));
          add_columns(row, {{&queries, query}, {corpus, record}});
        }
        append(out, blank_lines(0, 1));
        from_bands_ += is_from_bands ? 1 : 0;
      }
    });
    answered_ += asked.count();
    if (asked.count() > 0) last_number_ = queries.number(asked.count() - 1);
  }

  std::optional<Data> corpus_;
  std::optional<Data> queries_;
  std::optional<std::size_t> top_;
  bool blank_lines_ = false;
  bool has_header_ = false;
  std::size_t answered_ = 0;
  std::atomic<std::size_t> from_bands_ = 0;
  Total last_number_ = 0;  // Of the latest query that has had its answer.
};

}  // namespace

std::unique_ptr<Job> make_nearest_job() { return std::make_unique<NearestJob>(); }

}  // namespace sentei::api
