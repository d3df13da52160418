#include "miners/graphs/graph_closure.h"

#include <algorithm>
#include <array>

#include "lib/base/raw_bytes.h"

namespace sentei {

template <class Offer>
bool GraphClosure::any_in_records(const Embeddings& embeddings, Count least, Offer offer) {
  const std::span<const DfsCode::Edge> edges = embeddings.code->edges();
  labels_.assign(1, index_.triple(edges[0].code).from);
  peers_.assign(1, 0);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].is_backward()) continue;
    const bool repeats = i > 0 && edges[i].repeats(edges[i - 1]);
    labels_.push_back(index_.triple(edges[i].code).to);
    peers_.push_back(repeats ? peers_.back() : edges[i].to);
  }
  vertices_.resize(labels_.size());

  Vocabulary changes;
  std::size_t next = 0;
  RecordId record = embeddings.vertices_of(0, vertices_);
  return tally_.any_within(
      embeddings.support, least, embeddings.support, [&](std::size_t /*row*/, auto add) {
        for (const RecordId own = record; record == own;) {
          for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
            offer(vertex, [&](std::uint32_t other, std::uint32_t detail) {
              add(changes.intern(bytes_of(std::array{peers_[vertex], other, detail})));
            });
          }
          record = ++next < embeddings.count ? embeddings.vertices_of(next, vertices_) : kNone;
        }
      });
}

bool GraphClosure::has_twin(const Embeddings& embeddings, Count least) {
  const auto is_in_pattern = [&](std::uint32_t from, std::uint32_t to, Code code) {
    return std::ranges::any_of(embeddings.code->edges(), [&](const DfsCode::Edge& edge) {
      return (edge.from == from && edge.to == to && edge.code == code) ||
             (edge.from == to && edge.to == from && edge.code == index_.reverse(code));
    });
  };
  return any_in_records(embeddings, least, [&](std::uint32_t from, auto add) {
    for (const GraphIndex::Arc arc :
         index_.arcs(vertices_[from], forest_.labels().tag(labels_[from]))) {
      const auto to =
          static_cast<std::uint32_t>(std::ranges::find(vertices_, arc.vertex) - vertices_.begin());
      if (to == vertices_.size()) {
        add(kNone, arc.code);
      } else if (index_.triple(arc.code).to == labels_[to] && !is_in_pattern(from, to, arc.code)) {
        add(peers_[to], arc.code);
      }
    }
  });
}

bool GraphClosure::has_relabelled_twin(const Embeddings& embeddings) {
  return any_in_records(embeddings, embeddings.support, [&](std::uint32_t vertex, auto add) {
    alphabet_.for_each_earlier(forest_, vertices_[vertex], forest_.labels().tag(labels_[vertex]),
                               [&](std::uint32_t rank) { add(kNone, rank); });
  });
}

}  // namespace sentei
