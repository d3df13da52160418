#include "lib/formats/io/text_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/format.h"
#include "lib/formats/io/text_source.h"

namespace sentei {

void for_each_line(const std::string& path, const std::string& encoding,
                   const std::function<void(std::string_view, std::size_t)>& visit) {
  std::size_t number = 0;
  try {
    TextSource source(path, encoding);
    Bytes text;
    for (bool more = true; more;) {
      more = source.append_to(text, std::max<std::size_t>(text.size(), 64 << 10));
      std::string_view rest = view(text);
      while (more ? holds(rest, "\n") : !rest.empty()) {
        std::string_view line = take_line(rest);
        ++number;
        if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
        if (!is_text(line))
          throw Error("this is not " + (encoding.empty() ? "UTF-8" : encoding) +
                      mention(" text; convert it, or check `encoding`"));
        if (!trim(line).empty()) visit(line, number);
      }
      if (rest.size() > kMaxRecordBytes) {
        ++number;
        throw Error(
            fmt::format("this line is longer than the limit of {} MB", kMaxRecordBytes >> 20));
      }
      std::memmove(text.data(), rest.data(), rest.size());
      text.resize(rest.size());
    }
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format("{}{}: {}", path == "-" ? "standard input" : path,
                            number == 0 ? "" : fmt::format(":{}", number), error.message()));
  }
}

std::vector<std::string> read_names(const std::string& path, const std::string& encoding,
                                    std::string_view what) {
  std::vector<std::string> names;
  for_each_line(path, encoding, [&](std::string_view line, std::size_t /*number*/) {
    names.emplace_back(trim(line));
  });
  const auto has_cells = [](const std::string& line) {
    return line.find_first_of(",;\t") != std::string::npos;
  };
  if (names.size() > 2 && std::ranges::all_of(names, has_cells) &&
      std::set(names.begin(), names.end()).size() == names.size()) {
    throw Error(fmt::format(
        "{}:1: this looks like a table, as no two lines agree; keep only its column of {}", path,
        what));
  }
  return names;
}

}  // namespace sentei
