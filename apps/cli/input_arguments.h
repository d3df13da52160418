#pragma once

#include <string>
#include <vector>

#include "apps/cli/arguments.h"
#include "lib/formats/read_options.h"
#include "lib/mining/kind.h"

namespace sentei::cli {

/// The files of a command and how to read them.
struct InputArguments {
  std::vector<std::string> files;
  ReadOptions options;

  /// `lead` starts the help for the positional arguments.
  void declare(Arguments& arguments, const std::string& lead = "");
  /// Leaves out the options that `copy_labelling` covers.
  void declare_files(Arguments& arguments, const std::string& lead = "");
  /// For a command that names its files in its own way.
  void declare_reading(Arguments& arguments);
  void declare_classes(Arguments& arguments);
  /// Sets the view, and refuses options that mean nothing for the kind.
  void read_as(const Kind& kind);
  [[nodiscard]] bool names_classes() const {
    return !(class_key_ + options.classes + options.class_from).empty();
  }
  /// Throws `UsageError` with the reason if an option on classes was given.
  void refuse_classes(const std::string& reason) const;

 private:
  void declare_storage(Arguments& arguments);
  void declare_labelling(Arguments& arguments);

  std::string class_key_;
  bool directed_ = false;
  bool undirected_ = false;
};

}  // namespace sentei::cli
