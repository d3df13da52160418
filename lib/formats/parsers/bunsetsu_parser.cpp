#include "lib/formats/parsers/bunsetsu_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

constexpr std::uint8_t kContentWord = 1;  // The mark of a stored morpheme.

/// Whether `no_punct` drops a morpheme, which the caller must then do. The dictionaries may take
/// an unknown mark for a noun.
bool trims(const Word& word, ParsedChunk& parsed) {
  if (!parsed.filter().drops_punctuation()) return false;
  const bool symbol = is_japanese_symbol(word) || is_all_punctuation(word.form);
  if (symbol) parsed.note_dropped();
  return symbol;
}

/// The verbs that make a verb of the word before them: する, its potential and its polite forms.
constexpr std::array<std::string_view, 8> kLightVerbs{"する",   "為る", "できる", "出来る",
                                                      "いたす", "致す", "なさる", "為さる"};
constexpr std::array<std::string_view, 6> kStemTags{"名詞",   "接尾辞",   "副詞",
                                                    "形状詞", "未定義語", "記号"};

bool is_light_verb(const Word& word) {
  return word.upos == "動詞" && std::ranges::count(kLightVerbs, word.lemma) > 0;
}

bool is_stem(const Word& word) {
  return std::ranges::count(kStemTags, word.upos) > 0 && holds_letter_or_digit(word.form);
}

bool is_suffix(const Word& word) {
  return word.upos == "接尾辞" || word.xpos.starts_with("名詞-接尾");
}

}  // namespace

BunsetsuParser::BunsetsuParser(const ReadOptions& options)
    : by_morpheme_(options.unit == "morpheme"),
      needs_tags_(
          options.keeps_rows || holds(options.label, "xpos") ||
          (options.verbal_nouns && (holds(options.label, "lemma") || !options.ignore.empty()))),
      tree_(options.edges.empty() ? "none" : options.edges) {
  if (by_morpheme_ && options.edges == "particle")
    throw UsageError(mention("`edges` particle and `unit` morpheme cannot be used together"));
  if (!by_morpheme_ && !options.unit.empty() && options.unit != "bunsetsu") {
    throw UsageError(mention("`unit` is bunsetsu or morpheme, not ") + excerpt(options.unit));
  }
}

std::size_t BunsetsuParser::block_length(std::string_view text) const {
  for (std::string_view rest = text; holds(rest, "\n");) {
    if (trim(take_line(rest)) == "EOS") return text.size() - rest.size();
  }
  return std::string_view::npos;
}

std::size_t BunsetsuParser::late_block_start(std::string_view text) const {
  return text.rfind("\nEOS\n") + 1;
}

bool BunsetsuParser::is_link(std::string_view token) {
  return token.size() >= 2 && token.back() >= 'A' && token.back() <= 'Z' &&
         parse_number<int>(token.substr(0, token.size() - 1)).value_or(-2) >= -1;
}

void BunsetsuParser::start_sentence() {
  bunsetsu_.clear();
  morphemes_.clear();
  features_.clear();
  joined_.clear();
}

void BunsetsuParser::parse(std::string_view block, ParsedChunk& parsed) {
  start_sentence();
  bool ended = false;
  std::string_view line;
  while (!trim_front(block).empty()) {
    line = take_line(block);
    ended = trim(line) == "EOS";
    if (!ended && !trim(line).empty()) read_line(line, parsed);
  }
  if (bunsetsu_.empty()) return;
  if (!ended) throw SyntaxError(line, "the last sentence has no EOS line; is the file cut short?");
  end_sentence(parsed);
}

