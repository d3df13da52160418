#include "lib/requests/request_names.h"

#include <fmt/format.h>

#include "lib/base/unicode.h"
#include "lib/requests/features.h"

namespace sentei {
namespace {

constexpr std::size_t kMostRequestNodes = 1000;

/// The names that one item can see.
class NameScope {
 public:
  NameScope(Request& request, const RequestScanner& scanner)
      : request_(request), scanner_(scanner) {}

  Request::Item add(WrittenItem& written) {
    Request::Item item{.is_negative = written.is_negative};
    for (const auto& [edge, dependent] : written.edges) {
      if (nodes_.contains(edge) || !edges_.emplace(edge, dependent.text).second)
        scanner_.fail("the name " + excerpt(edge) + " is taken", dependent.place);
    }
    for (const auto& [clause, names] : written.clauses) {
      for (const WrittenItem::Name& name : names) declare(name, item);
    }
    for (auto& [clause, names] : written.clauses) {
      if (!names.empty()) clause.first = resolve(names[0], clause, 0);
      if (names.size() > 1) clause.second = resolve(names[1], clause, 1);
      item.clauses.push_back(std::move(clause));
    }
    return item;
  }

  void export_edges() {
    for (const auto& [edge, dependent] : edges_) request_.edges[edge] = nodes_.at(dependent);
  }

 private:
  void declare(const WrittenItem::Name& name, Request::Item& item) {
    if (!name.declares || nodes_.contains(name.text)) return;
    if (edges_.contains(name.text))
      scanner_.refuse("the position of an edge, such as " + excerpt(name.text), name.place);
    if (request_.names.size() == kMostRequestNodes)
      scanner_.fail(fmt::format("a request has at most {} nodes", kMostRequestNodes), name.place);
    item.nodes.push_back(nodes_[name.text] = static_cast<Count>(request_.names.size()));
    request_.names.push_back(name.text);
  }

  Count resolve(const WrittenItem::Name& name, Clause& clause, std::size_t side) const {
    if (nodes_.contains(name.text)) return nodes_.at(name.text);
    if (!edges_.contains(name.text)) {
      scanner_.fail(
          fmt::format("no clause declares {0}, as {1} [] would{2}", excerpt(name.text), name.text,
                      side == 0 ? ""
                                : "; a value with a point goes in double quotes, and there is no "
                                  "support for lexicons"),
          name.place);
    }
    const bool is_test = clause.kind == Clause::Kind::kNode;
    std::string& feature = is_test ? clause.alternatives[0][0].feature : clause.features[side];
    if (!is_part_of_relation(feature))
      scanner_.fail("an edge has only the features label, 1, 2 and deep", name.place);
    feature = relation_feature(feature);
    if (is_test) clause.kind = Clause::Kind::kRelation;
    return nodes_.at(edges_.at(name.text));
  }

  Request& request_;
  const RequestScanner& scanner_;
  std::map<std::string, Count> nodes_;
  std::map<std::string, std::string> edges_;
};

}  // namespace

Request resolve_names(std::vector<WrittenItem> items, const RequestScanner& scanner) {
  Request request;
  NameScope pattern(request, scanner);
  request.pattern = pattern.add(items[0]);
  pattern.export_edges();
  for (std::size_t i = 1; i < items.size(); ++i)
    request.filters.push_back(NameScope(pattern).add(items[i]));
  return request;
}

}  // namespace sentei
