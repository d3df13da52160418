#include "lib/render/rule_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/render/drawing.h"

namespace sentei {

Page rule_page(const Batch& rules, PatternParser parse, Layers layers) {
  const auto measures = std::span(rules.columns).subspan(2);
  Page page{.was_cut = rules.size() > Page::kMaxPatterns,
            .figures_heading = "rule",
            .grouped_by = "consequent"};
  // With spaces, the long names can wrap and leave room for the rules.
  for (const ResultColumn& column : measures)
    std::ranges::replace(page.columns.emplace_back(column.name()), '_', ' ');
  for (std::size_t i = 0; i < std::min(rules.size(), Page::kMaxPatterns); ++i) {
    const std::string_view antecedent = rules["antecedent"].text(i);
    const std::string_view consequent = rules["consequent"].text(i);
    Page::Row& row = page.rows.emplace_back();
    row.group = consequent;
    row.figures.push_back({fmt::format("{} → {}", antecedent, consequent),
                           fmt::format(R"({}<span class="consequent">⇒{}</span>)",
                                       to_svg(parse(layers, antecedent), layers),
                                       to_svg(parse(layers, consequent), layers)),
                           ""});
    for (const ResultColumn& column : measures) row.cells.push_back(column.cell(i));
  }
  return page;
}

}  // namespace sentei
