#include "miners/trees/tree_text.h"

#include "lib/corpus/label_text.h"

namespace sentei {

TreeText::TreeText(const Forest& forest, const Alphabet& alphabet) : alphabet_(alphabet) {
  prefixes_.push_back({0, 0});
  for (std::size_t edge = 0; edge < forest.edges().size(); ++edge) {
    const std::string name = spell_edge(forest, static_cast<EdgeId>(edge));
    openings_.push_back(" (" + name + (name.empty() ? "" : " "));
  }
}

}  // namespace sentei
