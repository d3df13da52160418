#include "lib/formats/condition.h"

#include <fmt/format.h>

#include "lib/base/errors.h"
#include "lib/base/json.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {

Condition::Condition(std::string_view option, std::string_view text) {
  const auto refuse = [&] {
    throw UsageError(fmt::format(
        "{} takes KEY=A,B or KEY!=A,B, with a value that holds a comma in double quotes; not {}",
        option, excerpt(text)));
  };
  std::string_view rest = text;
  std::string_view name = take_until(rest, '=');
  negated = name.ends_with('!');
  key = trim(name.substr(0, name.size() - (negated ? 1 : 0)));
  if (key.empty()) refuse();
  if (trim(rest) == ",") rest = "\",\"";

  for (bool more = true; more;) {
    rest = trim_front(rest);
    std::size_t end = rest.find(',');
    std::optional<std::string> quoted;
    if (rest.starts_with('"')) {
      const std::size_t length = json_string_length(rest);
      quoted = parse_json_string(rest.substr(0, length));
      if (quoted) end = rest.find(',', length);
    }
    values.push_back(to_composed(quoted ? *quoted : trim(rest.substr(0, end))));
    if (values.back().empty()) refuse();
    more = end != std::string_view::npos;
    rest.remove_prefix(more ? end + 1 : 0);
  }
}

}  // namespace sentei
