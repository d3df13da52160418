#include <fmt/format.h>

#include <atomic>

#include "apps/api/job.h"
#include "apps/api/jobs/similarity_job.h"
#include "lib/base/strings.h"
#include "lib/corpus/packed_forest.h"
#include "lib/similarity/neighbours.h"
#include "sentei/parts.h"

namespace sentei::api {
namespace {

class JoinJob final : public SimilarityJob {
 public:
  [[nodiscard]] std::string name() const override { return "join"; }
  [[nodiscard]] std::string purpose() const override {
    return "List the pairs of similar trees in a corpus, or across two";
  }

  void declare(OptionTable& table) override {
    table.files("files", input_.files, "Files or folders of trees, or one index")
        .positional("FILE");
    table.files("against", other_, "A second corpus; only pairs with a tree of each are listed");
    declare_radius(table);
    table.flag("all", all_, "List every pair, as for a distance matrix");
    declare_measure(table, kJoinHashesHelp);
    table.flag("groups", groups_,
               "One row for each cluster that such pairs connect, the largest first");
    table.flag("count", count_only_, "Print only the number of pairs or groups");
    declare_results(table);
    table.footer(
        "Example:\n  sentei join corpus.conllu --measure edit --within 1 --min-size 5 --groups "
        "--columns text");
  }

  Result run() override {
    settle();
    return Session::run(output_, [&](Session& session) {
      const SharedForest held = large_enough(read_first(session, *input_.files));
      check_radius();
      if (!other_) note_lone_record(session);
      const HashedTrees trees = prepare_trees(*held, options());
      input_.options.where.clear();  // It picks from the first corpus.
      const SharedForest other = other_ ? large_enough(read_second(session, *other_)) : nullptr;

      const std::size_t found = groups_ ? write_groups(session, trees)
                                : other
                                    ? write_pairs(session, trees, prepare_trees(*other, options()))
                                    : write_pairs(session, trees, trees);
      if (count_only_) session.write(fmt::format("{}\n", found));
      return fmt::format("{}; {}; {}", described(), describe_measure(),
                         counted(found, groups_ ? "group" : "pair"));
    });
  }

  [[nodiscard]] std::size_t bands() {
    settle();
    settle_options();
    return options().hashes == 0 ? 0 : options().hashes / band_length_of_join();
  }

  std::vector<std::pair<Count, std::string>> deal(Count shards) {
    settle();
    std::vector<std::pair<Count, std::string>> dealt;
    Session::run(output_, [&](Session& session) {
      const SharedForest forest = large_enough(read_first(session, *input_.files));
      check_radius();
      if (options().hashes == 0 || shards == 0)
        throw UsageError(mention("a join in parts needs `hashes`, and a shard or more"));
      const HashedTrees trees(*forest, options().seed);
      check_limits(trees, options(), false);

      const auto records =
          deal_records(BandTable::build(trees, options(), band_length_of_join()), shards);
      RecordPacker packer(*forest);
      for (Count shard = 0; shard < shards; ++shard) {
        if (!records[shard].empty()) dealt.emplace_back(shard, packer.pack(records[shard]));
      }
      return described();
    });
    return dealt;
  }

 private:
  void settle() {
    refuse_with(mention("`count`"), count_only_,
                {{mention("`columns`"), has_columns()}, {mention("`to`"), !output_.to.empty()}});
    if (has_radius() == all_)
      throw UsageError(mention("join needs one of `within` D, `min_score` S and `all`"));
    settle_radius();
    refuse_with(mention("`groups`"), groups_,
                {{mention("`against`"), other_.has_value()}, {mention("`all`"), all_}});
    if (groups_) input_.files->origin().require_whole(mention("`groups`"));
    if (other_) input_.files->origin().require_whole(mention("`against`"));
    if (all_) input_.files->origin().require_whole(mention("`all`"));
    output_.counts = count_only_;
  }

  /// If both sides are the same trees, each pair is listed once.
  std::size_t write_pairs(Session& session, const HashedTrees& trees, const HashedTrees& others) {
    const Forest& forest = trees.forest();
    const Filter& filter = make_join_filter(others);
    const Table table = make_table({{"left", ColumnType::kInteger},
                                    {"right", ColumnType::kInteger},
                                    {"score", ColumnType::kReal}},
                                   {"left_", "right_"});
    if (!count_only_) session.write(table.header());
    std::atomic<std::size_t> pairs = 0;
    write_in_order(session, trees.count(), [&](RecordId begin, RecordId end, Bytes& out) {
      NeighbourFinder finder(others, options());
      for (RecordId left = begin; left < end; ++left) {
        const std::vector<Neighbour> near =
            finder.within(filter, trees, left, most(), &others == &trees ? left + 1 : 0);
        pairs += near.size();
        for (const auto [cost, right] : std::span(near).first(count_only_ ? 0 : near.size())) {
          Table::Row row = table.row(out);
          row.integer(forest.number(left))
              .integer(others.forest().number(right))
              .real(Comparer::flip(options(), cost));
          add_columns(row, {{&forest, left}, {&others.forest(), right}});
        }
      }
    });
    return pairs;
  }

  std::size_t write_groups(Session& session, const HashedTrees& trees) {
    auto groups = groups_of(trees);
    if (count_only_) return groups.size();
    const Table table =
        make_table({{"size", ColumnType::kInteger}, {"records", ColumnType::kIntegers}}, {""});
    session.write(table.header());
    write_in_order(
        session, static_cast<RecordId>(groups.size()),
        [&](RecordId begin, RecordId end, Bytes& out) {
          for (std::vector<RecordId>& group : std::span(groups).subspan(begin, end - begin)) {
            const RecordId first = group[0];
            for (RecordId& record : group) record = trees.forest().number(record);
            Table::Row row = table.row(out);
            add_columns(row.integer(group.size()).integers(group), {{&trees.forest(), first}});
          }
        });
    return groups.size();
  }

  std::optional<Data> other_;
  bool all_ = false;
  bool groups_ = false;
  bool count_only_ = false;
};

}  // namespace

std::unique_ptr<Job> make_join_job() { return std::make_unique<JoinJob>(); }

}  // namespace sentei::api

namespace sentei {

std::size_t bands_of_join(const Options& options) {
  api::JoinJob job;
  const Context context;
  api::configure(job, {{"files", packed_parts({})}}, options, context);
  return job.bands();
}

std::vector<std::pair<std::uint32_t, std::string>> deal_for_join(std::string part,
                                                                 const Options& options,
                                                                 std::uint32_t shards) {
  api::JoinJob job;
  const Context context;
  api::configure(job, {{"files", packed_parts({std::move(part)})}}, options, context);
  return job.deal(shards);
}

}  // namespace sentei
