#include "lib/requests/stored_tree.h"

#include <algorithm>
#include <utility>

#include "lib/base/errors.h"
#include "lib/formats/format.h"
#include "lib/formats/reading_report.h"

namespace sentei {

void StoredTree::load(RecordId record) {
  if (source_ == nullptr || record < source_->begin || record >= source_->end) {
    source_ = &corpus_.source_of(record);
    const Format& format = format_of(corpus_, *source_);
    if (format.holds_graphs && !format.holds_trees)
      throw UsageError(source_->path + " holds graphs, which only find can search");
    ReadingReport report;
    add_format(format, report);
    holds_dependencies_ = report.holds_dependencies;
    is_json_ = &format == &json_format() || &format == &json_list_format();
    has_anchor_ = &format == &conllu_format();
  }
  record_ = record;
  size_ = rows().size();
  filled_ = 0;
  // A record of JSON is an array, whose row has a mark, or else the words of a string.
  holds_arrays_ = is_json_ && size_ > 0 && rows().marks()[0] != 0;
  // An array is stored as it is written, since it may yet be read as a set, as events or as a tree.
  for (Count node = first(); holds_arrays_ && node <= size_; ++node) {
    if (head(node) != kNone)
      throw UsageError(source_->path + " holds nested arrays, which only find can search");
  }
}

Count StoredTree::word_count() { return holds_dependencies_ ? size_ : rows().word_count(); }

void StoredTree::link_children() {
  links_.assign(std::size_t{size_} + 1, {});
  if (lacks(kHeads)) heads_ = rows().heads();
  heads_.visit([&](auto heads) {
    for (Count node = size_; node > 0; --node)
      links_[node].next_sibling = std::exchange(links_[heads[node - 1]].first_child, node);
  });
}

void StoredTree::number_in_preorder() {
  if (!lacks(kPreorder)) return;
  preorder_.clear();
  subtrees_.resize(std::size_t{size_} + 1);
  for (Count node = 0; node != kNone;) {
    subtrees_[node].first = static_cast<Count>(preorder_.size());
    preorder_.push_back(node);
    Count next = first_child(node);
    // Each node that has no more below it is closed on the way up.
    while (next == kNone && node != kNone) {
      subtrees_[node].last = static_cast<Count>(preorder_.size() - 1);
      next = next_sibling(node);
      node = node == 0 ? kNone : heads_[node - 1];
    }
    node = next;
  }
  corpus_.file().require(preorder_.size() == subtrees_.size());
}

std::span<const Count> StoredTree::descendants(Count node) {
  number_in_preorder();
  const auto [first, last] = subtrees_[node];
  return std::span(preorder_).subspan(first + 1, last - first);
}

bool StoredTree::dominates(Count above, Count below) {
  number_in_preorder();
  return subtrees_[above].first < subtrees_[below].first &&
         subtrees_[below].first <= subtrees_[above].last;
}

std::int64_t StoredTree::delta_of_phrases(Count from, Count to) {
  if (lacks(kYields)) {
    const Numbers positions = rows().positions();
    const Numbers parents = rows().parents();
    yields_.assign(std::size_t{size_} + 1, {});
    for (Count node = size_; node > 0; --node) {
      Stretch& own = yields_[node];
      if (const Count position = positions[node - 1]; position > 0) own = {position, position};
      Stretch& above = yields_[parents[node - 1]];
      above = {std::min(above.first, own.first), std::max(above.last, own.last)};
    }
  }
  const Stretch a = yields_[from];
  const Stretch b = yields_[to];
  if (a.last < b.first) return std::int64_t{b.first} - a.last;
  return b.last < a.first ? std::int64_t{b.last} - a.first : 0;
}

}  // namespace sentei
