// Gives Python the columns of a batch: numbers as they lie, and the rest as lists of objects.

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <unordered_map>

#include "apps/python/bindings.h"

namespace sentei::python {
namespace {

/// Making many objects would set off the cycle collector again and again, to no purpose.
class PausedCollector {
 public:
  PausedCollector() = default;
  PausedCollector(const PausedCollector&) = delete;
  PausedCollector& operator=(const PausedCollector&) = delete;
  ~PausedCollector() {
    if (was_enabled_) PyGC_Enable();
  }

 private:
  bool was_enabled_ = PyGC_Disable() != 0;
};

nb::object make_pattern(nb::handle type, std::string_view text) {
  if (type.is(nb::handle(&PyUnicode_Type))) return nb::str(text.data(), text.size());
  const nb::tuple arguments = nb::make_tuple(nb::str(text.data(), text.size()));
  static const auto new_str = reinterpret_cast<newfunc>(PyType_GetSlot(&PyUnicode_Type, Py_tp_new));
  nb::object pattern =
      nb::steal(new_str(reinterpret_cast<PyTypeObject*>(type.ptr()), arguments.ptr(), nullptr));
  if (!pattern.is_valid()) throw nb::python_error();
  // It refers to nothing but its class, so the collector need never visit it.
  if (PyObject_GC_IsTracked(pattern.ptr()) != 0) PyObject_GC_UnTrack(pattern.ptr());
  return pattern;
}

/// Many rules have the same side, so they share one frozenset, even across a table's batches.
class Sides {
 public:
  nb::object of(const ResultColumn& column, std::size_t row) {
    const ResultColumn::Buffers& own = column.buffers();
    key_.clear();
    // No UTF-8 holds this byte.
    for (std::int64_t i = own.list_starts[row]; i < own.list_starts[row + 1]; ++i)
      key_.append(own.bytes, own.text_starts[i], own.text_starts[i + 1] - own.text_starts[i]) +=
          '\xFF';
    nb::object& side = sides_[key_];
    if (!side.is_valid()) side = nb::steal(PyFrozenSet_New(nb::cast(column.texts(row)).ptr()));
    if (!side.is_valid()) throw nb::python_error();
    return side;
  }

 private:
  std::string key_;
  std::unordered_map<std::string, nb::object> sides_;
};

/// Patterns are made instances of `pattern_type`, which is `str` or a subclass of it.
nb::list objects_of(const ResultColumn& column, nb::handle pattern_type, Sides* shared) {
  const PausedCollector paused;
  Sides own;
  Sides& sides = shared != nullptr ? *shared : own;
  const auto object_at = [&](std::size_t row) -> nb::object {
    switch (column.type()) {
      case ColumnType::kPattern: return make_pattern(pattern_type, column.text(row));
      case ColumnType::kItemset: return sides.of(column, row);
      default: return std::visit([](const auto& cell) { return nb::cast(cell); }, column.cell(row));
    }
  };
  nb::list objects;
  for (std::size_t row = 0, rows = column.size(); row < rows; ++row) objects.append(object_at(row));
  return objects;
}

/// A getter for a copy of one of a column's buffers.
template <class Number>
auto copy_of(std::vector<Number> ResultColumn::Buffers::*buffer) {
  return [buffer](const ResultColumn& column) {
    const std::vector<Number>& numbers = column.buffers().*buffer;
    return nb::bytearray(numbers.data(), numbers.size() * sizeof(Number));
  };
}

}  // namespace

void bind_columns(nb::module_& module) {
  nb::enum_<ColumnType>(module, "ColumnType")
      .value("INTEGER", ColumnType::kInteger)
      .value("REAL", ColumnType::kReal)
      .value("TEXT", ColumnType::kText)
      .value("PATTERN", ColumnType::kPattern)
      .value("INTEGERS", ColumnType::kIntegers)
      .value("TEXTS", ColumnType::kTexts)
      .value("ITEMSET", ColumnType::kItemset);
  nb::class_<Sides>(module, "Sides").def(nb::init<>());
  nb::class_<ResultColumn>(module, "Column")
      .def_prop_ro("name", &ResultColumn::name)
      .def_prop_ro("type", &ResultColumn::type)
      .def("integers", copy_of(&ResultColumn::Buffers::integers))
      .def("reals", copy_of(&ResultColumn::Buffers::reals))
      .def("list_starts", copy_of(&ResultColumn::Buffers::list_starts))
      .def("text_starts", copy_of(&ResultColumn::Buffers::text_starts))
      .def("text", [](const ResultColumn& column) { return to_python(column.buffers().bytes); })
      .def("objects", objects_of, nb::arg("pattern_type"), nb::arg("sides").none() = nb::none());
  nb::class_<Batch>(module, "Batch").def_ro("columns", &Batch::columns);
}

}  // namespace sentei::python
