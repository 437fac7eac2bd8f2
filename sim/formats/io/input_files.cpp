#include "formats/io/input_files.hpp"

#include "core/error.hpp"
#include "formats/binary/struct_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {

Path InputFiles::path_of(std::string name, const Origin& named_at) const {
    std::replace(name.begin(), name.end(), '\\', '/');
    return (named_at.is(Source::Kind::option) ? working_folder_ : Path(named_at.source->name).parent_path()) / name;
}

std::string InputFiles::read(const Path& path, std::size_t max_bytes, Source::Kind kind) {
    paths_.push_back(path);
    if (reader_) return reader_(path, max_bytes);
    return kind == Source::Kind::binary ? read_struct_file(path) : read_file(path, max_bytes);
}

std::pair<std::string, Origin> InputFiles::read_named(const std::string& name, const Origin& named_at,
                                                      Source::Kind kind, std::size_t max_bytes) {
    const Path path = path_of(name, named_at);
    try {
        return {read(path, max_bytes, kind), Origin::of(path.string(), kind)};
    } catch (const InputError& problem) {
        // In double quotes, TOML turns the \n of "tables\npcs.csv" into a line end.
        constexpr std::string_view controls = "\b\t\n\f\r";
        const std::size_t at = name.find_first_of(controls);
        if (at == std::string::npos) fail(named_at, problem.what());
        const auto as_typed = [&](char c) {
            const std::size_t which = controls.find(c);
            return which == std::string_view::npos ? std::string(1, c) : std::string{'\\', "btnfr"[which]};
        };
        std::string typed;
        for (const char c : name) typed += as_typed(c);
        fail(named_at,
             fmt::format("the file name \"{}\" has the escape {} in it. Write a path with / between its folders.",
                         typed, as_typed(name[at])));
    }
}

} // namespace npcsim
