#include "lib/corpus/label_text.h"

#include "lib/base/json.h"
#include "lib/base/unicode.h"

namespace sentei {

std::string spell(std::string_view name) {
  const bool bare = !name.empty() && name.find_first_of("\"\\(){}<>") == std::string_view::npos &&
                    !holds_space_or_control(name);
  return bare ? std::string(name) : to_json_string(name);
}

std::string spell_label(const Forest& forest, LabelId label) {
  std::string name = spell(forest.labels().text(label));
  if (forest.layer_count() == 1) return name;
  return forest.layer_name(forest.labels().tag(label)) + '=' + name;
}

std::string spell_edge(const Forest& forest, EdgeId edge) {
  std::string text;
  const Side side{forest.edges().tag(edge)};
  if (side != Side::kUnknown) text += side == Side::kLeft ? '<' : '>';
  const std::string_view relation = forest.edges().text(edge);
  return relation.empty() ? text : text + spell(relation);
}

std::string_view without_layer(const Forest& forest, std::size_t layer, std::string_view name) {
  const std::string prefix = forest.layer_name(layer) + '=';
  return name.substr(forest.layer_count() > 1 && name.starts_with(prefix) ? prefix.size() : 0);
}

std::vector<LabelId> find_labels(const Forest& forest, std::string_view name) {
  std::vector<LabelId> labels;
  for (std::size_t layer = 0; layer < forest.layer_count(); ++layer) {
    const std::string text = to_composed(without_layer(forest, layer, name));
    const auto tag = static_cast<Vocabulary::Tag>(layer);
    LabelId label = forest.labels().find(text, tag);
    if (const auto unquoted = parse_json_string(text); unquoted && label == kNone) {
      label = forest.labels().find(*unquoted, tag);
    }
    if (label != kNone) labels.push_back(label);
  }
  return labels;
}

}  // namespace sentei
