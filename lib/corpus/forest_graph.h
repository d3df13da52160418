#pragma once

// Makes `Forest` a Boost.Graph graph, with no copy: a bidirectional graph with vertex and edge
// lists. Vertices are nodes, and edges lead from parent to child.

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/property_map.hpp>
#include <compare>
#include <iterator>
#include <utility>

#include "lib/corpus/forest.h"

namespace sentei {

/// An edge is known by the child it leads to.
struct ForestEdge {
  NodeId child = kNone;
  auto operator<=>(const ForestEdge&) const = default;
};

/// Visits the edges into a run of nodes, or into the siblings among them.
class ForestEdgeIterator : public boost::iterator_facade<ForestEdgeIterator, ForestEdge,
                                                         std::forward_iterator_tag, ForestEdge> {
 public:
  using Range = std::pair<ForestEdgeIterator, ForestEdgeIterator>;

  ForestEdgeIterator() = default;

  static Range over(const Forest& forest, const NodeRange& nodes) {
    return {{forest, nodes.begin(), nodes.end()}, {forest, nodes.end(), nodes.end()}};
  }

 private:
  friend class boost::iterator_core_access;

  ForestEdgeIterator(const Forest& forest, NodeRange::Iterator at, NodeRange::Iterator end)
      : forest_(&forest), at_(at), end_(end) {
    skip_roots();
  }

  void skip_roots() {
    while (at_ != end_ && forest_->parent(*at_) == kNone) ++at_;
  }
  void increment() {
    ++at_;
    skip_roots();
  }
  [[nodiscard]] ForestEdge dereference() const { return {*at_}; }
  [[nodiscard]] bool equal(const ForestEdgeIterator& other) const { return at_ == other.at_; }

  const Forest* forest_ = nullptr;
  NodeRange::Iterator at_;
  NodeRange::Iterator end_;
};

inline auto vertices(const Forest& forest) {
  using Iterator = boost::counting_iterator<NodeId>;
  return std::pair{Iterator(0), Iterator(forest.node_count())};
}
inline auto edges(const Forest& forest) {
  return ForestEdgeIterator::over(forest, {0, forest.node_count()});
}
inline auto out_edges(NodeId node, const Forest& forest) {
  return ForestEdgeIterator::over(forest, forest.children(node));
}
inline auto in_edges(NodeId node, const Forest& forest) {
  return ForestEdgeIterator::over(forest, {node, node + 1});
}

inline NodeId source(ForestEdge edge, const Forest& forest) { return forest.parent(edge.child); }
inline NodeId target(ForestEdge edge, const Forest& /*forest*/) { return edge.child; }

inline Count length(const ForestEdgeIterator::Range& range) {
  return static_cast<Count>(std::distance(range.first, range.second));
}
inline Count num_vertices(const Forest& forest) { return forest.node_count(); }
inline Count num_edges(const Forest& forest) { return length(edges(forest)); }
inline Count out_degree(NodeId node, const Forest& forest) {
  return length(out_edges(node, forest));
}
inline Count in_degree(NodeId node, const Forest& forest) { return length(in_edges(node, forest)); }
inline Count degree(NodeId node, const Forest& forest) {
  return in_degree(node, forest) + out_degree(node, forest);
}

inline auto get(boost::vertex_index_t /*property*/, const Forest& /*forest*/) {
  return boost::typed_identity_property_map<NodeId>();
}
inline NodeId get(boost::vertex_index_t /*property*/, const Forest& /*forest*/, NodeId node) {
  return node;
}

}  // namespace sentei

// NOLINTBEGIN(readability-identifier-naming): Boost fixes these names.
template <>
struct boost::graph_traits<sentei::Forest> {
  struct traversal_category : bidirectional_graph_tag,
                              vertex_list_graph_tag,
                              edge_list_graph_tag {};
  using directed_category = bidirectional_tag;
  using edge_parallel_category = disallow_parallel_edge_tag;
  using vertex_descriptor = sentei::NodeId;
  using edge_descriptor = sentei::ForestEdge;
  using vertex_iterator = counting_iterator<sentei::NodeId>;
  using edge_iterator = sentei::ForestEdgeIterator;
  using out_edge_iterator = sentei::ForestEdgeIterator;
  using in_edge_iterator = sentei::ForestEdgeIterator;
  using adjacency_iterator = void;
  using vertices_size_type = sentei::Count;
  using edges_size_type = sentei::Count;
  using degree_size_type = sentei::Count;
  static vertex_descriptor null_vertex() { return sentei::kNone; }
};

template <>
struct boost::property_map<sentei::Forest, boost::vertex_index_t> {
  using type = typed_identity_property_map<sentei::NodeId>;
  using const_type = type;
};
// NOLINTEND(readability-identifier-naming)
