#include "lib/requests/record_text.h"

#include <fmt/format.h>

#include "lib/base/errors.h"
#include "lib/formats/settings.h"
#include "lib/query/marked_text.h"

namespace sentei {

const Forest& RecordText::load(const StoredTree& tree) {
  const CorpusSource& source = corpus_.source_of(tree.record());
  if (source_ != &source) {
    source_ = &source;
    const Format& format = format_of(corpus_, source);
    const bool is_json = &format == &json_format() || &format == &json_list_format();
    options_.view = format.holds_trees && !is_json ? View::kTrees : View::kSequences;
    parser_ = format.make_parser(options_for_holding({}), source.preamble);
    parsed_ = std::make_unique<ParsedChunk>(options_);
  }
  parsed_->clear();
  try {
    parser_->replay(corpus_.record(tree.record()), *parsed_);
  } catch (const SyntaxError& error) {
    throw Error(fmt::format("{}: record {}: {}", source.path, tree.record() + 1, error.message()));
  }

  const Forest& forest = parsed_->forest();
  corpus_.file().require(forest.record_count() == 1);
  // The array that holds a record's words has a row, but is no node.
  const Count skipped = std::max<Count>(tree.first(), 1) - 1;
  if (forest.node_count() + skipped != tree.size())
    throw UsageError(source.path + " is in a format whose matches only find can list");
  node_of_row_.assign(tree.size(), kNone);
  for (const NodeId node : forest.nodes(0)) {
    const Count row = tree.holds_dependencies() ? forest.span(node).number - 1 : node + skipped;
    corpus_.file().require(row < tree.size());
    node_of_row_[row] = node;
  }
  return forest;
}

std::vector<NodeId> RecordText::words(std::span<const Count> nodes) const {
  Match match;
  for (const Count node : nodes) {
    if (node > 0 && node_of_row_[node - 1] != kNone) match.push_back(node_of_row_[node - 1]);
  }
  return matched_words(parsed_->forest(), {&match, 1});
}

}  // namespace sentei
