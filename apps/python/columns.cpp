// Turns packed rows into columns: arrays for numbers, and lists for the rest.

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "apps/python/bindings.h"
#include "lib/base/raw_bytes.h"
#include "lib/output/packed_rows.h"

namespace sentei::python {
namespace {

class Columns {
 public:
  /// Cells of the column `pattern` are made instances of `pattern_type`.
  void feed(const nb::bytes& bytes, nb::handle pattern_type) {
    rows_.feed({bytes.c_str(), bytes.size()}, [&](const Cells& row) {
      columns_.resize(row.size());
      for (std::size_t i = 0; i < row.size(); ++i) {
        const bool is_pattern = rows_.columns()[i] == "pattern";
        std::visit(
            [&](const auto& value) {
              add(columns_[i], value, is_pattern ? pattern_type : nb::handle());
            },
            row[i]);
      }
    });
  }

  /// The rows since the last call: for each column its name, and a list or else a NumPy type code
  /// with the bytes of the array.
  nb::list take() {
    nb::list taken;
    columns_.resize(rows_.columns().size());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const Column column = std::exchange(columns_[i], {});
      const std::string_view bytes = bytes_of_all<double>(column.numbers);
      taken.append(column.numbers.empty()
                       ? nb::make_tuple(rows_.columns()[i], "", column.objects)
                       : nb::make_tuple(rows_.columns()[i], column.has_reals ? "f8" : "i8",
                                        nb::bytearray(bytes.data(), bytes.size())));
    }
    return taken;
  }

 private:
  struct Column {
    std::vector<double> numbers;  // Counts are far below 2^53.
    bool has_reals = false;
    nb::list objects;
  };

  template <class T>
  static void add(Column& column, const T& value, nb::handle type) {
    if constexpr (std::is_arithmetic_v<T>) {
      column.numbers.push_back(static_cast<double>(value));
      column.has_reals = column.has_reals || std::is_floating_point_v<T>;
    } else {
      column.objects.append(type.is_valid() ? type(value) : nb::cast(value));
    }
  }

  PackedRows rows_;
  std::vector<Column> columns_;
};

}  // namespace

void bind_columns(nb::module_& module) {
  nb::class_<Columns>(module, "Columns")
      .def(nb::init<>())
      .def("feed", &Columns::feed)
      .def("take", &Columns::take);
}

}  // namespace sentei::python
