#include "lib/store/column_writer.h"

#include <zstd.h>

#include "lib/base/errors.h"
#include "lib/base/packing.h"
#include "lib/base/raw_bytes.h"
#include "lib/base/threads.h"

namespace sentei {
namespace {

std::string compress(std::string_view bytes) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0)
    throw Error(std::string("cannot compress: ") + ZSTD_getErrorName(size));
  frame.resize(size);
  return frame;
}

}  // namespace

ColumnWriter::ColumnWriter(const FileType& type, std::function<void(std::string_view)> write)
    : write_(std::move(write)),
      header_(std::string(type.signature).append(bytes_of(type.version))) {
  this->write(header_);
}

void ColumnWriter::add_numbers(const std::string& name, Numbers numbers, Storage storage) {
  const unsigned width = numbers.width();
  add(name,
      {.count = numbers.size(), .width = width, .compressed = storage == Storage::kCompressed},
      [&](std::size_t begin, std::size_t end) {
        return std::string(numbers.bytes().substr(begin * width, (end - begin) * width));
      });
}

void ColumnWriter::add_strings(const std::string& name, std::size_t count,
                               const std::function<std::string_view(std::size_t)>& string) {
  add(name, {.count = count, .compressed = true}, [&](std::size_t begin, std::size_t end) {
    Packer page;
    for (std::size_t i = begin; i < end; ++i) page(string(i));
    return page.take();
  });
}

void ColumnWriter::add(const std::string& name, layout::Column column,
                       const std::function<std::string(std::size_t, std::size_t)>& page) {
  write(std::string(-written_ % layout::kAlignment, '\0'));
  column.offset = written_;
  make_in_order(
      column.page_count(),
      [&](std::size_t number) {
        const std::size_t begin = number * column.per_page();
        const std::string bytes =
            page(begin, std::min<std::size_t>(begin + column.per_page(), column.count));
        return column.compressed ? compress(bytes) : bytes;
      },
      [&](std::string_view bytes) {
        column.pages.push_back({bytes.size(), layout::checksum(bytes)});
        write(bytes);
      });
  directory_.columns[name] = std::move(column);
}

void ColumnWriter::finish(std::string description) {
  directory_.description = std::move(description);
  const std::string directory = pack(directory_);
  write(directory);
  write(bytes_of(std::uint64_t{directory.size()}));
  write(bytes_of(layout::checksum(directory, layout::checksum(header_))));
}

void ColumnWriter::write(std::string_view bytes) {
  write_(bytes);
  written_ += bytes.size();
}

}  // namespace sentei
