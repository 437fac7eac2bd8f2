#include "formats/io/unpacking.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "settings/numbers.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>
#include <zip.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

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

/// Some Windows programs write backslashes between folders, or a slash before the first.
std::string with_forward_slashes(std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/');
    return name.erase(0, name.find_first_not_of('/'));
}

std::string loose_name(const std::string& name) { return with_forward_slashes(lower_case(name)); }

void require_packing(bool succeeded) {
    if (!succeeded) throw InputError("the workbook cannot be packed again. Save it from a spreadsheet first.");
}

/// libzip 1.7 may free a buffer that it has rewritten even if it does not own that buffer, so it gets one of its own.
zip_source_t* source_with_copy_of(std::string_view bytes) {
    if (bytes.empty()) return zip_source_buffer_create(nullptr, 0, 0, nullptr);
    char* copy = static_cast<char*>(std::malloc(bytes.size()));
    if (copy == nullptr) throw std::bad_alloc();
    bytes.copy(copy, bytes.size());
    zip_source_t* source = zip_source_buffer_create(copy, bytes.size(), 1, nullptr);
    if (source != nullptr) return source;
    std::free(copy);
    throw std::bad_alloc();
}

std::string bytes_of_source(zip_source_t* source) {
    require_packing(zip_source_open(source) == 0);
    std::string bytes;
    Block block{};
    while (const zip_int64_t count = zip_source_read(source, block.data(), block.size())) {
        require_packing(count > 0);
        bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    zip_source_close(source);
    return bytes;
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
    if (!archive_) {
        zip_source_free(source);
        throw InputError("the workbook is damaged or cut short. Save or copy it again.");
    }
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
    for (zip_uint64_t index = 0; index < count; ++index) {
        if (const char* name = zip_get_name(archive_.get(), index, 0)) by_loose_name_.emplace(loose_name(name), index);
    }
}

std::optional<std::uint64_t> ZipArchive::index_of(const std::string& name) const {
    if (const zip_int64_t exact = zip_name_locate(archive_.get(), name.c_str(), 0); exact >= 0) return exact;
    const auto found = by_loose_name_.find(loose_name(name));
    return found != by_loose_name_.end() ? std::optional(found->second) : std::nullopt;
}

void ZipArchive::charge(std::size_t bytes, const std::string& member) {
    bytes_read_ += bytes;
    if (bytes_read_ <= max_bytes_) return;
    throw InputError(fmt::format("with its part {} it unpacks to over the limit of {} MiB. Save the table as CSV.",
                                 member, max_bytes_ / mebibyte));
}

std::optional<std::string> ZipArchive::read(const std::string& name) {
    const std::optional<std::uint64_t> index = index_of(name);
    if (!index) return std::nullopt;
    const auto damaged = [&] {
        return InputError(fmt::format("its part {} is damaged. Save or copy it again.", name));
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> member(zip_fopen_index(archive_.get(), *index, 0),
                                                                   zip_fclose);
    if (!member) throw damaged();
    // The size that the archive states may be false, so the bytes are counted as they come.
    std::string bytes;
    Block block{};
    while (const zip_int64_t count = zip_fread(member.get(), block.data(), block.size())) {
        if (count < 0) throw damaged();
        charge(static_cast<std::size_t>(count), name);
        bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return bytes;
}

std::string zip_with(std::string_view archive, const ZipContents& members) {
    const std::optional<ZipArchive> original = archive.empty() ? std::nullopt : std::optional(ZipArchive(archive, 0));
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer(source_with_copy_of(archive), zip_source_free);
    std::unique_ptr<zip, void (*)(zip*)> copy(zip_open_from_source(buffer.get(), original ? 0 : ZIP_TRUNCATE, nullptr),
                                              zip_discard);
    require_packing(copy != nullptr);
    zip_source_keep(buffer.get()); // the archive has taken over the first reference
    for (const auto& [name, bytes] : members) {
        zip_source_t* source = zip_source_buffer(copy.get(), bytes.data(), bytes.size(), 0);
        if (source == nullptr) throw std::bad_alloc();
        const std::optional<std::uint64_t> old = original ? original->index_of(name) : std::nullopt;
        zip_int64_t index = old ? static_cast<zip_int64_t>(*old) : zip_file_add(copy.get(), name.c_str(), source, 0);
        if (old && zip_file_replace(copy.get(), *old, source, 0) != 0) index = -1;
        if (index < 0) zip_source_free(source);
        require_packing(index >= 0);
        constexpr zip_uint32_t usual_level = 6;
        constexpr zip_uint16_t first_of_january_1980 = 0x21;
        zip_set_file_compression(copy.get(), static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, usual_level);
        zip_file_set_dostime(copy.get(), static_cast<zip_uint64_t>(index), 0, first_of_january_1980, 0);
    }
    require_packing(zip_close(copy.get()) == 0);
    [[maybe_unused]] const zip* closed = copy.release();
    return bytes_of_source(buffer.get());
}

} // namespace npcsim
