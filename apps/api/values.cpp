#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "lib/base/unicode.h"
#include "sentei/jobs.h"

namespace sentei {
namespace {

/// With a point and with no exponent, as a share is typed.
std::string as_decimal(double number) {
  constexpr std::size_t kLongest = 400;
  std::array<char, kLongest> room{};
  std::string text(room.data(),
                   std::to_chars(room.begin(), room.end(), number, std::chars_format::fixed).ptr);
  return number == std::floor(number) && std::isfinite(number) ? text + ".0" : text;
}

std::string text_of_json(const OptionDescription& option, const nlohmann::json& json) {
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number())
    return json.is_number_float() ? as_decimal(json.get<double>()) : json.dump();
  throw UsageError(option_named(option.id) +
                   " takes no object or nested list, and no list of flags");
}

Value value_of_json(const OptionDescription& option, const nlohmann::json& json) {
  using enum OptionType;
  const OptionType type = option.type;
  if (type == kOutput || type == kData || type == kFiles || type == kModel ||
      (type == kLines && !json.is_array()))
    throw UsageError(option_named(option.id) + " would name a file, which JSON may not do");

  if (json.is_boolean()) return json.get<bool>();
  if (!json.is_array()) return text_of_json(option, json);
  Value::Texts texts;
  for (const nlohmann::json& element : json) texts.push_back(text_of_json(option, element));
  return texts;
}

}  // namespace

Value::Value(double number) : held_(as_decimal(number)) {}

Options options_from_json(std::string_view job, std::string_view json) {
  const auto object = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw UsageError("the options are no JSON object");

  const std::vector<OptionDescription>& known = job_named(job).options;
  Options options;
  for (const auto& [id, value] : object.items()) {
    const auto option = std::ranges::find(known, id, &OptionDescription::id);
    if (option == known.end())
      throw UsageError(fmt::format("{} has no option {}", job, excerpt(id)));
    if (!value.is_null()) options.emplace(id, value_of_json(*option, value));
  }
  return options;
}

}  // namespace sentei
