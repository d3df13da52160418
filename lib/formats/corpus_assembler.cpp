#include "lib/formats/corpus_assembler.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

constexpr Count kMaxRecords = 4'000'000'000;

std::size_t count_lines(const char* begin, const char* end) {
  // Byte-sized sums over short blocks vectorise well.
  constexpr std::ptrdiff_t kBlock = 240;
  std::size_t lines = 0;
  for (; end - begin >= kBlock; begin += kBlock) {
    std::uint8_t in_block = 0;
    for (std::ptrdiff_t i = 0; i < kBlock; ++i) in_block += begin[i] == '\n' ? 1 : 0;
    lines += in_block;
  }
  return lines + static_cast<std::size_t>(std::count(begin, end, '\n'));
}

}  // namespace

CorpusAssembler::CorpusAssembler(const ReadOptions& options, const ClassSources& sources)
    : options_(options),
      sources_(sources),
      filter_(options.where),
      builder_(LabelScheme(options.label).layer_names(), options.keep_text) {}

void CorpusAssembler::add(const Chunk& chunk, const Shard& shard,
                          ForestBuilder::Translation& translation) try {
  if (chunk.file != file_) start_file(chunk.file);
  if (!chunk.failure.empty()) {
    const std::string where = file_->opened ? place(chunk, chunk.text.end()) : file_->name;
    throw Error(where + ": " + chunk.failure);
  }

  RecordId record = 0;
  std::size_t fault = 0;
  std::size_t comments = 0;
  for (const Shard::Entry& entry : shard.entries()) {
    if (++number_ > kMaxRecords) throw Error("the input has more than 4,000,000,000 records");
    if (entry.starts_document) start_document();
    take_comments(shard, std::exchange(comments, entry.comments_end), entry.comments_end);
    const std::string_view class_name = class_of(entry);
    const bool kept = options_.where.empty() || filter_.keeps([&](std::string_view key) {
      return key == options_.class_key && !entry.class_name.empty() ? entry.class_name
                                                                    : comment(key);
    });
    if (!entry.valid) {
      reject(chunk, entry, shard.faults()[fault++]);
    } else if (!kept) {
      ++corpus_.passed_over;
    } else if (options_.requires_classes && class_name.empty()) {
      reject(chunk, entry,
             {entry.start,
              fmt::format(
                  "it has no class; classes come from a '# {} = X' comment, a token before the "
                  "tree, --class-key, --classes, --class-from, or for plain text --from labelled",
                  options_.class_key)});
    } else {
      const std::string_view text = options_.keep_text ? shard.forest().text(record) : "";
      corpus_.lost_words = corpus_.lost_words || entry.lost_words;
      corpus_.ignored_words = corpus_.ignored_words || entry.ignored_words;
      if (options_.view == View::kGraphs) settle_direction(chunk, entry);
      builder_.copy_record(shard.forest(), record, translation,
                           {number_, document_, entry.id, class_name, text});
    }
    record += entry.valid ? 1 : 0;
    record_comments_.clear();
  }
  // Comments at the end of a chunk belong to the first record of the next.
  if (shard.entry().starts_document) start_document();
  take_comments(shard, comments, shard.comments().size());
  lines_ += count_lines(chunk.text.begin(), chunk.text.end());
} catch (const std::bad_alloc&) {
  throw Error(fmt::format("{}: out of memory at record {}; the corpus must fit in memory",
                          file_->name, number_));
}

Corpus CorpusAssembler::finish() && {
  if (!options_.classes.empty() && sources_.by_record.size() != number_) {
    throw Error(fmt::format(
        "{} has {}, but the input has {}; it needs one class for each and no header, and a blank "
        "line is no record",
        options_.classes, counted(sources_.by_record.size(), "line"), counted(number_, "record")));
  }
  filter_.check_all_were_met();
  if (corpus_.passed_over > 0 && builder_.forest().record_count() == 0 && corpus_.skipped == 0)
    throw Error("--where leaves no record; for either of two values, write KEY=A,B");
  corpus_.values_not_met = filter_.values_not_met();
  corpus_.forest = std::move(builder_).finish();
  if (corpus_.skipped > 0 && corpus_.skipped == number_)
    throw Error("no record is valid; the first: " + corpus_.first_skipped);
  return std::move(corpus_);
}

void CorpusAssembler::start_file(const std::shared_ptr<const InputFile>& file) {
  file_ = file;
  ++corpus_.files;
  lines_ = 0;
  record_comments_.clear();
  start_document();
  if (file->format != nullptr && std::ranges::count(corpus_.formats, file->format->name) == 0) {
    corpus_.formats.emplace_back(file->format->name);
    corpus_.holds_sentences = corpus_.holds_sentences && file->format->holds_sentences;
    corpus_.holds_dependencies =
        corpus_.holds_dependencies && std::ranges::count(file->format->accepts, "--edges") > 0;
  }
}

void CorpusAssembler::settle_direction(const Chunk& chunk, const Shard::Entry& entry) {
  const bool directed =
      options_.direction.empty() ? entry.directed : options_.direction == "directed";
  if (builder_.forest().record_count() > 0 && directed != builder_.forest().is_directed()) {
    throw Error(
        place(chunk, entry.start) +
        ": the input mixes directed and undirected graphs; choose --directed or --undirected");
  }
  builder_.set_directed(directed);
}

void CorpusAssembler::start_document() {
  ++document_;
  document_comments_.clear();
}

void CorpusAssembler::take_comments(const Shard& shard, std::size_t begin, std::size_t end) {
  for (const Comment& comment : std::span(shard.comments()).subspan(begin, end - begin)) {
    (comment.of_document ? document_comments_ : record_comments_)[std::string(comment.key)] =
        comment.value;
  }
}

std::string_view CorpusAssembler::comment(std::string_view key) const {
  for (const Comments* comments : {&record_comments_, &document_comments_}) {
    if (const auto found = comments->find(key); found != comments->end()) return found->second;
  }
  return {};
}

std::string_view CorpusAssembler::class_of(const Shard::Entry& entry) const {
  if (!sources_.by_file.empty()) return sources_.by_file[corpus_.files - 1];
  if (!options_.classes.empty()) {
    // A list that is too short is reported at the end, when the right length is known.
    return number_ <= sources_.by_record.size() ? std::string_view(sources_.by_record[number_ - 1])
                                                : "?";
  }
  return entry.class_name.empty() ? comment(options_.class_key) : entry.class_name;
}

std::string CorpusAssembler::place(const Chunk& chunk, const char* at) const {
  return fmt::format("{}:{}", file_->name, lines_ + count_lines(chunk.text.begin(), at) + 1);
}

void CorpusAssembler::reject(const Chunk& chunk, const Shard::Entry& entry,
                             const Shard::Fault& fault) {
  if (corpus_.skipped++ > 0) return;
  corpus_.first_skipped =
      fmt::format("{}: record {}{}: {}", place(chunk, fault.at), number_,
                  entry.id.empty() ? "" : " (" + excerpt(entry.id) + ")", fault.problem);
  if (!options_.skip_invalid) throw Error(corpus_.first_skipped);
}

}  // namespace sentei
