#pragma once

// A recording's container: a signature, then checksummed zstd chunks. docs/recording-format.md has the bytes.

#include "core/time.hpp"
#include "formats/io/output_files.hpp"

struct ZSTD_CCtx_s;

namespace npcsim {

inline constexpr std::uint32_t recording_format = 1;

enum class ChunkKind : std::uint32_t { head = 1, map = 2, log = 3, snapshot = 4, hashes = 5, end = 6 };

/// A chunk's content. `breaks` are the offsets where the nature of the bytes changes, and where the compressor starts a
/// new block.
struct Payload {
    std::string bytes;
    std::vector<std::size_t> breaks{};
};

class ChunkWriter {
public:
    explicit ChunkWriter(const Path& path);

    /// `first` and `last` are the ticks that the chunk is about.
    void write(ChunkKind kind, Tick first, Tick last, const Payload& payload);
    void flush() { file_.flush(); }
    void commit() { file_.commit(); }
    [[nodiscard]] OutputFile& file() { return file_; }

private:
    std::string compress(const Payload& payload);

    OutputFile file_;
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> compressor_;
    std::uint64_t chain_ = 0;
};

struct Chunk {
    ChunkKind kind = ChunkKind::head;
    Tick first;
    Tick last;
    std::uint32_t size = 0;
    std::uint32_t stored_size = 0;
    std::uint64_t offset = 0; // of the stored bytes
    std::size_t number = 0;   // from 1
};

class ChunkReader {
public:
    /// Checks every checksum, and throws InputError for damage. A last chunk that the end of the file cuts short is
    /// left out.
    explicit ChunkReader(Path path, CancelToken cancel = {});

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }
    [[nodiscard]] std::string read(const Chunk& chunk) const;

    [[noreturn]] void fail_in(const Chunk& chunk, std::string_view problem) const;

private:
    void read_signature();
    bool read_next_chunk();
    [[nodiscard]] std::string read_bytes(std::uint64_t offset, std::size_t count) const;

    Path path_;
    FileHandle file_;
    std::uint64_t file_size_ = 0;
    std::uint64_t offset_ = 0;
    std::uint64_t chain_ = 0;
    std::vector<Chunk> chunks_;
};

} // namespace npcsim
