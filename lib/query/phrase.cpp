#include "lib/query/phrase.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "lib/base/strings.h"
#include "lib/corpus/forest_builder.h"
#include "lib/query/marked_text.h"
#include "lib/query/matching_evidence.h"

namespace sentei {
namespace {

/// A word, or a phrase that the pattern leaves bare, by its first and last word.
struct Piece {
  NodeId first;
  NodeId last;
  std::string_view text;
  bool by_label;
};

bool share_token(const Forest& forest, NodeId a, NodeId b) {
  return forest.span(a).begin == forest.span(b).begin && forest.span(a).end == forest.span(b).end;
}

std::string_view token_of(const Forest& forest, RecordId record, NodeId word) {
  const TextSpan span = forest.span(word);
  return forest.text(record).substr(span.begin, span.end - span.begin);
}

/// The word's own form, which may be only part of a token such as "don't".
std::string_view form_of(const Forest& forest, RecordId record, NodeId word) {
  std::string_view forms = forest.word_forms(record);
  if (forms.empty()) return token_of(forest, record, word);
  for (Count before = 1; before < forest.span(word).number; ++before) take_until(forms, '\t');
  return take_until(forms, '\t');
}

/// Where the pieces hold all the words of a token, the token takes their place: "du" for "de le".
void merge_whole_tokens(const Forest& forest, RecordId record, std::vector<Piece>& pieces) {
  for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
    const auto is_part = [&](NodeId word) { return share_token(forest, word, piece->first); };
    const auto end = std::find_if(piece, pieces.end(), [&](const Piece& other) {
      return other.by_label || !is_part(other.first);
    });
    if (end - piece < 2 || end - piece < std::ranges::count_if(forest.nodes(record), is_part))
      continue;
    piece->last = std::prev(end)->last;
    piece->text = token_of(forest, record, piece->first);
    pieces.erase(std::next(piece), end);
  }
}

/// Tells whether a record has a word between two positions.
class Gaps {
 public:
  static constexpr Count kBits = 64;

  Gaps(const Forest& forest, RecordId record)
      : forest_(forest), begin_(forest.first_node(record)), end_(forest.first_node(record + 1)) {
    if (end_ - begin_ > 4 * kBits) return;
    Count all = 0;
    std::uint64_t taken = 0;
    for (std::size_t node = begin_; node < end_; ++node) {
      all |= forest.position(node);
      taken |= std::uint64_t{1} << forest.position(node) % kBits;
    }
    taken_ = all < kBits ? taken : 0;
  }

  /// Whether all the record's positions are below `kBits`.
  [[nodiscard]] bool is_short() const { return taken_ != 0; }

  [[nodiscard]] bool has_word(Count after, Count before) const {
    if (is_short()) return (taken_ & ((std::uint64_t{1} << before) - 1)) >> after > 1;
    for (std::size_t node = begin_; before > after + 1 && node < end_; ++node) {
      if (forest_.position(node) - after - 1 < before - after - 1) return true;
    }
    return false;
  }

 private:
  const Forest& forest_;
  NodeId begin_;
  NodeId end_;
  std::uint64_t taken_ = 0;  // A bit for each position, if they all fit.
};

/// Spells one pattern as it reads in one record after another.
class PhraseSpeller {
 public:
  void set_pattern(const Forest& forest, const std::vector<LabelId>& labels) {
    std::array<bool, kMaxLayers> lexical{};
    for (std::size_t layer = 0; layer < forest.layer_count(); ++layer)
      lexical[layer] = is_lexical(forest.layer_name(layer));
    labels_.clear();
    for (const LabelId label : labels)
      labels_.push_back({forest.labels().text(label), lexical[forest.labels().tag(label)],
                         forest.labels().tag(label)});
    labels_length_ = 0;
    for (const Label& label : labels_) labels_length_ += label.text.size();
    has_words_ = std::ranges::any_of(labels_, &Label::is_lexical);
    unsorted_.resize(labels.size());
    places_.resize(labels.size());
  }