void BunsetsuParser::replay(const StoredRecord& record, ParsedChunk& parsed) {
  start_sentence();
  const Rows bunsetsu = record.nodes();
  const Rows morphemes = record.extras();
  const Numbers heads = bunsetsu.heads();
  const Numbers owners = morphemes.heads();
  for (Count own = 0, next = 0; own < bunsetsu.size(); ++own) {
    bunsetsu_.push_back({{}, bunsetsu.text(CellId::kDeprel, own), heads[own] - 1, next, next});
    for (; next < morphemes.size() && owners[next] == own + 1; ++next) {
      if (morphemes.marks()[next] == kContentWord) set_content_word(morpheme_count());
      const auto cell = [&](CellId name) { return morphemes.text(name, next); };
      add_morpheme({},
                   {cell(CellId::kForm), cell(CellId::kLemma), cell(CellId::kUpos),
                    needs_tags_ ? cell(CellId::kXpos) : ""},
                   parsed.keeps_rows() ? cell(CellId::kOther) : "");
    }
  }
  end_sentence(parsed);
}

void BunsetsuParser::keep_morphemes(ParsedChunk& parsed) const {
  for (Count own = 0; own < bunsetsu_.size(); ++own) {
    const Bunsetsu& bunsetsu = bunsetsu_[own];
    for (std::size_t i = bunsetsu.begin; i < bunsetsu.end; ++i) {
      StoredRow row = row_of(morphemes_[i].word);
      row[CellId::kOther] = features_[i];
      row.head = own + 1;
      row.position = static_cast<Count>(i + 1);
      row.mark = i == bunsetsu.begin + bunsetsu.content_word ? kContentWord : 0;
      parsed.keep(Part::kExtras, row);
    }
  }
}

void BunsetsuParser::keep_bunsetsu(ParsedChunk& parsed) {
  for (Count position = 1; const DependencyTree::Node& node : tree_.nodes()) {
    StoredRow row = row_of(node.word);
    row.head = node.head + 1;
    row.position = position++;
    parsed.keep(Part::kNodes, row);
  }
}

void BunsetsuParser::end_sentence(ParsedChunk& parsed) {
  check_bunsetsu();
  if (parsed.keeps_rows()) keep_morphemes(parsed);

  if (parsed.options().keep_text) {
    for (DependencyTree::Node& morpheme : morphemes_) {
      morpheme.span = parsed.write(morpheme.word.form);
    }
  }
  tree_.nodes().clear();
  by_morpheme_ ? link_morphemes(parsed) : link_bunsetsu(parsed);
  if (parsed.keeps_rows()) keep_bunsetsu(parsed);
  tree_.add_to(parsed);
  parsed.end_record();
}

void BunsetsuParser::add_bunsetsu(std::string_view line, std::string_view link) {
  const auto head = parse_number<NodeId>(link.substr(0, link.size() - 1));
  bunsetsu_.push_back({line, link.substr(link.size() - 1), head.value_or(kNone), morphemes_.size(),
                       morphemes_.size()});
}

void BunsetsuParser::add_morpheme(std::string_view line, const Word& word,
                                  std::string_view features) {
  if (bunsetsu_.empty()) {
    throw SyntaxError(line, "expected a '*' line to open a bunsetsu before " + excerpt(line));
  }
  morphemes_.push_back({word, kNone, {}, line});
  features_.push_back(features);
  ++bunsetsu_.back().end;
}

std::string_view BunsetsuParser::join_tags(std::initializer_list<std::string_view> levels) {
  if (!needs_tags_) return {};
  std::string& tag = joined_.emplace_back();
  for (const std::string_view level : levels) {
    if (!level.empty() && level != "*") tag.append(tag.empty() ? "" : "-").append(level);
  }
  return tag;
}

void BunsetsuParser::check_bunsetsu() const {
  for (const Bunsetsu& bunsetsu : bunsetsu_) {
    if (bunsetsu.begin == bunsetsu.end) {
      throw SyntaxError(bunsetsu.line, "this bunsetsu has no morphemes");
    }
    if (bunsetsu.content_word >= bunsetsu.end - bunsetsu.begin) {
      throw SyntaxError(bunsetsu.line, "the content word lies outside this bunsetsu");
    }
    if (bunsetsu.head != kNone && bunsetsu.head >= bunsetsu_.size()) {
      throw SyntaxError(bunsetsu.line, fmt::format("the head is bunsetsu {}, but the last is {}",
                                                   bunsetsu.head, bunsetsu_.size() - 1));
    }
  }
}

