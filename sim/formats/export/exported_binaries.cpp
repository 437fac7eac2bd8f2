#include "formats/export/exported_file.hpp"

#include "core/error.hpp"
#include "formats/binary/refresh_points.hpp"
#include "formats/binary/struct_file.hpp"
#include "formats/io/encoding.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// A copy of a binary file that holds a count and then records of one size.
class ExportedRecords : public ExportedFile {
public:
    [[nodiscard]] std::string bytes() const override { return bytes_; }
    [[nodiscard]] bool is_edited() const override { return is_edited_; }
    [[nodiscard]] std::vector<std::string> row_paths() const override {
        std::vector<std::string> paths;
        paths.reserve(indices_.size());
        for (const auto& [row, index] : indices_) paths.push_back(table_.path_of(row));
        return paths;
    }

protected:
    ExportedRecords(const DataFile& file, std::string_view table)
        : bytes_(read_file(file.path)), table_(table_named(table)) {}

    /// A subclass calls this for each record, in the file's order.
    void add_record(std::int32_t id) { indices_.emplace(std::to_string(id), indices_.size()); }
    [[nodiscard]] std::size_t index_of_row(const ChangedSetting& change) const { return indices_.at(change.row); }
    [[nodiscard]] std::size_t record_size() const { return (bytes_.size() - 4) / indices_.size(); }

    void put(const ChangedSetting& change, std::size_t offset, const std::string& field) {
        bytes_.replace(4 + index_of_row(change) * record_size() + offset, field.size(), field);
        is_edited_ = true;
    }
    void put_number(const ChangedSetting& change, std::size_t offset, std::int64_t number) {
        std::string field;
        append_int32(field, static_cast<std::int32_t>(number));
        put(change, offset, field);
    }

private:
    std::string bytes_;
    bool is_edited_ = false;
    const Table& table_;
    std::map<std::string, std::size_t> indices_;
};

class ExportedDictionary : public ExportedRecords {
public:
    explicit ExportedDictionary(const DataFile& file)
        : ExportedRecords(file, "npc"), options_(dictionary_options(file.options, {})),
          dictionary_(read_dictionary(ExportedRecords::bytes(), options_, Origin::of(file.path.string()))) {
        for (const DictionaryRecord& record : dictionary_.records) add_record(record.id);
    }

    [[nodiscard]] Fit fit(const ChangedSetting& change) const override {
        return change.key.name == "name" || offset_for(change) ? Fit::has_value : Fit::no_field;
    }

    void write(const ChangedSetting& change) override {
        if (change.key.name == "name") return write_name(change);
        const std::optional<std::size_t> offset = offset_for(change);
        if (!offset) throw InputError("a dictionary has no field for it");
        put_number(change, *offset, number_for(change));
    }

private:
    [[nodiscard]] std::optional<std::size_t> offset_for(const ChangedSetting& change) const {
        const std::string wanted = change.is_of_speed()          ? "base_speed"
                                   : change.key.name == "script" ? "script_id"
                                                                 : change.key.name;
        std::optional<std::size_t> found;
        std::size_t offset = record_size() - numbers_size;
        DictionaryRecord::numbers(dictionary_.records.front(), [&](const char* name, std::int32_t) {
            if (name == wanted) found = offset;
            offset += 4;
        });
        return found;
    }

    static std::int64_t number_for(const ChangedSetting& change) {
        if (change.is_of_speed()) return change.base_speed();
        if (change.key.name == "script") return change.script_id();
        if (change.key.name != "ai") return change.after.integer();
        const Settings::Rows& profiles = change.tuned.rows("ai");
        const auto profile = profiles.find(change.after.text());
        if (profile == profiles.end()) return parse_integer(change.after.text()).value_or(0);
        if (profile->second.find("number") == nullptr)
            throw InputError("a dictionary names a profile by its number, and this one has none");
        return profile->second.value("number").integer();
    }

    void write_name(const ChangedSetting& change) {
        const DictionaryRecord& record = dictionary_.records[index_of_row(change)];
        const auto encoded = [&](const std::string& name) {
            return transcode(name, "UTF-8", iconv_name(record.encoding));
        };
        // Up to three of the bytes before the numbers may be padding, and the name's NUL takes one more.
        const std::size_t field = record_size() - name_offset - numbers_size;
        const std::size_t sure = std::min(field, options_.name_bytes.value_or(field % 4 == 0 ? field - 3 : field));
        const std::size_t old_size = encoded(record.name).value_or("").size();
        const std::size_t room = std::max(std::max<std::size_t>(sure, 1) - 1, old_size);
        std::optional<std::string> name = encoded(change.after.text());
        if (!name || name->find('\0') != std::string::npos) throw InputError("its encoding cannot say that name");
        if (name->size() > room)
            throw InputError(fmt::format("the name takes {} bytes, but a record has room for {}", name->size(), room));
        name->resize(std::min(field, std::max(name->size() + 1, old_size)));
        put(change, name_offset, *name);
    }

    DictionaryOptions options_;
    Dictionary dictionary_;
};

class ExportedPoints : public ExportedRecords {
public:
    explicit ExportedPoints(const DataFile& file)
        : ExportedRecords(file, "spawn"), ms_per_unit_(file.options["pos_interval"] == Value("s") ? 1000 : 1) {
        for (const PointRecord& point : read_points(ExportedRecords::bytes(), {}, Origin::of(file.path.string())))
            add_record(point.id);
    }

    [[nodiscard]] Fit fit(const ChangedSetting& change) const override {
        const std::string& key = change.key.name;
        return key == "at" || key == "npc" || key == "respawn_ms" ? Fit::has_value : Fit::no_field;
    }

    void write(const ChangedSetting& change) override {
        enum Offset : std::uint8_t { x = 4, y = 8, npc = 12, interval = 16 };
        if (fit(change) != Fit::has_value || change.after.is_null())
            throw InputError("a refresh-point file has no field for it");
        if (change.key.name == "npc") return put_number(change, npc, change.after.integer());
        if (change.key.name == "at") {
            put_number(change, x, change.after.list()[0].integer());
            return put_number(change, y, change.after.list()[1].integer());
        }
        if (change.after.integer() % ms_per_unit_ != 0) throw InputError("its intervals are whole seconds");
        put_number(change, interval, change.after.integer() / ms_per_unit_);
    }

private:
    std::int64_t ms_per_unit_;
};

} // namespace

std::int32_t ChangedSetting::base_speed() const {
    if (!(tuned_value("walk_ms") == tuned_value("run_ms")))
        throw InputError("it has one base speed, so walk_ms and run_ms must be equal");
    if (const std::optional<std::int32_t> speed = speed_for(after.integer())) return *speed;
    const std::int64_t slower = 1000 / after.integer();
    throw InputError(fmt::format("its base speed is whole cells a second, so the nearest steps take {} ms",
                                 slower == 0 ? "1000" : fmt::format("{} and {}", 1000 / (slower + 1), 1000 / slower)));
}

std::int32_t ChangedSetting::script_id() const {
    const std::int64_t id = after.text().empty() ? 0 : parse_integer(after.text()).value_or(-1);
    if (id < 0 || id > max_number) throw InputError("it names a script by a number");
    return static_cast<std::int32_t>(id);
}

std::unique_ptr<ExportedFile> export_dictionary(const DataFile& file) {
    return std::make_unique<ExportedDictionary>(file);
}
std::unique_ptr<ExportedFile> export_refresh_points(const DataFile& file) {
    return std::make_unique<ExportedPoints>(file);
}

} // namespace npcsim
