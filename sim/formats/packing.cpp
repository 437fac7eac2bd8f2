#include "formats/packing.hpp"

#include "core/error.hpp"

#include <fmt/format.h>
#include <zip.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>

namespace npcsim {
namespace {

/// Whether the data is whole and fills `plain` exactly.
bool inflate_into(std::string_view packed, std::string& plain) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(plain.data());
    stream.avail_out = static_cast<uInt>(plain.size());
    const bool fits = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return fits;
}

} // namespace

std::string decode_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char c : text) {
        if (c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '=') continue;
        const std::size_t digit = digits.find(c);
        if (digit == std::string_view::npos) throw InputError("its data is not base64");
        bits = bits << 6 | static_cast<std::uint32_t>(digit);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes += static_cast<char>(bits >> bit_count & 0xff);
    }
    return bytes;
}

std::string decompress(std::string_view packed, std::string_view method, std::size_t size) {
    if (method != "zlib" && method != "gzip" && method != "zstd")
        throw InputError(fmt::format("its compression, '{}', is none of zlib, gzip and zstd", method));
    std::string plain(size, '\0');
    const bool fits = method == "zstd" ? ZSTD_decompress(plain.data(), size, packed.data(), packed.size()) == size
                                       : inflate_into(packed, plain);
    if (!fits) throw InputError(fmt::format("its {} data is damaged, or does not come to {} bytes", method, size));
    return plain;
}

ZipArchive::ZipArchive(std::string_view bytes) : archive_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    if (source == nullptr) throw std::bad_alloc();
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    throw InputError("the workbook is damaged or cut short. Save or copy it again.");
}

std::optional<std::string> ZipArchive::read(const std::string& name, std::size_t most_bytes) const {
    const zip_int64_t index = zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE);
    if (index < 0) return std::nullopt;
    const auto damaged = [&] {
        return InputError(fmt::format("its part {} is damaged. Save or copy it again.", name));
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> member(
        zip_fopen_index(archive_.get(), static_cast<zip_uint64_t>(index), 0), zip_fclose);
    if (!member) throw damaged();
    // The size that the archive states may be false, so the bytes are counted as they come.
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const zip_int64_t count = zip_fread(member.get(), block.data(), block.size())) {
        if (count < 0) throw damaged();
        if (bytes.size() + static_cast<std::size_t>(count) > most_bytes) {
            throw InputError(
                fmt::format("its part {} unpacks to over {} MiB. Save the table as CSV.", name, most_bytes >> 20));
        }
        bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return bytes;
}

} // namespace npcsim
