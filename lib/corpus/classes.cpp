#include "lib/corpus/classes.h"

#include <fmt/format.h>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {

Classes::Classes(const CorpusSizes& sizes, std::size_t least) {
  if (sizes.records == 0) throw Error("the input holds no records");
  if (sizes.classes.empty()) {
    throw Error(mention(
        "no record has a class; give each a '# label = X' comment, or say where classes come from "
        "with `class_key`, `classes` or `class_from`"));
  }
  for (const auto& [name, size] : sizes.classes) {
    names_.push_back(name);
    sizes_.push_back(static_cast<Count>(size.records));
  }
  require(least);
}

Classes::Classes(const Forest& forest, std::size_t least) : Classes(CorpusSizes(forest), 1) {
  std::vector<ClassId> places(names_.size());
  for (ClassId place = 0; place < names_.size(); ++place)
    places[forest.classes().find(names_[place])] = place;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    if (forest.class_of(record) == kNone) {
      throw Error(fmt::format("record {} has no class", forest.number(record)));
    }
    by_record_.push_back(places[forest.class_of(record)]);
  }
  require(least);
}

void Classes::require(std::size_t least) const {
  if (count() >= least) return;
  throw Error(
      fmt::format("every record has the class {}; two classes are needed", excerpt(names_[0])));
}

}  // namespace sentei
