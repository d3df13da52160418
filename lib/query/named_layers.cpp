#include "lib/query/named_layers.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "lib/base/strings.h"
#include "lib/formats/label_scheme.h"
#include "lib/query/pattern_reader.h"

namespace sentei {
namespace {

bool is_layer_name(const std::string& name) try {
  return LabelScheme(name).layer_names() == std::vector{name};
} catch (const UsageError&) {
  return false;
}

}  // namespace

void ask_for_named_layers(const PatternList& list, PatternParser parse, ReadOptions& options) {
  const std::vector<std::string> given = LabelScheme(options.label).layer_names();
  std::set<std::string> layers(given.begin(), given.end());
  std::set<std::string> met = layers;
  for (std::size_t i = 0; i < list.texts.size(); ++i) {
    if (given.size() == 1 && !holds(list.texts[i], "=")) continue;
    try {
      // With one layer, the parser leaves each label whole.
      const PatternOutline outline = parse(Layers(given).first(1), list.texts[i]);
      for (const PatternOutline::Node& node : outline.nodes) {
        const std::size_t mark = node.label.find('=');
        const std::string name = node.label.substr(0, mark == std::string::npos ? 0 : mark);
        if (met.insert(name).second && is_layer_name(name)) {
          layers.insert(name);
          options.more_layers.push_back(name);
        }
        if (given.size() == 1 || layers.contains(name)) continue;
        throw PatternError(
            outline.text,
            fmt::format("with layers, each label names one of them, as in {}=word", given[0]));
      }
    } catch (const PatternError& error) {
      if (list.file.empty()) throw;
      throw PatternError(fmt::format("{}:{}: {}", list.file, list.lines[i], error.message()));
    }
  }
}

void adopt_named_layers(const std::string& pattern, PatternParser parse, ReadOptions& options) {
  PatternList list;
  list.texts.push_back(pattern);
  ReadOptions asked{.label = options.label};
  ask_for_named_layers(list, parse, asked);

  const auto names_a_new_layer = [&](const PatternOutline::Node& node) {
    return std::ranges::any_of(asked.more_layers, [&](const std::string& layer) {
      return node.label.starts_with(layer + '=');
    });
  };
  if (options.label == ReadOptions().label &&
      std::ranges::all_of(parse({&options.label, 1}, pattern).nodes, names_a_new_layer))
    options.label.clear();
  for (const std::string& layer : asked.more_layers)
    options.label.append(options.label.empty() ? "" : ",").append(layer);
}

void ask_for_needed_labels(const PatternList& list, PatternParser parse, ReadOptions& options) {
  if (list.texts.size() != 1 || !list.file.empty()) return;
  const std::vector<std::string> given = LabelScheme(options.label).layer_names();
  const PatternOutline outline = parse(Layers(given).first(1), list.texts[0]);
  for (const PatternOutline::Node& node : outline.nodes) options.needs.push_back(node.label);
}

}  // namespace sentei
