#include "lib/query/bound_pattern.h"

#include "lib/base/mention.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/query/phrase.h"

namespace sentei {

namespace {

/// An item may itself be spelt like `form=short`, so the text has two readings.
LabelId label_of(const Forest& forest, const PatternOutline::Node& node) {
  const LabelId id = forest.labels().find(node.label, static_cast<Vocabulary::Tag>(node.layer));
  if (id != kNone) return id;
  const std::string prefix = forest.layer_name(node.layer) + '=';
  if (forest.layer_count() > 1) return forest.labels().find(prefix + node.label, 0);
  return node.label.starts_with(prefix) ? forest.labels().find(node.label.substr(prefix.size()), 0)
                                        : kNone;
}

bool looks_like_tag(const std::string& label) {
  return holds(" NOUN VERB ADJ ADV PRON PROPN DET ADP AUX NUM CCONJ SCONJ PART INTJ PUNCT ",
               ' ' + label + ' ');
}

}  // namespace

BoundPattern::BoundPattern(const Forest& forest, const PatternOutline& outline) {
  for (const PatternOutline::Node& node : outline.nodes) {
    const LabelId id = label_of(forest, node);
    steps.push_back({id, node.place});
    if (id != kNone || !obstacle.empty()) continue;
    obstacle = "the input has no label " + excerpt(node.label);
    if (is_lexical(forest.layer_name(node.layer)) && looks_like_tag(node.label)) {
      obstacle += mention(" (for parts of speech, add `label` upos)");
    } else if (holds(outline.text, " ") && !holds(outline.text, "\"")) {
      obstacle += " (one with spaces goes in double quotes)";
    }
  }
}

}  // namespace sentei
