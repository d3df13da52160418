#include "lib/formats/shard.h"

namespace sentei {

Shard::Shard(const ReadOptions& options)
    : options_(options),
      scheme_(options.label),
      filter_(options),
      record_filter_(options.where),
      builder_(scheme_.layer_names(), options.keep_text) {}

void Shard::add_comment(const Comment& comment) {
  if (comment.key == options_.class_key || record_filter_.asks_for(comment.key))
    comments_.push_back(comment);
}

TextSpan Shard::write(std::string_view text, std::string_view separator) {
  if (!text_.empty()) text_ += separator;
  const auto begin = static_cast<std::uint32_t>(text_.size());
  text_ += text;
  return {begin, static_cast<std::uint32_t>(text_.size())};
}

void Shard::end_record() {
  // No n-gram may come to cross a full stop that the user never asked to drop.
  if (entry_.lost_words && !options_.no_punct_in_text) builder_.close_gaps();
  builder_.end_record({.text = text_});
  end_entry();
}

void Shard::reject_record(const SyntaxError& error) {
  builder_.discard_record();
  faults_.push_back({error.at(), error.what()});
  entry_.valid = false;
  end_entry();
}

void Shard::end_entry() {
  entry_.comments_end = comments_.size();
  entries_.push_back(entry_);
  entry_ = {.start = entry_.start};
  text_.clear();
}

void Shard::clear() {
  builder_.clear_records();
  entry_ = {};
  entries_.clear();
  comments_.clear();
  faults_.clear();
}

}  // namespace sentei