  void spell(const Forest& forest, RecordId record, const Match& match, Bytes& phrase) {
    const Gaps gaps(forest, record);
    if (!has_words_ && gaps.is_short() && spell_labels(forest, gaps, match, phrase)) return;
    const std::size_t most = cut_pieces(forest, record, match) + kGap.size() * match.size();
    char* out = phrase.room(most);
    const Piece* previous = nullptr;
    for (const Piece& piece : pieces_) {
      if (previous != nullptr) {
        const bool is_gap =
            gaps.has_word(forest.position(previous->last), forest.position(piece.first));
        out = separate(out, is_gap);
        if (has_words_ && !is_gap && touch(forest, record, *previous, piece)) --out;
      }
      // Labels and text lie in buffers.
      out = copy_blocks<16>(out, piece.text.data(), piece.text.size());
      previous = &piece;
    }
    phrase.commit(out);
  }

 private:
  struct Label {
    std::string_view text;
    bool is_lexical;
    Vocabulary::Tag layer;
  };

  struct Unsorted {
    NodeId last;
    std::uint32_t node;  // Of the pattern.
    std::size_t turn;    // Among the pieces that have the same place.
  };

  static constexpr std::string_view kGap = " ... ";

  /// Where the gaps lie cannot be predicted, so this takes no branch.
  static char* separate(char* out, bool is_gap) {
    std::memcpy(out, kGap.data(), kGap.size());
    return out + 1 + (kGap.size() - 1) * static_cast<std::size_t>(is_gap);
  }

  /// In a short record, the bits of a mask put labels in order. Returns false unless each is on a
  /// word of its own.
  bool spell_labels(const Forest& forest, const Gaps& gaps, const Match& match,
                    Bytes& phrase) const {
    std::array<const Label*, Gaps::kBits> label_at;
    std::uint64_t left = 0;
    std::uint64_t clashes = 0;
    for (const Label* label = labels_.data(); const NodeId node : match) {
      const std::uint64_t bit = std::uint64_t{1} << forest.position(node);
      clashes |= bit & (left | 1);
      left |= bit;
      label_at[forest.position(node)] = label++;
    }
    if (clashes != 0) return false;
    char* out = phrase.room(labels_length_ + kGap.size() * match.size());
    for (auto position = static_cast<Count>(std::countr_zero(left));;) {
      out = copy_blocks<16>(out, label_at[position]->text.data(), label_at[position]->text.size());
      if ((left &= left - 1) == 0) break;
      const Count previous = std::exchange(position, static_cast<Count>(std::countr_zero(left)));
      out = separate(out, gaps.has_word(previous, position));
    }
    phrase.commit(out);
    return true;
  }

  /// Returns the length of their text.
  std::size_t cut_pieces(const Forest& forest, RecordId record, const Match& match) {
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < match.size(); ++i) {
      NodeId first = match[i];
      NodeId last = first;
      if (forest.position(first) == 0) {
        const std::vector<NodeId> words = words_at(forest, match, first);
        if (words.empty()) continue;
        first = words.front();
        last = words.back();
      }
      places_[count] = std::uint64_t{forest.position(first)} << 32 | first;
      unsorted_[count++] = {last, i, labels_[i].layer * match.size() + i};
    }
    // Counting the pieces before each takes no branch that could be mispredicted. Two layers of one
    // word have the same place, and come in the order of the layers.
    pieces_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      std::size_t earlier = 0;
      for (std::size_t other = 0; other < count; ++other) {
        const std::uint64_t lead = unsorted_[other].turn < unsorted_[i].turn ? 1 : 0;
        earlier += places_[other] < places_[i] + lead ? 1 : 0;
      }
      const Label& label = labels_[unsorted_[i].node];
      const NodeId node = match[unsorted_[i].node];
      // The text does not spell an empty node.
      const bool is_spelt = label.is_lexical && forest.span(node).begin != forest.span(node).end;
      pieces_[earlier] = {static_cast<NodeId>(places_[i]), unsorted_[i].last,
                          is_spelt ? form_of(forest, record, node) : label.text, !is_spelt};
    }
    if (has_words_ && !forest.word_forms(record).empty())
      merge_whole_tokens(forest, record, pieces_);
    std::size_t length = 0;
    for (const Piece& piece : pieces_) length += piece.text.size();
    return length;
  }

  /// Whether the text has no space between two words.
  static bool touch(const Forest& forest, RecordId record, const Piece& previous,
                    const Piece& piece) {
    if (piece.by_label || previous.by_label || share_token(forest, previous.last, piece.first))
      return false;
    const std::size_t end = forest.span(previous.last).end;
    const std::size_t begin = forest.span(piece.first).begin;
    return !holds(forest.text(record).substr(end, std::max(begin, end) - end), " ");
  }

  std::vector<Label> labels_;
  std::size_t labels_length_ = 0;
  bool has_words_ = false;
  Buffer<std::uint64_t> places_;
  Buffer<Unsorted> unsorted_;
  std::vector<Piece> pieces_;  // In reading order.
};

