#pragma once

// Others' ways of packing bytes. Each reader is told the most that may come out, and throws InputError.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct zip;

namespace npcsim {

/// Blanks are skipped.
std::string decode_base64(std::string_view text);

/// `method` is "zlib", "gzip" or "zstd", and the data must come to exactly `size` bytes.
std::string decompress(std::string_view packed, std::string_view method, std::size_t size);

inline bool is_zip_archive(std::string_view bytes) { return bytes.starts_with("PK\x03\x04"); }

class ZipArchive {
public:
    /// The bytes must outlive it.
    explicit ZipArchive(std::string_view bytes);

    /// Nothing if it has no member of this name, in any case.
    [[nodiscard]] std::optional<std::string> read(const std::string& name, std::size_t most_bytes) const;

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

} // namespace npcsim
