#include "lib/corpus/label_text.h"

#include "lib/base/json.h"
#include "lib/base/unicode.h"

namespace sentei {

std::string spell(std::string_view name) {
  const bool bare = !name.empty() && name.find_first_of("\"\\(){}<>") == std::string_view::npos &&
                    !holds_space_or_control(name);
  return bare ? std::string(name) : to_json_string(name);
}

std::string layer_prefix(std::span<const std::string> layers, std::size_t layer) {
  return layers.size() == 1 ? "" : layers[layer] + '=';
}

std::string spell_label(const Forest& forest, LabelId label) {
  return layer_prefix(forest.layer_names(), forest.labels().tag(label)) +
         spell(forest.labels().text(label));
}

std::string spell_edge(const Forest& forest, EdgeId edge) {
  return spell_edge(forest.edges().text(edge), Side{forest.edges().tag(edge)});
}

std::string spell_edge(std::string_view relation, Side side) {
  const std::string mark = side == Side::kUnknown ? "" : side == Side::kLeft ? "<" : ">";
  return relation.empty() ? mark : mark + spell(relation);
}

std::string_view without_layer(const std::vector<std::string>& layers, std::size_t layer,
                               std::string_view name) {
  const std::string prefix = layer_prefix(layers, layer);
  return name.substr(name.starts_with(prefix) ? prefix.size() : 0);
}

std::vector<LabelId> find_labels(const Forest& forest, std::string_view name) {
  std::vector<LabelId> labels;
  for (std::size_t layer = 0; layer < forest.layer_count(); ++layer) {
    const std::string text = to_composed(without_layer(forest.layer_names(), layer, name));
    const auto tag = static_cast<Vocabulary::Tag>(layer);
    LabelId label = forest.labels().find(text, tag);
    if (const auto unquoted = parse_json_string(text); unquoted && label == kNone) {
      label = forest.labels().find(*unquoted, tag);
    }
    if (label != kNone) labels.push_back(label);
  }
  return labels;
}

std::vector<LabelId> find_labels(const Forest& forest, const std::vector<std::string>& names) {
  std::vector<LabelId> labels;
  for (const std::string& name : names) {
    for (const LabelId label : find_labels(forest, name)) labels.push_back(label);
  }
  return labels;
}

}  // namespace sentei
