#include "lib/corpus/label_text.h"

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

}  // namespace sentei
