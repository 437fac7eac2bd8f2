#include "replay/recording/chunk_file.hpp"

#include "core/digest.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "formats/binary/struct_file.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <array>

namespace npcsim {
namespace {

// Like PNG's signature, this one has line ends in it, so that a transfer in text mode is noticed.
constexpr std::string_view signature = "NPCR\r\n\x1a\n";
constexpr std::size_t header_size = 32;
constexpr std::size_t checked_header_size = header_size - 4;
constexpr int compression_level = 3;

void append_word(std::string& bytes, std::uint64_t word) { append_int32(bytes, static_cast<std::int32_t>(word)); }
std::uint32_t take_word(std::string_view& bytes) { return static_cast<std::uint32_t>(take_int32(bytes)); }

/// `chain` is the checksum of the chunk before, so that a missing or moved chunk counts as damage too.
std::uint64_t checksum(std::string_view bytes, std::uint64_t chain) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), chain);
}

std::string_view kind_name(ChunkKind kind) {
    constexpr std::array<std::string_view, 7> names{"unknown", "head", "map", "log", "snapshot", "hashes", "end"};
    const auto index = static_cast<std::size_t>(kind);
    return names[index < names.size() ? index : 0];
}

} // namespace

ChunkWriter::ChunkWriter(const Path& path)
    : file_(path, OutputFile::IfCut::keep), compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_compressionLevel, compression_level);
    std::string start(signature);
    append_word(start, recording_format);
    file_.write(start);
}

std::string ChunkWriter::compress(const Payload& payload) {
    constexpr std::size_t block_overhead = 8;
    std::string stored(ZSTD_compressBound(payload.bytes.size()) + block_overhead * (payload.breaks.size() + 1), '\0');
    ZSTD_outBuffer out{stored.data(), stored.size(), 0};
    ZSTD_inBuffer in{payload.bytes.data(), 0, 0};
    ZSTD_CCtx_setPledgedSrcSize(compressor_.get(), payload.bytes.size());
    const auto compress_up_to = [&](std::size_t end, ZSTD_EndDirective directive) {
        in.size = end;
        ensure(ZSTD_compressStream2(compressor_.get(), &out, &in, directive) == 0, "zstd has room for its output");
    };
    for (const std::size_t end : payload.breaks) compress_up_to(end, ZSTD_e_flush);
    compress_up_to(payload.bytes.size(), ZSTD_e_end);
    stored.resize(out.pos);
    return stored;
}

void ChunkWriter::write(ChunkKind kind, Tick first, Tick last, const Payload& payload) {
    if (payload.bytes.size() > max_chunk_bytes)
        throw InputError(
            fmt::format("the world is too large to record: a chunk would be over {} MiB. Record fewer scenes.",
                        max_chunk_bytes / mebibyte));
    const std::string stored = compress(payload);
    const std::uint64_t sum = checksum(stored, chain_);
    std::string header;
    for (const std::uint64_t word : std::initializer_list<std::uint64_t>{
             static_cast<std::uint32_t>(kind), first.n, last.n, payload.bytes.size(), stored.size(), sum, sum >> 32}) {
        append_word(header, word);
    }
    append_word(header, checksum(header, chain_));
    chain_ = sum;
    file_.write(header);
    file_.write(stored);
}

ChunkReader::ChunkReader(Path path, CancelToken cancel) : path_(std::move(path)) {
    // This comes before the file is opened, since opening a named pipe waits for a writer.
    std::error_code ignored;
    if (std::filesystem::is_other(path_, ignored))
        throw InputError(fmt::format("{}: a recording must be an ordinary file", path_.string()));
    file_ = open_for_reading(path_);
    // The size is that of the open file, since another writer may replace the file of that name at any time.
    if (fseeko(file_.get(), 0, SEEK_END) != 0)
        throw InputError(fmt::format("{}: cannot read it: {}", path_.string(), system_reason()));
    file_size_ = static_cast<std::uint64_t>(ftello(file_.get()));
    read_signature();
    while (read_next_chunk()) cancel.throw_if_cancelled();
}