void BunsetsuParser::join_verbal_noun(const Bunsetsu& bunsetsu) {
  const std::size_t verb = bunsetsu.begin + bunsetsu.content_word;
  Word& word = morphemes_[verb].word;
  if (!is_light_verb(word)) return;
  // A suffix needs the word before it too, as in 近代化する.
  std::size_t stem = verb;
  while (stem > bunsetsu.begin && is_stem(morphemes_[stem - 1].word)) {
    if (!is_suffix(morphemes_[--stem].word)) break;
  }
  if (stem == verb) return;
  std::string& lemma = joined_.emplace_back();
  for (; stem < verb; ++stem) lemma += morphemes_[stem].word.form;
  word.lemma = lemma += word.lemma == "為る" ? "する" : word.lemma;
}

void BunsetsuParser::link_bunsetsu(ParsedChunk& parsed) {
  // Punctuation that is trimmed from between two bunsetsu parts them in a sequence.
  const bool parts = parsed.options().punct_gaps && parsed.options().view == View::kSequences;
  Count gaps = 0;
  bool after_mark = false;
  for (const Bunsetsu& bunsetsu : bunsetsu_) {
    if (parsed.options().verbal_nouns) join_verbal_noun(bunsetsu);
    const auto number = static_cast<Count>(tree_.nodes().size() + 1);
    DependencyTree::Node node{
        .head = bunsetsu.head, .line = bunsetsu.line, .particle = "_", .dropped = true};
    std::string& surface = joined_.emplace_back();
    for (std::size_t i = bunsetsu.begin; i < bunsetsu.end; ++i) {
      const DependencyTree::Node& morpheme = morphemes_[i];
      const bool follows_mark = std::exchange(after_mark, trims(morpheme.word, parsed));
      if (after_mark) continue;
      const bool first = std::exchange(node.dropped, false);
      if (first && follows_mark && parts) parsed.leave_gap(number + gaps++);
      // If the content word was a symbol, the word before it or else after it stands in.
      if (first || i <= bunsetsu.begin + bunsetsu.content_word) node.word = morpheme.word;
      node.span = {first ? morpheme.span.begin : node.span.begin, morpheme.span.end};
      surface += morpheme.word.form;
      if (holds_letter_or_digit(morpheme.word.form))
        node.particle = morpheme.word.upos == "助詞" ? morpheme.word.form : "_";
    }
    // A bunsetsu that is dropped whole is itself the gap.
    if (node.dropped) parsed.leave_gap(number + gaps);
    after_mark = after_mark && !node.dropped;
    node.gaps_before = gaps;
    node.word.form = surface;
    node.word.deprel = bunsetsu.relation;
    tree_.nodes().push_back(node);
  }
}

void BunsetsuParser::link_morphemes(ParsedChunk& parsed) {
  for (Count position = 1; DependencyTree::Node & morpheme : morphemes_) {
    morpheme.dropped = trims(morpheme.word, parsed);
    if (morpheme.dropped) parsed.leave_gap(position);
    ++position;
  }
  for (const Bunsetsu& bunsetsu : bunsetsu_) {
    for (std::size_t i = bunsetsu.begin; i + 1 < bunsetsu.end; ++i) {
      morphemes_[i].head = static_cast<NodeId>(i + 1);
      morphemes_[i].word.deprel = "D";
    }
    DependencyTree::Node& last = morphemes_[bunsetsu.end - 1];
    last.word.deprel = bunsetsu.relation;
    if (bunsetsu.head == kNone) continue;
    const Bunsetsu& head = bunsetsu_[bunsetsu.head];
    last.head = static_cast<NodeId>(head.begin + head.content_word);
  }
  tree_.nodes().swap(morphemes_);
}

}  // namespace sentei
