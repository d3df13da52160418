#include "lib/base/unicode.h"

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "lib/base/errors.h"

namespace sentei {
namespace {

std::int32_t length_of(std::string_view text) { return static_cast<std::int32_t>(text.size()); }

/// Removes the first character. Gives a negative code for a byte that starts none.
UChar32 take_character(std::string_view& text) {
  std::int32_t at = 0;
  UChar32 code = 0;
  U8_NEXT(reinterpret_cast<const std::uint8_t*>(text.data()), at, length_of(text), code);
  text.remove_prefix(static_cast<std::size_t>(at));
  return code;
}

template <class Transform>
std::string transformed(std::string_view text, Transform transform) {
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  transform(icu::StringPiece(text.data(), length_of(text)), sink, status);
  if (U_FAILURE(status)) throw Error(fmt::format("ICU failed: {}", u_errorName(status)));
  return result;
}

template <class Test>
bool holds_character(std::string_view text, Test test) {
  while (!text.empty()) {
    if (test(take_character(text))) return true;
  }
  return false;
}

bool breaks_line(UChar32 code) {
  return u_charType(code) == U_CONTROL_CHAR || (code | 1) == 0x2029;
}

}  // namespace

bool is_text(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return false;
  // No character reaches into a block of ASCII, so only the runs between those need decoding.
  constexpr std::size_t kBlock = 128;
  const auto is_plain = [&](std::size_t at) {
    return at + kBlock <= text.size() && is_ascii({text.data() + at, kBlock});
  };
  for (std::size_t at = 0; at < text.size(); at += kBlock) {
    const std::size_t begin = at;
    while (at < text.size() && !is_plain(at)) at += kBlock;
    if (at == begin) continue;
    const std::string_view run = text.substr(begin, at - begin);
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, run.data(), length_of(run), &status);
    if (status == U_INVALID_CHAR_FOUND) return false;
  }
  return true;
}

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

std::string to_composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  return transformed(text, [](auto source, auto& sink, UErrorCode& status) {
    const icu::Normalizer2* const nfc = icu::Normalizer2::getNFCInstance(status);
    if (nfc != nullptr) nfc->normalizeUTF8(0, source, sink, nullptr, status);
  });
}

std::string to_lower(std::string_view text) {
  if (is_ascii(text)) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | ' ') : c;
    return lower;
  }
  return transformed(text, [](auto source, auto& sink, UErrorCode& status) {
    icu::CaseMap::utf8ToLower("", 0, source, sink, nullptr, status);
  });
}

bool holds_space_or_control(std::string_view text) {
  return holds_character(text, [](UChar32 code) {
    return (code <= ' ' || code >= 0x7F) && (u_isUWhiteSpace(code) != 0 || breaks_line(code));
  });
}

bool is_all_punctuation(std::string_view text) {
  return !text.empty() && !holds_character(text, [](UChar32 code) {
    const bool word = std::u32string_view(U"%&#@％＆＃＠§").find(code) != std::u32string_view::npos;
    return word || (u_ispunct(code) == 0 && u_isUWhiteSpace(code) == 0 && code != '`');
  });
}

bool holds_letter_or_digit(std::string_view text) {
  return holds_character(
      text, [](UChar32 code) { return (U_GET_GC_MASK(code) & (U_GC_L_MASK | U_GC_N_MASK)) != 0; });
}

bool holds_right_to_left(std::string_view text) {
  return holds_character(text, [](UChar32 code) {
    const UCharDirection direction = u_charDirection(code);
    return direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
  });
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const UChar32 code = take_character(text);
    const auto east_asian = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
    if (u_charType(code) == U_NON_SPACING_MARK) continue;
    width += east_asian == U_EA_WIDE || east_asian == U_EA_FULLWIDTH ? 2 : 1;
  }
  return width;
}

std::string to_json_string(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const char* const start = text.data();
    const UChar32 code = take_character(text);
    if (code == '"' || code == '\\') {
      json.append(1, '\\').append(1, *start);
    } else if (code == '\t' || code == '\n') {
      json += code == '\t' ? "\\t" : "\\n";
    } else if (code < 0) {
      json += "\\ufffd";
    } else if ((code < ' ' || code >= 0x7F) && breaks_line(code)) {
      json += fmt::format("\\u{:04x}", code);
    } else {
      json.append(start, text.data());
    }
  }
  return json += '"';
}

std::string excerpt(std::string_view text) {
  constexpr int kCharacters = 60;
  std::string shown = "'";
  for (int count = 0; !text.empty() && count < kCharacters; ++count) {
    const char* const start = text.data();
    const UChar32 code = take_character(text);
    if (code < 0 || breaks_line(code)) {
      shown += code == '\t' || code == '\n' ? " " : "\uFFFD";
    } else {
      shown.append(start, text.data());
    }
  }
  return shown + (text.empty() ? "'" : "...'");
}

}  // namespace sentei
