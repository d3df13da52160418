#include "lib/store/column_file.h"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

#include <boost/iostreams/device/mapped_file.hpp>
#include <filesystem>
#include <fstream>

#include "lib/base/raw_bytes.h"

namespace sentei {

std::uint64_t layout::checksum(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

ColumnFile::ColumnFile(const FileType& type, const std::string& path) : type_(type), name_(path) {
  try {
    if (std::filesystem::file_size(path) > 0) {
      const auto mapping = std::make_shared<boost::iostreams::mapped_file_source>(path);
      bytes_ = {mapping->data(), mapping->size()};
      owner_ = mapping;
    }
  } catch (const std::system_error& error) {
    throw Error(fmt::format("{}: {}", path, error.what()));
  }
  read_directory();
}

ColumnFile::ColumnFile(const FileType& type, std::string name, std::string_view bytes,
                       std::shared_ptr<const void> owner)
    : type_(type), name_(std::move(name)), owner_(std::move(owner)), bytes_(bytes) {
  read_directory();
}

std::uint32_t ColumnFile::version_of(const FileType& type, const std::string& path) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return 0;
  std::string header(layout::kHeaderBytes, ' ');
  std::ifstream(path, std::ios::binary).read(header.data(), layout::kHeaderBytes);
  std::string_view version = std::string_view(header).substr(layout::kSignatureBytes);
  return header.starts_with(type.signature) ? take_value<std::uint32_t>(version) : 0;
}

void ColumnFile::read_directory() {
  using namespace layout;
  if (!bytes_.starts_with(type_.signature))
    throw Error(fmt::format("{}: this is no Sentei {}", name_, type_.noun));
  require(bytes_.size() >= kHeaderBytes + kFooterBytes);
  std::string_view rest = bytes_.substr(kSignatureBytes);
  if (const auto version = take_value<std::uint32_t>(rest); version > type_.version) {
    throw Error(
        fmt::format("{}: this {} has format version {}, and this Sentei reads up to {}; upgrade it",
                    name_, type_.noun, version, type_.version));
  }

  std::string_view footer = bytes_.substr(bytes_.size() - kFooterBytes);
  const auto size = take_value<std::uint64_t>(footer);
  require(size <= bytes_.size() - kHeaderBytes - kFooterBytes);
  const std::size_t start = bytes_.size() - kFooterBytes - size;
  const std::string_view directory = bytes_.substr(start, size);
  require(take_value<std::uint64_t>(footer) ==
          checksum(directory, checksum(bytes_.substr(0, kHeaderBytes))));
  unpack(directory, [&](Unpacker& in) { in(directory_); });

  for (const auto& [name, column] : directory_.columns) {
    require(column.offset <= start && column.offset % kAlignment == 0 &&
            column.pages.size() == column.page_count());
    std::size_t left = start - column.offset;
    for (const Page& page : column.pages) {
      require(page.size > 0 && page.size <= left);
      left -= page.size;
    }
  }
}

const layout::Column& ColumnFile::column(const std::string& name) const {
  const auto found = directory_.columns.find(name);
  require(found != directory_.columns.end());
  return found->second;
}

void ColumnFile::check_every_page() const {
  for (const auto& [name, column] : directory_.columns) {
    std::size_t offset = column.offset;
    for (const layout::Page& page : column.pages) {
      require(layout::checksum(bytes_.substr(offset, page.size)) == page.checksum);
      offset += page.size;
    }
  }
}

void ColumnFile::refuse_as_damaged() const {
  throw Error(fmt::format("{}: the {} is damaged or cut short; make it again with 'sentei {}'",
                          name_, type_.noun, type_.command));
}

}  // namespace sentei
