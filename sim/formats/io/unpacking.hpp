#pragma once

// Others' ways of packing bytes. Each reader is told the most that may come out, and throws InputError.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct zip;

namespace npcsim {

/// Blanks are skipped.
std::string decode_base64(std::string_view text);

/// `method` is "zlib", "gzip" or "zstd", and the data must come to exactly `size` bytes. `take` gets them in blocks of
/// 64 KiB and then the rest, so a false size costs no memory.
void decompress(std::string_view packed, std::string_view method, std::size_t size,
                const std::function<void(std::string_view)>& take);

inline bool is_zip_archive(std::string_view bytes) { return bytes.starts_with("PK\x03\x04"); }

class ZipArchive {
public:
    /// The bytes must outlive it. `max_bytes` is for all reads together.
    ZipArchive(std::string_view bytes, std::size_t max_bytes);

    /// Nothing if it has no member of this name, in any case.
    [[nodiscard]] std::optional<std::string> read(const std::string& name);

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::size_t max_bytes_;
    std::size_t bytes_read_ = 0;
};

} // namespace npcsim
