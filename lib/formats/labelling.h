#pragma once

// The reading options that decide labels and classes, as against how a file happens to be stored.
// Models and indexes save them under these names and in this order.

#include <array>
#include <string>
#include <utility>

#include "lib/corpus/forest.h"
#include "lib/formats/read_options.h"

namespace sentei {

inline constexpr std::array<std::pair<const char*, std::string ReadOptions::*>, 7> kLabellingTexts{{
    {"label", &ReadOptions::label},
    {"edges", &ReadOptions::edges},
    {"unit", &ReadOptions::unit},
    {"class_key", &ReadOptions::class_key},
    {"id_column", &ReadOptions::id_column},
    {"item_column", &ReadOptions::item_column},
    {"record", &ReadOptions::record},
}};

inline constexpr std::array<std::pair<const char*, bool ReadOptions::*>, 3> kLabellingFlags{{
    {"strip_functions", &ReadOptions::strip_functions},
    {"xml_attributes", &ReadOptions::xml_attributes},
    {"xml_text", &ReadOptions::xml_text},
}};

inline void copy_labelling(const ReadOptions& from, ReadOptions& to) {
  for (const auto& [name, member] : kLabellingTexts) to.*member = from.*member;
  for (const auto& [name, member] : kLabellingFlags) to.*member = from.*member;
}

/// The options that read `forest`, with the defaults that they came to spelt out. Text that cannot
/// be labelled in the same way is then refused, and not quietly left unmatched.
inline ReadOptions labelling_of(const Forest& forest, ReadOptions options) {
  options.label.clear();
  for (const std::string& layer : forest.layer_names())
    options.label += (options.label.empty() ? "" : ",") + layer;
  if (options.edges.empty() && options.view == View::kTrees)
    options.edges = forest.edges().size() > 1 ? "both" : "none";
  return options;
}

}  // namespace sentei
