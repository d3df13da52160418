#include "learners/model/model_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lib/base/strings.h"
#include "lib/render/drawing.h"
#include "lib/render/markup.h"

namespace sentei {
namespace {

/// A line chart of shares. Places along it run from 0 to 1.
class Chart {
 public:
  Chart(const std::string& heading, double lowest, double highest, const std::string& first,
        const std::string& last)
      : lowest_(lowest),
        highest_(highest),
        svg_(fmt::format(
            R"(<figure><figcaption>{0}</figcaption><svg class="curve" width="350" height="164" )"
            R"(viewBox="0 20 350 164" font-size="12" role="img" aria-label="{0}">)",
            escaped(heading))) {
    for (const double share : {lowest, (lowest + highest) / 2, highest}) {
      svg_ += fmt::format(R"(<path class="grid" d="M{} {:.0f}H{}"/>)", kLeft, y(share), kRight);
      write(kLeft - 6, y(share) + 4, R"(text-anchor="end")", fmt::format("{:.0f}%", 100 * share));
    }
    write(kLeft, kBottom + 16, "", first);
    write(kRight, kBottom + 16, R"(text-anchor="end")", last);
  }

  void plot(const std::vector<std::pair<double, double>>& points, bool is_held_out) {
    svg_ +=
        fmt::format(R"(<g class="{}"><polyline points=")", is_held_out ? "held-out" : "training");
    for (const auto& [place, share] : points)
      svg_ += fmt::format("{:.1f},{:.1f} ", x(place), y(share));
    svg_ += R"("/>)";
    write(kLeft + 64 * lines_++, 32, "", is_held_out ? "held out" : "training");
    svg_ += "</g>";
  }

  void mark(double place, const std::string& name) {
    svg_ += fmt::format(R"(<path class="choice" d="M{:.0f} {}V{}"/>)", x(place), kTop, kBottom);
    write(kRight, 32, R"(text-anchor="end")", name);
  }

  [[nodiscard]] std::string html() const { return svg_ + "</svg></figure>"; }

 private:
  static constexpr double kLeft = 42;
  static constexpr double kRight = 340;
  static constexpr double kTop = 44;
  static constexpr double kBottom = 160;

  static double x(double place) { return kLeft + (kRight - kLeft) * std::min(place, 1.0); }
  [[nodiscard]] double y(double share) const {
    return kBottom - (kBottom - kTop) * (share - lowest_) / (highest_ - lowest_);
  }
  void write(double left, double top, std::string_view style, const std::string& words) {
    svg_ += fmt::format(R"(<text x="{:.0f}" y="{:.0f}" {}>{}</text>)", left, top, style,
                        escaped(words));
  }

