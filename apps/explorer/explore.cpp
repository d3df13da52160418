#include "apps/explorer/explore.h"

#include <fmt/format.h>

#include <charconv>

#include "apps/explorer/host.h"
#include "apps/explorer/site.h"
#include "sentei/output.h"

namespace sentei::explorer {
namespace {

template <class Type>
Type take_option(Options& options, const std::string& id) {
  const auto option = options.extract(id);
  return option ? std::get<Type>(option.mapped().held()) : Type();
}

int port_of(const std::string& text) {
  std::uint16_t port = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, fault] = std::from_chars(text.data(), end, port);
  if (text.empty() || (fault == std::errc() && stop == end)) return port;
  throw UsageError(mention("`port` takes a number up to 65535, not ") + excerpt(text));
}

}  // namespace

JobDescription describe_command() {
  JobDescription command{
      .name = "explore",
      .purpose = "Open a corpus in the browser, to mine, read and compare by clicking",
      .options = {{"model", OptionType::kModel, "MODEL",
                   "A file from 'sentei train', to browse its rules and try it on sentences"},
                  {"port", OptionType::kWholeNumber, "N", "The port to listen on", "any free one"},
                  {"no_browser", OptionType::kFlag, "", "Only print the address"}},
      .footer =
          "Only this machine can reach the address. Ctrl-C ends it.\n\n"
          "Example:\n  sentei explore treebank.conllu"};
  for (OptionDescription& option : command.options) option.group = "Options";
  for (const OptionDescription& option : job_named("save").options) {
    if (option.is_positional || option.is_for_reading()) command.options.push_back(option);
  }
  return command;
}

void explore(const Options& options, const Context& context,
             const std::function<void(const std::string&)>& on_ready) {
  Options reading = options;
  const int wanted_port = port_of(take_option<std::string>(reading, "port"));
  const bool opens_browser = !take_option<bool>(reading, "no_browser");
  Origins origins{take_option<Value::Texts>(reading, "files"),
                  take_option<std::string>(reading, "model")};
  origins.reading = std::move(reading);

  // A port that is taken should be known before a long wait for the corpus.
  const HttpServer server = load_http_server();
  const std::optional<int> port = server.bind(wanted_port);
  if (!port) throw Error(mention("cannot listen on port {}; choose another `port`", wanted_port));

  Workspace workspace(std::move(origins), context);
  const Site site(workspace, *port);
  on_ready(site.address());
  if (opens_browser && !open_browser(site.address()) && context.on_note)
    context.on_note("no browser could be started; open the address yourself");
  limit_memory();
  server.serve(site.http());
  throw Error("the explorer can no longer listen");
}

}  // namespace sentei::explorer