constexpr std::size_t kSample = 16;

std::size_t sample_place(std::size_t i, std::size_t support) {
  return i * support / std::min(support, kSample);
}

/// `spell(i)` appends one phrase of the sample to `texts`.
template <class Spell>
std::string commonest_phrase(std::size_t sample, Bytes& texts, Spell spell) {
  struct Phrase {
    std::size_t begin;
    std::size_t size;
    std::size_t count;
  };
  std::array<Phrase, kSample> phrases;
  Phrase* end = phrases.data();
  texts.clear();
  const auto text_of = [&](const Phrase& phrase) {
    return std::string_view(texts.data() + phrase.begin, phrase.size);
  };
  for (std::size_t i = 0; i < sample; ++i) {
    const std::size_t begin = texts.size();
    spell(i);
    *end = {begin, texts.size() - begin, 0};
    Phrase* const same = std::ranges::find(phrases.data(), end, text_of(*end), text_of);
    same == end ? static_cast<void>(++end) : texts.resize(begin);
    ++same->count;
    // The rest of the sample need not be spelt once it cannot catch up.
    if (same->count <= sample - 1 - i) continue;
    std::size_t rival = 0;
    for (const Phrase* other = phrases.data(); other != end; ++other)
      rival = std::max(rival, other == same ? 0 : other->count);
    if (same->count > rival + (sample - 1 - i)) return std::string(text_of(*same));
  }
  return std::string(
      text_of(*std::ranges::max_element(phrases.data(), end, {}, [&](const Phrase& phrase) {
        return std::pair{phrase.count, !holds(text_of(phrase), " ... ")};
      })));
}

}  // namespace

bool is_lexical(std::string_view layer_name) {
  while (!layer_name.empty()) {
    const std::string_view field = take_until(layer_name, '+');
    if (field == "form" || field == "lower" || field == "lemma") return true;
  }
  return false;
}

std::string usual_phrase(const Forest& forest, const Candidate& candidate, Evidence& evidence,
                         Locator& locator) {
  // These only spare each pattern the allocations.
  thread_local struct {
    PhraseSpeller speller;
    Bytes texts;
    Match match;
  } scratch;
  PhraseSpeller& speller = scratch.speller;
  Bytes& texts = scratch.texts;
  Match& match = scratch.match;
  speller.set_pattern(forest, evidence.labels(candidate));
  const std::span<const RecordId> records = evidence.records();
  auto* const matching = dynamic_cast<MatchingEvidence*>(&evidence);
  if (matching != nullptr) matching->start_matching(candidate);

  return commonest_phrase(std::min(records.size(), kSample), texts, [&](std::size_t i) {
    const RecordId record = records[sample_place(i, records.size())];
    if (matching != nullptr) {
      matching->first_match(record, match);
    } else {
      match = std::move(locator.locate(candidate.steps, record).front());
    }
    speller.spell(forest, record, match, texts);
  });
}

std::vector<Count> phrase_sample(Count support) {
  std::vector<Count> places(std::min<std::size_t>(support, kSample));
  for (std::size_t i = 0; i < places.size(); ++i)
    places[i] = static_cast<Count>(sample_place(i, support));
  return places;
}

std::string phrase_at(const Forest& forest, const std::vector<LabelId>& labels, RecordId record,
                      const Match& match) {
  PhraseSpeller speller;
  speller.set_pattern(forest, labels);
  Bytes text;
  speller.spell(forest, record, match, text);
  return std::string(view(text));
}

std::string usual_phrase(std::span<const std::string> sample) {
  Bytes texts;
  return commonest_phrase(sample.size(), texts, [&](std::size_t i) { append(texts, sample[i]); });
}

}  // namespace sentei
