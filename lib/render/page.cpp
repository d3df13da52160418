#include "lib/render/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "lib/base/strings.h"
#include "lib/render/listing.h"
#include "lib/render/markup.h"
#include "page_assets.h"

namespace sentei {
namespace {

constexpr std::size_t kColours = 6;

std::string figure_html(const Page::Figure& figure) {
  return fmt::format(
      R"(<div class="figure"><div class="drawing">{}</div>{}<code dir="ltr">{}</code></div>)",
      figure.svg_markup,
      figure.phrase.empty() ? "" : R"(<p dir="auto">)" + escaped(figure.phrase) + "</p>",
      escaped(figure.pattern));
}

std::string real_text(double real) {
  if (std::isinf(real)) return real > 0 ? "∞" : "-∞";
  if (real >= 1000) return grouped(fmt::format("{:.0f}", real));
  return brief(real);
}

/// A cell carries its column's name, to show where the screen is too narrow for a table.
std::string cell_html(const Cell& cell, const std::string& column) {
  const std::string start = fmt::format(R"(<td data-name="{}" )", escaped(column));
  if (const auto* const count = std::get_if<std::uint64_t>(&cell)) {
    return fmt::format(R"({}class="number" data-value="{}">{}</td>)", start, *count,
                       grouped(brief(cell)));
  }
  if (const auto* const real = std::get_if<double>(&cell)) {
    return fmt::format(R"({}class="number" data-value="{}">{}</td>)", start,
                       std::isnan(*real) ? -1e308 : std::clamp(*real, -1e308, 1e308),
                       real_text(*real));
  }
  return start + R"(class="text"><bdi>)" + escaped(brief(cell)) + "</bdi></td>";
}

std::string example_html(const Page::Example& example) {
  return fmt::format(
      R"(<p {}>{}{}{}</p>)", example.parts.empty() ? R"(class="graph")" : R"(dir="auto")",
      example.svg_markup, marked_html(example.parts),
      example.source.empty() ? "" : " <cite><bdi>" + escaped(example.source) + "</bdi></cite>");
}

class RankingWriter {
 public:
  explicit RankingWriter(const Page& page) : page_(page) {
    for (const Page::Row& row : page.rows) {
      has_examples_ = has_examples_ || !row.examples.empty();
      has_sentences_ = has_sentences_ || (!row.examples.empty() && !row.examples[0].parts.empty());
      for (const Page::ClassBar& bar : row.bars) is_signed_ = is_signed_ || bar.length < 0;
      if (!row.class_name.empty()) ++class_rows_[row.class_name];
    }
  }

  [[nodiscard]] std::string html() const {
    std::string html = controls() + "<table>" + headings() + "<tbody>\n";
    for (const Page::Row& row : page_.rows) html += row_html(row);
    return html + R"(</tbody></table><p id="nothing" lang="en" hidden>No row has all of these )"
                  "words. Words match whole; end one with * to match its start.</p>";
  }

 private:
  /// The script restores them from the address, so the browser must not.
  [[nodiscard]] std::string controls() const {
    std::string html =
        R"(<form role="search" lang="en" autocomplete="off"><input type="search" id="search" )"
        R"(name="search" dir="auto" placeholder="Search for words" aria-label="Search for words">)";
    if (class_rows_.size() > 1) {
      html += R"(<select id="class" name="class" aria-label="Class">)"
              R"(<option value="">all classes</option>)";
      for (const auto& [name, rows] : class_rows_)
        html += fmt::format(R"(<option value="{0}">{0} ({1})</option>)", escaped(name), rows);
      html += "</select>";
    }
    constexpr auto kBox = R"(<label><input type="checkbox" id="{0}" name="{0}"> {1}</label>)";
    if (has_sentences_) html += fmt::format(kBox, "in-examples", "also in examples");
    if (!page_.grouped_by.empty())
      html += fmt::format(kBox, "grouped", "group by " + escaped(page_.grouped_by));
    return html + R"(<output id="shown"></output></form>)";
  }

  [[nodiscard]] std::string headings() const {
    std::string html =
        R"(<thead lang="en"><tr><th><button>)" + escaped(page_.figures_heading) + "</button></th>";
    for (std::size_t i = 0; i < page_.columns.size(); ++i) {
      const bool number = !page_.rows.empty() && page_.rows[0].cells[i].index() < 2;
      html += fmt::format("<th{}><button>{}</button></th>", number ? R"( class="number")" : "",
                          escaped(page_.columns[i]));
    }
    if (!page_.bars_heading.empty()) html += "<th>" + escaped(page_.bars_heading) + "</th>";
    if (has_examples_) html += "<th>examples</th>";
    return html + "</tr></thead>";
  }

  [[nodiscard]] std::string row_html(const Page::Row& row) const {
    std::string html =
        fmt::format(R"(<tr data-group="{}" data-class="{}"><td>{})", escaped(row.group),
                    escaped(row.class_name), figure_html(row.figures[0]));
    if (row.figures.size() > 1) {
      html += fmt::format(R"(<details><summary lang="en">{} more {}</summary>)",
                          row.figures.size() - 1, escaped(page_.folded));
      for (std::size_t i = 1; i < row.figures.size(); ++i) html += figure_html(row.figures[i]);
      html += "</details>";
    }
    html += "</td>";
    for (std::size_t i = 0; i < row.cells.size(); ++i)
      html += cell_html(row.cells[i], page_.columns[i]);
    if (!row.bars.empty()) html += bars_html(row.bars);
    if (has_examples_) {
      html += R"(<td class="examples">)";
      for (const Page::Example& example : row.examples) html += example_html(example);
      html += "</td>";
    }
    return html + "</tr>\n";
  }

  /// If any bar of the page runs backwards, they all start from the middle.
  [[nodiscard]] std::string bars_html(const std::vector<Page::ClassBar>& bars) const {
    std::string html = fmt::format(R"(<td data-name="{}" class="chart"><div class="bars{}">)",
                                   escaped(page_.bars_heading), is_signed_ ? " signed" : "");
    for (const Page::ClassBar& bar : bars) {
      html += fmt::format(
          R"(<bdi>{}</bdi><span class="bar colour{}{}" style="width:{:.0f}%"></span><span>{}</span>)",
          escaped(bar.name), bar.colour % kColours, bar.length < 0 ? " against" : "",
          (is_signed_ ? 50 : 100) * std::abs(bar.length), escaped(bar.value));
    }
    return html + "</div></td>";
  }

  const Page& page_;
  bool has_examples_ = false;
  bool has_sentences_ = false;
  bool is_signed_ = false;
  std::map<std::string_view, std::size_t> class_rows_;
};

/// The examples, or without any the patterns.
std::string sample_of(const Page& page) {
  std::string sample;
  for (const Page::Row& row : page.rows) {
    if (row.examples.empty()) sample += row.figures[0].pattern;
    for (const Page::Example& example : row.examples) {
      for (const std::string& part : example.parts) sample += part;
    }
  }
  return sample;
}

}  // namespace

std::string Page::html() const {
  const std::string cut =
      was_cut ? fmt::format(R"(<p class="cut">This page was cut: it holds only the best {}. )"
                            "TSV has no such limit.</p>",
                            counted(kMaxPatterns, figures_heading))
              : "";
  return fmt::format("{}{}</main>\n<script>{}</script>\n</html>\n",
                     page_start(header, cut + lead_markup, "ranking", sample_of(*this)),
                     RankingWriter(*this).html(), kPageScript);
}

}  // namespace sentei
