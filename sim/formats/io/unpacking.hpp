#pragma once

// Base64, compressed streams and zip archives, as other programs' files use them. A reader of compressed data is told
// the most bytes that may come out. Bad data throws InputError.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct zip;

namespace npcsim {

std::string encode_base64(std::string_view bytes);
/// Skips white space and padding.
std::string decode_base64(std::string_view text);

/// `method` is "zlib", "gzip" or "zstd", and the data must unpack to exactly `size` bytes. `take` gets the bytes in
/// blocks of at most 64 KiB, so a false size costs no memory.
void decompress(std::string_view packed, std::string_view method, std::size_t size,
                const std::function<void(std::string_view)>& take);

inline bool is_zip_archive(std::string_view bytes) { return bytes.starts_with("PK\x03\x04"); }

class ZipArchive {
public:
    /// `bytes` must outlive the archive. `max_bytes` limits all reads together.
    ZipArchive(std::string_view bytes, std::size_t max_bytes);

    /// Names are compared without regard to case, and with a backslash as a slash. An exact name comes first.
    [[nodiscard]] bool contains(const std::string& name) const { return index_of(name).has_value(); }
    [[nodiscard]] std::optional<std::uint64_t> index_of(const std::string& name) const;
    /// Returns nothing if the archive has no such member.
    [[nodiscard]] std::optional<std::string> read(const std::string& name);

    /// Counts bytes that came from a member against the limit.
    void charge(std::size_t bytes, const std::string& member);
    /// The bytes that have counted against the limit so far.
    [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }
    void set_bytes_read(std::size_t bytes) { bytes_read_ = bytes; }

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::map<std::string, std::uint64_t> by_loose_name_;
    std::size_t max_bytes_;
    std::size_t bytes_read_ = 0;
};

using ZipContents = std::map<std::string, std::string>;

/// Returns a copy of an archive, which may be empty, with these members replaced or added. The other members keep their
/// packed bytes. The result does not depend on the time.
std::string zip_with(std::string_view archive, const ZipContents& members);

} // namespace npcsim
