#include "lib/formats/portion.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/formats/chunk_reader.h"
#include "lib/formats/text_lines.h"

namespace sentei {
namespace {

std::vector<std::string> read_classes(const ReadOptions& options) {
  std::vector<std::string> classes;
  for_each_line(
      options.classes, options.encoding,
      [&](std::string_view line, std::size_t /*number*/) { classes.emplace_back(trim(line)); });
  const auto has_cells = [](const std::string& line) {
    return line.find_first_of(",;\t") != std::string::npos;
  };
  if (classes.size() > 2 && std::ranges::all_of(classes, has_cells) &&
      std::set(classes.begin(), classes.end()).size() == classes.size()) {
    throw Error(
        options.classes +
        ":1: this looks like a table, as no two lines agree; keep only its column of classes");
  }
  return classes;
}

void name_classes_after_files(std::vector<FileRange>& files) {
  std::set<std::string> stems;
  for (FileRange& file : files)
    stems.insert(file.class_name = std::filesystem::path(uncompressed_name(file.path)).stem());
  if (stems.size() == files.size()) return;
  for (FileRange& file : files) file.class_name = file.path;
}

}  // namespace

void ReadingPlace::advance(const ReadingPlace& alone) {
  if (alone.files > 0) lines = 0;
  if (alone.documents > 0) document_comments.clear();
  if (alone.files > 0 || alone.records > 0) record_comments.clear();
  files += alone.files;
  lines += alone.lines;
  records += alone.records;
  documents += alone.documents;
  for (const auto& [key, value] : alone.document_comments) document_comments[key] = value;
  for (const auto& [key, value] : alone.record_comments) record_comments[key] = value;
}

Portion whole_input(const std::vector<std::string>& paths, ReadOptions options) {
  Portion whole;
  const auto add = [&](const std::vector<std::string>& named, const std::string& class_name) {
    for (const std::string& file : list_files(named))
      whole.ranges.push_back({file, file == "-" ? "standard input" : file, class_name});
  };
  add(paths, options.against.empty() ? "" : "input");
  if (!options.against.empty()) {
    add(options.against, "against");
  } else if (options.class_from == "folder") {
    for (FileRange& file : whole.ranges) {
      file.class_name =
          std::filesystem::absolute(file.path).lexically_normal().parent_path().filename();
    }
  } else if (options.class_from == "file") {
    name_classes_after_files(whole.ranges);
  } else if (!options.classes.empty()) {
    whole.classes = read_classes(options);
  }
  whole.options = std::move(options);
  return whole;
}

}  // namespace sentei
