#include <fmt/format.h>

#include <filesystem>

#include "apps/api/input_options.h"
#include "apps/api/job.h"
#include "apps/api/kind_options.h"
#include "apps/api/session.h"
#include "lib/base/strings.h"
#include "lib/query/feature_matrix.h"
#include "lib/query/named_layers.h"

namespace sentei::api {
namespace {

class FeaturesJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "features"; }
  [[nodiscard]] std::string purpose() const override {
    return "Write which records hold which patterns, as a sparse matrix";
  }

  void declare(OptionTable& table) override {
    matching_.declare(table);
    matching_.declare_complete(table);
    table.lines("patterns", patterns_, "LIST",
                "The columns: results of 'sentei mine', or a file with a pattern a line; required");
    input_.declare(table);
    input_.declare_classes(table);
    table.list("class_order", class_order_, "A,B",
               "Number the classes in this order, so that two corpora agree");
    table.group("Results");
    table.output("names", names_path_,
                 mention("Write the column names here, one a line (default with `output`: its name "
                         "plus .names)"));
    output_.declare(table, {"libsvm", "mtx"});
    table.footer(
        "Give the same reading options as when mining.\n\n"
        "Example:\n"
        "  sentei features trees new.conllu --patterns patterns.tsv -o new.mtx");
  }

  Result run() override {
    const Kind& kind = matching_.kind();
    input_.read_as(kind);
    if (!patterns_.is_given()) throw UsageError(mention("features needs `patterns`"));
    if (output_.format() == "mtx") input_.refuse_classes("a Matrix Market file holds no classes");
    refuse_with(mention("`to` mtx"), output_.format() == "mtx",
                {{mention("`class_order`"), !class_order_.empty()}});
    if (!output_.takes_batches())
      input_.files->origin().require_whole(mention("`to` ") + output_.format());
    input_.options.requires_classes = input_.names_classes() || !class_order_.empty();
    namespace fs = std::filesystem;
    const std::string& output = output_.output;
    const bool to_file = !output.empty() && output != "-" && !output.starts_with("/dev/");
    if (names_path_.empty() && to_file) names_path_ = output + ".names";
    if (to_file && fs::weakly_canonical(fs::absolute(names_path_)) ==
                       fs::weakly_canonical(fs::absolute(output))) {
      throw UsageError(mention("`names` and `output` are the same file"));
    }

    return Session::run(output_, [&](Session& session) {
      OutputFile* const names = names_path_.empty() ? nullptr : &session.add_output(names_path_);
      const PatternList list = session.read_patterns(patterns_);
      ask_for_named_layers(list, kind.parse, input_.options);
      const SharedCorpus held = session.read(input_);
      const Corpus& corpus = *held;
      const SearchControl control = session.search_control();
      const auto matches = matching_.match(corpus.forest, list, /*keeps_records=*/true, control);
      std::string numbering;
      if (output_.takes_batches()) {
        write_table(session, corpus.forest, *matches);
      } else if (output_.format() == "mtx") {
        write_matrix_market(corpus.forest, *matches, control.write);
      } else {
        const LibsvmTargets targets(corpus.forest, class_order_);
        write_libsvm(targets, *matches, control.write);
        numbering = targets.numbering();
      }
      for (std::size_t i = 0; names != nullptr && i < list.texts.size(); ++i) {
        names->write(std::string(list.texts[i]) + '\n');
      }
      return fmt::format("{}; {}, {}{}{}", describe(corpus), counted(matches->size(), "column"),
                         names != nullptr ? "named in " + names_path_ : "in the order of the list",
                         numbering, describe_obstacles(list, *matches, session.result()));
    });
  }

 private:
  /// Each row stands alone, so the parts of a corpus need not agree on the numbers of classes.
  static void write_table(Session& session, const Forest& forest, const Matches& matches) {
    const Table table(TableFormat::kPacked, {{"record", ColumnType::kInteger},
                                             {"id", ColumnType::kText},
                                             {"class", ColumnType::kText},
                                             {"features", ColumnType::kIntegers}});
    session.write(table.header());
    const auto held = matches.by_record();
    for (RecordId record = 0; record < forest.record_count(); ++record) {
      const ClassId class_id = forest.class_of(record);
      session.write_row(table, [&](Table::Row& row) {
        row.integer(forest.number(record))
            .text(forest.id(record))
            .text(class_id == kNone ? "" : forest.classes().text(class_id))
            .integers(held[record]);
      });
    }
  }

  KindOptions matching_;
  Lines patterns_;
  std::string names_path_;
  std::vector<std::string> class_order_;
  InputOptions input_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Job> make_features_job() { return std::make_unique<FeaturesJob>(); }

}  // namespace sentei::api
