#include "formats/io/input_files.hpp"

#include "core/error.hpp"
#include "formats/binary/struct_file.hpp"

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
        fail(named_at, problem.what());
    }
}

} // namespace npcsim