void ChunkReader::read_signature() {
    offset_ = signature.size() + 4;
    const std::string start = read_bytes(0, std::min(offset_, file_size_));
    if (!signature.starts_with(start.substr(0, signature.size()))) {
        throw InputError(
            fmt::format("{}: this is not an npcsim recording. 'npcsim run --record' makes one.", path_.string()));
    }
    if (start.size() < offset_)
        throw InputError(
            fmt::format("{}: the recording is cut before its first chunk. Record it again.", path_.string()));
    std::string_view rest = std::string_view(start).substr(signature.size());
    if (const std::uint32_t format = take_word(rest); format != recording_format) {
        throw InputError(fmt::format("{}: the recording has format {}, but this version reads format {}. It is "
                                     "damaged, or needs a newer npcsim.",
                                     path_.string(), format, recording_format));
    }
}

bool ChunkReader::read_next_chunk() {
    const bool after_end = !chunks_.empty() && chunks_.back().kind == ChunkKind::end;
    if (after_end && offset_ != file_size_) fail_in(chunks_.back(), "other bytes follow it");
    if (file_size_ - offset_ < header_size) return false;

    const std::string header = read_bytes(offset_, header_size);
    std::string_view rest = header;
    Chunk chunk{static_cast<ChunkKind>(take_word(rest)),
                {take_word(rest)},
                {take_word(rest)},
                take_word(rest),
                take_word(rest),
                offset_ + header_size,
                chunks_.size() + 1};
    const std::uint64_t low_half = take_word(rest);
    const std::uint64_t sum = std::uint64_t{take_word(rest)} << 32 | low_half;
    if (take_word(rest) != static_cast<std::uint32_t>(checksum(header.substr(0, checked_header_size), chain_))) {
        fail_in({ChunkKind{}, {}, {}, 0, 0, chunk.offset, chunk.number}, "its header does not match its checksum");
    }
    if (chunk.size > max_chunk_bytes || chunk.stored_size > ZSTD_compressBound(max_chunk_bytes))
        fail_in(chunk, fmt::format("it is over the limit of {} MiB", max_chunk_bytes / mebibyte));
    if (file_size_ - chunk.offset < chunk.stored_size) return false;
    if (checksum(read_bytes(chunk.offset, chunk.stored_size), chain_) != sum)
        fail_in(chunk, "it does not match its checksum");

    chain_ = sum;
    offset_ = chunk.offset + chunk.stored_size;
    chunks_.push_back(chunk);
    return true;
}

std::string ChunkReader::read_bytes(std::uint64_t offset, std::size_t count) const {
    std::string bytes(count, '\0');
    if (fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) != 0 ||
        std::fread(bytes.data(), 1, count, file_.get()) != count) {
        throw InputError(fmt::format("{}: cannot read it at byte {}", path_.string(), offset));
    }
    return bytes;
}

std::string ChunkReader::read(const Chunk& chunk) const {
    const std::string stored = read_bytes(chunk.offset, chunk.stored_size);
    // The densest zstd block expands four bytes to 128 KiB, which bounds the size that a chunk can honestly state.
    const bool could_hold_it = chunk.size / (ZSTD_BLOCKSIZE_MAX / 4) <= stored.size();
    if (!could_hold_it || ZSTD_getFrameContentSize(stored.data(), stored.size()) != chunk.size)
        fail_in(chunk, "it does not have the size that it states");
    std::string bytes(chunk.size, '\0');
    if (ZSTD_decompress(bytes.data(), bytes.size(), stored.data(), stored.size()) != bytes.size())
        fail_in(chunk, "it does not decompress");
    return bytes;
}

void ChunkReader::fail_in(const Chunk& chunk, std::string_view problem) const {
    const std::string ticks = chunk.last ? fmt::format(", ticks {} to {}", chunk.first.n, chunk.last.n) : "";
    throw InputError(
        fmt::format("{}: chunk {} ({}{}, at byte {}) is damaged: {}. Restore the file, or record it again.",
                    path_.string(), chunk.number, kind_name(chunk.kind), ticks, chunk.offset - header_size, problem));
}

} // namespace npcsim
