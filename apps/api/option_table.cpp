#include "apps/api/option_table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei::api {
namespace {

using Declared = const OptionDescription&;

std::string name_of(Declared option) {
  return option.is_positional ? option.placeholder : option_named(option.id);
}

template <class T>
const T* held_as(const Value& value) {
  return std::get_if<T>(&value.held());
}

/// `wanted` names the type for the user.
template <class T>
const T& require_type(Declared option, const Value& value, std::string_view wanted) {
  if (const T* const held = held_as<T>(value)) return *held;
  throw UsageError(fmt::format("{} takes {}", name_of(option), wanted));
}

/// A null byte would end a path early, and could pass for a mark in a message.
const std::string& without_nulls(Declared option, const std::string& text) {
  if (text.find('\0') == std::string::npos) return text;
  throw UsageError(name_of(option) + " holds a null character");
}

const std::string& one_text(Declared option, const Value& value, std::string_view wanted) {
  const std::string& text = require_type<std::string>(option, value, wanted);
  if (text.empty()) throw UsageError(name_of(option) + " is empty");
  return without_nulls(option, text);
}

Value::Texts all_texts(Declared option, const Value& value, std::string_view wanted) {
  const auto* const list = held_as<Value::Texts>(value);
  Value::Texts texts =
      list != nullptr ? *list : Value::Texts{require_type<std::string>(option, value, wanted)};
  for (const std::string& text : texts) without_nulls(option, text);
  return texts;
}

bool is_left_out(const Value& value) {
  return held_as<bool>(value) != nullptr && !*held_as<bool>(value);
}

}  // namespace

OptionTable& OptionTable::add(std::string id, OptionType type, std::string placeholder,
                              std::string help, Taker take) {
  options_.push_back({.id = std::move(id),
                      .type = type,
                      .placeholder = std::move(placeholder),
                      .help = std::move(help),
                      .group = group_});
  takers_.push_back(std::move(take));
  return *this;
}

OptionTable& OptionTable::flag(std::string id, bool& value, std::string help) {
  return add(std::move(id), OptionType::kFlag, "", std::move(help),
             [&](Declared option, const Value& given) {
               value = require_type<bool>(option, given, "true or false");
             });
}

OptionTable& OptionTable::setting(std::string id, std::string& value, std::string setting,
                                  std::string help) {
  const auto take = [&value, setting = std::move(setting)](Declared option, const Value& given) {
    if (!require_type<bool>(option, given, "true or false")) return;
    if (!std::exchange(value, setting).empty())
      throw UsageError(option_named(option.id) + " cannot be used together with its opposite");
  };
  return add(std::move(id), OptionType::kFlag, "", std::move(help), take);
}

OptionTable& OptionTable::whole_number(std::string id, std::optional<std::size_t>& value,
                                       std::size_t least, std::string placeholder,
                                       std::string help) {
  const auto take = [&value, least](Declared option, const Value& given) {
    const std::string& digits = require_type<std::string>(option, given, "a whole number");
    value = parse_number<std::uint32_t>(digits);
    if (value && *value >= least) return;
    throw UsageError(fmt::format("{} takes a whole number of at least {} and below 2^32, not {}",
                                 name_of(option), least, excerpt(digits)));
  };
  return add(std::move(id), OptionType::kWholeNumber, std::move(placeholder), std::move(help),
             take);
}

OptionTable& OptionTable::real(std::string id, std::optional<double>& value, double least,
                               double most, std::string placeholder, std::string help) {
  const auto take = [&value, least, most](Declared option, const Value& given) {
    const std::string& digits = require_type<std::string>(option, given, "a number");
    // As text, so that 60% is exactly the number that 0.6 is.
    value = parse_number<double>(digits.ends_with('%') ? digits.substr(0, digits.size() - 1) + "e-2"
                                                       : digits);
    if (value && *value >= least && *value <= most) return;
    const std::string range = most == std::numeric_limits<double>::max()
                                  ? fmt::format("of at least {}", least)
                                  : fmt::format("from {} to {}", least, most);
    throw UsageError(
        fmt::format("{} takes a number {}, not {}", name_of(option), range, excerpt(digits)));
  };
  return add(std::move(id), OptionType::kReal, std::move(placeholder), std::move(help), take);
}

OptionTable& OptionTable::text(std::string id, std::string& value, std::string placeholder,
                               std::string help) {
  const auto take = [&](Declared option, const Value& given) {
    value = fmt::to_string(fmt::join(all_texts(option, given, "text or a number"), ","));
    if (value.empty()) throw UsageError(name_of(option) + " is empty");
  };
  return add(std::move(id), OptionType::kText, std::move(placeholder), std::move(help), take);
}

