// Requests in the syntax of Grew (grew.fr/doc/request).

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/formats/label_scheme.h"
#include "lib/query/ud_features.h"
#include "lib/render/drawing.h"

namespace sentei {
namespace {

std::string grew_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' || c == '\\' ? "\\" : "") += c;
  return quoted + '"';
}

bool is_grew_name(std::string_view text, std::string_view also) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return is_digit(c) || ((c | ' ') >= 'a' && (c | ' ') <= 'z') || holds(also, {&c, 1});
  });
}

std::string grew_arrow(std::string_view relation, bool any_subtype) {
  if (relation.empty()) return "->";
  if (is_grew_name(relation, ":_"))
    return fmt::format("-[{}{}]->", any_subtype ? "1=" : "", relation);
  std::string regex;
  for (const char c : relation) regex.append(holds("$^.*+?[]\\", {&c, 1}) ? "\\" : "") += c;
  return fmt::format("-[re{}]->", grew_string(any_subtype ? regex + "\\(:.*\\)?" : regex));
}

/// Grew writes `Number[psor]` as `Number__psor`, and sets a key of MISC apart if FEATS may have it.
std::string grew_name(const Field& field) {
  std::string_view key = field.name();
  if (!holds(key, ".")) return field.name();
  const bool clashes =
      take_until(key, '.') == "misc" && holds(kUdFeatures, fmt::format(" {} ", key));
  std::string name = clashes ? "__MISC__" : "";
  name += take_until(key, '[');
  if (!key.empty()) name.append("__").append(take_until(key, ']'));
  return name;
}

/// Only a form can be `_`. Of anything else, Grew then has no value.
std::string grew_feature(const Field& field, std::string_view value) {
  const std::string name = grew_name(field);
  return value == "_" && name != "form" && name != "lower" ? '!' + name
                                                           : name + '=' + grew_string(value);
}

/// The clauses of one request, which is built node by node and then link by link.
class GrewRequest {
 public:
  GrewRequest(const PatternOutline& outline, const ReadOptions& reading, const GrewStyle& style)
      : outline_(outline), reading_(reading), style_(style) {
    const auto& nodes = outline.nodes;
    // The items of one set or event may be labels of the same word.
    shares_words_ =
        outline.links.empty() &&
        std::ranges::adjacent_find(nodes, {}, &PatternOutline::Node::place) != nodes.end();
    for (std::size_t node = 0; node < nodes.size(); ++node) add_node(node);
    outline.shape == PatternOutline::Shape::kSequence ? add_events() : add_links();
  }

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("pattern {{ {} }}", fmt::join(clauses_, "; "));
    for (std::size_t node = 0; style_.is_complete && node < outline_.nodes.size(); ++node)
      text += fmt::format(" without {{ {} -> Other }}", name(node));
    return text + '\n';
  }

 private:
  [[nodiscard]] std::string name(std::size_t node) const {
    return fmt::format("N{}{}", node + 1, shares_words_ ? "$" : "");
  }

  void relate(std::size_t first, std::string_view relation, std::size_t second) {
    clauses_.push_back(fmt::format("{} {} {}", name(first), relation, name(second)));
  }

  void add_node(std::size_t number) {
    const PatternOutline::Node& node = outline_.nodes[number];
    const std::vector<Field>& fields = scheme_.layers()[node.layer];
    const std::vector<std::string> values = LabelScheme::split_label(node.label, fields.size());
    std::vector<std::string> features;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].name() == "deprel") {
        clauses_.push_back(
            fmt::format("* {} {}", grew_arrow(values[i], reading_.no_subtypes), name(number)));
      } else {
        features.push_back(grew_feature(fields[i], values[i]));
      }
    }
    clauses_.push_back(fmt::format("{} [{}]", name(number), fmt::join(features, ", ")));
    // Grew puts a node above each root, which lacks every feature too.
    const auto lacks = [](const std::string& feature) { return feature.starts_with('!'); };
    if (features.size() == fields.size() && std::ranges::all_of(features, lacks) &&
        (outline_.links.empty() || (number == 0 && outline_.links[0].relation.empty())))
      clauses_.push_back(name(number) + R"(.form <> "__0__")");
  }

  void add_links() {
    std::vector<const PatternOutline::Link*> latest(outline_.nodes.size());
    for (const PatternOutline::Link& link : outline_.links) {
      relate(link.from, grew_arrow(link.relation, reading_.no_subtypes), link.to);
      if (link.side == Side::kLeft) relate(link.to, "<<", link.from);
      if (link.side == Side::kRight) relate(link.from, "<<", link.to);
      const PatternOutline::Link* const sibling = std::exchange(latest[link.from], &link);
      if (sibling != nullptr && sibling->side == link.side && !style_.is_unordered)
        relate(sibling->to, "<<", link.to);
    }
  }

  void add_events() {
    for (std::size_t node = 1; node < outline_.nodes.size(); ++node) {
      const std::string delta = fmt::format("delta({},{})", name(node - 1), name(node));
      if (outline_.nodes[node - 1].place == outline_.nodes[node].place) {
        clauses_.push_back(delta + " = 0");
        continue;
      }
      relate(node - 1, "<<", node);
      if (style_.max_gap) clauses_.push_back(fmt::format("{} <= {}", delta, *style_.max_gap + 1UL));
    }
  }

  const PatternOutline& outline_;
  const ReadOptions& reading_;
  const GrewStyle& style_;
  LabelScheme scheme_{reading_.label};
  bool shares_words_;
  std::vector<std::string> clauses_;
};

}  // namespace

void check_grew_labels(const ReadOptions& reading) {
  const LabelScheme scheme(reading.label);
  for (const std::vector<Field>& layer : scheme.layers()) {
    for (const Field& field : layer) {
      if (field.name() == "lower" || field.name() == "feats" || field.name() == "misc")
        throw UsageError(mention("`to` grew cannot ask for `label` ") + field.name());
    }
  }
}

std::string to_grew(const PatternOutline& outline, const ReadOptions& reading,
                    const GrewStyle& style) {
  return GrewRequest(outline, reading, style).text();
}

}  // namespace sentei
