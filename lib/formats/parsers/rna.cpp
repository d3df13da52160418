// RNA secondary structures: dot-bracket, and the `.ct` and `.bpseq` tables with a line for each
// base.

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/format.h"
#include "lib/formats/parsers/rna_structure.h"

namespace sentei {
namespace {

constexpr std::size_t kMaxTableBases = 100'000;

bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

/// `1 G 72` in a `.bpseq` file, or `1 G 0 2 72 1` in a `.ct` file.
struct BaseLine {
  explicit BaseLine(std::string_view line) {
    std::vector<std::string_view> cells;
    while (cells.size() < 7 && !trim(line).empty()) cells.push_back(take_token(line));
    if ((cells.size() != 3 && cells.size() != 6) || cells[1].size() != 1 || is_digit(cells[1][0]))
      return;
    base = cells[1][0];
    number = parse_number<NodeId>(cells[0]);
    partner = parse_number<NodeId>(cells[cells.size() == 3 ? 2 : 4]);
  }
  explicit operator bool() const { return number && partner; }

  std::optional<NodeId> number;
  std::optional<NodeId> partner;
  char base = 0;
};

bool is_table(std::string_view head) {
  for (int lines = 0; lines < 40 && !head.empty(); ++lines) {
    const std::string_view line = take_line(head);
    if (BaseLine(line) && BaseLine(line).number == 1U && BaseLine(take_line(head)).number == 2U)
      return true;
  }
  return false;
}

bool is_structure(std::string_view line) {
  const std::string_view token = take_token(line);
  return token.find_first_of("()") != std::string_view::npos ||
         2 * static_cast<std::size_t>(std::ranges::count_if(token, is_letter)) < token.size();
}

class RnaParser final : public WholeFileParser {
 public:
  explicit RnaParser(std::string_view head) : table_(is_table(head)) {}

  void parse(std::string_view block, ParsedChunk& parsed) override {
    while (!(block = trim_front(block)).empty()) {
      if (block[0] == '#' || block[0] == ';') {
        take_line(block);
        continue;
      }
      parsed.entry().start = block.data();
      try {
        (table_ ? take_table(block, parsed) : take_dot_bracket(block, parsed)).add_to(parsed);
      } catch (const SyntaxError& error) {
        parsed.reject_record(error);
      }
    }
  }

  /// It keeps tables and dot-bracket from being joined into one file.
  [[nodiscard]] std::string preamble() const override { return table_ ? "table" : ""; }

  void replay(const StoredRecord& record, ParsedChunk& parsed) override {
    RnaStructure::of_stored(record).add_to(parsed);
  }

 private:
  static std::string_view peek(std::string_view text) {
    return trim(text.substr(0, text.find('\n')));
  }

  /// A name, a sequence and a structure, of which the last two may be wrapped and the first two
  /// absent.
  RnaStructure take_dot_bracket(std::string_view& text, ParsedChunk& parsed) {
    const std::string_view start = text;
    if (text[0] == '>') {
      std::string_view name = take_line(text).substr(1);
      name_ = take_token(name);
      bases_.clear();
    }
    RnaStructure rna;
    std::string marks;
    while (!(text = trim_front(text)).empty() &&
           (marks.empty() || marks.size() < rna.bases.size())) {
      std::string_view line = peek(text);
      // A line of closing pseudoknot marks can start like a name.
      if (line[0] == '>' &&
          (marks.empty() || line.find_first_not_of(".()[]{}<>") != std::string_view::npos))
        break;
      take_line(text);
      if (line[0] == '#') continue;
      if (!marks.empty() || is_structure(line)) {
        marks += take_token(line);  // An energy may follow.
      } else {
        while (!line.empty()) {
          const std::string_view token = take_token(line);
          if (!parse_number<double>(token)) rna.bases += token;
        }
      }
    }
    // Alternative structures follow one sequence, and share its name.
    if (!rna.bases.empty() && start[0] != '>') name_ = {};
    if (!rna.bases.empty())
      bases_ = rna.bases.find_first_not_of('N') == std::string::npos ? "" : rna.bases;
    if (rna.bases.empty()) rna.bases = bases_.empty() ? std::string(marks.size(), 'N') : bases_;
    parsed.entry().id = name_;
    // Rfam writes plain hairpins with angle brackets.
    if (!holds(marks, "(")) {
      std::ranges::replace(marks, '<', '(');
      std::ranges::replace(marks, '>', ')');
    }
    if (marks.empty() || marks.size() != rna.bases.size() || !is_ascii(rna.bases)) {
      throw SyntaxError(
          start, fmt::format("expected a sequence and a structure of one length, got {} and {}",
                             counted(rna.bases.size(), "base"), counted(marks.size(), "mark")));
    }
    rna.partners.assign(marks.size(), kNone);
    std::vector<NodeId> open;
    for (NodeId base = 0; base < marks.size(); ++base) {
      const bool is_knot = is_letter(marks[base]) || holds("[]{}<>", {&marks[base], 1});
      rna.knots += is_knot ? marks[base] : '\0';
      if (marks[base] == '(') open.push_back(base);
      if (marks[base] != ')') continue;
      if (open.empty())
        throw SyntaxError(start, fmt::format("the ')' at base {} closes no pair", base + 1));
      rna.partners[rna.partners[base] = open.back()] = base;
      open.pop_back();
    }
    if (!open.empty())
      throw SyntaxError(start, fmt::format("the '(' at base {} is never closed", open.back() + 1));
    return rna;
  }

