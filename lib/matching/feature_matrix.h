#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/matching/matches.h"

namespace sentei {

/// Each writes a row for each record and a column for each pattern, numbered from 1, with a 1 where
/// the record holds the pattern.
using Write = std::function<void(std::string_view)>;

/// A row starts with the place, from 1, of the record's class in `class_order`. With no order
/// given, classes that are all numbers stand for themselves, and others are put in byte order. 0
/// stands for no class. Returns the numbering in words, or nothing if there is none.
std::string write_libsvm(const Forest& forest, const Matches& matches,
                         std::vector<std::string> class_order, const Write& write);

void write_matrix_market(const Forest& forest, const Matches& matches, const Write& write);

}  // namespace sentei
