#include "lib/matching/bound_pattern.h"

#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {

BoundPattern::BoundPattern(const Forest& forest, const Diagram& diagram) {
  for (const Diagram::Node& node : diagram.nodes) {
    const LabelId id = forest.labels().find(node.label, static_cast<Vocabulary::Tag>(node.layer));
    steps.push_back({id, node.place});
    if (id != kNone || !obstacle.empty()) continue;
    obstacle = "the input has no label " + excerpt(node.label);
    if (holds(diagram.text, " ") && !holds(diagram.text, "\""))
      obstacle += " (one with spaces goes in double quotes)";
  }
}

}  // namespace sentei
