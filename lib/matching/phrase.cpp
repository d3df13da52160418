#include "lib/matching/phrase.h"

#include <algorithm>
#include <vector>

#include "lib/base/strings.h"
#include "lib/matching/marked_text.h"

namespace sentei {
namespace {

/// A word, or a phrase that the pattern leaves bare, by its first and last word.
struct Piece {
  NodeId first;
  NodeId last;
  std::string_view text;
  bool by_label;
};

std::vector<Piece> pieces_of(const Forest& forest, RecordId record, const Match& match,
                             const std::vector<LabelId>& labels) {
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < match.size(); ++i) {
    const std::vector<NodeId> words = words_at(forest, match, match[i]);
    if (words.empty()) continue;
    const TextSpan span = forest.span(match[i]);
    // The text cannot spell part of a token such as "don't", nor an empty node.
    const auto shares_token = [&](NodeId other) {
      return other != match[i] && forest.span(other).begin == span.begin &&
             forest.span(other).end == span.end;
    };
    const bool by_label = span.begin == span.end ||
                          std::ranges::any_of(forest.nodes(record), shares_token) ||
                          !is_lexical(forest.layer_name(forest.labels().tag(labels[i])));
    pieces.push_back({words.front(), words.back(),
                      by_label ? forest.labels().text(labels[i])
                               : forest.text(record).substr(span.begin, span.end - span.begin),
                      by_label});
  }
  std::ranges::stable_sort(pieces, {}, [&](const Piece& piece) {
    return std::pair{forest.position(piece.first), piece.first};
  });
  return pieces;
}

std::string join_pieces(const Forest& forest, RecordId record, const std::vector<Piece>& pieces) {
  std::string phrase;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Piece& piece = pieces[i];
    if (i > 0) {
      const Piece& previous = pieces[i - 1];
      const std::size_t end = forest.span(previous.last).end;
      const std::size_t begin = forest.span(piece.first).begin;
      const bool words = !piece.by_label && !previous.by_label;

      const std::string_view between = forest.text(record).substr(end, std::max(begin, end) - end);
      if (forest.position(piece.first) > forest.position(previous.last) + 1) {
        phrase += " ... ";
      } else if (!words || holds(between, " ")) {
        phrase += ' ';
      }
    }
    phrase += piece.text;
  }
  return phrase;
}

}  // namespace

bool is_lexical(std::string_view layer_name) {
  return std::ranges::any_of(split(layer_name, '+'), [](std::string_view field) {
    return field == "form" || field == "lower" || field == "lemma";
  });
}

std::string usual_phrase(const Forest& forest, const Candidate& candidate, Evidence& evidence,
                         Locator& locator) {
  constexpr std::size_t kSample = 16;
  const std::vector<LabelId> labels = evidence.labels(candidate);
  const std::span<const RecordId> records = evidence.records();
  std::vector<std::string> phrases;
  const std::size_t sample = std::min(records.size(), kSample);
  for (std::size_t i = 0; i < sample; ++i) {
    const RecordId record = records[i * records.size() / sample];
    const Match match = locator.locate(candidate.steps, record).front();
    phrases.push_back(join_pieces(forest, record, pieces_of(forest, record, match, labels)));
  }
  return *std::ranges::max_element(phrases, {}, [&](const std::string& phrase) {
    return std::pair{std::ranges::count(phrases, phrase), !holds(phrase, " ... ")};
  });
}

}  // namespace sentei
