#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lib/corpus/ids.h"

namespace sentei {

/// How files become a forest. The names and values are those of the command line; an empty string
/// leaves the choice to the format.
struct ReadOptions {
  View view = View::kTrees;
  std::string format;
  std::string encoding;
  std::string label = "form";  ///< `a+b` joins fields into one label, and `a,b` makes layers.
  std::string conllu_label;    ///< If set, it replaces `label` when the first file is CoNLL-U.
  std::string edges;           ///< both, deprel, side, particle or none.
  std::string unit;            ///< bunsetsu or morpheme.
  std::string separator;
  std::string id_column;
  std::string item_column;
  std::string record;  ///< The XML elements that are records, separated by commas.
  bool xml_attributes = false;
  bool xml_text = false;
  std::string direction;   ///< Of graphs: directed or undirected.
  std::string vertex_key;  ///< The GraphML attributes that hold labels.
  std::string edge_key;
  bool strip_functions = false;
  bool skip_invalid = false;
  bool keep_text = false;

  std::vector<std::string> where;   ///< Conditions on comments, which a record must all meet.
  std::vector<std::string> ignore;  ///< Conditions on fields, any of which drops a word.
  bool no_punct = false;
  bool no_punct_in_text =
      false;  ///< Like `no_punct` if the first file holds sentences, but it leaves gaps.
  bool no_subtypes = false;  ///< Reads `nsubj:pass` as `nsubj`.

  /// Where classes come from, the first that is set winning. Otherwise it is a token before the
  /// tree, or else the comment that `class_key` names.
  std::vector<std::string> against;  ///< More files. The two classes are `input` and `against`.
  std::string class_from;            ///< file or folder.
  std::string classes;               ///< A file with a class a line.
  std::string class_key = "label";
  /// Makes a record without a class invalid.
  bool requires_classes = false;

  /// Text is parsed in pieces of about this size. The result does not depend on it.
  std::size_t chunk_bytes = 128 << 10;
};

}  // namespace sentei
