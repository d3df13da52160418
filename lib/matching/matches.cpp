#include "lib/matching/matches.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/base/strings.h"

namespace sentei {

Matches::Matches(const Forest& forest, const PatternList& list, PatternParser parse)
    : forest_(forest) {
  for (std::size_t i = 0; i < list.texts.size(); ++i) {
    try {
      patterns_.push_back(parse(forest, list.texts[i]));
    } catch (const PatternError& error) {
      if (list.file.empty()) throw;
      throw PatternError(fmt::format("{}:{}: {}", list.file, list.lines[i], error.what()));
    }
    if (!patterns_.back().obstacle.empty()) patterns_.back().steps.clear();
  }
}

Scope Matches::scope(const MatchOptions& options) const {
  Scope scope{.max_gap = options.max_gap, .short_cuts = false, .locates = true};
  scope.excluded.assign(forest_.labels().size(), true);
  scope.edge_masks.resize(forest_.labels().size());
  for (const ParsedPattern& pattern : patterns_) {
    for (const Step& step : pattern.steps) {
      scope.excluded[step.label] = false;
      if (&step != pattern.steps.data()) scope.edge_masks[step.label] |= Scope::edge_bit(step.edge);
    }
  }
  return scope;
}

PatternTrie& Matches::make_trie(bool keeps_records) {
  trie_ = PatternTrie(keeps_records);
  for (const ParsedPattern& pattern : patterns_) trie_nodes_.push_back(trie_.add(pattern.steps));
  return trie_;
}

std::vector<std::vector<std::uint32_t>> Matches::by_record() const {
  std::vector<Count> sizes(forest_.record_count());
  for (std::size_t pattern = 0; pattern < size(); ++pattern) {
    for (const RecordId record : records(pattern)) ++sizes[record];
  }
  std::vector<std::vector<std::uint32_t>> rows(sizes.size());
  for (RecordId record = 0; record < rows.size(); ++record) rows[record].reserve(sizes[record]);
  for (std::uint32_t pattern = 0; pattern < size(); ++pattern) {
    for (const RecordId record : records(pattern)) rows[record].push_back(pattern);
  }
  return rows;
}

std::vector<NodeId> Matches::words(std::size_t pattern, RecordId record) {
  std::vector<NodeId> words;
  locate(patterns_[pattern].steps, record, words);
  std::ranges::sort(words, {}, [&](NodeId node) {
    return std::pair{forest_.position(node), node};
  });
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

std::string mark_words(const Forest& forest, RecordId record, std::span<const NodeId> words) {
  const std::string_view text = forest.text(record);
  std::string marked;
  std::size_t done = 0;
  for (const NodeId word : words) {
    const auto [begin, end] = forest.span(word);
    if (begin < done) continue;  // Several words of one written token.
    marked.append(text, done, begin - done)
        .append("[[")
        .append(text, begin, end - begin)
        .append("]]");
    done = end;
  }
  return marked.append(text, done);
}

std::string quote_words(const Forest& forest, RecordId record, std::span<const NodeId> words) {
  const std::string_view text = forest.text(record);
  std::string quote;
  std::size_t done = 0;
  for (const NodeId word : words) {
    const auto [begin, end] = forest.span(word);
    if (begin < done) continue;
    const std::string_view gap = text.substr(done, begin - done);
    if (!quote.empty()) quote += trim(gap).empty() ? gap : " ... ";
    quote.append(text, begin, end - begin);
    done = end;
  }
  return quote;
}

std::vector<Count> word_numbers(const Forest& forest, std::span<const NodeId> words) {
  std::vector<Count> numbers;
  for (const NodeId word : words) {
    if (numbers.empty() || numbers.back() != forest.position(word))
      numbers.push_back(forest.position(word));
  }
  return numbers;
}

}  // namespace sentei
