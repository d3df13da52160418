// CoNLL-U, CoNLL-X, and CoNLL-U Plus with `# global.columns`.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/format.h"
#include "lib/formats/parsers/word_graph.h"
#include "lib/simd/row_kernels.h"

namespace sentei {
namespace {

enum Column : std::uint8_t {
  kId,
  kForm,
  kLemma,
  kUpos,
  kXpos,
  kFeats,
  kHead,
  kDeprel,
  kDeps,
  kMisc,
  kOther
};
constexpr std::array<std::string_view, kOther> kColumnNames{
    "ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"};

using Row = std::array<std::string_view, kOther + 1>;

constexpr std::array<Column, kCellCount> kColumnOfCell{kForm,   kLemma, kUpos, kXpos, kFeats,
                                                       kDeprel, kDeps,  kMisc, kId,   kOther};
/// The mark of a stored row, which spares unpacking MISC to write the text.
constexpr std::uint8_t kNoSpaceAfter = 1;
constexpr std::uint8_t kHeadless = 2;  // The word had `_` as its head.

/// The cells of stored words that these options look at.
std::vector<CellId> cells_read_by(const ReadOptions& options) {
  std::set<CellId> cells{CellId::kId, CellId::kForm, CellId::kDeprel};
  const LabelScheme scheme(options.label);
  for (const std::vector<Field>& layer : scheme.layers()) {
    for (const Field& field : layer) cells.insert(field.cell());
  }
  const WordFilter filter(options);
  for (const WordFilter::Rule& rule : filter.rules()) cells.insert(rule.field.cell());
  if (options.no_punct || options.tallies_punctuation) cells.insert({CellId::kUpos, CellId::kXpos});
  if (options.view == View::kGraphs) cells.insert(CellId::kDeps);
  for (std::size_t cell = 0; options.keeps_rows && cell < kCellCount; ++cell)
    cells.insert(static_cast<CellId>(cell));
  return {cells.begin(), cells.end()};
}

/// A word's number, or `kNoNumber`. An optional would pass through memory, which is slow.
using WordNumber = std::uint64_t;
constexpr WordNumber kNoNumber = ~WordNumber{0};

/// Nearly all have one or two digits, which take no loop.
inline WordNumber parse_word_number(std::string_view text) {
  if (text.size() - 1 >= 2 || !is_digit(text.front()) || !is_digit(text.back())) [[unlikely]] {
    const auto number = parse_number<NodeId>(text);
    return number ? *number : kNoNumber;
  }
  return (text.size() - 1) * 10 * (text.front() - '0') + (text.back() - '0');
}

Comment parse_comment(std::string_view line) {
  line.remove_prefix(1);
  const std::string_view key = trim(take_until(line, '='));
  return {key, trim(line)};
}

bool has_space_after(std::string_view misc) {
  while (!misc.empty()) {
    if (take_until(misc, '|') == "SpaceAfter=No") return false;
  }
  return true;
}

/// Text that is only tagged serves as sets and sequences.
bool needs_heads(const ReadOptions& options) { return !serves(lines_format(), options.view); }

bool is_corenlp(const std::vector<std::string_view>& cells) {
  return cells.size() == 7 && cells[0] == "1" && parse_number<NodeId>(cells[5]) &&
         !parse_number<int>(cells[3]);
}

bool is_conll_2009(const std::vector<std::string_view>& cells) {
  return cells.size() >= 12 && cells[0] == "1" && !parse_number<int>(cells[6]) &&
         !parse_number<int>(cells[4]) &&
         (parse_number<NodeId>(cells[8]) || parse_number<NodeId>(cells[9]));
}

constexpr std::string_view kSpaceTag = "SPACE\t";

/// spaCy makes words of line breaks, and its exporters write them as they are.
std::string_view take_row(std::string_view& block) {
  const char* const begin = block.data();
  const std::string_view line = take_line(block);
  if (!line.ends_with('\t') || !trim_front(block).starts_with(kSpaceTag)) return line;
  block = trim_front(block);
  const std::string_view rest = take_line(block);
  return {begin, rest.data() + rest.size()};
}

class ConlluParser final : public Parser {
 public:
  ConlluParser(const ReadOptions& options, std::string_view head)
      : tree_(options.edges.empty() ? "both" : options.edges) {
    for (int column = kId; column < kOther; ++column) columns_.push_back(Column(column));
    for (head = trim_front(head); head.starts_with('#'); head = trim_front(head)) {
      const Comment comment = parse_comment(take_line(head));
      if (comment.key == "global.columns") declare_columns(comment.value, options);
    }
    if (preamble_.empty()) recognise_columns(take_line(head));
  }

