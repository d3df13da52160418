#include "lib/results/libsvm_targets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/classes.h"

namespace sentei {

LibsvmTargets::LibsvmTargets(const Forest& forest, std::vector<std::string> order)
    : forest_(forest) {
  if (forest.classes().size() == 0) return;
  const Classes classes(forest, 1);
  for (ClassId id = 0; id < forest.classes().size(); ++id)
    targets_.emplace_back(forest.classes().text(id));
  const auto is_number = [](std::string_view name) {
    return std::isfinite(
        parse_number<double>(name.substr(name.starts_with('+') ? 1 : 0)).value_or(NAN));
  };
  if (order.empty() && std::ranges::all_of(targets_, is_number)) return;
  if (order.empty()) order = classes.names();

  for (std::size_t i = 0; i < order.size(); ++i) {
    numbering_ += fmt::format("{}{} is {}", i == 0 ? "; class " : ", ", excerpt(order[i]), i + 1);
  }
  for (std::string& target : targets_) {
    const auto place = std::ranges::find(order, target, to_composed);
    if (place == order.end())
      throw Error(mention("`class_order` lacks the class ") + excerpt(target));
    target = std::to_string(place - order.begin() + 1);
  }
}

}  // namespace sentei
