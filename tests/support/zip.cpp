#include "support/zip.hpp"

#include <zlib.h>

namespace npcsim::testing {
namespace {

std::string zip_number(std::size_t number, int width) {
    std::string bytes;
    for (int i = 0; i < width; ++i) bytes += static_cast<char>(number >> (8 * i) & 0xff);
    return bytes;
}

} // namespace

std::string zip_of(const ZipMembers& members) {
    const std::string version = zip_number(10, 2);
    std::string archive;
    std::string directory;
    for (const auto& [name, bytes] : members) {
        const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
        const std::string description = version + std::string(8, '\0') + zip_number(checksum, 4) +
                                        zip_number(bytes.size(), 4) + zip_number(bytes.size(), 4) +
                                        zip_number(name.size(), 4);
        directory += "PK\1\2" + version + description + std::string(10, '\0') + zip_number(archive.size(), 4) + name;
        archive += "PK\3\4" + description + name + bytes;
    }
    const std::string count = zip_number(members.size(), 2);
    return archive + directory + "PK\5\6" + zip_number(0, 4) + count + count + zip_number(directory.size(), 4) +
           zip_number(archive.size(), 4) + zip_number(0, 2);
}

} // namespace npcsim::testing
