#include "apps/api/jobs/train_options.h"

#include <fmt/format.h>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "miners/kinds.h"

namespace sentei::api {

void LearningOptions::declare(OptionTable& table) {
  table
      .text("kind", matching_.kind_name, "KIND",
            "text, for the mix that suits the input, or any of itemsets, sequences, trees, graphs "
            "and characters, with commas between")
      .positional("KIND");
  matching_.declare_matching(table);
  table.text("max_size", max_size_, "N", "The most items, nodes or edges in a rule, or none")
      .letter('L')
      .by_default("3 for trees that are not embedded, 6 for graphs that are not text, else 2");
  table.text("min_support", min_support, "N", "The fewest records that must hold a rule's pattern")
      .letter('m')
      .by_default(min_support);

  table.group("Learning");
  table
      .choice("target", target_, target_names(),
              "What stands as each record's class: one class, labels with commas between, or a "
              "number")
      .by_default(target_);
  table.whole_number("max_rules", training.max_rules, 1, "K", "The most rules, over all classes")
      .by_default("as few as validation cannot tell from all");
  table
      .real("regularization", regularization_, 1e-4, 1e4, "X",
            "How strongly weights are held towards zero")
      .by_default("1");
  table.choice("learner", training.learner, learner_names(), "The method")
      .by_default(training.learner);
  table
      .whole_number("rounds", training.rounds, 1, "N",
                    mention("Exactly this many stumps for each class, or with `validation` at "
                            "most; for logistic, the most steps of the first fit"))
      .letter('T')
      .by_default("chosen by validation");
  table
      .real("validation", validation_, 0, 0.5, "SHARE",
            "The share of records held out to choose the model's size")
      .by_default(mention("0.1, or 0 with `rounds`"));
  table.list("class_weight", class_weights_, "A=2,B=1",
             "What a mistake on each class costs, or balanced");
  table.lines("sample_weight", sample_weight, "FILE",
              "A file with the weight of each record, one a line");
  table.whole_number("seed", seed_, 0, "N", "For the folds and the validation split")
      .by_default(std::to_string(training.seed));
  table
      .whole_number("cache", cache_, 0, "MB",
                    "Memory for patterns kept between stumps; it changes only the speed")
      .by_default(std::to_string(training.cache_bytes >> 20));
}

void LearningOptions::settle_kinds() {
  const std::vector<std::string_view> names = split(matching_.kind_name, ',');
  const auto lists = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  recipe.text = lists("text");
  recipe.characters = lists(kCharacters);
  if (recipe.text && names.size() > 1)
    throw UsageError("text is a mix already; give it alone, or list the kinds that you want");
  for (const std::string_view name : names) {
    if (std::ranges::count(names, name) > 1) throw UsageError(excerpt(name) + " is named twice");
    if (name == "text" || name == kCharacters) continue;
    if (std::ranges::count(all_kinds(), name, &Kind::name) == 0) {
      throw UsageError(mention(
          "{} is no kind of pattern; give text, or any of itemsets, sequences, trees, graphs and "
          "characters. For n-grams alone, give sequences with `max_gap` 0",
          excerpt(name)));
    }
    // An option goes to the kind that it is for. If there is none, any other refuses it.
    KindOptions own = matching_;
    own.kind_name = name;
    if (name != "trees" && lists("trees")) own.embedded = own.unordered = false;
    if (name != "sequences" && lists("sequences")) own.max_gap.reset();
    recipe.kinds.push_back(&own.kind());
  }
  if (recipe.kinds.empty()) {
    refuse_with(matching_.kind_name, true,
                {{mention("`embedded`"), matching_.embedded},
                 {mention("`unordered`"), matching_.unordered},
                 {mention("`max_gap`"), matching_.max_gap && !recipe.text}});
  }
  if (matching_.max_gap) recipe.max_gap = std::min<std::size_t>(*matching_.max_gap, kNone - 1);
  if (max_size_.empty()) return;
  recipe.max_size = max_size_ == "none" ? kAnySize : parse_number<Count>(max_size_).value_or(0);
  if (recipe.max_size == 0) {
    throw UsageError(mention("`max_size` takes a whole number from 1, or none; not ") +
                     excerpt(max_size_));
  }
}

void LearningOptions::settle() {
  settle_kinds();
  training.target = target_named(target_);
  refuse_with(mention("`learner` {}", training.learner), training.learner != kLogistic,
              {{mention("`max_rules`"), training.max_rules.has_value()},
               {mention("`regularization`"), regularization_.value_or(1) != 1},
               {mention("`target` {}", target_), training.target != Target::kClass},
               {matching_.kind_name, recipe.is_mixed() && !recipe.text}});
  refuse_with(mention("`target` number"), training.target == Target::kNumber,
              {{mention("`class_weight`"), !class_weights_.empty()}});
  training.regularization = regularization_.value_or(training.regularization);
  training.validation = validation_.value_or(training.rounds ? 0 : training.validation);
  training.seed = seed_.value_or(training.seed);
  if (cache_) training.cache_bytes = *cache_ << 20;
  for (const std::string& entry : class_weights_) add_class_weight(entry);
}

void LearningOptions::add_class_weight(const std::string& entry) {
  if (entry == "balanced") {
    training.balanced = true;
    return;
  }
  const std::size_t equals = entry.rfind('=');
  const double weight = parse_number<double>(entry.substr(equals + 1)).value_or(0);
  if (equals == std::string::npos || !(weight >= 1e-6 && weight <= 1e6)) {
    throw UsageError(mention("`class_weight` takes balanced, or CLASS=WEIGHT with weights from "
                             "1e-6 to 1e6; not ") +
                     excerpt(entry));
  }
  training.class_weights[entry.substr(0, equals)] = weight;
}

void LearningOptions::weigh(const Corpus& corpus, const std::string& encoding) {
  if (!sample_weight.is_given()) return;
  const std::vector<std::string> lines =
      sample_weight.list
          ? of_kept_records(*sample_weight.list, mention("`sample_weight`"), "weight", corpus)
          : read_for_records(sample_weight.path, encoding, "weight", corpus);
  for (RecordId record = 0; record < lines.size(); ++record) {
    const double weight = parse_number<double>(trim(lines[record])).value_or(-1);
    if (!(weight >= 0 && weight <= 1e30)) {
      throw Error(fmt::format("{}: record {}: expected a weight from 0 to 1e30, got {}",
                              sample_weight.list ? mention("`sample_weight`") : sample_weight.path,
                              corpus.forest.number(record), excerpt(lines[record])));
    }
    training.sample_weights.push_back(weight);
  }
}

}  // namespace sentei::api
