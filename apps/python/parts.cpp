// What sentei.spark needs of a corpus in parts. Everything that Spark carries is packed bytes.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <sentei/parts.h>
#include <sentei/portions.h>

#include "apps/python/bindings.h"

namespace sentei::python {
namespace {

/// It borrows the object, which the Python side of its `Data` keeps alive.
class PythonParts final : public PartedCorpus {
 public:
  explicit PythonParts(nb::handle parts) : parts_(parts) {}

  std::string read(const std::vector<std::string>& files, const std::string& options) override {
    const nb::gil_scoped_acquire gil;
    return std::string(
        view_of(nb::cast<nb::bytes>(parts_.attr("read")(to_python(files), to_python(options)))));
  }

  std::vector<std::string> ask(const std::string& question) override {
    const nb::gil_scoped_acquire gil;
    return from_python(nb::cast<ByteStrings>(parts_.attr("ask")(to_python(question))));
  }

  void list_matches(const std::string& question, bool sorts,
                    const std::function<void(std::string_view)>& write) override {
    const nb::gil_scoped_acquire gil;
    for (const nb::handle rows : parts_.attr("list_matches")(to_python(question), sorts))
      write(view_of(nb::cast<nb::bytes>(rows)));
  }

  std::optional<std::vector<std::string>> gather() override {
    const nb::gil_scoped_acquire gil;
    const nb::object parts = parts_.attr("gather")();
    if (parts.is_none()) return std::nullopt;
    return from_python(nb::cast<ByteStrings>(parts));
  }

  void share_search() override {
    const nb::gil_scoped_acquire gil;
    parts_.attr("share_search")();
  }

  bool sorts(const std::string& column, bool ascending) override {
    const nb::gil_scoped_acquire gil;
    return nb::cast<bool>(parts_.attr("sorts")(column, ascending));
  }

 private:
  nb::handle parts_;
};

void bind_seam(nb::module_& module) {
  module.def(
      "in_parts",
      [](nb::handle parts, const ByteStrings& files) {
        return in_parts(std::make_shared<PythonParts>(parts), from_python(files));
      },
      nb::keep_alive<0, 1>());
  module.def(
      "packed_parts",
      [](const ByteStrings& parts, std::uint32_t shard, std::uint32_t of, const nb::bytes& report) {
        return packed_parts(from_python(parts), shard, of, std::string(view_of(report)));
      },
      nb::arg("parts"), nb::arg("shard"), nb::arg("shards"), nb::arg("report") = nb::bytes(""));
  module.def("bands_of_join",
             [](const nb::dict& options) { return bands_of_join(options_of(options)); });
  module.def("deal_for_join",
             [](const nb::bytes& part, const nb::dict& options, std::uint32_t shards) {
               nb::list dealt;
               for (const auto& [shard, records] :
                    deal_for_join(std::string(view_of(part)), options_of(options), shards))
                 dealt.append(nb::make_tuple(shard, to_python(records)));
               return dealt;
             });
}

void bind_portions(nb::module_& module) {
  nb::class_<Portions>(module, "Portions")
      .def("__init__",
           [](Portions* self, const ByteStrings& files, const nb::bytes& options, bool is_raw) {
             new (self) Portions(from_python(files), view_of(options), is_raw);
           })
      .def_prop_ro("size", &Portions::bytes)
      .def_prop_ro("needs_places", &Portions::needs_places)
      .def("cut",
           [](const Portions& whole, std::size_t count) { return to_python(whole.cut(count)); })
      .def("place",
           [](const Portions& whole, const ByteStrings& portions, const ByteStrings& ends) {
             return to_python(whole.place(from_python(portions), from_python(ends)));
           })
      .def("conclude", [](const Portions& whole, const ByteStrings& reports) {
        const auto [report, nodes] = whole.conclude(from_python(reports));
        return nb::make_tuple(to_python(report), nodes);
      });
  module.def("with_rows", [](const nb::bytes& portion, const std::string& path, std::uint64_t begin,
                             const std::string& name, const std::string& class_name, bool continues,
                             const std::vector<std::string>& classes) {
    return to_python(
        with_rows(view_of(portion), {path, begin, name, class_name, continues, classes}));
  });
  module.def("record_lines",
             [](const nb::bytes& portion) { return lines_of_records(view_of(portion)); });
  module.def("records_before",
             [](const nb::bytes& portion) { return records_before(view_of(portion)); });
}

void bind_listing(nb::module_& module) {
  nb::class_<PartListing>(module, "PartListing")
      .def("__init__",
           [](PartListing* self, const nb::bytes& question, const nb::bytes& part) {
             new (self) PartListing(view_of(question), view_of(part));
           })
      .def("next",
           [](PartListing& listing) {
             nb::list pieces;
             for (const auto& [key, rows] : listing.next())
               pieces.append(nb::make_tuple(to_python(key), to_python(rows)));
             return pieces;
           })
      .def("batch_of", [](const PartListing& listing, const nb::bytes& rows) {
        return listing.batch_of(view_of(rows));
      });
}

void bind_reader(nb::module_& module) {
  const auto next = [](PortionReader& reader) -> std::optional<nb::bytes> {
    const std::optional<std::string> part = reader.next();
    return part ? std::optional(to_python(*part)) : std::nullopt;
  };
  nb::class_<PortionReader>(module, "PortionReader")
      .def("__init__",
           [](PortionReader* self, const nb::bytes& portion, std::size_t most_nodes) {
             new (self) PortionReader(view_of(portion), most_nodes);
           })
      .def("next", next)
      .def_prop_ro("records", &PortionReader::records)
      .def_prop_ro("place", [](const PortionReader& reader) { return to_python(reader.place()); })
      .def_prop_ro("report",
                   [](const PortionReader& reader) { return to_python(reader.report()); });
}

void bind_answer(nb::module_& module) {
  nb::class_<PartsAnswer>(module, "Answer")
      .def("__init__", [](PartsAnswer* self,
                          const nb::bytes& question) { new (self) PartsAnswer(view_of(question)); })
      .def("add_part",
           [](PartsAnswer& answer, const nb::bytes& part) { answer.add_part(view_of(part)); })
      .def("shards", [](const PartsAnswer& answer,
                        std::size_t count) { return to_python(answer.shards(count)); })
      .def("add_shard",
           [](PartsAnswer& answer, const nb::bytes& shard) { answer.add_shard(view_of(shard)); })
      .def("conclude", [](const PartsAnswer& answer) { return to_python(answer.conclude()); });
}

}  // namespace

void bind_parts(nb::module_& module) {
  bind_seam(module);
  bind_portions(module);
  bind_listing(module);
  bind_reader(module);
  bind_answer(module);
}

}  // namespace sentei::python
