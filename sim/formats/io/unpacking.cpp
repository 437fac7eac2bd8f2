#include "formats/io/unpacking.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>
#include <zip.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>

namespace npcsim {
namespace {

namespace iterators = boost::archive::iterators;

using Block = std::array<char, std::size_t{1} << 16>;

// These two functions pass each block to `take` until it returns false. They return whether the data came to a proper
// end.

bool inflate_blocks(std::string_view packed, const std::function<bool(std::string_view)>& take) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    Block block{};
    while (true) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = static_cast<uInt>(block.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_STREAM_END && (status != Z_OK || stream.avail_out != 0)) return false;
        if (!take({block.data(), block.size() - stream.avail_out})) return false;
        if (status == Z_STREAM_END) return true;
    }
}

bool zstd_blocks(std::string_view packed, const std::function<bool(std::string_view)>& take) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!stream) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    Block block{};
    while (true) {
        ZSTD_outBuffer out{block.data(), block.size(), 0};
        const std::size_t status = ZSTD_decompressStream(stream.get(), &out, &in);
        if (status != 0 && (ZSTD_isError(status) != 0 || out.pos != out.size)) return false;
        if (!take({block.data(), out.pos})) return false;
        if (status == 0) return true;
    }
}

} // namespace

std::string encode_base64(std::string_view bytes) {
    using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
    return text.append((3 - bytes.size() % 3) % 3, '=');
}

std::string decode_base64(std::string_view text) {
    using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
    std::string digits(text);
    std::erase_if(digits, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '='; });
    const std::size_t size = digits.size() * 6 / 8;
    digits.append((4 - digits.size() % 4) % 4, '='); // Boost reads whole groups of four digits
    try {
        std::string bytes(Decoder(digits.data()), Decoder(digits.data() + digits.size()));
        bytes.resize(size);
        return bytes;
    } catch (const iterators::dataflow_exception&) {
        throw InputError("its data is not base64");
    }
}

void decompress(std::string_view packed, std::string_view method, std::size_t size,
                const std::function<void(std::string_view)>& take) {
    if (method != "zlib" && method != "gzip" && method != "zstd")
        throw InputError(fmt::format("its compression, '{}', is none of zlib, gzip and zstd", method));
    std::size_t total = 0;
    const auto take_if_it_fits = [&](std::string_view block) {
        total += block.size();
        if (total <= size) take(block);
        return total <= size;
    };
    const bool is_whole = (method == "zstd" ? zstd_blocks : inflate_blocks)(packed, take_if_it_fits);
    if (!is_whole || total != size)
        throw InputError(fmt::format("its {} data is damaged, or does not come to {} bytes", method, size));
}

ZipArchive::ZipArchive(std::string_view bytes, std::size_t max_bytes)
    : archive_(nullptr, zip_discard), max_bytes_(max_bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    if (source == nullptr) throw std::bad_alloc();
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    throw InputError("the workbook is damaged or cut short. Save or copy it again.");
}

std::optional<std::string> ZipArchive::read(const std::string& name) {
    // libzip finds an exact name in a hash table, but compares every name to ignore case.
    zip_int64_t index = zip_name_locate(archive_.get(), name.c_str(), 0);
    if (index < 0) index = zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE);
    if (index < 0) return std::nullopt;
    const auto damaged = [&] {
        return InputError(fmt::format("its part {} is damaged. Save or copy it again.", name));
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> member(
        zip_fopen_index(archive_.get(), static_cast<zip_uint64_t>(index), 0), zip_fclose);
    if (!member) throw damaged();
    // The size that the archive states may be false, so the bytes are counted as they come.
    std::string bytes;
    Block block{};
    while (const zip_int64_t count = zip_fread(member.get(), block.data(), block.size())) {
        if (count < 0) throw damaged();
        bytes_read_ += static_cast<std::size_t>(count);
        if (bytes_read_ > max_bytes_) {
            throw InputError(
                fmt::format("with its part {} it unpacks to over the limit of {} MiB. Save the table as CSV.", name,
                            max_bytes_ / mebibyte));
        }
        bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return bytes;
}

} // namespace npcsim