  [[nodiscard]] std::size_t block_length(std::string_view text) const override {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at)) {
      if (at > 0 && text[at - 1] == '\t') [[unlikely]] {
        const std::string_view after = trim_front(text.substr(at));
        if (kSpaceTag.starts_with(after)) break;
        if (after.starts_with(kSpaceTag)) at = text.size() - after.size();
      }
      ++at;
      while (at < text.size() && text[at] != '\n' && is_space(text[at])) ++at;
      if (at < text.size() && text[at] == '\n') return at + 1;
    }
    return std::string_view::npos;
  }

  [[nodiscard]] std::size_t late_block_start(std::string_view text) const override {
    std::size_t blank = text.rfind("\n\n");
    // One after a tab may lie inside a word.
    while (blank != std::string_view::npos && blank > 0 && is_space(text[blank - 1]))
      blank = text.rfind("\n\n", blank - 1);
    return blank == std::string_view::npos ? 0 : blank + 2;
  }

  void parse(std::string_view block, ParsedChunk& parsed) override {
    start_sentence();
    bool about_document = false;
    while (!block.empty()) {
      const std::string_view line = take_row(block);
      const std::string_view content = trim_front(line);
      if (content.starts_with('#')) {
        read_comment(parse_comment(content), about_document, parsed);
      } else if (!content.empty()) {
        Row row = split_row(content);
        if (parsed.keeps_rows()) row[kOther] = other_cells(content);
        read_word(row, parse_word_number(row[kHead]), content, parsed);
      }
    }
    end_sentence(parsed);
  }

  void replay(const StoredRecord& record, ParsedChunk& parsed) override {
    const ReadOptions& options = parsed.options();
    const auto lacks_head = [](auto marks) {
      return std::ranges::any_of(marks, [](unsigned mark) { return (mark & kHeadless) != 0; });
    };
    const bool is_headless =
        (needs_heads(options) || options.keeps_rows) && record.nodes().marks().visit(lacks_head);
    if (!is_headless && parsed.takes_codes() && options.view != View::kGraphs) {
      tree_.add_stored(record, parsed);
      return parsed.end_record();
    }
    if (cells_.empty()) cells_ = cells_read_by(options);
    start_sentence();
    if (options.keep_text || options.keeps_rows) sentence_ = record.text();
    const Rows words = record.nodes();
    const Rows extras = record.extras();
    const Numbers heads = words.heads();
    const Numbers words_before = extras.heads();
    for (Count word = 0, extra = 0; word < words.size() || extra < extras.size();) {
      const bool is_extra = extra < extras.size() && words_before[extra] <= word;
      const Rows& rows = is_extra ? extras : words;
      const Count place = is_extra ? extra++ : word++;
      Row row;
      if (options.keep_text && (rows.marks()[place] & kNoSpaceAfter) != 0)
        row[kMisc] = "SpaceAfter=No";
      for (const CellId cell : cells_)
        row[kColumnOfCell[static_cast<std::size_t>(cell)]] = rows.text(cell, place);
      const bool has_head = !is_extra && !(is_headless && (rows.marks()[place] & kHeadless) != 0);
      row[kHead] = "_";
      read_word(row, has_head ? heads[place] : kNoNumber, {}, parsed);
    }
    end_sentence(parsed);
  }

