#include "replay/recording/columns.hpp"

#include "core/error.hpp"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/string.hpp>

#include <algorithm>
#include <sstream>
#include <utility>

namespace npcsim {

Payload ColumnWriter::take() {
    constexpr std::size_t bytes_worth_a_block = 128;
    Payload payload;
    std::ostringstream stream;
    {
        cereal::PortableBinaryOutputArchive archive(stream,
                                                    cereal::PortableBinaryOutputArchive::Options::LittleEndian());
        const auto is_used = [](const Column& column) { return column.size > 0; };
        archive(static_cast<std::uint32_t>(std::count_if(columns_.begin(), columns_.end(), is_used)));
        for (std::size_t id = 0; id < columns_.size(); ++id) {
            if (!is_used(columns_[id])) continue;
            const std::size_t size = std::exchange(columns_[id].size, 0);
            archive(static_cast<ColumnId>(id), cereal::make_size_tag(static_cast<cereal::size_type>(size)),
                    cereal::binary_data(columns_[id].buffer.data(), size));
            if (size >= bytes_worth_a_block) payload.breaks.push_back(static_cast<std::size_t>(stream.tellp()));
        }
    }
    payload.bytes = std::move(stream).str();
    return payload;
}

ColumnReader::ColumnReader(const std::string& archive) {
    try {
        std::istringstream stream(archive);
        cereal::PortableBinaryInputArchive input(stream);
        std::uint32_t count = 0;
        for (input(count); count > 0; --count) {
            ColumnId id = 0;
            cereal::size_type size = 0;
            // cereal would trust the length and allocate it.
            input(id, cereal::make_size_tag(size));
            if (size > archive.size() - static_cast<std::size_t>(stream.tellg()))
                throw InputError("a column is longer than its chunk");
            if (id >= columns_.size()) columns_.resize(id + std::size_t{1});
            columns_[id].bytes.resize(size);
            input(cereal::binary_data(columns_[id].bytes.data(), size));
        }
    } catch (const cereal::Exception&) {
        throw InputError("its columns are cut short");
    }
}

std::uint64_t ColumnReader::get(ColumnId column) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && column < columns_.size(); shift += 7) {
        Column& source = columns_[column];
        if (source.position == source.bytes.size()) break;
        const auto byte = static_cast<unsigned char>(source.bytes[source.position++]);
        number |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) return number;
    }
    throw InputError("a column ends too soon");
}

} // namespace npcsim
