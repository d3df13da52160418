#include "lib/corpus/forest_graph.h"

#include <gtest/gtest.h>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/graph/graphviz.hpp>
#include <sstream>

#include "lib/corpus/forest_builder.h"

namespace sentei {
namespace {

BOOST_CONCEPT_ASSERT((boost::BidirectionalGraphConcept<Forest>));
BOOST_CONCEPT_ASSERT((boost::VertexAndEdgeListGraphConcept<Forest>));

/// (a (b (c)) (d)) and (e).
Forest two_trees() {
  ForestBuilder builder;
  const auto add = [&](NodeId parent, const char* name) {
    const LabelId label = builder.intern_label(name);
    return builder.add_node(parent, &label, kNoEdge, 0);
  };
  const NodeId a = add(kNone, "a");
  add(add(a, "b"), "c");
  add(a, "d");
  builder.end_record({});
  add(kNone, "e");
  builder.end_record({});
  return std::move(builder).finish();
}

TEST(ForestGraph, BreadthFirstSearchFindsDepths) {
  const Forest forest = two_trees();
  std::vector<int> depths{0, -1, -1, -1, -1};
  boost::breadth_first_search(forest, NodeId{0},
                              boost::visitor(boost::make_bfs_visitor(
                                  boost::record_distances(depths.data(), boost::on_tree_edge()))));
  EXPECT_EQ(depths, (std::vector{0, 1, 2, 1, -1}));
  EXPECT_EQ(num_edges(forest), 3);
  EXPECT_EQ(degree(1, forest), 2);
  EXPECT_EQ(in_degree(4, forest), 0);
}

TEST(ForestGraph, WritesGraphviz) {
  const Forest forest = two_trees();
  std::ostringstream dot;
  boost::write_graphviz(dot, forest, [&](std::ostream& out, NodeId node) {
    out << "[label=" << forest.labels().text(forest.label(node)) << "]";
  });
  EXPECT_EQ(dot.str(),
            "digraph G {\n0[label=a];\n1[label=b];\n2[label=c];\n3[label=d];\n4[label=e];\n"
            "0->1 ;\n1->2 ;\n0->3 ;\n}\n");
}

}  // namespace
}  // namespace sentei