  /// Title lines, of which a `.ct` file's gives the length, and then the bases.
  static RnaStructure take_table(std::string_view& text, ParsedChunk& parsed) {
    const std::string_view start = text;
    std::optional<std::size_t> length;
    while (!text.empty() && !BaseLine(peek(text))) {
      std::string_view title = take_line(text);
      if (const auto number = parse_number<std::size_t>(take_token(title))) {
        length = number;
        parsed.entry().id = trim(title);
      }
    }
    RnaStructure rna;
    std::optional<SyntaxError> fault;
    for (; !(text = trim_front(text)).empty(); take_line(text)) {
      const BaseLine line(peek(text));
      if (!line || (line.number == 1U && !rna.bases.empty())) break;
      rna.bases += line.base;
      rna.partners.push_back(*line.partner - 1);
      if (line.number != rna.bases.size() && !fault)
        fault.emplace(text,
                      fmt::format("expected base {}, got {}", rna.bases.size(), *line.number));
    }
    if (fault) throw SyntaxError(*fault);
    const std::size_t size = rna.bases.size();
    if (size == 0 || size != length.value_or(size)) {
      throw SyntaxError(start, fmt::format("expected {} lines such as '1 G 72', got {}",
                                           length.value_or(1), size));
    }
    if (size > kMaxTableBases)
      throw SyntaxError(start, "a table may have at most " + counted(kMaxTableBases, "base"));
    for (NodeId base = 0; base < size; ++base) {
      const NodeId partner = rna.partners[base];
      if (partner == kNone || (partner < size && partner != base && rna.partners[partner] == base))
        continue;
      throw SyntaxError(
          start, fmt::format("base {} pairs with base {}, which does not pair with it", base + 1,
                             partner + 1));
    }
    rna.drop_pseudoknots();
    return rna;
  }

  bool table_;
  std::string_view name_;  // Of the latest sequence in dot-bracket.
  std::string bases_;
};

bool looks_like_rna(std::string_view line, std::string_view head) {
  const bool named_or_bases =
      line.starts_with('>') || line.find_first_not_of("ACGUTNacgutn") == std::string_view::npos;
  if (is_table(head)) return true;
  for (std::string_view rest = named_or_bases ? head : line; !rest.empty();) {
    std::string_view next = take_line(rest);
    const std::string_view marks = take_token(next);
    if (marks.size() > 3 && holds(marks, ".") &&
        marks.find_first_not_of(".()[]{}<>") == std::string_view::npos && holds(marks, "("))
      return true;
  }
  return false;
}

}  // namespace

std::string_view rna_heading(std::string_view record) {
  std::string_view rest = record;
  for (std::string_view after = rest; !after.empty(); rest = after) {
    const std::string_view line = trim(take_line(after));
    if (!line.empty() && !holds(">#;", line.substr(0, 1)) && is_structure(line)) break;
  }
  const std::string_view heading = record.substr(0, record.size() - rest.size());
  return first_data_line(heading).empty() ? "" : heading;
}

const Format& rna_format() {
  static const Format format{
      .name = "rna",
      .extensions = {".dbn", ".dp", ".db", ".ct", ".bpseq"},
      .accepts = {"form", "lower"},
      .recognises = looks_like_rna,
      .make_parser = [](const ReadOptions&, std::string_view head) -> std::unique_ptr<Parser> {
        return std::make_unique<RnaParser>(head);
      }};
  return format;
}

}  // namespace sentei
