#include <fmt/format.h>

#include "apps/api/job.h"
#include "apps/api/jobs/similarity_job.h"
#include "lib/base/strings.h"
#include "lib/render/mapping_page.h"
#include "lib/similarity/comparer.h"
#include "lib/similarity/edit_mapping.h"

namespace sentei::api {
namespace {

class CompareJob final : public SimilarityJob {
 public:
  [[nodiscard]] std::string name() const override { return "compare"; }
  [[nodiscard]] std::string purpose() const override {
    return "Score each tree of one file against the same tree of another";
  }

  void declare(OptionTable& table) override {
    table.data("left", left_, "A file of trees").positional("LEFT");
    table.data("right", right_, "Another, with as many").positional("RIGHT");
    declare_measure(table, "Estimate the measure from sketches of this many values");
    declare_results(table, {"tsv", "jsonl", "html"}, "; mapping is an edit script");
    table.footer("Example:\n  sentei compare gold.conllu parsed.conllu --measure edit");
  }

  Result run() override {
    shows_sketches_ = true;
    draws_ = output_.format() == "html";
    const bool maps = take_column("mapping") || draws_;
    if (maps) default_to(kEditMeasure);
    return Session::run(output_, [&](Session& session) {
      const SharedForest first = read_first(session, *left_);
      const Forest& left = *first;
      if (maps && !options().measure->is_distance)
        throw UsageError(mention("a mapping, and the page that draws it, go with `measure` edit"));
      refuse_with(mention("`measure` edit"), options().measure->is_distance,
                  {{mention("`hashes`"), options().hashes > 0}});
      const SharedForest second = read_second(session, *right_);
      const Forest& right = *second;
      check_in_step(left, right);
      const HashedTrees lefts(left, options().seed);
      const HashedTrees rights(right, options().seed);
      for (const HashedTrees* trees : {&lefts, &rights})
        check_limits(*trees, options(), options().hashes > 0);

      std::vector<ColumnHeading> columns{{"left", ColumnType::kInteger},
                                         {"right", ColumnType::kInteger},
                                         {"score", ColumnType::kReal}};
      if (maps) columns.push_back({"mapping", ColumnType::kTexts});
      std::optional<Table> table;
      if (!draws_) table = make_table(columns, {"left_", "right_"});
      const std::string title =
          left_->origin().short_name() + " and " + right_->origin().short_name();
      session.write(draws_ ? mapping_page_start({title, page_command()}, left) : table->header());
      write_in_order(session, left.record_count(), [&](RecordId begin, RecordId end, Bytes& out) {
        Comparer comparer(options());
        EditMapper mapper(options().costs);
        for (RecordId record = begin; record < end; ++record) {
          if (!is_large_enough(left, record) || !is_large_enough(right, record)) continue;
          const double score = comparer.score(lefts, rights, record);
          const std::vector<std::string> script =
              maps ? explain(mapper, lefts, rights, record, score, out)
                   : std::vector<std::string>();
          if (draws_) continue;
          Table::Row row = table->row(out);
          row.integer(left.number(record)).integer(right.number(record)).real(score);
          if (maps) row.texts(script);
          add_columns(row, {{&left, record}, {&right, record}});
        }
      });
      return fmt::format("{}; {}", described(), describe_measure());
    });
  }

 private:
  /// Returns the edit script. On a page, it also draws the pair.
  std::vector<std::string> explain(EditMapper& mapper, const HashedTrees& lefts,
                                   const HashedTrees& rights, RecordId record, double score,
                                   Bytes& page) const {
    const auto load = [&](const HashedTrees& trees, Tree& tree) {
      trees.load(record, tree);
      const Forest& forest = trees.forest();
      return DrawnTree{forest.id(record), draws_ ? forest.text(record) : "", trees.spell(record),
                       tree.parents};
    };
    Tree first;
    Tree second;
    const DrawnTree left = load(lefts, first);
    const DrawnTree right = load(rights, second);
    mapper.distance(first, second);
    const std::vector<Count> mapping = mapper.mapping();
    std::vector<std::string> script =
        edit_script(first, second, mapping, left.labels, right.labels);
    if (draws_) append(page, mapping_section(left, right, mapping, score, script));
    return script;
  }

  void check_in_step(const Forest& left, const Forest& right) const {
    if (left.record_count() != right.record_count()) {
      throw Error(
          fmt::format("{} has {} and {} has {}; compare needs as many in each, and nearest "
                      "compares all with all",
                      left_->origin().name(), counted(left.record_count(), "tree"),
                      right_->origin().name(), right.record_count()));
    }
    for (RecordId record = 0; record < left.record_count(); ++record) {
      if (left.number(record) == right.number(record)) continue;
      throw Error(fmt::format("record {} was skipped in only one file",
                              std::min(left.number(record), right.number(record))));
    }
  }

  std::optional<Data> left_;
  std::optional<Data> right_;
  bool draws_ = false;
};

}  // namespace

std::unique_ptr<Job> make_compare_job() { return std::make_unique<CompareJob>(); }

}  // namespace sentei::api
