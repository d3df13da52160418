#include "lib/render/canvas.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/render/markup.h"

namespace sentei {
namespace {

constexpr std::string_view kLineColour = "#7d8a80";

double text_width(std::string_view text, double font_size) {
  double ems = 0.6 * static_cast<double>(display_width(text));
  for (const char c : text) {
    if (holds("fijlrtI .,:;'!|", {&c, 1})) {
      ems -= 0.24;
    } else if ((c >= 'A' && c <= 'Z') || holds("mw<=>%&@", {&c, 1})) {
      ems += holds("mwMW", {&c, 1}) ? 0.3 : 0.12;
    }
  }
  return font_size * ems;
}

}  // namespace

double Canvas::chip_width(std::string_view label) {
  return std::max(text_width(label, 14) + 14, kChipHeight);
}

double Canvas::tag_width(std::string_view label) {
  return label.empty() ? 0 : text_width(label, 11) + 6;
}

void Canvas::chip(Point centre, std::string_view label, const Tone& tone) {
  const double width = chip_width(label);
  cover(centre, width / 2, kChipHeight / 2);
  labels_ += fmt::format(
      R"(<g class="chip {}"><rect x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{}" rx="6" )"
      R"(fill="{}"/><text x="{:.0f}" y="{:.0f}" font-size="{}" fill="{}">{}</text></g>)",
      tone.name, centre.x - width / 2, centre.y - kChipHeight / 2, width, kChipHeight, tone.fill,
      centre.x, centre.y + 5, tone.font_size, tone.ink, escaped(label));
}

void Canvas::tag(Point centre, std::string_view label) {
  if (label.empty()) return;
  const double width = tag_width(label);
  cover(centre, width / 2, 8);
  labels_ += fmt::format(
      R"(<g class="tag"><rect x="{:.0f}" y="{:.0f}" width="{:.0f}" height="13" rx="3" fill="#fff"/>)"
      R"(<text x="{:.0f}" y="{:.0f}" font-size="11" fill="#9a4d1c">{}</text></g>)",
      centre.x - width / 2, centre.y - 7, width, centre.x, centre.y + 3, escaped(label));
}

void Canvas::line(Point from, Point to, bool is_matched) {
  lines_ += fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}"{}/>)", from.x, from.y, to.x, to.y,
                        is_matched ? R"( class="matched" stroke="#1f2a22" stroke-width="3")" : "");
}

void Canvas::arc(Point from, Point to, double top) {
  const double bend = to.x > from.x ? 7 : -7;
  cover({from.x, top}, 1, 1);
  lines_ += fmt::format(R"(<path d="M{:.0f} {:.0f}V{:.0f}q0 -7 {} -7H{:.0f}q{} 0 {} 7V{:.0f}"/>)",
                        from.x, from.y, top + 7, bend, to.x - bend, bend, bend, to.y - 2);
}

void Canvas::arrowhead(Point from, Point tip) {
  const double length = std::max(std::hypot(tip.x - from.x, tip.y - from.y), 1.0);
  const Point back{6 * (from.x - tip.x) / length, 6 * (from.y - tip.y) / length};
  lines_ +=
      fmt::format(R"(<path d="M{:.1f} {:.1f}l{:.1f} {:.1f}l{:.1f} {:.1f}z" fill="{}"/>)", tip.x,
                  tip.y, back.x - back.y / 2, back.y + back.x / 2, back.y, -back.x, kLineColour);
}

void Canvas::frame(Point corner, Point opposite) {
  for (const Point point : {corner, opposite}) cover(point, 1, 1);
  lines_ += fmt::format(R"(<rect x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}" rx="9"/>)",
                        corner.x, corner.y, opposite.x - corner.x, opposite.y - corner.y);
}

void Canvas::cover(Point centre, double half_width, double half_height) {
  least_ = {std::min(least_.x, centre.x - half_width), std::min(least_.y, centre.y - half_height)};
  most_ = {std::max(most_.x, centre.x + half_width), std::max(most_.y, centre.y + half_height)};
}

std::string Canvas::svg(std::string_view description) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{2:.0f}" height="{3:.0f}" )"
      R"(viewBox="{0:.0f} {1:.0f} {2:.0f} {3:.0f}" role="img" aria-label="{4}" )"
      R"(font-family="system-ui, sans-serif" text-anchor="middle">)"
      R"(<g class="links" fill="none" stroke="{5}" stroke-width="1.2">{6}</g>{7}</svg>)",
      least_.x - 1, least_.y - 1, most_.x - least_.x + 2, most_.y - least_.y + 2,
      escaped(description), kLineColour, lines_, labels_);
}

}  // namespace sentei
