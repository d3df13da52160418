#include "miners/graphs/embedding_stack.h"

#include <algorithm>

#include "lib/base/errors.h"

namespace sentei {

EmbeddingStack::EmbeddingStack(const GraphIndex& index, const PatternLimits& limits,
                               const DfsCode& code, Arena& arena)
    : index_(index),
      limits_(limits),
      code_(code),
      kernels_(kernels_for<GraphKernels>(simd_level())),
      arena_(arena) {}

EmbeddingColumns& EmbeddingStack::open_level(std::size_t most) {
  if (most > kNone / 2) throw Error(mention("a pattern has too many matches; set `max_size`"));
  constexpr std::size_t kVector = 16;
  levels_.resize(code_.edges().size() + 1);
  return levels_.back() = {.size = most,
                           .used = arena_.allocate<VertexBits>(most),
                           .vertices = arena_.allocate<NodeId>(most),
                           .parents = arena_.allocate<std::uint32_t>(most),
                           .records = arena_.allocate<RecordId>(most),
                           .rows = arena_.allocate<std::uint32_t>(most + kVector),
                           .onward = onward_.room(most)};
}

void EmbeddingStack::plant(Code code) {
  const std::span<const NodeId> sources = index_.sources(code);
  const std::size_t layer = index_.layer(code);
  EmbeddingColumns& own = open_level(sources.size());
  own.size = 0;
  for (const NodeId vertex : sources) {
    if (index_.start_count(vertex) == 0) continue;
    own.used[own.size] = vertex_bit(vertex);
    own.vertices[own.size] = vertex;
    own.parents[own.size] = kNone;
    own.records[own.size] = index_.record(vertex);
    own.rows[own.size] = 0;
    own.onward[own.size++] = index_.site(vertex, layer).codes;
  }
}

std::span<const std::uint32_t> EmbeddingStack::uses(const Leg& leg) {
  if (leg.bit == 0) return leg.uses;
  const EmbeddingColumns& above = levels_[code_.edges().size() - 1];
  std::uint32_t* const selected = selected_.room(above.size);
  return {selected, kernels_.select(above.rows, above.size, leg.bit, selected)};
}

bool EmbeddingStack::holds(std::size_t level, std::uint32_t embedding, NodeId vertex) const {
  if ((levels_[level].used[embedding] & vertex_bit(vertex)) == 0) return false;
  for (; embedding != kNone; embedding = levels_[level--].parents[embedding]) {
    if (levels_[level].vertices[embedding] == vertex) return true;
  }
  return false;
}

void EmbeddingStack::trace(std::span<std::uint32_t> embeddings, std::size_t from,
                           std::size_t to) const {
  for (; from > to; --from) {
    const std::uint32_t* const parents = levels_[from].parents;
    for (std::uint32_t& embedding : embeddings) embedding = parents[embedding];
  }
}

std::size_t EmbeddingStack::find_sources(const Leg& leg) {
  uses_ = uses(leg);
  if (leg.backward) return uses_.size();
  const std::size_t level = code_.level_of(leg.place);
  sources_.clear();
  sources_.append(uses_);
  trace(sources_, code_.edges().size() - 1, level);
  const NodeId* const vertices = levels_[level].vertices;
  for (NodeId& source : sources_) source = vertices[source];
  // Where no vertex has many arcs, as in molecules, a rough bound saves a pass over the sites.
  constexpr std::size_t kFewArcs = 8;
  if (index_.most_arcs(leg.code) <= kFewArcs)
    return most_pairs_ = uses_.size() * index_.most_arcs(leg.code);
  const std::size_t layer = index_.layer(leg.code);
  std::size_t arcs = 0;
  for (const NodeId source : sources_) arcs += index_.site(source, layer).arc_count;
  return most_pairs_ = arcs;
}

std::uint64_t* EmbeddingStack::pair_exactly(const Leg& leg, std::size_t at,
                                            std::uint64_t* out) const {
  const std::size_t level = code_.edges().size() - 1;
  const std::uint32_t embedding = uses_[at];
  const auto is_free = [&](NodeId vertex) { return !holds(level, embedding, vertex); };
  std::uint64_t* const first = out;
  std::size_t ways = 0;
  for (const auto [vertex, code] : index_.arcs(sources_[at], index_.layer(leg.code))) {
    if (code != leg.code || !is_free(vertex)) continue;
    ++ways;
    const NodeId twin = index_.earlier_twin(sources_[at], vertex);
    if (twin == kNone || !is_free(twin)) *out++ = std::uint64_t{embedding} << 32 | vertex;
  }
  if (ways == 1) *first |= GraphKernels::kOnlyWay;
  return out;
}

void EmbeddingStack::grow(const Leg& leg) {
  const std::span<const DfsCode::Edge> edges = code_.edges();
  const EmbeddingColumns above = levels_[edges.size() - 1];
  if (leg.backward) {
    const EmbeddingColumns& own = open_level(uses_.size());
    for (std::size_t i = 0; const std::uint32_t parent : uses_) {
      own.used[i] = above.used[parent];
      own.vertices[i] = above.vertices[parent];
      own.parents[i] = parent;
      own.records[i] = above.records[parent];
      own.rows[i] = above.rows[parent];
      own.onward[i++] = 0;
    }
    return;
  }

  std::uint64_t* const pairs = pairs_.room(most_pairs_);
  GraphKernels::Pairing job{.sites = &index_.site(0, index_.layer(leg.code)),
                            .layers = index_.layer_count(),
                            .arcs = index_.arc_words(),
                            .code = leg.code,
                            .own_edges = code_.count_edges(leg.place, leg.code) - 1,
                            .used = above.used,
                            .embeddings = uses_.data(),
                            .sources = sources_.data(),
                            .size = uses_.size(),
                            .out = pairs};
  for (std::size_t at = 0; (at = kernels_.pair(job, at)) < job.size; ++at)
    job.out = pair_exactly(leg, at, job.out);

  const Code back = index_.reverse(leg.code);
  EmbeddingColumns& own = open_level(static_cast<std::size_t>(job.out - pairs));
  kernels_.grow({&index_.site(0, index_.layer(back)), job.layers, leg.bit, index_.code_bit(back),
                 code_.repeats_leaf()},
                above, pairs, own.size, own);

  // Two equal branches have too few orders to pay for the check, and molecules are full of them.
  // Closure looks at every pattern vertex, and not only at those of the rightmost path.
  if (edges.back().from + 1 < edges.back().to && !code_.repeats_leaf() &&
      limits_.condense == Condense::kAll && !limits_.on_relabellings &&
      code_.count_branches() >= std::min<std::size_t>(3, limits_.crowding))
    drop_repeats(own);
}

/// Returns the length of the rightmost path.
std::size_t EmbeddingStack::place_footprints() {
  const std::span<const DfsCode::Edge> edges = code_.edges();
  footprint_places_.resize(edges.size() + 1);
  std::uint32_t path_length = 0;
  std::uint32_t off_path = code_.vertex_count();
  std::uint32_t on_path = edges.back().to;
  for (std::size_t i = edges.size(); i-- > 0;) {
    const bool is_on_path = !edges[i].is_backward() && edges[i].to == on_path;
    footprint_places_[i + 1] = edges[i].is_backward() ? kNone
                               : is_on_path           ? path_length++
                                                      : --off_path;
    if (is_on_path) on_path = edges[i].from;
  }
  footprint_places_[0] = path_length++;
  return path_length;
}

/// Embeddings with one footprint grow alike, so the first serves for all. Without this, a pattern
/// with k equal branches would have each choice of them in all its k! orders. Only records with
/// many embeddings are worth checking.
void EmbeddingStack::drop_repeats(EmbeddingColumns& own) {
  const std::size_t path_length = place_footprints();
  const auto is_new = [&](std::size_t embedding) {
    NodeId* const footprint = footprints_.room();
    for (std::size_t level = code_.edges().size() + 1; level-- > 0;) {
      if (footprint_places_[level] != kNone)
        footprint[footprint_places_[level]] = levels_[level].vertices[embedding];
      embedding = levels_[level].parents[embedding];
    }
    return footprints_.insert();
  };
  std::size_t kept = 0;
  for (std::size_t begin = 0, end = 0; begin < own.size; begin = end) {
    while (end < own.size && own.records[end] == own.records[begin]) ++end;
    const bool are_many = end - begin > limits_.crowding;
    if (are_many) footprints_.restart(path_length, code_.vertex_count(), end - begin);
    for (std::size_t i = begin; i < end; ++i) {
      if (are_many && !is_new(i)) continue;
      own.used[kept] = own.used[i];
      for (std::uint32_t* const column :
           {own.vertices, own.parents, own.records, own.rows, own.onward})
        column[kept] = column[i];
      ++kept;
    }
  }
  own.size = kept;
}

}  // namespace sentei
