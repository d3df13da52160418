#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "lib/matching/matches.h"

namespace sentei {

/// Each writes a row for each record and a column for each pattern, numbered from 1, with a 1 where
/// the record holds the pattern.
using Write = std::function<void(std::string_view)>;

/// A row starts with the record's class if all classes are numbers, or else with the class's place
/// from 1 among their names in byte order; 0 stands for no class. Returns that numbering in words,
/// or nothing if none was needed.
std::string write_libsvm(const Forest& forest, const Matches& matches, const Write& write);

void write_matrix_market(const Forest& forest, const Matches& matches, const Write& write);

}  // namespace sentei