  [[nodiscard]] std::string preamble() const override { return preamble_; }
  [[nodiscard]] std::string_view later_head(std::string_view blocks) const override {
    const std::size_t at =
        preamble_.empty() ? std::string_view::npos : blocks.rfind("global.columns");
    if (at == std::string_view::npos) return {};
    blocks.remove_prefix(blocks.rfind('\n', at) + 1);
    const std::string_view line = trim(take_line(blocks));
    return line.starts_with('#') && parse_comment(line).key == "global.columns" ? line : "";
  }

 private:
  void start_sentence() {
    tree_.nodes().clear();
    tokens_.clear();
    graph_.vertices().clear();
    sentence_ = {};
    covered_ = 0;
    has_empty_node_ = false;
  }

  void end_sentence(ParsedChunk& parsed) {
    // Comments set off by a blank line belong to the next sentence.
    if (tree_.nodes().empty() && !has_empty_node_) return;

    for (const DependencyTree::Node& node : tree_.nodes()) {
      if (node.head == kNone || node.head < tree_.nodes().size()) continue;
      throw SyntaxError(node.line, fmt::format("the head of {} is {}, but the sentence has {}",
                                               excerpt(node.word.form), node.head + 1,
                                               counted(tree_.nodes().size(), "word")));
    }
    if (parsed.options().keep_text) write_text(parsed);
    graph_.is_annotated() ? graph_.add_to(parsed, tree_) : tree_.add_to(parsed);
    parsed.entry().text = sentence_;
    parsed.end_record(word_forms_);
  }

  /// A word as written, which a range such as `3-4` makes of several.
  struct Token {
    std::string_view form;
    NodeId first_word;
    bool space_after;
    TextSpan span;
  };

  /// CoNLL-2009 and CoreNLP declare nothing, but have their heads in other columns.
  void recognise_columns(std::string_view line) {
    const auto cells = split(trim(line), '\t');
    if (is_corenlp(cells)) columns_ = {kId, kForm, kLemma, kUpos, kOther, kHead, kDeprel};
    if (!is_conll_2009(cells)) return;
    // Of each pair, the second is a parser's prediction.
    const bool is_predicted = cells[8] == "_";
    columns_ = {kId, kForm};
    for (const Column column : {kLemma, kUpos, kFeats, kHead, kDeprel})
      columns_.insert(columns_.end(),
                      {is_predicted ? kOther : column, is_predicted ? column : kOther});
    has_more_columns_ = true;
  }

  void redeclare_columns(std::string_view names, const ReadOptions& options) {
    const bool was_declared = !preamble_.empty();
    const std::vector<Column> before = columns_;
    declare_columns(names, options);
    if (was_declared) return;
    preamble_.clear();
    if (std::exchange(columns_, before) != before)
      throw SyntaxError(names,
                        "columns may change only in a file that starts with global.columns too");
  }

  void declare_columns(std::string_view names, const ReadOptions& options) {
    const std::string_view declaration = names;
    preamble_ = fmt::format("# global.columns = {}\n", names);
    columns_.clear();
    for (std::string_view name; !(name = take_token(names)).empty();) {
      columns_.push_back(Column(std::ranges::find(kColumnNames, name) - kColumnNames.begin()));
    }
    const auto need = [&](std::string_view field) {
      for (int column = kId; column < kOther; ++column) {
        if (to_lower(kColumnNames[column]) != field) continue;
        if (std::ranges::find(columns_, column) != columns_.end()) continue;
        throw SyntaxError(declaration,
                          fmt::format("global.columns has no {} column", kColumnNames[column]));
      }
    };
    need("id");
    if (options.keeps_rows) return;
    if (needs_heads(options)) need("head");
    if (needs_heads(options) && options.edges != "none" && options.edges != "side") need("deprel");
    const LabelScheme scheme(options.label);
    for (const std::vector<Field>& layer : scheme.layers()) {
      for (const Field& field : layer) need(field.family() == "lower" ? "form" : field.family());
    }
  }

