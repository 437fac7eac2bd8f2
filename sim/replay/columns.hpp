#pragma once

// Numbers of one meaning compress far better together than interleaved with others. So logs and snapshots
// are sets of columns, each a run of variable-length integers, in a cereal archive.

#include "replay/chunk_file.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace npcsim {

using ColumnId = std::uint16_t;

class ColumnWriter {
public:
    void put(ColumnId column, std::uint64_t number) {
        if (column >= columns_.size()) columns_.resize(column + std::size_t{1});
        constexpr std::size_t longest_number = 10;
        Column& target = columns_[column];
        if (target.room.size() < target.size + longest_number) target.room.resize(2 * target.size + 64);
        char* const start = target.room.data();
        char* end = start + target.size;
        for (; number >= 0x80; number >>= 7) *end++ = static_cast<char>(number | 0x80);
        *end++ = static_cast<char>(number);
        target.size = static_cast<std::size_t>(end - start);
    }
    /// Small negative numbers stay short.
    void put_signed(ColumnId column, std::int64_t number) {
        put(column, static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63));
    }

    /// Leaves the columns empty.
    Payload take();

private:
    struct Column {
        std::vector<char> room;
        std::size_t size = 0;
    };

    std::vector<Column> columns_;
};

/// Throws InputError where the bytes are not what a writer makes.
class ColumnReader {
public:
    explicit ColumnReader(const std::string& archive);

    std::uint64_t get(ColumnId column);
    std::int64_t get_signed(ColumnId column) {
        const std::uint64_t number = get(column);
        return static_cast<std::int64_t>(number >> 1 ^ (0 - (number & 1)));
    }

private:
    struct Column {
        std::string bytes;
        std::size_t position = 0;
    };

    std::vector<Column> columns_;
};

} // namespace npcsim
