#pragma once

#include <string>
#include <vector>

#include "apps/api/option_table.h"
#include "lib/formats/read_options.h"
#include "lib/mining/kind.h"

namespace sentei::api {

/// Two jobs have the option, and the reference lists it once.
inline constexpr const char* kKeepPunctHelp =
    "Keep the punctuation that a summary, or a run with no threshold, leaves out";

/// The records of a job, and how to read them.
struct InputOptions {
  std::optional<Data> files;
  ReadOptions options;
  /// What a job may set beside the records.
  std::optional<Data> against;
  Lines classes;
  Lines groups;

  /// `lead` starts the help for the positional arguments.
  void declare(OptionTable& table, const std::string& lead = "");
  /// Leaves out the options that `copy_labelling` covers.
  void declare_files(OptionTable& table, const std::string& lead = "");
  /// For a job that names its files in its own way.
  void declare_reading(OptionTable& table);
  /// Only those that apply before any word is labelled.
  void declare_parsing(OptionTable& table);
  void declare_classes(OptionTable& table);
  /// Sets the view, and refuses options that mean nothing for the kind.
  void read_as(const Kind& kind);
  [[nodiscard]] bool names_classes() const {
    return classes.is_given() || !class_key_.empty() || !options.class_from.empty() ||
           !options.class_column.empty();
  }
  /// Throws `UsageError` with the reason if an option on classes was given.
  void refuse_classes(const std::string& reason) const;

 private:
  void declare_storage(OptionTable& table);
  void declare_labelling(OptionTable& table);
  void declare_record(OptionTable& table);
  void declare_columns(OptionTable& table);
  void declare_keys(OptionTable& table);

  std::string class_key_;
  bool directed_ = false;
  bool undirected_ = false;
};

void declare_class_groups(OptionTable& table, std::vector<std::string>& groups);

}  // namespace sentei::api
