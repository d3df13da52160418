#include "lib/formats/class_sources.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/formats/chunk_reader.h"
#include "lib/formats/text_lines.h"

namespace sentei {

ClassSources::ClassSources(const std::vector<std::string>& paths, const ReadOptions& options)
    : files(list_files(paths)) {
  namespace fs = std::filesystem;
  if (!options.against.empty()) {
    by_file.assign(files.size(), "input");
    std::vector<std::string> both = paths;
    both.insert(both.end(), options.against.begin(), options.against.end());
    files = list_files(both);
    by_file.resize(files.size(), "against");
  } else if (options.class_from == "folder") {
    for (const std::string& file : files) {
      by_file.push_back(fs::absolute(file).lexically_normal().parent_path().filename());
    }
  } else if (options.class_from == "file") {
    for (const std::string& file : files)
      by_file.push_back(fs::path(uncompressed_name(file)).stem());
    if (std::set(by_file.begin(), by_file.end()).size() < files.size()) by_file = files;
  } else if (!options.classes.empty()) {
    for_each_line(
        options.classes, options.encoding,
        [&](std::string_view line, std::size_t /*number*/) { by_record.emplace_back(trim(line)); });
    const auto has_cells = [](const std::string& line) {
      return line.find_first_of(",;\t") != std::string::npos;
    };
    if (by_record.size() > 2 && std::ranges::all_of(by_record, has_cells) &&
        std::set(by_record.begin(), by_record.end()).size() == by_record.size()) {
      throw Error(
          options.classes +
          ":1: this looks like a table, as no two lines agree; keep only its column of classes");
    }
  }
}

}  // namespace sentei
