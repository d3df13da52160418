#include <fmt/format.h>

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/pending/disjoint_sets.hpp>

#include "lib/query/marked_text.h"
#include "lib/render/drawing.h"
#include "sentei/browsing.h"
#include "sentei/jobs.h"

namespace sentei {
namespace {

bool is_marked(const Forest& forest, NodeId node, ShownRecords::Words marked) {
  return forest.position(node) > 0 && std::ranges::count(marked, forest.span(node).number) > 0;
}

PatternOutline outline_of_record(const Forest& forest, RecordId record, std::string_view kind) {
  using enum PatternOutline::Shape;
  PatternOutline outline{kind == "graphs" ? (forest.is_directed() ? kDigraph : kGraph) : kTree,
                         std::string(forest.text(record))};
  const NodeId first = forest.first_node(record);
  const auto link = [&](NodeId from, NodeId to, EdgeId edge) {
    outline.links.push_back({from - first, to - first, std::string(forest.edges().text(edge))});
  };
  for (const NodeId node : forest.nodes(record)) {
    outline.nodes.push_back({std::string(forest.labels().text(forest.label(node))), 0,
                             kind == "itemsets" ? 0 : forest.position(node)});
    if (forest.parent(node) != kNone) link(forest.parent(node), node, forest.edge(node));
  }
  for (const Link& one : forest.links(record)) link(one.from, one.to, one.edge);
  return outline;
}

/// The layouts of trees and graphs take only what is all in one piece.
bool is_connected(const PatternOutline& outline) {
  boost::disjoint_sets_with_storage<> pieces(outline.nodes.size());
  for (const PatternOutline::Link& link : outline.links) pieces.union_set(link.from, link.to);
  using Nodes = boost::counting_iterator<std::size_t>;
  return pieces.count_sets(Nodes(0), Nodes(outline.nodes.size())) == 1;
}

}  // namespace

std::size_t place_of_record(const HeldCorpus& corpus, std::int64_t number) {
  const std::vector<RecordId>& records = corpus.records();
  const auto number_of = [](RecordId record) { return std::int64_t{record} + 1; };
  const auto found = std::ranges::lower_bound(records, number, {}, number_of);
  if (found == records.end() || number_of(*found) != number)
    throw UsageError(fmt::format("the corpus has no record {}", number));
  return static_cast<std::size_t>(found - records.begin());
}

ShownRecords::ShownRecords(const std::string& kind, const HeldCorpus& corpus,
                           const std::vector<std::int64_t>& numbers,
                           const std::vector<std::string>& fields)
    : kind_(kind) {
  if (numbers.empty()) return;
  std::vector<std::size_t> places;
  places.reserve(numbers.size());
  for (const std::int64_t number : numbers) places.push_back(place_of_record(corpus, number));
  const HeldCorpus chosen = corpus.select(places);
  holds_dependencies_ = chosen.report().holds_dependencies;
  forest_ = forest_of(kind, chosen, {{"label", fields}}, {.threads = 1});
}

std::vector<std::string> ShownRecords::cut(std::size_t index, Words marked) const {
  if (!forest_ || index >= forest_->record_count()) throw UsageError("there is no such record");
  const auto record = static_cast<RecordId>(index);
  std::vector<NodeId> words;
  for (const NodeId node : forest_->nodes(record)) {
    if (is_marked(*forest_, node, marked)) words.push_back(node);
  }
  std::ranges::sort(words, {}, [&](NodeId node) { return forest_->span(node).begin; });
  const std::vector<std::string_view> parts = cut_at_words(*forest_, record, words);
  return {parts.begin(), parts.end()};
}

ShownRecords::Drawing ShownRecords::draw(std::size_t index, Words marked) const {
  constexpr std::size_t kMostNodes = 400;
  if (!forest_ || index >= forest_->record_count()) throw UsageError("there is no such record");
  const auto record = static_cast<RecordId>(index);
  const NodeId size = forest_->first_node(record + 1) - forest_->first_node(record);
  if (size == 0 || size > kMostNodes) return {};

  Drawing drawing;
  std::vector<Count> positions;
  for (const NodeId node : forest_->nodes(record)) {
    Node& shown = drawing.nodes.emplace_back(Node{{}, is_marked(*forest_, node, marked)});
    for (std::size_t layer = 0; layer < forest_->layer_count(); ++layer)
      shown.labels.emplace_back(forest_->labels().text(forest_->label(node, layer)));
    positions.push_back(forest_->position(node));
  }
  const PatternOutline outline = outline_of_record(*forest_, record, kind_);
  // Arcs can draw anything, in however many pieces.
  if (!holds_dependencies_ && is_connected(outline)) positions.clear();
  drawing.svg = to_svg(outline, forest_->layer_names(), positions);
  return drawing;
}

}  // namespace sentei
