#include "lib/formats/pipeline/split_input.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numeric>

#include "lib/base/errors.h"
#include "lib/base/packing.h"
#include "lib/formats/input.h"
#include "lib/formats/pipeline/stored_part.h"
#include "lib/store/stored_corpus.h"

namespace sentei {
namespace {

/// Finds record boundaries in the middle of one file.
class FileCutter {
 public:
  FileCutter(const FileRange& file, const ReadOptions& options) {
    if (file.is_stored() || !options.encoding.empty() || uncompressed_name(file.path) != file.path)
      return;
    const std::shared_ptr<const InputFile> start = ChunkReader::peek(file, options);
    if (start == nullptr || !start->format->can_be_cut || start->is_transcoded) return;
    if (start->format == &conllu_format() && !start->preamble.empty())
      return;  // Columns may change.
    parser_ = start->format->make_parser(options, start->head);
    bytes_.open(file.path, std::ios::binary);
  }

  /// The offset of a boundary that lies soon after `offset`.
  std::optional<std::uint64_t> boundary_after(std::uint64_t offset) {
    constexpr std::size_t kWidest = 4 << 20;
    for (std::size_t width = 256; parser_ != nullptr && width <= kWidest; width *= 2) {
      std::string raw(width, '\0');
      bytes_.clear();
      bytes_.seekg(static_cast<std::streamoff>(offset));
      raw.resize(bytes_.read(raw.data(), static_cast<std::streamsize>(width)).gcount());
      if (const std::size_t lines = lines_to_boundary(raw); lines > 0) {
        std::size_t end = 0;
        for (std::size_t line = 0; line < lines; ++line) end = raw.find('\n', end) + 1;
        return offset + end;
      }
      if (raw.size() < width) break;
    }
    return std::nullopt;
  }

 private:
  /// Counts the lines before a boundary, or gives 0 if the text shows none. Bytes would not do, as
  /// parsers never see a carriage return.
  [[nodiscard]] std::size_t lines_to_boundary(std::string text) const {
    std::erase(text, '\r');
    const std::string_view all = text;
    const std::size_t start = parser_->late_block_start(all.substr(0, all.size() / 2));
    const std::size_t length = parser_->block_length(all.substr(start));
    if (start == 0 || length == std::string_view::npos) return 0;
    return static_cast<std::size_t>(std::ranges::count(all.substr(0, start + length), '\n'));
  }

