#include "lib/render/page_frame.h"

#include <fmt/ranges.h>

#include "lib/base/strings.h"
#include "lib/render/language.h"
#include "lib/render/markup.h"
#include "page_assets.h"

namespace sentei {
namespace {

/// A browser would otherwise break a line after the dashes of an option.
std::string paragraph_html(std::string_view paragraph) {
  std::vector<std::string> words;
  for (const std::string_view word : split(paragraph, ' ')) {
    const bool is_flag = word.starts_with("--") || word.starts_with("(--");
    words.push_back(is_flag ? R"(<span class="flag">)" + escaped(word) + "</span>" : escaped(word));
  }
  return fmt::format("<p>{}</p>\n", fmt::join(words, " "));
}

}  // namespace

std::string page_start(const PageHeader& header, std::string_view lead_markup,
                       std::string_view kind, std::string_view sample) {
  const std::string language = language_of(sample);
  std::vector<std::string> command;
  command.reserve(header.command.size());
  for (const std::string& piece : header.command)
    command.push_back("<span>" + escaped(piece) + "</span>");
  std::string paragraphs;
  for (const std::string& paragraph : header.paragraphs) paragraphs += paragraph_html(paragraph);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="{page_language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<header lang="en"><h1>{title}</h1>
<p><kbd class="command">{command}</kbd></p>
{paragraphs}{lead}</header>
<main class="{kind}" lang="{language}">
)",
                     fmt::arg("page_language", language == "und" ? "en" : language),
                     fmt::arg("title", escaped(header.title)), fmt::arg("style", kPageStyle),
                     fmt::arg("command", fmt::to_string(fmt::join(command, " "))),
                     fmt::arg("paragraphs", paragraphs), fmt::arg("lead", lead_markup),
                     fmt::arg("kind", kind), fmt::arg("language", language));
}

std::vector<std::string> cut_at_marks(std::string_view marked) {
  std::vector<std::string> parts;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    const bool is_marked = parts.size() % 2 == 1;
    end = marked.find(is_marked ? "]]" : "[[");
    // A marked word may itself end in a bracket.
    while (is_marked && end != std::string_view::npos && marked.substr(end + 1).starts_with("]]"))
      ++end;
    parts.emplace_back(marked.substr(0, end));
    if (end != std::string_view::npos) marked.remove_prefix(end + 2);
  }
  return parts;
}

std::string marked_html(const std::vector<std::string>& parts) {
  std::string html;
  for (std::size_t i = 0; i < parts.size(); ++i)
    html += i % 2 == 1 ? "<mark>" + escaped(parts[i]) + "</mark>" : escaped(parts[i]);
  return html;
}

}  // namespace sentei
