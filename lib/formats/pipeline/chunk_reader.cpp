#include "lib/formats/pipeline/chunk_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/settings.h"

namespace sentei {
namespace {

constexpr std::size_t kHeadBytes = 64 << 10;

bool is_in_arff_header(std::string_view text) {
  return arff_format().recognises({}, text) && !holds(to_lower(text), "@data");
}

/// No encoding would make text of these.
void refuse_documents(std::string_view start) {
  const bool is_office = start.starts_with("PK\3\4") || start.starts_with("\xD0\xCF\x11\xE0");
  if (is_office) {
    throw SyntaxError(start,
                      "this is a spreadsheet, a document or a zip archive; save it as CSV or plain "
                      "text, or give an archive a name that ends in .zip");
  }
  if (start.starts_with("PAR1\x15") || start.starts_with("%PDF-"))
    throw SyntaxError(start, "Parquet and PDF are not read; save this as CSV or plain text");
}

/// A `.dat` file holds items, whatever they look like.
void note_raw_text(const Parser& parser, InputFile& file) {
  file.holds_raw_text =
      parser.holds_raw_text() &&
      (file.format != &lines_format() || format_of_extension(file.original_path()) != file.format);
}

}  // namespace

std::optional<SyntaxError> find_bad_bytes(std::string_view text, const ReadOptions& options) {
  if (is_text(text)) return std::nullopt;
  std::string_view line = take_line(text);
  while (is_text(line)) line = take_line(text);
  if (!options.encoding.empty()) {
    return SyntaxError(line, mention("this is not {} text; check `encoding`", options.encoding));
  }
  return SyntaxError(
      line, mention("this is not UTF-8 text; name its encoding with `encoding` (such as utf-16, "
                    "windows-1252, euc-jp or shift_jis), or unpack it if it is compressed"));
}

bool ChunkReader::next(Chunk& chunk) {
  chunk.text.clear();
  chunk.failure.clear();
  chunk.header_length = 0;
  chunk.later_head.clear();
  if (!source_ && next_record_ == end_record_ && next_file_ == files_.size()) return false;
  if (next_record_ < end_record_ || (!source_ && files_[next_file_].is_stored())) {
    if (next_record_ == end_record_) open_stored();
    take_stored(chunk);
    return true;
  }
  try {
    if (source_) {
      chunk.text.append(rest_);
      read_more(chunk.text, options_.chunk_bytes);
    } else {
      open(files_[next_file_++], chunk);
    }
    fill(chunk.text, chunk.header_length);
    chunk.later_head = later_head_;
    if (const std::string_view head = parser_->later_head(view(chunk.text)); !head.empty())
      later_head_ = head;
  } catch (const UsageError&) {
    throw;
  } catch (const SyntaxError& error) {
    chunk.failure = error.message();
    chunk.text.commit(error.at());
  } catch (const Error& error) {
    chunk.failure = error.message();
  }
  if (!chunk.failure.empty()) {
    source_.reset();
    next_file_ = files_.size();
  }
  chunk.file = file_;
  return true;
}

std::shared_ptr<const InputFile> ChunkReader::peek(const FileRange& file,
                                                   const ReadOptions& options) try {
  const Portion portion{options, {file}};
  ChunkReader reader(portion);
  Chunk chunk;
  file.is_stored() ? reader.open_stored() : reader.open(file, chunk);
  return reader.file_;
} catch (const Error&) {
  return nullptr;  // Whoever reads the file meets the fault again, and reports it in its turn.
}

void ChunkReader::open_stored() {
  const std::shared_ptr<const InputFile> before =
      std::exchange(file_, std::make_shared<InputFile>(InputFile{files_[next_file_++]}));
  // A range that came from another process has only its path.
  if (!file_->stored) {
    const bool is_open = before && before->stored && before->path == file_->path;
    file_->stored = is_open ? before->stored : std::make_shared<const StoredCorpus>(file_->path);
    const auto& sources = file_->stored->sources();
    file_->stored->file().require(file_->source_number < sources.size() &&
                                  file_->end <= file_->source().end);
  }
  const CorpusSource& source = file_->source();
  file_->opened = true;
  file_->format = &format_of(*file_->stored, source);
  file_->head = file_->preamble = source.preamble;
  next_record_ = static_cast<RecordId>(file_->begin);
  end_record_ = static_cast<RecordId>(file_->end);
  // An empty file shows no format.
  if (source.begin < source.end) check_options(*file_->format, file_->name, options_);
  check_settings(source, file_->name, options_);
  try {
    note_raw_text(*file_->format->make_parser(options_, file_->head), *file_);
  } catch (const SyntaxError& error) {
    throw Error(file_->name + ": " + error.message());
  }
}

void ChunkReader::take_stored(Chunk& chunk) {
  // A node takes about as long to replay as these bytes take to parse.
  constexpr std::size_t kBytesPerNode = 8;
  const StoredCorpus& corpus = *file_->stored;
  const std::size_t nodes = corpus.table(Part::kNodes).heads.size() + corpus.record_count() + 1;
  const std::size_t records =
      options_.chunk_bytes / kBytesPerNode * corpus.record_count() / nodes + 1;
  chunk.file = file_;
  chunk.first_record = next_record_;
  chunk.end_record = next_record_ += std::min<std::size_t>(records, end_record_ - next_record_);
}

void ChunkReader::open(const FileRange& range, Chunk& chunk) {
  file_ = std::make_shared<InputFile>(InputFile{range});
  source_.emplace(range.text ? open_bytes(range.path, *range.text) : open_bytes(range.path),
                  options_.encoding);
  file_->opened = true;
  file_->is_transcoded = source_->is_transcoded();
  later_head_.clear();
  read_more(chunk.text, options_.chunk_bytes);
  // The format shows in the first data line, which must be whole.
  while (source_ && chunk.text.size() <= kMaxRecordBytes) {
    const std::string_view text = view(chunk.text);
    const bool enough = text.size() >= kHeadBytes || options_.chunk_bytes < kHeadBytes;
    const std::string_view lines = text.substr(0, text.rfind('\n') + 1);
    if (enough && !first_data_line(lines).empty() && !is_in_arff_header(lines)) break;
    read_more(chunk.text, chunk.text.size() + 1);
  }

  std::string_view head = view(chunk.text);
  refuse_documents(head);
  if (source_) head = head.substr(0, head.rfind('\n') + 1);
  if (head.starts_with(kByteOrderMark)) head.remove_prefix(kByteOrderMark.size());
  if (head.starts_with(kCorpusFile.signature.substr(0, kCorpusFile.signature.find('\r'))))
    throw SyntaxError(
        head, "this is a saved corpus, which must be a plain file and not compressed or piped");
  // A wrong encoding spoils the whole file, so it is no record's fault to be skipped.
  const std::string_view line = first_data_line(head);
  if (auto error = find_bad_bytes(line.starts_with("<?xml") ? "" : line, options_))
    throw std::move(*error);
  ReadOptions choosing = options_;
  if (!range.format_name.empty()) choosing.format = range.format_name;
  file_->format = &choose_format(file_->name, head, choosing);
  parser_ = file_->format->make_parser(options_, head);
  file_->head = head;
  file_->preamble = parser_->preamble();
  note_raw_text(*parser_, *file_);
  if (range.begin == 0 && parser_->header_length() > 0)
    chunk.header_length =
        static_cast<std::size_t>(head.data() - chunk.text.data()) + parser_->header_length();

  if (range.begin == 0 && range.end == FileRange::kEnd) return;
  chunk.text.clear();
  source_.emplace(open_range(range.path, range.begin, range.end));
  read_more(chunk.text, options_.chunk_bytes);
}

void ChunkReader::read_more(Bytes& text, std::size_t size) {
  if (!source_->append_to(text, size)) source_.reset();
}

void ChunkReader::fill(Bytes& text, std::size_t header_length) {
  while (source_) {
    if (const std::size_t cut = header_length + whole_blocks(view(text).substr(header_length));
        cut > header_length) {
      rest_.clear();
      append(rest_, view(text).substr(cut));
      text.resize(cut);
      return;
    }
    const std::size_t limit = parser_->max_block_bytes();
    if (text.size() > limit) {
      throw SyntaxError(view(text),
                        fmt::format("this {} is longer than the limit of {} MB",
                                    limit == kMaxRecordBytes ? "record" : "file", limit >> 20));
    }
    read_more(text, std::min(text.size(), limit - text.size()) + 1);
  }
}

std::size_t ChunkReader::whole_blocks(std::string_view text) const {
  std::size_t end = parser_->late_block_start(text);
  for (std::size_t length = 0; length != std::string_view::npos;
       length = parser_->block_length(text.substr(end))) {
    end += length;
  }
  return end;
}

}  // namespace sentei
