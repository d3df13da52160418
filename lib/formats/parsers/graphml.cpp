// GraphML, with each <graph> a record. Boost.Graph's reader would join the graphs of a file, invent
// the vertices that an edge lacks, and name no line.

#include <fmt/ranges.h>
#include <set>

#include "lib/base/mention.h"
#include "lib/base/strings.h"
#include "lib/formats/parsers/graph_record.h"
#include "lib/formats/parsers/xml_parser.h"

namespace sentei {
namespace {

class GraphmlParser final : public XmlFileParser {
 public:
  void parse(std::string_view block, ParsedChunk& parsed) override {
    const ReadOptions& options = parsed.options();
    load(block);
    const pugi::xml_node root = document_.child("graphml");
    if (!root.child("graph")) throw SyntaxError(block, "expected a <graph> within <graphml>");
    vertex_keys_ = find_attributes(root, "node", options.vertex_key, mention("`vertex_key`"));
    edge_keys_ = options.edges == "none"
                     ? Attributes()
                     : find_attributes(root, "edge", options.edge_key, mention("`edge_key`"));
    graph_keys_ = keys_named(root, "graph", "");
    for (const pugi::xml_node graph : root.children("graph")) {
      parsed.entry().start = at(graph).data();
      try {
        read_graph(graph, parsed);
      } catch (const SyntaxError& error) {
        parsed.reject_record(error);
      }
    }
  }

  void replay(const StoredRecord& record, ParsedChunk& parsed) override {
    graph_.replay(record, parsed, /*labels_edges=*/parsed.options().edges != "none");
  }
  [[nodiscard]] bool labels_rows_as_stored(const ReadOptions& /*options*/) const override {
    return false;
  }

 private:
  /// One attribute has a key for each type of value that it takes.
  using Keys = std::vector<pugi::xml_node>;
  using Attributes = std::vector<Keys>;

  static std::string_view name_of(pugi::xml_node key) {
    return key.attribute("attr.name").as_string(key.attribute("id").value());
  }

  /// An empty `name` matches every key. yEd's keys for drawing are left out.
  static Keys keys_named(pugi::xml_node root, std::string_view domain, std::string_view name) {
    Keys keys;
    for (const pugi::xml_node key : root.children("key")) {
      const std::string_view own = key.attribute("for").as_string("all");
      if ((own == domain || own == "all") && !key.attribute("yfiles.type") &&
          (name.empty() || name_of(key) == name))
        keys.push_back(key);
    }
    return keys;
  }

  Keys find_keys(pugi::xml_node root, std::string_view domain, const std::string& wanted,
                 std::string_view option) const {
    Keys named = keys_named(root, domain, wanted.empty() ? "label" : wanted);
    // A lone atom has no edge, and so its file has no key for one.
    const auto is_one = [&](pugi::xml_node node) { return node.name() == domain; };
    if (!named.empty() || !root.find_node(is_one)) return named;
    Keys all = keys_named(root, domain, "");
    if (wanted.empty() && (all.empty() || keys_named(root, domain, name_of(all[0])) == all))
      return all;
    std::set<std::string> names;
    for (const pugi::xml_node key : all) names.insert(excerpt(name_of(key)));
    throw SyntaxError(
        at(root),
        fmt::format("{}name the {} attribute that holds the label with {}; this file has {}",
                    wanted.empty() ? "" : "there is no " + excerpt(wanted) + "; ", domain, option,
                    names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
  }

  /// `wanted` is the name of one attribute, or else several with commas between them.
  Attributes find_attributes(pugi::xml_node root, std::string_view domain,
                             const std::string& wanted, std::string_view option) const {
    if (!holds(wanted, ",") || !keys_named(root, domain, wanted).empty())
      return {find_keys(root, domain, wanted, option)};
    Attributes attributes;
    for (const std::string_view name : split(wanted, ','))
      attributes.push_back(find_keys(root, domain, std::string(trim(name)), option));
    return attributes;
  }

  /// Several values are joined by commas, with a backslash before any comma or backslash in them.
  [[nodiscard]] std::string label_of(pugi::xml_node element, const Attributes& attributes) const {
    if (attributes.size() == 1) return std::string(value_of(element, attributes[0]));
    std::string label;
    for (const Keys& keys : attributes) {
      if (&keys != attributes.data()) label += ',';
      for (const char c : value_of(element, keys))
        label.append(c == ',' || c == '\\' ? 1 : 0, '\\') += c;
    }
    return label;
  }

  [[nodiscard]] std::string_view value_of(pugi::xml_node element, const Keys& keys) const {
    pugi::xml_node value;
    for (const pugi::xml_node key : keys) {
      const pugi::xml_node data =
          element.find_child_by_attribute("data", "key", key.attribute("id").value());
      if (data || !value) value = data ? data : key.child("default");
    }
    std::string_view text = trim(value.text().get());
    // A bond order may be the integer 1 in one place and the real 1.0 in another.
    if (text.ends_with(".0") &&
        keys[0].attribute("attr.type").as_string("string") != std::string_view("string"))
      text.remove_suffix(2);
    return checked(text, element);
  }

  void read_graph(pugi::xml_node graph, ParsedChunk& parsed) {
    parsed.entry().id = checked(graph.attribute("id").value(), graph);
    for (const pugi::xml_node key : graph_keys_) {
      const std::string_view value = value_of(graph, {key});
      if (!value.empty()) parsed.add_comment({name_of(key), value});
      if (parsed.entry().id.empty() && name_of(key) == "name") parsed.entry().id = value;
    }
    if (graph.child("locator")) {
      const std::string_view why = checked(graph.child_value("desc"), graph);
      throw SyntaxError(at(graph), "the content of this graph is missing" +
                                       (why.empty() ? "" : ": " + excerpt(why)));
    }
    const bool directed = std::string_view(graph.attribute("edgedefault").value()) == "directed";
    graph_.clear();
    for (const pugi::xml_node element : graph.children()) {
      const std::string_view name = element.name();
      if (name == "hyperedge" || element.child("graph"))
        throw SyntaxError(at(element), "hyperedges and nested graphs are not read");
      if (name == "node") {
        const std::string label = label_of(element, vertex_keys_);
        graph_.add_vertex(checked(element.attribute("id").value(), element),
                          label.empty() ? "_" : label, at(element));
      } else if (name == "edge") {
        graph_.add_edge(element.attribute("source").value(), element.attribute("target").value(),
                        label_of(element, edge_keys_), at(element),
                        element.attribute("directed").as_bool(directed) != directed);
      }
    }
    graph_.add_to(parsed, directed);
  }

  Attributes vertex_keys_;
  Attributes edge_keys_;
  Keys graph_keys_;
  GraphRecord graph_;
};

}  // namespace

const Format& graphml_format() {
  static const Format format{.name = "graphml",
                             .extensions = {".graphml"},
                             .accepts = {"form", "lower", "vertex_key"},
                             .holds_trees = false,
                             .holds_graphs = true,
                             .recognises =
                                 [](std::string_view line, std::string_view head) {
                                   return line.starts_with('<') && holds(head, "<graphml");
                                 },
                             .make_parser = make_plain_parser<GraphmlParser>};
  return format;
}

}  // namespace sentei
