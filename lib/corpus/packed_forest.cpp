#include "lib/corpus/packed_forest.h"

#include <array>
#include <numeric>

#include "lib/base/packing.h"

namespace sentei {
namespace {

struct PackedHeader {
  std::vector<std::string> layers;
  bool has_text = false;
  bool directed = true;
  RecordId records = 0;
  bool limits_time = false;

  static auto fields(auto& self) {
    return std::tie(self.layers, self.has_text, self.directed, self.records, self.limits_time);
  }
};

/// Numbers the labels of a selection as they are met. The text of each follows its first use.
class NameWriter {
 public:
  NameWriter(const Vocabulary& names, std::vector<std::uint32_t>& numbers)
      : names_(names), numbers_(numbers) {}
  NameWriter(const NameWriter&) = delete;
  NameWriter& operator=(const NameWriter&) = delete;
  ~NameWriter() {
    for (const std::uint32_t id : met_) numbers_[id] = kNone;
  }

  void write(std::uint32_t id, Packer& out) {
    if (numbers_[id] != kNone) return out(numbers_[id]);
    numbers_[id] = static_cast<std::uint32_t>(met_.size());
    met_.push_back(id);
    out(numbers_[id], names_.tag(id), names_.text(id));
  }

 private:
  const Vocabulary& names_;
  std::vector<std::uint32_t>& numbers_;
  std::vector<std::uint32_t> met_;
};

template <class Id, class Intern>
Id read_name(Unpacker& in, std::vector<Id>& met, Intern intern) {
  const auto number = in.take<std::size_t>();
  if (number == met.size()) {
    const auto tag = in.take<Vocabulary::Tag>();
    met.push_back(intern(in.take<std::string_view>(), tag));
  }
  return met[number];
}

}  // namespace

RecordPacker::RecordPacker(const Forest& forest)
    : forest_(forest),
      labels_(forest.labels().size(), kNone),
      edges_(forest.edges().size(), kNone) {}

std::string RecordPacker::pack(std::span<const RecordId> records) {
  Packer out;
  out(PackedHeader{forest_.layer_names(), forest_.has_text(), forest_.is_directed(),
                   static_cast<RecordId>(records.size()), forest_.limits_time()});
  NameWriter labels(forest_.labels(), labels_);
  NameWriter edges(forest_.edges(), edges_);
  for (const RecordId record : records) {
    const NodeId first = forest_.first_node(record);
    out(forest_.first_node(record + 1) - first);
    for (const NodeId node : forest_.nodes(record)) {
      for (std::size_t layer = 0; layer < forest_.layer_count(); ++layer)
        labels.write(forest_.label(node, layer), out);
      edges.write(forest_.edge(node), out);
      out(forest_.parent(node) == kNone ? 0 : node - forest_.parent(node), forest_.position(node));
      if (forest_.limits_time()) {
        const TimeReach reach = forest_.time_reach(node);
        out(reach.event, reach.next, reach.last);
      }
      if (!forest_.has_text()) continue;
      const TextSpan span = forest_.span(node);
      out(span.begin, span.end, span.number);
    }
    const std::span<const Link> links = forest_.links(record);
    out(links.size());
    for (const Link& link : links) {
      out(link.from - first, link.to - first);
      edges.write(link.edge, out);
    }
    const ClassId class_id = forest_.class_of(record);
    out(forest_.number(record), forest_.document(record), forest_.own_id(record),
        class_id == kNone ? std::string_view() : forest_.classes().text(class_id),
        forest_.has_text() ? forest_.text(record) : std::string_view(),
        forest_.has_text() ? forest_.word_forms(record) : std::string_view(),
        forest_.in_marked_document(record));
  }
  return out.take();
}

std::string pack_forest(const Forest& forest) {
  std::vector<RecordId> records(forest.record_count());
  std::iota(records.begin(), records.end(), 0);
  return RecordPacker(forest).pack(records);
}

ForestBuilder builder_for(std::string_view packed) {
  auto header = unpack<PackedHeader>(packed);
  return ForestBuilder(std::move(header.layers), header.has_text);
}

Forest unpack_forest(std::span<const std::string> packs) {
  ForestBuilder builder = builder_for(packs[0]);
  for (const std::string& packed : packs) unpack_records(packed, builder);
  return std::move(builder).finish();
}

void unpack_records(std::string_view packed, ForestBuilder& builder) {
  Unpacker in(packed);
  const auto header = in.take<PackedHeader>();
  builder.set_directed(header.directed);
  std::vector<LabelId> labels;
  std::vector<EdgeId> edges;
  const auto intern_label = [&](auto text, auto tag) { return builder.intern_label(text, tag); };
  const auto intern_edge = [&](auto text, auto tag) {
    return builder.intern_edge(text, Side{tag});
  };
  std::array<LabelId, kMaxLayers> own{};
  for (RecordId record = 0; record < header.records; ++record) {
    const NodeId first = builder.forest().node_count();
    for (NodeId node = first, end = first + in.take<Count>(); node < end; ++node) {
      for (std::size_t layer = 0; layer < header.layers.size(); ++layer)
        own[layer] = read_name(in, labels, intern_label);
      const EdgeId edge = read_name(in, edges, intern_edge);
      const auto gap = in.take<Count>();
      const auto position = in.take<Count>();
      if (header.limits_time)
        builder.add_time_reach({in.take<Count>(), in.take<Count>(), in.take<Count>()});
      TextSpan span;
      if (header.has_text) in(span.begin, span.end, span.number);
      builder.add_node(gap == 0 ? kNone : node - gap, own.data(), edge, position, span);
    }
    for (auto links = in.take<std::size_t>(); links > 0; --links) {
      builder.add_link(
          {first + in.take<Count>(), first + in.take<Count>(), read_name(in, edges, intern_edge)});
    }
    RecordInfo info;
    in(info.number, info.document, info.id, info.class_name, info.text, info.word_forms,
       info.in_marked_document);
    builder.end_record(info);
  }
}

}  // namespace sentei
