#pragma once

#include <string>
#include <string_view>

namespace sentei {

struct Point {
  double x = 0;
  double y = 0;
};

/// How a node looks. A lone SVG has these colours, and a page puts its theme's in their place by
/// the class `name`.
struct Tone {
  std::string_view name;
  std::string_view fill;
  std::string_view ink = "#1f2a22";
  int font_size = 14;
};

inline constexpr Tone kWordTone{"word", "#dcebd9", "#173d22"};
inline constexpr Tone kCategoryTone{"category", "#e9e7f3", "#453f78", 13};
/// For the nodes of a match, and for the others of its record.
inline constexpr Tone kMatchedTone{"matched", "#fbe5a0"};
inline constexpr Tone kAroundTone{"around", "#fff", "#59655d"};

/// The marks of which pictures are made, as SVG that needs no style sheet. The picture grows to
/// hold them. Text cannot be measured here, so its width is estimated.
class Canvas {
 public:
  static constexpr double kChipHeight = 24;
  static constexpr double kHalfChip = kChipHeight / 2;
  static constexpr double kChipGap = 8;

  [[nodiscard]] static double chip_width(std::string_view label);
  [[nodiscard]] static double tag_width(std::string_view label);

  /// A node.
  void chip(Point centre, std::string_view label, const Tone& tone);
  /// A link's label, over its line.
  void tag(Point centre, std::string_view label);
  void line(Point from, Point to, bool is_matched = false);
  /// From a head up to `top`, across, and down to its dependent.
  void arc(Point from, Point to, double top);
  void arrowhead(Point from, Point tip);
  void frame(Point corner, Point opposite);

  [[nodiscard]] std::string svg(std::string_view description) const;

 private:
  void cover(Point centre, double half_width, double half_height);

  std::string lines_;  // Drawn first, so that labels lie on top.
  std::string labels_;
  Point least_{1e9, 1e9};
  Point most_{-1e9, -1e9};
};

}  // namespace sentei
