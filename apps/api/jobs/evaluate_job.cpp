#include <fmt/format.h>

#include <set>

#include "apps/api/job.h"
#include "apps/api/jobs/metrics.h"
#include "apps/api/jobs/model_options.h"
#include "lib/base/unicode.h"

namespace sentei::api {
namespace {

void check_classes(const Model& model, const Forest& forest, Session& session) {
  require_some_class(forest);
  std::set<std::string_view> unknown;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    for (const std::string_view name : names_of(forest, record, model.target)) unknown.insert(name);
  }
  std::size_t known = 0;
  for (const std::string& name : model.classes) known += unknown.erase(name);
  if (known == 0 && !unknown.empty()) {
    throw Error(fmt::format("the input's classes, such as {}, are none of the model's, such as {}",
                            excerpt(*unknown.begin()), excerpt(model.classes[0])));
  }
  for (const std::string_view name : unknown) {
    session.note(fmt::format("the model has no class {}, so all its records count as mistakes",
                             excerpt(name)));
  }
}

class EvaluateJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "evaluate"; }
  [[nodiscard]] std::string purpose() const override {
    return "Measure a model on records whose classes are known";
  }

  void declare(OptionTable& table) override {
    model_.declare(table);
    model_.input.declare_classes(table);
    table.group("Results");
    output_.declare(table);
    table.footer("Example:\n  sentei evaluate reviews.json test.conllu");
  }

  Result run() override {
    return Session::run(output_, [&](Session& session) {
      const Classifier classifier = model_.load(session);
      const Model& model = classifier.held().model;
      model_.input.options.requires_classes = model.target != Target::kLabels;
      const SharedCorpus held = model_.read(model, session);
      const Corpus& corpus = *held;
      if (corpus.forest.record_count() == 0) throw Error("the input holds no records");
      if (model.target != Target::kNumber) check_classes(model, corpus.forest, session);
      const std::vector<Metric> metrics = sentei::evaluate(model, corpus.forest, model_.threshold);
      write_metrics(metrics, output_.format(), session);
      return fmt::format("{}; {} {:.3f}", describe(corpus), metrics[0].name, metrics[0].value);
    });
  }

 private:
  ModelOptions model_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Job> make_evaluate_job() { return std::make_unique<EvaluateJob>(); }

}  // namespace sentei::api
