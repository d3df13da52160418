#include <fmt/format.h>

#include <map>

#include "apps/api/job.h"
#include "apps/api/jobs/similarity_job.h"
#include "lib/base/strings.h"
#include "lib/results/libsvm_targets.h"
#include "lib/similarity/profiler.h"

namespace sentei::api {
namespace {

class GramsJob final : public SimilarityJob {
 public:
  [[nodiscard]] std::string name() const override { return "grams"; }
  [[nodiscard]] std::string purpose() const override {
    return "Write each tree's pq-grams or pairs, as text, sparse rows or sketches";
  }

  void declare(OptionTable& table) override {
    table.files("files", input_.files, "Files or folders of trees, or one index")
        .positional("FILE");
    declare_measure(table, "Write sketches of this many values");
    table
        .whole_number("bits", bits_, 1, "N",
                      mention("With `to` libsvm, hash the features into 2^N columns; at most 30"))
        .by_default(std::to_string(kUsualBits));
    declare_results(table, {"tsv", "jsonl", "libsvm"});
    table.footer("Example:\n  sentei grams trees.mrg --measure grams -p 2 -q 3");
  }

  Result run() override {
    shows_sketches_ = true;
    const bool libsvm = output_.format() == "libsvm";
    if (bits_ > 30U || (bits_ && !libsvm))
      throw UsageError(mention("`bits` is at most 30, and goes with `to` libsvm"));
    return Session::run(output_, [&](Session& session) {
      const SharedForest held = large_enough(read_first(session, *input_.files));
      const Forest& forest = *held;
      if (options().measure->is_distance)
        throw UsageError(mention("`measure` edit has no features"));
      refuse_with(
          mention("`to` libsvm"), libsvm,
          {{mention("`hashes`"), options().hashes > 0}, {mention("`columns`"), has_columns()}});
      const HashedTrees trees(forest, options().seed);
      check_limits(trees, options(), options().hashes > 0);
      if (libsvm) {
        const LibsvmTargets targets(forest, {});
        write_in_order(session, trees.count(), [&](RecordId begin, RecordId end, Bytes& out) {
          write_libsvm(trees, targets, begin, end, out);
        });
        return fmt::format("{}; {}{}", described(), describe_measure(), targets.numbering());
      }
      std::vector<ColumnHeading> columns{{"record", ColumnType::kInteger}};
      if (options().hashes > 0) {
        columns.push_back({"sketch", ColumnType::kIntegers});
      } else {
        columns.push_back({"count", ColumnType::kInteger});
        columns.push_back({"feature", ColumnType::kText});
      }
      const Table table = make_table(std::move(columns), {""});
      session.write(table.header());
      write_in_order(session, trees.count(), [&](RecordId begin, RecordId end, Bytes& out) {
        write_rows(trees, table, begin, end, out);
      });
      return fmt::format("{}; {}", described(), describe_measure());
    });
  }

 private:
  void write_rows(const HashedTrees& trees, const Table& table, RecordId begin, RecordId end,
                  Bytes& out) const {
    Profiler profiler(options());
    Tree tree;
    for (RecordId record = begin; record < end; ++record) {
      const auto write_row = [&](const auto& fill) {
        Table::Row row = table.row(out);
        fill(row.integer(trees.forest().number(record)));
        add_columns(row, {{&trees.forest(), record}});
      };
      trees.load(record, tree);
      if (options().hashes > 0) {
        write_row([&](Table::Row& row) { row.integers(profiler.sketch(tree)); });
        continue;
      }
      const std::vector<std::string> texts = profiler.spell(trees, record);
      const std::span<const Bag::Member> members = profiler.bag(tree).members();
      for (std::size_t i = 0; i < texts.size(); ++i)
        write_row([&](Table::Row& row) { row.integer(members[i].count).spelling(texts[i]); });
    }
  }

  void write_libsvm(const HashedTrees& trees, const LibsvmTargets& targets, RecordId begin,
                    RecordId end, Bytes& out) const {
    Profiler profiler(options());
    Tree tree;
    for (RecordId record = begin; record < end; ++record) {
      trees.load(record, tree);
      std::map<Hash, std::uint64_t> columns;
      for (const auto [hash, count] : profiler.bag(tree).members())
        columns[1 + (hash >> (64 - bits_.value_or(kUsualBits)))] += count;
      append(out, targets.of(record));
      for (const auto& [column, count] : columns) append(out, fmt::format(" {}:{}", column, count));
      out.push_back('\n');
    }
  }

  static constexpr std::size_t kUsualBits = 24;

  std::optional<std::size_t> bits_;
};

}  // namespace

std::unique_ptr<Job> make_grams_job() { return std::make_unique<GramsJob>(); }

}  // namespace sentei::api
