#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace sentei::cli {

class Host;

/// Declares one command's arguments. It keeps CLI11, which is slow to compile, in one file.
/// The variables named here must outlive the parsing.
class Arguments {
 public:
  Arguments(CLI::App& app, Host& host) : app_(&app), host_(&host) {}

  [[nodiscard]] Host& host() const { return *host_; }

  /// Later options are listed under this heading in `--help`.
  void group(std::string heading) { group_ = std::move(heading); }

  /// A name without dashes is a positional argument, and is required.
  void text(const std::string& names, std::string& value, const std::string& placeholder,
            const std::string& help);
  /// Positional arguments to the end, or an option that may be repeated.
  void texts(const std::string& names, std::vector<std::string>& values,
             const std::string& placeholder, const std::string& help);
  /// An option that takes every argument up to the next option, as a shell pattern gives them.
  void files(const std::string& names, std::vector<std::string>& values, const std::string& help);
  /// Values separated by commas.
  void list(const std::string& names, std::vector<std::string>& values,
            const std::string& placeholder, const std::string& help);
  void choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void whole_number(const std::string& names, std::optional<std::size_t>& value, std::size_t least,
                    const std::string& placeholder, const std::string& help);
  /// Also takes a percentage.
  void real(const std::string& names, std::optional<double>& value, double least, double most,
            const std::string& placeholder, const std::string& help);
  void flag(const std::string& names, bool& value, const std::string& help);

  /// The text that ends `--help`.
  void footer(const std::string& text);

 private:
  CLI::App* app_;
  Host* host_;
  std::string group_ = "Options";
};

/// If `option` is `given`, throws `UsageError` for the first of `others` that is given too.
void refuse_with(std::string_view option, bool given,
                 std::initializer_list<std::pair<std::string_view, bool>> others);

class Command {
 public:
  virtual ~Command() = default;
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string purpose() const = 0;
  virtual void declare(Arguments& arguments) = 0;
  virtual void run() = 0;
};

/// Fills in the command that the arguments name and returns it, or prints the help or version that
/// they ask for and returns null. Throws `UsageError`.
Command* parse_command_line(const std::vector<std::unique_ptr<Command>>& commands,
                            const std::vector<std::string>& words, Host& host);

}  // namespace sentei::cli
