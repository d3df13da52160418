#include "lib/base/strings.h"

#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdlib>
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

namespace sentei {

template <>
std::optional<double> parse_number(std::string_view text) {
  // The C library would also take a leading space, a plus sign and hexadecimal.
  if (text.empty() || is_space(text[0]) || text[0] == '+' || holds(text, "x") || holds(text, "X"))
    return std::nullopt;

  // The program that calls us may have set a locale with a decimal comma.
  static const locale_t plain = ::newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string terminated(text);
  char* stop = nullptr;
  errno = 0;
  const double number = ::strtod_l(terminated.c_str(), &stop, plain);
  const bool is_out_of_range = errno == ERANGE && (number == 0 || std::isinf(number));
  if (is_out_of_range || stop != terminated.c_str() + terminated.size()) return std::nullopt;
  return number;
}

}  // namespace sentei