  void read_comment(Comment comment, bool& about_document, ParsedChunk& parsed) {
    if (comment.key == "newdoc" || comment.key.starts_with("newdoc ")) {
      if (comment.key == "newdoc" || comment.key == "newdoc id") {
        parsed.entry().starts_document = true;
      }
      about_document = true;
    } else if (comment.key == "sent_id") {
      if (tree_.nodes().empty()) parsed.entry().id = comment.value;
      about_document = false;
    } else if (comment.key == "text") {
      sentence_ = comment.value;
      about_document = false;
    } else if (comment.key == "global.columns") {
      redeclare_columns(comment.value, parsed.options());
    } else if (comment.key.starts_with("newpar")) {
      about_document = false;
    }
    comment.of_document = about_document || comment.key.starts_with("meta::");
    parsed.add_comment(comment);
  }

  [[nodiscard]] Row split_row(std::string_view line) const {
    Row row;
    row.fill("_");
    RowKernels::CellEnds ends;
    if (const std::size_t cells = kernels_.cut_line(line, ends);
        cells > 0 && cells == columns_.size()) {
      for (std::size_t cell = 0, begin = 0; cell < cells; begin = ends[cell++] + 1)
        row[columns_[cell]] = {line.data() + begin, ends[cell] - begin};
      return row;
    }
    std::string_view rest = trim_back(line);
    std::size_t count = 0;
    for (; count < columns_.size() && !rest.empty(); ++count) {
      const std::string_view cell = take_until(rest, '\t');
      // Spaces round a cell are slips, but a word may be nothing but a space.
      const std::string_view trimmed = trim(cell);
      row[columns_[count]] = trimmed.empty() ? cell : trimmed;
      if (cell.empty()) row[columns_[count]] = "_";
    }
    // CoNLL-X writers often leave out the last two columns.
    const bool whole = count == columns_.size() || (count >= kDeps && columns_[count] >= kDeps);
    if (!whole || (!rest.empty() && !has_more_columns_)) {
      throw SyntaxError(
          line, fmt::format("expected {} columns separated by tabs, got {} in {}", columns_.size(),
                            split(trim_back(line), '\t').size(), excerpt(line)));
    }
    return row;
  }

  /// The cells of the columns that CoNLL-U does not have, with tabs between them.
  std::string_view other_cells(std::string_view line) {
    others_.clear();
    for (const Column column : columns_) {
      const std::string_view cell = take_until(line, '\t');
      if (column == kOther) others_.append(trim(cell)) += '\t';
    }
    return trim_back(others_);
  }

  static void keep(Part part, const Row& row, WordNumber head, Count position,
                   ParsedChunk& parsed) {
    StoredRow kept{{},
                   head == kNoNumber ? 0 : static_cast<Count>(head),
                   position,
                   static_cast<std::uint8_t>((has_space_after(row[kMisc]) ? 0 : kNoSpaceAfter) |
                                             (head == kNoNumber ? kHeadless : 0))};
    for (std::size_t cell = 0; cell < kCellCount; ++cell)
      kept.cells[cell] = row[kColumnOfCell[cell]];
    parsed.keep(part, kept);
  }