OptionTable& OptionTable::choice(std::string id, std::string& value,
                                 std::vector<std::string> choices, std::string help) {
  add(std::move(id), OptionType::kChoice, "NAME", std::move(help),
      [&](Declared option, const Value& given) {
        value = require_type<std::string>(option, given, "one name");
        if (std::ranges::count(option.choices, value) > 0) return;
        throw UsageError(fmt::format("{} is one of {}, not {}", name_of(option),
                                     fmt::join(option.choices, ", "), excerpt(value)));
      });
  options_.back().choices = std::move(choices);
  return *this;
}

OptionTable& OptionTable::texts(std::string id, std::vector<std::string>& values,
                                std::string placeholder, std::string help) {
  return add(std::move(id), OptionType::kTexts, std::move(placeholder), std::move(help),
             [&](Declared option, const Value& given) {
               values = all_texts(option, given, "text or a list");
             });
}

OptionTable& OptionTable::list(std::string id, std::vector<std::string>& values,
                               std::string placeholder, std::string help) {
  const auto take = [&](Declared option, const Value& given) {
    values = all_texts(option, given, "text or a list");
    if (const auto* const joined = held_as<std::string>(given)) {
      const std::vector<std::string_view> parts = split(*joined, ',');
      values.assign(parts.begin(), parts.end());
    }
  };
  return add(std::move(id), OptionType::kList, std::move(placeholder), std::move(help), take);
}

OptionTable& OptionTable::output(std::string id, std::string& path, std::string help) {
  return add(
      std::move(id), OptionType::kOutput, "FILE", std::move(help),
      [&](Declared option, const Value& given) { path = one_text(option, given, "a path"); });
}

OptionTable& OptionTable::lines(std::string id, Lines& value, std::string placeholder,
                                std::string help) {
  const auto take = [&](Declared option, const Value& given) {
    value = held_as<Value::Texts>(given) != nullptr
                ? Lines{.list = all_texts(option, given, "a list")}
                : Lines{.path = one_text(option, given, "a path or a list")};
  };
  return add(std::move(id), OptionType::kLines, std::move(placeholder), std::move(help), take);
}

OptionTable& OptionTable::data(std::string id, std::optional<Data>& value, std::string help) {
  return add(std::move(id), OptionType::kData, "FILE", std::move(help),
             [&](Declared option, const Value& given) {
               const Data* const held = held_as<Data>(given);
               value =
                   held != nullptr ? *held : Data(one_text(option, given, "a path or a corpus"));
             });
}

OptionTable& OptionTable::files(std::string id, std::optional<Data>& value, std::string help) {
  return add(std::move(id), OptionType::kFiles, "FILE...", std::move(help),
             [&](Declared option, const Value& given) {
               const Data* const held = held_as<Data>(given);
               value =
                   held != nullptr ? *held : Data(all_texts(option, given, "paths or a corpus"));
             });
}

OptionTable& OptionTable::model(std::string id, ModelValue& value, std::string help) {
  return add(std::move(id), OptionType::kModel, "MODEL", std::move(help),
             [&](Declared option, const Value& given) {
               const Classifier* const held = held_as<Classifier>(given);
               value = held != nullptr
                           ? ModelValue{.held = *held}
                           : ModelValue{.path = one_text(option, given, "a path or a model")};
             });
}

OptionTable& OptionTable::judge(std::string id, Judge& value, std::string help) {
  return add(std::move(id), OptionType::kJudge, "FUNCTION", std::move(help),
             [&](Declared option, const Value& given) {
               value = require_type<Judge>(option, given, "a function");
             });
}

OptionTable& OptionTable::letter(char name) {
  options_.back().letter = name;
  return *this;
}

OptionTable& OptionTable::by_default(std::string fallback) {
  options_.back().fallback = std::move(fallback);
  return *this;
}

OptionTable& OptionTable::positional(std::string placeholder, std::string replaced_by) {
  options_.back().is_positional = true;
  options_.back().placeholder = std::move(placeholder);
  options_.back().replaced_by = std::move(replaced_by);
  return *this;
}

JobDescription OptionTable::describe(std::string name, std::string purpose) && {
  return {std::move(name), std::move(purpose), std::move(options_), std::move(footer_)};
}

void OptionTable::apply(std::string_view job, const Options& options) const {
  for (const auto& [id, value] : options) {
    if (std::ranges::find(options_, id, &OptionDescription::id) == options_.end())
      throw UsageError(fmt::format("{} has no option {}", job, excerpt(id)));
  }
  for (std::size_t i = 0; i < options_.size(); ++i) {
    const OptionDescription& option = options_[i];
    const auto given = options.find(option.id);
    if (given != options.end() && !is_left_out(given->second)) {
      takers_[i](option, given->second);
    } else if (option.is_positional && option.replaced_by.empty()) {
      throw UsageError(fmt::format("{} needs {}", job, option_named(option.id)));
    }
  }
}

void refuse_with(std::string_view option, bool given,
                 std::initializer_list<std::pair<std::string_view, bool>> others) {
  for (const auto& [other, also_given] : others) {
    if (!given || !also_given) continue;
    throw UsageError(fmt::format("{} and {} cannot be used together", option, other));
  }
}

}  // namespace sentei::api
