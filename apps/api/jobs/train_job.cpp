#include <fmt/ranges.h>

#include "apps/api/held_model.h"
#include "apps/api/input_options.h"
#include "apps/api/job.h"
#include "apps/api/jobs/metrics.h"
#include "apps/api/jobs/train_options.h"
#include "learners/model/model_file.h"
#include "learners/model/rule_listing.h"
#include "lib/base/strings.h"
#include "lib/criteria/support_threshold.h"
#include "lib/formats/labelling.h"
#include "lib/formats/settings.h"

namespace sentei::api {
namespace {

class TrainJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "train"; }
  [[nodiscard]] std::string purpose() const override {
    return "Learn a classifier of readable rules, or cross-validate one";
  }

  void declare(OptionTable& table) override {
    learning_.declare(table);
    table.whole_number("folds", folds_, 2, "N",
                       "Cross-validate, beside a bag of words, and write no model");
    input_.options.label.clear();
    input_.declare(table);
    input_.declare_classes(table);
    table.group("Groups, which the folds and the validation split keep whole (default: documents)");
    table.text("group_key", input_.options.group_key, "KEY",
               "The sentence or document comment that names the group, such as speaker");
    table.lines("groups", input_.groups, "FILE",
                "A file with the group of each record, one a line");
    table.flag("no_groups", options_.grouping.none,
               "Split record by record, even through documents and duplicates");
    table.group("Results");
    output_.declare(table);
    table.footer(
        "On CoNLL-U, --label is lemma,upos for trees and otherwise lemma, unless you give it.\n"
        "Forms stand in for lemmas if most words have none. A mix has its words in lower case.\n\n"
        "Examples:\n"
        "  sentei train text reviews.conllu --max-rules 200 -o reviews.json\n"
        "  sentei train trees reviews.conllu --folds 5\n"
        "  sentei train trees reviews.conllu -o reviews.json\n"
        "  sentei train sequences spam.txt ham.txt --class-from file --max-gap 0 -o spam.json");
  }

  Result run() override {
    settle_options();
    const SupportThreshold threshold(learning_.min_support);
    return Session::run(output_, [&](Session& session) {
      const Corpus corpus = read(session);
      options_.limits.min_support = threshold.of(corpus.forest.record_count());
      session.advise([&](const Progress& /*progress*/, double seconds) {
        return seconds > 120 && !output_.quiet
                   ? mention(
                         "training is slow; a lower `max_size`, a higher `min_support` or more "
                         "`cache` would speed it up")
                   : "";
      });
      options_.progress = [&](const std::string& news) { session.show(news); };
      const std::string outcome =
          folds_ ? cross_validate(corpus, session) : save_model(corpus, session);
      const std::size_t size = options_.limits.max_size;
      return mention("{}; `learner` {} `label` {} `max_size` {}; {}",
                     describe(corpus, options_.target == Target::kClass), options_.learner,
                     fmt::join(corpus.forest.layer_names(), ","),
                     size == kAnySize ? "none" : std::to_string(size), outcome);
    });
  }

 private:
  void settle_options() {
    learning_.settle();
    input_.read_as(learning_.recipe.reading_kind());
    input_.files->origin().require_whole("train");
    input_.options.requires_classes = options_.target != Target::kLabels;
    input_.options.settles_tokens = true;
    input_.options.keep_text = !folds_;  // For the rules' examples.
    default_labels_ = input_.options.label.empty();
    if (default_labels_) learning_.recipe.ask_for_default_labels(input_.options);
    const bool has_key = !input_.options.group_key.empty();
    refuse_with(
        mention("`no_groups`"), options_.grouping.none,
        {{mention("`groups`"), input_.groups.is_given()}, {mention("`group_key`"), has_key}});
    refuse_with(mention("`groups`"), input_.groups.is_given(), {{mention("`group_key`"), has_key}});
    if (!folds_ && output_.output.empty() && !output_.is_kept())
      throw UsageError(mention("train needs `output` MODEL, or `folds` N to cross-validate"));
    output_.writes_table = folds_.has_value();
    refuse_with("a model", !folds_, {{mention("`to`"), !output_.to.empty()}});
    if (folds_ && output_.output.ends_with(".json"))
      throw UsageError(mention("`folds` writes a table and no model; train again without it"));
  }

  Corpus read(Session& session) {
    session.claim(input_.groups.path);
    session.claim(learning_.sample_weight.path);
    Corpus corpus = session.read_own(*input_.files, input_);
    learning_.recipe.settle(corpus, default_labels_, options_);
    learning_.weigh(corpus, input_.options.encoding);
    if (corpus.layers == std::vector<std::string>{"lemma"} && corpus.sizes.nodes > 0 &&
        corpus.sizes.filled_layers == 0)
      throw Error(
          mention("no word has a lemma to learn from; leave out `label`, or choose another"));
    options_.grouping.names =
        input_.groups.path.empty()
            ? std::move(corpus.groups)
            : read_for_records(input_.groups.path, input_.options.encoding, "group", corpus);
    return corpus;
  }

  std::string cross_validate(const Corpus& corpus, Session& session) const {
    const auto [metrics, folds, split] = sentei::cross_validate(corpus.forest, options_, *folds_);
    write_metrics(metrics, output_.format(), session);
    return fmt::format(
        "{} folds{}, {}; {} {:.3f}, against {:.3f} for a bag of words", folds,
        folds < *folds_ ? ", as there are no more groups" : "", split, metrics[0].name,
        metrics[0].value,
        std::ranges::find(metrics, "baseline_" + metrics[0].name, &Metric::name)->value);
  }

  std::string save_model(const Corpus& corpus, Session& session) const {
    Training training = sentei::train(corpus.forest, options_);
    ReadOptions reading = with_settings_of(corpus.reading, input_.options);
    reading.view = options_.kind->view;
    training.model.reading = labelling_of(corpus.forest, reading);
    const auto held = std::make_shared<const HeldModel>(std::move(training.model));
    const Model& model = held->model;
    session.result().model.emplace(held);
    if (!output_.is_kept()) session.write(to_json(model));
    const std::string why =
        training.validated
            ? (options_.max_rules ? ", calibrated by validation, " : ", chosen by validation, ") +
                  training.split
        : options_.validation > 0 ? ", with too few records or groups for validation"
                                  : "";
    if (training.rounds == 0)
      return fmt::format("{} from {}{}", counted(model.rule_count(), "rule"), kinds_in(model), why);
    return fmt::format("{} in {}{}{}", counted(model.rule_count(), "rule"),
                       model.scorers.size() > 1 ? "at most " : "",
                       counted(training.rounds, "round"), why);
  }

  LearningOptions learning_;
  TrainingOptions& options_ = learning_.training;
  std::optional<std::size_t> folds_;
  bool default_labels_ = false;
  InputOptions input_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Job> make_train_job() { return std::make_unique<TrainJob>(); }

}  // namespace sentei::api