  void read_word(Row& row, WordNumber head, std::string_view line, ParsedChunk& parsed) {
    const ReadOptions& options = parsed.options();
    row[kDeprel] = relation_as_read(row[kDeprel], options);
    const auto index = static_cast<NodeId>(tree_.nodes().size());
    const auto add_token = [&] {
      if (options.keep_text)
        tokens_.push_back({row[kForm], index, has_space_after(row[kMisc]), {}});
    };

    const Word word{row[kForm],  row[kLemma],  row[kUpos], row[kXpos],
                    row[kFeats], row[kDeprel], row[kMisc]};
    const auto add_vertex = [&](NodeId place) {
      if (options.view == View::kGraphs)
        graph_.vertices().push_back({row[kId], row[kDeps], place, word, line});
    };

    const WordNumber id = parse_word_number(row[kId]);
    if (id == kNoNumber) {
      const std::size_t mark = row[kId].find_first_of("-.");
      const auto first = parse_number<NodeId>(row[kId].substr(0, mark));
      const auto last = parse_number<NodeId>(row[kId].substr(mark + 1));
      if (!first || !last)
        throw SyntaxError(line, "expected a word number, got " + excerpt(row[kId]));
      if (options.keeps_rows) keep(Part::kExtras, row, index, 0, parsed);
      if (row[kId][mark] == '.') {
        has_empty_node_ = true;
        return add_vertex(kNone);
      }
      add_token();
      covered_ = *last;
      return;
    }
    if (id != index + 1) {
      throw SyntaxError(line, fmt::format("expected word {}, got {}{}", index + 1, id,
                                          id == 1 ? "; a blank line must end each sentence" : ""));
    }
    if (head == kNoNumber && (row[kHead] != "_" || needs_heads(options))) {
      throw SyntaxError(line, fmt::format("{} has no head: expected a word number or 0, got {}",
                                          excerpt(row[kForm]), excerpt(row[kHead])));
    }
    if (options.keeps_rows) keep(Part::kNodes, row, head, index + 1, parsed);
    if (id > covered_) add_token();
    add_vertex(index);
    tree_.nodes().push_back(
        {word, head == kNoNumber ? kNone : static_cast<NodeId>(head) - 1, {}, line});
  }

  /// Finds the tokens in the `# text` comment. False if it does not spell them.
  bool align_tokens() {
    std::string_view rest = sentence_;
    for (Token& token : tokens_) {
      const std::size_t gap = rest.find(token.form);
      if (gap == std::string_view::npos) return false;
      const auto begin = static_cast<std::uint32_t>(sentence_.size() - rest.size() + gap);
      token.span = {begin, begin + static_cast<std::uint32_t>(token.form.size())};
      rest.remove_prefix(gap + token.form.size());
    }
    return true;
  }

  void write_text(ParsedChunk& parsed) {
    if (align_tokens()) {
      parsed.write(sentence_);
    } else {
      bool space = false;
      for (Token& token : tokens_) {
        token.span = parsed.write(token.form, std::exchange(space, token.space_after) ? " " : "");
      }
    }
    word_forms_.clear();
    std::size_t token = 0;
    for (NodeId word = 0; word < tree_.nodes().size(); ++word) {
      while (token + 1 < tokens_.size() && tokens_[token + 1].first_word <= word) ++token;
      tree_.nodes()[word].span = tokens_[token].span;
      if (covered_ > 0) word_forms_.append(tree_.nodes()[word].word.form) += '\t';
    }
  }

  const RowKernels& kernels_ = kernels_for<RowKernels>(simd_level());
  std::vector<Column> columns_;
  bool has_more_columns_ = false;
  std::string preamble_;
  std::string others_;
  std::vector<CellId> cells_;  // Those that replaying reads.
  DependencyTree tree_;
  WordGraph graph_;
  std::vector<Token> tokens_;
  std::string_view sentence_;
  std::string word_forms_;
  NodeId covered_ = 0;  // The last word inside a range.
  bool has_empty_node_ = false;
};

}  // namespace

const Format& conllu_format() {
  static const Format format{
      .name = "conllu",
      .extensions = {".conllu", ".conllup", ".conllx", ".conll", ".cupt"},
      .accepts = {"form", "lower", "lemma", "upos", "xpos", "deprel", "feats", "misc", "edges"},
      .holds_sentences = true,
      .recognises =
          [](std::string_view line, std::string_view head) {
            const auto cells = split(line, '\t');
            if (is_corenlp(cells) || is_conll_2009(cells) ||
                trim_front(head).starts_with("# global.columns"))
              return true;
            return cells.size() > kDeprel &&
                   (cells[kId] == "1" || cells[kId].starts_with("1-") || cells[kId] == "0.1") &&
                   !(parse_number<int>(cells[kUpos]) && parse_number<int>(cells[kDeprel])) &&
                   (cells[kHead] == "_" || parse_number<NodeId>(cells[kHead]));
          },
      .make_parser = [](const ReadOptions& options, std::string_view head)
          -> std::unique_ptr<Parser> { return std::make_unique<ConlluParser>(options, head); }};
  return format;
}

}  // namespace sentei
