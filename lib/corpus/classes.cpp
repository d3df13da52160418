#include "lib/corpus/classes.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {

Classes::Classes(const Forest& forest, std::size_t least) {
  const Vocabulary& classes = forest.classes();
  if (forest.record_count() == 0) throw Error("the input holds no records");
  if (classes.size() == 0) {
    throw Error(
        "no record has a class; give each a '# label = X' comment, or say where classes come from "
        "with --class-key, --classes or --class-from");
  }
  for (ClassId id = 0; id < classes.size(); ++id) names_.emplace_back(classes.text(id));
  std::ranges::sort(names_);
  std::vector<ClassId> places(names_.size());
  for (ClassId place = 0; place < names_.size(); ++place)
    places[classes.find(names_[place])] = place;

  sizes_.resize(names_.size());
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    if (forest.class_of(record) == kNone) {
      throw Error(fmt::format("record {} has no class", forest.number(record)));
    }
    ++sizes_[by_record_.emplace_back(places[forest.class_of(record)])];
  }
  if (count() < least) {
    throw Error(
        fmt::format("every record has the class {}; two classes are needed", excerpt(names_[0])));
  }
}

}  // namespace sentei
