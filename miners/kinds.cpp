#include "miners/kinds.h"

#include <array>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

constexpr std::array kKinds{itemset_kind,       sequence_kind,       tree_kind,
                            embedded_tree_kind, unordered_tree_kind, graph_kind};

}  // namespace

const Kind& kind_named(std::string_view name) {
  for (const auto kind : kKinds) {
    if (kind().name == name) return kind();
  }
  throw UsageError(excerpt(name) + " is no kind of pattern");
}

}  // namespace sentei
