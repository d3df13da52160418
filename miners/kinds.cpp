#include "miners/kinds.h"

#include <array>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

constexpr std::array kKinds{itemset_kind, sequence_kind, tree_kind};

}  // namespace

std::vector<std::string> kind_names() {
  std::vector<std::string> names;
  names.reserve(kKinds.size());
  for (const auto kind : kKinds) names.emplace_back(kind().name);
  return names;
}

const Kind& kind_named(std::string_view name) {
  for (const auto kind : kKinds) {
    if (kind().name == name) return kind();
  }
  throw UsageError(excerpt(name) + " is no kind of pattern");
}

}  // namespace sentei
