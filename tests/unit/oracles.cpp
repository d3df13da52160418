#include "tests/unit/oracles.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace sentei::test {
namespace {

struct Element {
  NodeId node;
  std::string label;
};
using Elements = std::vector<Element>;

/// The text of a pattern, or nothing if the elements make none.
using Speller = std::function<std::string(const Elements&)>;

/// Notes every choice of at most one element from each group, if it `occurs` and can be spelt.
void note_choices(Census& census, RecordId record, const std::vector<Elements>& groups,
                  const Speller& spell, const std::function<bool(const Elements&)>& occurs,
                  const std::function<std::size_t(const Elements&)>& start_of,
                  const std::function<bool(const Elements&, std::size_t)>& removable = {}) {
  for (std::vector<std::size_t> digits(groups.size()); true;) {
    std::size_t place = 0;
    while (place < digits.size() && ++digits[place] > groups[place].size()) digits[place++] = 0;
    if (place == digits.size()) return;
    Elements chosen;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (digits[i] > 0) chosen.push_back(groups[i][digits[i] - 1]);
    }
    const std::string text = occurs(chosen) ? spell(chosen) : "";
    if (text.empty()) continue;

    Known& known = census[text];
    known.records.insert(record);
    known.starts.emplace(record, start_of(chosen));
    for (std::size_t i = 0, own = 0; i < groups.size(); ++i) {
      for (std::size_t earlier = 0; earlier + 1 < digits[i]; ++earlier) {
        Elements twin = chosen;
        twin[own] = groups[i][earlier];
        known.relabelled[spell(twin)].insert(record);
      }
      own += digits[i] > 0 ? 1 : 0;
    }
    std::set<NodeId>& match = known.matches.emplace_back();
    for (const Element& element : chosen) {
      match.insert(element.node);
      known.labels.insert(element.label);
      if (start_of({element}) == start_of(chosen)) known.root_labels.insert(element.label);
    }
    if (std::exchange(known.size, chosen.size()) != 0 || chosen.size() == 1) continue;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      Elements fewer = chosen;
      fewer.erase(fewer.begin() + static_cast<long>(i));
      if (!removable || removable(chosen, i)) known.one_smaller.insert(spell(fewer));
    }
  }
}

/// Each node's labels, in preorder or as words in their order.
std::vector<Elements> labels_of(const Forest& forest, RecordId record, bool words) {
  std::vector<Elements> groups;
  for (const NodeId node : forest.nodes(record)) {
    if (words && forest.position(node) == 0) continue;
    groups.emplace_back();
    for (std::size_t layer = 0; layer < forest.layer_count(); ++layer) {
      groups.back().push_back({node, plain_label(forest, node, layer)});
    }
  }
  std::stable_sort(groups.begin(), groups.end(), [&](const Elements& a, const Elements& b) {
    return words && forest.position(a[0].node) < forest.position(b[0].node);
  });
  return groups;
}

std::string joined(const std::set<std::string>& labels) {
  std::string text;
  for (const std::string& label : labels) text += (text.empty() ? "" : " ") + label;
  return text;
}

bool always(const Elements& /*chosen*/) { return true; }

Census all_trees(const Forest& forest, bool embedded, bool unordered) {
  const auto is_above = [&](NodeId above, NodeId node) {
    return embedded ? node > above && node < above + forest.subtree_size(above)
                    : forest.parent(node) == above;
  };
  struct Subtree {
    NodeId root;
    std::string text;
    /// In byte order, "(" opens a child before ")" ends the list, and a space ends a name.
    std::string key;
  };
  const auto spell = [&](const Elements& chosen) {
    std::vector<Subtree> done;  // The rightmost first.
    for (std::size_t i = chosen.size(); i-- > 0;) {
      const auto& [node, label] = chosen[i];
      std::vector<Subtree> children;
      for (; !done.empty() && is_above(node, done.back().root); done.pop_back())
        children.push_back(done.back());
      if (unordered) std::ranges::sort(children, {}, &Subtree::key);
      const std::string edge(i == 0 ? "" : forest.edges().text(forest.edge(node)));
      Subtree& own = done.emplace_back(
          Subtree{node, fmt::format("({}{}{}", edge, edge.empty() ? "" : " ", label),
                  fmt::format("({} {} ", edge, label)});
      for (const Subtree& child : children) {
        own.text += ' ' + child.text;
        own.key += child.key;
      }
      own.text += ')';
      own.key += ')';
    }
    return done.size() == 1 ? done[0].text : "";
  };
  const auto is_removable = [&](const Elements& chosen, std::size_t i) {
    return embedded || i == 0 || i + 1 == chosen.size() ||
           !is_above(chosen[i].node, chosen[i + 1].node);
  };
  Census census;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    note_choices(
        census, record, labels_of(forest, record, false), spell, always,
        [](const Elements& chosen) { return chosen[0].node; }, is_removable);
  }
  return census;
}

}  // namespace

Census all_itemsets(const Forest& forest, const PatternLimits& /*limits*/) {
  const auto spell = [](const Elements& chosen) {
    std::set<std::string> labels;
    for (const Element& element : chosen) labels.insert(element.label);
    return '{' + joined(labels) + '}';
  };
  Census census;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    std::set<std::string> seen;
    std::vector<Elements> items;
    for (const Elements& word : labels_of(forest, record, true)) {
      for (const Element& element : word) {
        if (seen.insert(element.label).second) items.push_back({element});
      }
    }
    note_choices(census, record, items, spell, always, [](const Elements&) { return 0; });
  }
  return census;
}

Census all_subsequences(const Forest& forest, const PatternLimits& limits) {
  const auto position = [&](const Element& element) { return forest.position(element.node); };
  const auto spell = [&](const Elements& chosen) {
    std::map<Count, std::set<std::string>> events;
    for (const Element& element : chosen) {
      if (!events[position(element)].insert(element.label).second) return std::string();
    }
    std::string text;
    for (const auto& [place, labels] : events) {
      text += text.empty() ? '<' : ' ';
      text += labels.size() > 1 ? '{' + joined(labels) + '}' : joined(labels);
    }
    return text + '>';
  };
  const auto keeps_gap = [&](const Elements& chosen) {
    const auto too_far = [&](const Element& a, const Element& b) {
      return limits.max_gap && position(b) > position(a) + *limits.max_gap + 1;
    };
    return std::adjacent_find(chosen.begin(), chosen.end(), too_far) == chosen.end();
  };
  // What is left of an n-gram must be an n-gram.
  const auto removable = [&](Elements chosen, std::size_t i) {
    chosen.erase(chosen.begin() + static_cast<long>(i));
    return limits.max_gap != 0 || keeps_gap(chosen);
  };
  Census census;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    note_choices(
        census, record, labels_of(forest, record, true), spell, keeps_gap,
        [&](const Elements& chosen) { return position(chosen[0]); }, removable);
  }
  return census;
}

Census all_subtrees(const Forest& forest, const PatternLimits& /*limits*/) {
  return all_trees(forest, false, false);
}
Census all_embedded_subtrees(const Forest& forest, const PatternLimits& /*limits*/) {
  return all_trees(forest, true, false);
}
Census all_embedded_unordered_subtrees(const Forest& forest, const PatternLimits& /*limits*/) {
  return all_trees(forest, /*embedded=*/true, /*unordered=*/true);
}
Census all_unordered_subtrees(const Forest& forest, const PatternLimits& /*limits*/) {
  return all_trees(forest, false, true);
}

}  // namespace sentei::test
