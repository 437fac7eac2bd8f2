#pragma once

// Numbers with one meaning compress far better together than interleaved with others. So logs and snapshots are stored
// as columns of variable-length integers, in a cereal archive.

#include "replay/recording/chunk_file.hpp"
#include "replay/recording/varint.hpp"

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
        if (target.buffer.size() < target.size + longest_number) target.buffer.resize(2 * target.size + 64);
        char* const start = target.buffer.data();
        target.size = static_cast<std::size_t>(write_varint(start + target.size, number) - start);
    }
    void put_signed(ColumnId column, std::int64_t number) { put(column, zigzag(number)); }

    /// Returns the archive of all that was put, and empties the columns.
    Payload take();

private:
    struct Column {
        std::vector<char> buffer;
        std::size_t size = 0;
    };

    std::vector<Column> columns_;
};

/// Reads what `ColumnWriter` wrote. Throws InputError for any other bytes.
class ColumnReader {
public:
    explicit ColumnReader(const std::string& archive);

    std::uint64_t get(ColumnId column);
    std::int64_t get_signed(ColumnId column) { return from_zigzag(get(column)); }

private:
    struct Column {
        std::string bytes;
        std::size_t position = 0;
    };

    std::vector<Column> columns_;
};

} // namespace npcsim