  double lowest_;
  double highest_;
  std::string svg_;
  int lines_ = 0;
};

std::string curve_html(const Scorer& scorer, const std::string& heading) {
  const std::size_t last = std::max({scorer.curve.back().round, scorer.rounds, std::size_t{2}});
  const auto place = [&](std::size_t round) {
    return static_cast<double>(round - 1) / static_cast<double>(last - 1);
  };
  double worst = 0.01;
  std::vector<std::pair<double, double>> training;
  std::vector<std::pair<double, double>> held_out;
  for (const auto& [round, training_error, held_out_error] : scorer.curve) {
    worst = std::max({worst, training_error, held_out_error.value_or(0)});
    training.emplace_back(place(round), training_error);
    if (held_out_error) held_out.emplace_back(place(round), *held_out_error);
  }
  Chart chart(heading, 0, std::ceil(50 * worst) / 50, "round 1", std::to_string(last));
  chart.plot(training, /*is_held_out=*/false);
  if (!held_out.empty()) {
    chart.plot(held_out, /*is_held_out=*/true);
    chart.mark(place(scorer.rounds), fmt::format("chose round {}", scorer.rounds));
  }
  return chart.html();
}

std::string sizes_html(const Model& model) {
  const auto height = [](std::size_t rules) { return std::log(std::max<std::size_t>(rules, 1)); };
  const std::size_t least = model.sizes.back().rules;
  const std::size_t most = model.sizes.front().rules;
  const auto place = [&](std::size_t rules) {
    return (height(rules) - height(least)) / std::max(height(most) - height(least), 0.1);
  };
  std::vector<std::pair<double, double>> points;
  points.reserve(model.sizes.size());
  for (const auto& [rules, fit] : model.sizes) points.emplace_back(place(rules), fit);
  const auto [worst, best] = std::ranges::minmax(model.sizes, {}, &SizePoint::fit);
  Chart chart(std::string(model.target == Target::kNumber ? "R²" : "Accuracy") +
                  " against size, on a log scale",
              (std::ceil(50 * worst.fit) - 1) / 50, std::ceil(50 * best.fit) / 50,
              counted(least, "rule"), grouped(std::to_string(most)));
  chart.plot(points, /*is_held_out=*/true);
  chart.mark(place(model.rule_count()), "chose " + counted(model.rule_count(), "rule"));
  return chart.html();
}

std::string curves_html(const Model& model) {
  std::string html;
  for (std::size_t i = 0; i < model.scorers.size(); ++i) {
    if (model.scorers[i].curve.empty()) continue;
    const std::string task =
        model.scorers.size() == 1 ? "" : ", " + model.classes[i] + " against the rest";
    html += curve_html(model.scorers[i], "Mistakes" + task);
  }
  if (!model.sizes.empty()) html += sizes_html(model);
  return html.empty() ? "<p>This model holds no learning curve.</p>"
                      : R"(<div class="curves">)" + html + "</div>";
}

/// A graph that is no sentence has `0:C 1:[[N]]` for its text, which tells a reader nothing.
bool lists_vertices(const ModelPart& part, const std::vector<std::string>& example) {
  return part.kind->view == View::kGraphs && example.size() > 1 && example[0].ends_with(':');
}

void draw_rule(const Rule& rule, const ModelPart& part, Page::Row& row) {
  const auto& [support, precision, phrase, marked] = rule.evidence;
  std::vector<std::string> example = cut_at_marks(marked);
  const bool has_text = !marked.empty() && !lists_vertices(part, example);
  if (has_text) row.examples.push_back({"", std::move(example)});

  PatternOutline outline = part.kind->parse(part.layers, rule.pattern);
  // Letters are read, and searched for, as one piece of a word.
  if (part.lies_within_words() && !phrase.empty())
    outline = {PatternOutline::Shape::kSet, phrase, {{phrase}}};
  row.figures.push_back({rule.pattern, to_svg(outline, part.layers),
                         has_text && outline.nodes.size() > 1 ? phrase : ""});
}

}  // namespace

Page model_page(const Model& model, const std::vector<ListedRule>& rules) {
  const bool has_classes = model.target != Target::kNumber;
  const bool has_evidence = model.has_evidence();
  Page page{.lead_markup = curves_html(model),
            .was_cut = rules.size() > Page::kMaxPatterns,
            .figures_heading = "rule",
            .grouped_by = has_classes ? "class" : "",
            .columns = {"weight"},
            .bars_heading = "effect"};
  if (has_evidence)
    page.columns.insert(page.columns.end(), {"support", has_classes ? "precision" : "mean"});
  if (!model.mix.empty()) page.columns.emplace_back("kind");

  const std::vector<ModelPart> parts = model.parts();
  double heaviest = 0;
  for (const ListedRule& rule : rules) heaviest = std::max(heaviest, std::abs(rule.weight));
  for (const auto& [weight, name, rule] :
       std::span(rules).first(std::min(rules.size(), Page::kMaxPatterns))) {
    const auto colour =
        static_cast<std::size_t>(std::ranges::find(model.classes, name) - model.classes.begin());
    const std::string effect = has_classes  ? (weight < 0 ? "against " : "for ") + std::string(name)
                               : weight < 0 ? "lowers"
                                            : "raises";
    const ModelPart& part = parts[rule->part];
    Page::Row row{.group = std::string(name),
                  .cells = {weight},
                  .bars = {{"", colour, weight / heaviest, effect}},
                  .class_name = std::string(name)};
    if (has_evidence)
      row.cells.insert(row.cells.end(),
                       {std::uint64_t{rule->evidence.support}, rule->evidence.precision});
    if (!model.mix.empty()) row.cells.emplace_back(part.name);
    draw_rule(*rule, part, row);
    page.rows.push_back(std::move(row));
  }
  return page;
}

}  // namespace sentei
