#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/corpus/vocabulary.h"
#include "lib/formats/label_scheme.h"
#include "lib/requests/part_place.h"
#include "lib/requests/value_test.h"
#include "lib/store/stored_corpus.h"

namespace sentei {

/// Whether it is `label`, or `1`, `2` or `deep`, which are a, b and c in the relation `a:b@c`.
[[nodiscard]] bool is_part_of_relation(std::string_view name);
/// The feature of the dependent that stands for such a part.
[[nodiscard]] std::string relation_feature(std::string_view part);

/// A feature of nodes by its name in a request: a column, or a key of FEATS or MISC. It depends on
/// one cell, so anything about it can be worked out once for each code of that cell. Code 0 also
/// stands for Grew's anchor node.
class NodeFeature {
 public:
  /// Why no feature can have this name, or else nothing.
  [[nodiscard]] static std::string fault_in(std::string_view name);

  /// Borrows the corpus.
  NodeFeature(const StoredCorpus& corpus, std::string_view name, const PartPlace& place = {});

  [[nodiscard]] CellId cell() const { return cell_; }
  [[nodiscard]] std::size_t code_count() const { return corpus_->dictionary(cell_).size(); }

  /// Whether any node of these columns has it.
  [[nodiscard]] bool occurs() const;

  /// The result may lie in `scratch`.
  [[nodiscard]] FeatureValue value(std::uint32_t code, std::string& scratch) const;

  /// By code, whether it passes.
  [[nodiscard]] std::vector<std::uint8_t> passes(const ValueTest& test) const;
  /// By code, the number of its value among `values`, or `kNone` if it has none.
  [[nodiscard]] std::vector<std::uint32_t> numbered(Vocabulary& values) const;

 private:
  void read_from(const std::string& field);

  const StoredCorpus* corpus_;
  CellId cell_ = CellId::kForm;
  Field field_{"form"};
  std::string relation_part_;
};

/// A key of the records' metadata. `genre` also finds the comment `meta::genre`, and `newdoc_id`
/// finds `newdoc id`. Any record has a `sent_id` and a `file`, and its class is its `label`.
class MetaKey {
 public:
  /// Borrows the corpus. The name may start with `meta.`.
  MetaKey(const StoredCorpus& corpus, std::string_view name, const PartPlace& place = {});

  [[nodiscard]] bool is_known() const { return is_known_; }
  /// Says that no record has it, and which keys there are.
  [[nodiscard]] std::string why_unknown() const;

  /// The result may lie in `scratch`.
  [[nodiscard]] FeatureValue value(RecordId record, std::string& scratch) const;

 private:
  const StoredCorpus* corpus_;
  PartPlace place_;
  std::string name_;
  std::vector<std::uint32_t> keys_;
  bool is_known_;
};

/// As `CorpusSurvey::first_keys` has them.
[[nodiscard]] std::vector<std::string> first_comment_keys(const StoredCorpus& corpus);

}  // namespace sentei
