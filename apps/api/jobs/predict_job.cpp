#include <fmt/ranges.h>

#include <array>

#include "apps/api/job.h"
#include "apps/api/jobs/choose_columns.h"
#include "apps/api/jobs/model_options.h"
#include "apps/api/jobs/prediction_rows.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei::api {
namespace {

struct PredictedRecord {
  const Model& model;
  const Forest& forest;
  const Predictions& predictions;
  RecordId record;
};

/// A value of the option `columns`.
struct PredictionColumn {
  std::string_view name;
  ColumnType type;
  void (*write)(const PredictedRecord&, Table::Row&);
  bool needs_text = false;
  /// If this is set, there is a column for each class, whose name follows it.
  std::string_view class_prefix;
};

constexpr std::array<PredictionColumn, 5> kPredictionColumns{{
    {"id", ColumnType::kText,
     [](const PredictedRecord& of, Table::Row& row) { row.text(of.forest.id(of.record)); }},
    {"score", ColumnType::kReal,
     [](const PredictedRecord& of, Table::Row& row) {
       row.real(of.predictions.decide(of.record).score);
     }},
    {"scores", ColumnType::kReal,
     [](const PredictedRecord& of, Table::Row& row) {
       for (std::size_t i = 0; i < of.model.classes.size(); ++i)
         row.real(of.model.slope * of.predictions.score(of.record, i));
     },
     false, "score_"},
    {"probabilities", ColumnType::kReal,
     [](const PredictedRecord& of, Table::Row& row) {
       for (const double probability : of.predictions.probabilities(of.record))
         row.real(probability);
     },
     false, "probability_"},
    {"text", ColumnType::kText,
     [](const PredictedRecord& of, Table::Row& row) { row.text(of.forest.text(of.record)); }, true},
}};

class PredictJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "predict"; }
  [[nodiscard]] std::string purpose() const override { return "Classify records with a model"; }

  void declare(OptionTable& table) override {
    model_.declare(table);
    table.group("Results");
    table.flag("explain", explain_,
               "Rows for the bias, for the weightiest rules that fired, with their words, and for "
               "the sum of the rest");
    table.text("top", top_, "K", mention("How many rules `explain` lists for a decision, or all"))
        .by_default("5");
    std::vector<std::string> names;
    names.reserve(std::size(kPredictionColumns));
    for (const PredictionColumn& column : kPredictionColumns)
      names.push_back(std::string(column.name) +
                      (column.class_prefix.empty() ? "" : " (one for each class)"));
    table.list("columns", column_names_, "A,B",
               fmt::format("Extra columns: {}", fmt::join(names, ", ")));
    output_.declare(table);
    table.footer("Example:\n  sentei predict reviews.json new.conllu --explain");
  }

  Result run() override {
    refuse_with(mention("`explain`"), explain_, {{mention("`columns`"), !column_names_.empty()}});
    if (!top_.empty() && !explain_) throw UsageError(mention("`top` needs `explain`"));
    const std::optional<std::size_t> top =
        top_ == "all" ? kAnySize : parse_number<std::size_t>(top_.empty() ? "5" : top_);
    if (!top) throw UsageError(mention("`top` takes a whole number, or all; not ") + excerpt(top_));
    columns_ = choose_columns<PredictionColumn>(kPredictionColumns, column_names_);
    return Session::run(output_, [&](Session& session) {
      const Classifier classifier = model_.load(session);
      const Model& model = classifier.held().model;
      model_.input.options.keep_text =
          explain_ || std::ranges::any_of(columns_, &PredictionColumn::needs_text);
      const SharedCorpus held = model_.read(model, session);
      const Corpus& corpus = *held;
      Predictions predictions(classifier.held().predictor(), corpus.forest,
                              session.search_control());
      predictions.set_threshold(model_.threshold);
      PredictionRows rows(model, corpus.forest, predictions);
      const Table table(parse_table_format(output_.format()), headings(model, rows));
      session.write(table.header());
      for (RecordId record = 0; record < corpus.forest.record_count(); ++record) {
        if (explain_) {
          rows.explain(record, *top, table, session);
          continue;
        }
        session.write_row(table, [&](Table::Row& row) {
          rows.decide(record, row);
          for (const PredictionColumn& column : columns_)
            column.write({model, corpus.forest, predictions, record}, row);
        });
      }
      if (2 * predictions.unmatched() > corpus.forest.record_count()) {
        session.note(
            fmt::format("no rule fired in {}; is this text like that the model was trained on?",
                        counted(predictions.unmatched(), "record")));
      }
      return fmt::format("{}; classified by {}", describe(corpus),
                         counted(model.rule_count(), "rule"));
    });
  }

 private:
  [[nodiscard]] std::vector<ColumnHeading> headings(const Model& model,
                                                    const PredictionRows& rows) const {
    std::vector<ColumnHeading> headings = rows.headings(explain_);
    for (const PredictionColumn& column : columns_) {
      if (column.class_prefix.empty()) {
        headings.push_back({std::string(column.name), column.type});
        continue;
      }
      if (model.target == Target::kNumber)
        throw UsageError(mention("`columns` {} needs a model of classes or labels", column.name));
      for (const std::string& name : model.classes)
        headings.push_back({std::string(column.class_prefix) + name, column.type});
    }
    return headings;
  }

  ModelOptions model_;
  bool explain_ = false;
  std::string top_;
  std::vector<std::string> column_names_;
  std::vector<PredictionColumn> columns_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Job> make_predict_job() { return std::make_unique<PredictJob>(); }

}  // namespace sentei::api
