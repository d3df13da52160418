#pragma once

#include <nanobind/nanobind.h>

namespace sentei::python {

namespace nb = nanobind;

void bind_commands(nb::module_& module);
void bind_columns(nb::module_& module);

}  // namespace sentei::python
