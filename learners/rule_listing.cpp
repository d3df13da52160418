#include "learners/rule_listing.h"

#include <algorithm>
#include <cmath>

#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"
#include "lib/formats/label_scheme.h"

namespace sentei {

std::vector<ListedRule> list_rules(const Model& model, const std::vector<std::string>& labels) {
  // Parsing against a corpus that knows only the wanted labels shows which of them a rule holds.
  ForestBuilder builder(LabelScheme(model.reading.label).layer_names());
  const Forest& known = builder.forest();
  for (std::size_t layer = 0; layer < known.layer_count(); ++layer) {
    for (const std::string& name : labels)
      builder.intern_label(to_composed(without_layer(known, layer, name)), layer);
  }
  const auto holds_all = [&](const std::string& pattern) {
    const std::vector<Step> steps = model.kind->parse(known, pattern).steps;
    return std::ranges::all_of(labels, [&](const std::string& name) {
      const std::vector<LabelId> wanted = find_labels(known, name);
      return std::ranges::find_first_of(steps, wanted, {}, &Step::label) != steps.end();
    });
  };

  std::vector<ListedRule> rules;
  for (std::size_t i = 0; i < model.scorers.size(); ++i) {
    for (const auto& [pattern, weight] : model.scorers[i].rules) {
      if (!holds_all(pattern)) continue;
      const bool mirrored = model.scorers.size() == 1 && weight < 0;
      rules.push_back({mirrored ? -weight : weight,
                       mirrored ? model.classes[0] : model.class_of_scorer(i), pattern});
    }
  }
  std::ranges::stable_sort(rules, std::greater(),
                           [](const ListedRule& rule) { return std::abs(rule.weight); });
  return rules;
}

}  // namespace sentei
