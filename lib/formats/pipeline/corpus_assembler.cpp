#include "lib/formats/pipeline/corpus_assembler.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/settings.h"

namespace sentei {
namespace {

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

CorpusAssembler::CorpusAssembler(const Portion& portion, CorpusWriter* writer)
    : portion_(portion),
      options_(portion.options),
      writer_(writer),
      filter_(options_),
      report_{.layers = LabelScheme(options_.label).layer_names(),
              .where = RecordFilter::Findings(options_.where.size())},
      builder_(report_.layers, options_.keep_text),
      place_(portion.start) {}

void CorpusAssembler::add(const Chunk& chunk, const ParsedChunk& parsed,
                          ForestBuilder::Translation& translation) try {
  if (chunk.file != file_) start_file(chunk.file);
  Current current{chunk, parsed, translation};
  if (!chunk.failure.empty()) {
    const std::string where = file_->opened ? name_line(current, chunk.text.end()) : file_->name;
    throw Error(where + ": " + chunk.failure);
  }

  std::size_t comments = 0;
  for (; current.index < parsed.entries().size(); ++current.index) {
    const ParsedChunk::Entry& entry = current.entry();
    if (++place_.records > kMaxRecords) throw Error(kTooManyRecords);
    if (entry.starts_document) start_document(true);
    take_comments(parsed, std::exchange(comments, entry.comments_end), entry.comments_end);
    if (!add_entry(current) && writer_ != nullptr) writer_->leave_out_record();
    current.record += entry.fate == ParsedChunk::Fate::kParsed ? 1 : 0;
    place_.record_comments.clear();
  }
  // Comments at the end of a chunk belong to the first record of the next.
  if (parsed.entry().starts_document) start_document(true);
  take_comments(parsed, comments, parsed.comments().size());
  place_.lines += count_lines(chunk.text.begin(), chunk.text.end());
} catch (const std::bad_alloc&) {
  throw Error(fmt::format("{}: out of memory at record {}; the corpus must fit in memory",
                          file_->name, place_.records));
}

bool CorpusAssembler::add_entry(Current& current) {
  using Fate = ParsedChunk::Fate;
  const ParsedChunk::Entry& entry = current.entry();
  if (entry.fate == Fate::kLeftOut) {
    ++report_.left_out;
    return false;
  }
  const auto value_of = [&](std::string_view key) {
    // A table may have a column of this name beside its column of classes.
    const std::string_view own = comment(key);
    return key == options_.class_key && own.empty() ? entry.class_name : own;
  };
  const bool picked =
      options_.where.empty() || !file_->is_filtered || filter_.keeps(value_of, report_.where);
  const std::string_view class_name =
      picked ? class_groups_.class_of(class_of(entry)) : file_->rest_class;
  if (entry.fate == Fate::kInvalid) {
    reject(current, current.parsed.faults()[current.fault++]);
  } else if (!picked && class_name.empty()) {
    ++report_.passed_over;
  } else if (entry.fate == Fate::kSifted) {
    ++report_.sifted;
    ++unbuilt_;
  } else if (options_.requires_classes && class_of(entry).empty() && class_name.empty() &&
             !options_.class_column.empty() &&
             std::ranges::count(file_->format->accepts, "id_column") > 0) {
    reject(current,
           {entry.start, mention("it has no class, as it has nothing in the column {}; fill that "
                                 "in, or leave such rows out with `skip_invalid`",
                                 excerpt(options_.class_column))});
  } else if (class_name.empty() && !class_of(entry).empty()) {
    reject(current,
           {entry.start, mention("no `class_group` has its class {}; NAME=* takes the rest",
                                 excerpt(class_of(entry)))});
  } else if (options_.requires_classes && class_name.empty() &&
             options_.class_key != ReadOptions().class_key) {
    reject(current, {entry.start, mention("it has no class, as it has no '# {} = X' comment; "
                                          "`class_key` takes the whole key, such as meta::genre",
                                          options_.class_key)});
  } else if (options_.requires_classes && class_name.empty()) {
    reject(current,
           {entry.start,
            mention("it has no class; classes come from a '# {} = X' comment, a token before the "
                    "tree, `class_column`, `class_key`, `classes`, `class_from`, or for plain text "
                    "`from` labelled",
                    options_.class_key)});
  } else if (!options_.group_key.empty() && value_of(options_.group_key).empty()) {
    reject(current, {entry.start, fmt::format("it has no '# {} = X' comment to name its group",
                                              options_.group_key)});
  } else {
    if (!portion_.groups.empty()) {
      groups_.emplace_back(listed(portion_.groups, /*has_left_out=*/false));
    } else if (!options_.group_key.empty()) {
      groups_.emplace_back(value_of(options_.group_key));
    }
    writer_ != nullptr ? write_record(current) : build_record(current, class_name);
    return true;
  }
  return false;
}

void CorpusAssembler::build_record(Current& current, std::string_view class_name) {
  const ParsedChunk::Entry& entry = current.entry();
  const Forest& from = current.parsed.forest();
  const RecordId record = current.record;
  report_.lost_words = report_.lost_words || entry.lost_words;
  report_.ignored_words = report_.ignored_words || entry.ignored_words;
  if (options_.view == View::kGraphs) settle_direction(current);
  builder_.copy_record(
      from, record, current.translation,
      {static_cast<Count>(place_.records), static_cast<Count>(place_.documents), entry.id,
       class_name, options_.keep_text ? from.text(record) : "",
       options_.keep_text ? from.word_forms(record) : "", place_.in_marked_document});
  if (options_.tallies_punctuation) count_punctuation(current.parsed, record, current.translation);
}

void CorpusAssembler::write_record(Current& current) {
  const ParsedChunk::Entry& entry = current.entry();
  const std::size_t first =
      current.index == 0 ? 0 : current.parsed.entries()[current.index - 1].rows_end;
  for (std::size_t i = first; i < entry.rows_end; ++i) {
    const auto [part, row] = current.parsed.kept_row(i);
    writer_->add_row(part, row);
  }
  rows_in_part_ += entry.rows_end - first;
  const Total line = line_of(current, entry.start);
  writer_->end_record({entry.id, entry.class_name, entry.text,
                       line < kNone ? static_cast<Count>(line) : 0, entry.directed});
  ++unbuilt_;
}

Forest CorpusAssembler::take_forest() {
  report_.sizes.add(CorpusSizes(forest()));
  report_.sizes.records += std::exchange(unbuilt_, 0);
  report_.punctuation.add(forest(), std::exchange(marks_, {}));
  return std::exchange(builder_, ForestBuilder(report_.layers, options_.keep_text)).finish();
}

void CorpusAssembler::start_file(const std::shared_ptr<const InputFile>& file) {
  file_ = file;
  if (!file->continues) {
    ++report_.files;
    ++place_.files;
    place_.lines = 0;
    place_.record_comments.clear();
    start_document(false);
  }
  if (file->format == nullptr) return;
  const bool only_sentences = report_.holds_sentences;
  add_format(*file->format, report_);
  if (file->holds_raw_text) report_.holds_sentences = only_sentences;
  if (writer_ != nullptr) start_source(file->continues);
}

void CorpusAssembler::start_part() {
  writes_parts_ = true;
  rows_in_part_ = 0;
  if (file_) start_source(/*continues=*/true);
}

void CorpusAssembler::start_source(bool continues) {
  // The path of a worker's file is no longer the one that the user gave, but its name is.
  const std::string& path = writes_parts_ && !file_->stored ? file_->name : file_->original_path();
  writer_->start_source({path, file_->original_folder(), std::string(file_->format->name),
                         file_->preamble,
                         file_->stored ? file_->source().settings : settings_of(options_)});
  if (!continues) return;
  for (const auto& [key, value] : place_.document_comments) writer_->inherit_comment(key, value);
  for (const auto& [key, value] : place_.record_comments) writer_->add_comment({key, value});
}

void CorpusAssembler::settle_direction(Current& current) {
  const ParsedChunk::Entry& entry = current.entry();
  const bool directed =
      options_.direction.empty() ? entry.directed : options_.direction == "directed";
  (directed ? report_.has_directed : report_.has_undirected) = true;
  if (report_.has_directed && report_.has_undirected)
    throw Error(name_line(current, entry.start) + ": " + mixed_directions());
  builder_.set_directed(directed);
}

void CorpusAssembler::count_punctuation(const ParsedChunk& parsed, RecordId record,
                                        const ForestBuilder::Translation& translation) {
  marks_.resize(forest().labels().size());
  for (const NodeId node : parsed.forest().nodes(record)) {
    if (!parsed.is_punctuation_node(node)) continue;
    for (std::size_t layer = 0; layer < forest().layer_count(); ++layer)
      ++marks_[translation.labels[parsed.forest().label(node, layer)]];
  }
}

void CorpusAssembler::start_document(bool is_marked) {
  if (writer_ != nullptr && is_marked) writer_->start_document();
  place_.in_marked_document = is_marked;
  ++place_.documents;
  place_.document_comments.clear();
}

void CorpusAssembler::take_comments(const ParsedChunk& parsed, std::size_t begin, std::size_t end) {
  for (const Comment& comment : std::span(parsed.comments()).subspan(begin, end - begin)) {
    if (writer_ != nullptr) writer_->add_comment(comment);
    if (writer_ != nullptr && !writes_parts_ && options_.where.empty()) continue;
    (comment.of_document ? place_.document_comments
                         : place_.record_comments)[std::string(comment.key)] = comment.value;
  }
}

std::string_view CorpusAssembler::comment(std::string_view key) const {
  for (const ReadingPlace::Comments* comments :
       {&place_.record_comments, &place_.document_comments}) {
    if (const auto found = comments->find(key); found != comments->end()) return found->second;
  }
  return {};
}

std::string_view CorpusAssembler::class_of(const ParsedChunk::Entry& entry) const {
  if (!file_->class_name.empty()) return file_->class_name;
  if (!portion_.classes.empty() || !options_.classes.empty())
    return listed(portion_.classes, /*has_left_out=*/!options_.classes.empty());
  if (const std::string& column = options_.class_column;
      !column.empty() && (!options_.recalls_columns || !comment(column).empty()))
    return comment(column);
  return entry.class_name.empty() ? comment(options_.class_key) : entry.class_name;
}

std::string_view CorpusAssembler::listed(const std::vector<std::string>& names,
                                         bool has_left_out) const {
  // A list that is too short is reported at the end, when the right length is known.
  const Total place =
      place_.records - portion_.start.records - 1 - (has_left_out ? 0 : report_.left_out);
  return place < names.size() ? std::string_view(names[place]) : "?";
}

Total CorpusAssembler::line_of(Current& current, const char* at) const {
  if (file_->stored)
    return file_->stored->record(current.chunk.first_record + current.index).line();
  if (!file_->has_lines) return 0;
  if (at < current.counted) {
    current.counted = current.chunk.text.begin();
    current.lines = 0;
  }
  current.lines += count_lines(std::exchange(current.counted, at), at);
  return place_.lines + current.lines + 1;
}

std::string CorpusAssembler::name_line(Current& current, const char* at) const {
  const Total line = line_of(current, at);
  return line == 0 ? file_->name : fmt::format("{}:{}", file_->name, line);
}

void CorpusAssembler::reject(Current& current, const ParsedChunk::Fault& fault) {
  const ParsedChunk::Entry& entry = current.entry();
  if (report_.skipped++ > 0) return;
  report_.first_skipped =
      fmt::format("{}: record {}{}: {}", name_line(current, fault.at), place_.records,
                  entry.id.empty() ? "" : " (" + excerpt(entry.id) + ")", fault.problem);
  if (!options_.skip_invalid) throw Error(report_.first_skipped);
}

}  // namespace sentei
