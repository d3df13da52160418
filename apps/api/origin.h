#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/distributed/cluster.h"
#include "lib/formats/input.h"
#include "lib/similarity/band_table.h"
#include "sentei/data.h"

namespace sentei {
class PartedCorpus;
}  // namespace sentei

namespace sentei::api {

using SharedCorpus = std::shared_ptr<const Corpus>;

/// Where the records of a `Data` are: on this machine, in an index, or in parts.
class Origin {
 public:
  virtual ~Origin() = default;

  /// `input` has what the job sets beside the records, and no sources yet.
  [[nodiscard]] virtual Corpus read(Input input, const ReadOptions& options,
                                    const ReadProgress& progress) const = 0;
  /// Likewise, but it may be one that was kept from an earlier job.
  [[nodiscard]] virtual SharedCorpus share(Input input, const ReadOptions& options,
                                           const ReadProgress& progress) const {
    return std::make_shared<const Corpus>(read(std::move(input), options, progress));
  }

  /// Its files, folders, texts and held corpora.
  [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
  /// The files and folders among those.
  [[nodiscard]] std::vector<std::string> paths() const;
  /// Whether it was made from no source at all.
  [[nodiscard]] virtual bool is_empty() const { return false; }
  /// For messages, and without folders for a page that may be passed on.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string short_name() const;

  /// Null unless it is an index, or the file of one.
  [[nodiscard]] virtual std::shared_ptr<const HeldIndex> open_index(bool /*keep_text*/) const {
    return nullptr;
  }

  /// Both are null unless this process drives a corpus in parts.
  [[nodiscard]] virtual Cluster* cluster() const { return nullptr; }
  [[nodiscard]] virtual PartedCorpus* parts() const { return nullptr; }
  /// Of a corpus in parts, the share of a join's pairs or of a search that this process takes.
  [[nodiscard]] virtual std::optional<BandShard> shard() const { return std::nullopt; }
  /// Throws `UsageError` if it is in parts. `what` names the job or option that cannot work so.
  void require_whole(const std::string& what) const;

 protected:
  explicit Origin(std::vector<Source> sources = {}) : sources_(std::move(sources)) {}

 private:
  std::vector<Source> sources_;
};

/// A path without its folders.
[[nodiscard]] std::string short_name(const std::string& path);

}  // namespace sentei::api
