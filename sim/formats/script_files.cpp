#include "formats/script_files.hpp"

#include "formats/io/encoding.hpp"
#include "settings/numbers.hpp"

namespace npcsim {
namespace {

class ScriptEmbedder {
public:
    ScriptEmbedder(Settings& settings, const Path& folder, const NamedFileReader& read)
        : scripts_(settings.rows(table_named("script"))), folder_(platform::full_path(folder / ".")), read_(read) {
        for (const auto& [name, row] : scripts_) defined_.insert(name);
    }

    /// Reads the `file` of each `[script]` row. If a row has both `file` and `source`, the later layer wins.
    void read_rows() {
        for (auto& [name, row] : scripts_) {
            const Setting* file = row.find("file");
            const Setting* source = row.find("source");
            if (file == nullptr) continue;
            if (source != nullptr && source->origin.source == file->origin.source)
                fail(file->origin, "script." + name + " has both file and source. Remove one.");
            if (source == nullptr || source < file) store(row, read_(file->value.text(), file->origin));
            row.erase("file");
        }
    }

    /// If `name` is a file name, embeds that file and replaces `name` with the name of its row.
    void resolve(Value& name, const Origin& named_at) {
        const std::string& text = name.text();
        const bool looks_like_file = text.find_first_of("./\\") != std::string::npos;
        if (!looks_like_file || defined_.contains(text)) return;
        const auto [entry, is_new] = embedded_.try_emplace({named_at.source.get(), text});
        if (is_new) entry->second = embed(text, named_at);
        name = entry->second;
    }

    /// Returns the name of the file's row.
    std::string embed(const std::string& file_name, const Origin& named_at) {
        auto file = read_(file_name, named_at);
        std::string row = platform::relative_path(platform::full_path(file.second.source->name), folder_).string();
        if (row.starts_with('@')) row.insert(0, "./"); // or the name would read as a tag
        store(scripts_[row], std::move(file));
        return row;
    }

    void resolve_commands(Setting& commands) {
        Value::List entries = commands.value.list();
        for (Value& entry : entries) {
            Value::Object members = entry.object();
            const std::uint32_t line = entry.line;
            for (auto& [key, value] : members) {
                if (key == "script") resolve(value, commands.origin.at(line));
            }
            entry = std::move(members);
            entry.line = line;
        }
        commands.value = std::move(entries);
    }

private:
    static void store(Row& row, std::pair<std::string, Origin>&& file) {
        auto& [bytes, origin] = file;
        if (bytes.starts_with("\x1bLua"))
            fail(origin, "this is Lua bytecode, which is never loaded. Give the source text.");
        row.origin = origin;
        row.set(*find_key(table_named("script").keys, "source"), decode_text(std::move(bytes), origin), origin);
    }

    Settings::Rows& scripts_;
    std::set<std::string> defined_;
    /// The row of each file that has been read, by the source that named it and the name that was written.
    std::map<std::pair<const Source*, std::string>, std::string> embedded_;
    Path folder_;
    const NamedFileReader& read_;
};

} // namespace

void embed_scripts(Settings& settings, const Path& folder, const NamedFileReader& read) {
    ScriptEmbedder embedder(settings, folder.empty() ? "." : folder, read);
    embedder.read_rows();
    for (const char* table : {"", "rules", "npc"}) {
        for (auto& [name, row] : settings.rows(table_named(table))) {
            for (Setting& setting : row.settings) {
                const std::string& key = setting.key->name;
                if (key == "script" || key == "formulas") embedder.resolve(setting.value, setting.origin);
                if (key == "command") embedder.resolve_commands(setting);
            }
        }
    }
}

} // namespace npcsim
