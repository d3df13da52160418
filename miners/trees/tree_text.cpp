#include "miners/trees/tree_text.h"

#include "lib/corpus/label_text.h"
#include "miners/trees/tree_space.h"

namespace sentei {

TreeText::TreeText(const TreeSpace& space) : alphabet_(space.alphabet()) {
  prefixes_.push_back({0, 0});
  for (std::size_t edge = 0; edge < space.forest().edges().size(); ++edge) {
    const std::string name = spell_edge(space.forest(), static_cast<EdgeId>(edge));
    openings_.push_back(" (" + name + (name.empty() ? "" : " "));
  }
}

}  // namespace sentei
