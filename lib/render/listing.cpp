#include "lib/render/listing.h"

#include <fmt/ranges.h>

#include <cmath>

#include "lib/corpus/label_text.h"
#include "lib/formats/label_scheme.h"

namespace sentei {

std::string brief(const Cell& cell) {
  return std::visit(
      []<class T>(const T& value) -> std::string {
        if constexpr (std::is_same_v<T, double>) {
          if (std::isnan(value)) return "";
          return std::abs(value) >= 1 ? fmt::format("{:.2f}", value) : fmt::format("{:.3g}", value);
        } else if constexpr (std::is_same_v<T, std::string> || std::is_integral_v<T>) {
          return fmt::to_string(value);
        } else {
          return fmt::format("{}", fmt::join(value, ","));
        }
      },
      cell);
}

bool Listing::writes(std::string_view format) {
  return format == "dot" || format == "text" || format == "grew" || format == "gspan";
}

Listing::Listing(std::string format, PatternParser parse, const ReadOptions& reading,
                 const GrewStyle& style)
    : format_(std::move(format)),
      parse_(parse),
      reading_(reading),
      style_(style),
      layers_(LabelScheme(reading.label).layer_names()) {
  if (format_ == "grew") check_grew_labels(reading);
}

std::string Listing::draw(const Batch& batch) {
  std::string drawings;
  for (std::size_t row = 0; row < batch.size(); ++row) drawings += draw_row(batch, row);
  return drawings;
}

std::string Listing::draw_row(const Batch& batch, std::size_t row) {
  PatternOutline outline;
  std::string caption;
  for (const ResultColumn& column : batch.columns) {
    if (column.type() == ColumnType::kPattern) {
      outline = parse_(layers_, column.text(row));
    } else {
      // Spelling keeps the caption on its line, and control characters from the terminal.
      caption += fmt::format("{}{} {}", caption.empty() ? "" : ", ", spell(column.name()),
                             spell(brief(column.cell(row))));
    }
  }
  if (format_ == "gspan")
    return to_gspan(outline, layers_, drawn_++, batch["support"].integer(row));
  if (format_ == "dot") return to_dot(outline, layers_, caption);
  if (format_ == "grew") return "% " + caption + '\n' + to_grew(outline, reading_, style_);
  return caption + '\n' + to_text(outline, layers_) + '\n';
}

}  // namespace sentei