  std::unique_ptr<Parser> parser_;  // Null if the file cannot be cut.
  std::ifstream bytes_;
};

/// The stored record that lies about `offset` bytes into a range of this size.
std::optional<std::uint64_t> record_at(const FileRange& range, std::uint64_t offset,
                                       std::uint64_t size) {
  const double share = static_cast<double>(offset) / static_cast<double>(size);
  return range.begin +
         static_cast<std::uint64_t>(share * static_cast<double>(range.end - range.begin));
}

}  // namespace

SplitInput::SplitInput(const std::vector<std::string>& paths, ReadOptions options,
                       bool holds_raw_text)
    : whole_(whole_input(Input::of_paths(paths), std::move(options))) {
  namespace fs = std::filesystem;
  for (FileRange& file : whole_.ranges) {
    std::error_code failure;
    if (file.text)
      throw UsageError(file.name +
                       " is in an archive or a TU folder, which only one process can read; 'sentei "
                       "save' it first");
    if (file.path == "-" || fs::is_other(file.path, failure))
      throw UsageError(file.name + " cannot be read by several processes; save it as a file");
    sizes_.push_back(fs::file_size(file.path, failure));
    if (failure) throw Error(file.name + ": " + failure.message());
    if (file.stored)
      sizes_.back() = sizes_.back() * (file.end - file.begin) / (file.stored->record_count() + 1.0);
    file.path = fs::absolute(file.path);
  }
  whole_.options.needs.clear();
  if (whole_.ranges.empty()) {
    const InputFile column{.holds_raw_text = holds_raw_text,
                           .format = &choose_format("the column", "", whole_.options)};
    settle_for_first_format(whole_.options, &column);
    return;
  }
  const auto first = ChunkReader::peek(whole_.ranges.at(0), whole_.options);
  settle_for_first_format(whole_.options, first.get());
}

std::uint64_t SplitInput::bytes() const {
  return std::accumulate(sizes_.begin(), sizes_.end(), std::uint64_t{0});
}

bool SplitInput::needs_places() const {
  const ReadOptions& options = whole_.options;
  return options.needs_numbers || options.requires_classes || options.skip_invalid ||
         !options.where.empty();
}

std::vector<Portion> SplitInput::cut(std::size_t count) const {
  std::vector<Portion> portions(count, {.options = whole_.options});
  // A record's class may lie in an earlier portion.
  for (Portion& portion : portions) portion.options.requires_classes = false;

  const std::uint64_t share = bytes() / count + 1;
  std::uint64_t passed = 0;
  for (std::size_t i = 0; i < sizes_.size(); passed += sizes_[i++]) {
    FileRange rest = whole_.ranges[i];
    std::size_t own = passed / share;
    std::optional<FileCutter> cutter;
    for (std::size_t next = own + 1; next * share < passed + sizes_[i]; ++next) {
      if (!cutter) cutter.emplace(rest, whole_.options);
      const std::optional<std::uint64_t> boundary =
          rest.is_stored() ? record_at(whole_.ranges[i], next * share - passed, sizes_[i])
                           : cutter->boundary_after(next * share - passed);
      if (boundary <= rest.begin) continue;
      portions[std::exchange(own, next)].ranges.emplace_back(rest).end = *boundary;
      rest.begin = *boundary;
      rest.continues = true;
    }
    portions[own].ranges.push_back(rest);
  }
  return portions;
}

void SplitInput::place(std::span<Portion> portions, std::span<const ReadingPlace> ends) const {
  const auto listed = [&](Total record) {
    return whole_.classes.begin() +
           static_cast<std::ptrdiff_t>(std::min<Total>(record, whole_.classes.size()));
  };
  ReadingPlace place;
  for (std::size_t i = 0; i < portions.size(); ++i) {
    portions[i].options = whole_.options;
    portions[i].start = place;
    place.advance(ends[i]);
    portions[i].classes.assign(listed(portions[i].start.records), listed(place.records));
  }
}

PartReader::PartReader(Portion portion, std::size_t most_nodes)
    : portion_(std::move(portion)),
      most_nodes_(most_nodes),
      chunks_(portion_),
      parser_(portion_.options),
      writer_(portion_.options.keeps_rows ? std::optional(CorpusWriter()) : std::nullopt),
      assembler_(portion_, writer_ ? &*writer_ : nullptr) {}

bool PartReader::read_chunk() {
  if (!chunks_.next(parser_.chunk())) return false;
  parser_.parse();
  parser_.deliver(assembler_);
  return true;
}

std::optional<Forest> PartReader::next() {
  const Forest& forest = assembler_.forest();
  while (forest.node_count() + std::size_t{forest.record_count()} < most_nodes_ && read_chunk()) {
  }
  if (forest.record_count() == 0) return std::nullopt;
  parser_.forget_translation();
  return assembler_.take_forest();
}

std::optional<std::string> PartReader::next_stored() {
  const Total before = place().records;
  assembler_.start_part();
  while (assembler_.rows_in_part() + place().records - before < most_nodes_ && read_chunk()) {
  }
  if (!writer_ || place().records == before) return std::nullopt;
  // The forest is empty, but taking it brings the report up to date.
  static_cast<void>(assembler_.take_forest());
  const auto corpus = std::exchange(*writer_, CorpusWriter()).finish();
  return pack(StoredPart{static_cast<Count>(before), corpus->file().bytes()});
}

std::vector<Total> record_lines(Portion portion) {
  portion.options.skip_invalid = true;
  ChunkReader chunks(portion);
  ChunkParser parser(portion.options);
  const Chunk& chunk = parser.chunk();
  std::vector<Total> lines;
  for (Total line = 1; chunks.next(parser.chunk());) {
    if (!chunk.failure.empty()) throw Error(chunk.file->name + ": " + chunk.failure);
    parser.parse();
    const char* passed = chunk.text.begin();
    for (const ParsedChunk::Entry& entry : parser.parsed().entries())
      lines.push_back(line += std::count(std::exchange(passed, entry.start), entry.start, '\n'));
    line += std::count(passed, chunk.text.end(), '\n');
  }
  return lines;
}

}  // namespace sentei
