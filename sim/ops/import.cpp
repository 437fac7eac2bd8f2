#include "ops/import.hpp"

#include "core/dice.hpp"
#include "core/error.hpp"
#include "import/front_ends.hpp"
#include "ops/support/outputs.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::ops {
namespace {

/// Lists a checksum for each file that imports have written, by which a later import tells those from edited files.
constexpr const char* checksums_name = ".import-checksums";

using Checksums = std::map<std::string, std::string>;

std::string checksum_of(std::string_view bytes) { return fmt::format("{:016x}", hash_text(bytes)); }

Checksums read_checksums(const Path& path) {
    Checksums checksums;
    const std::string bytes = is_unused(path) ? "" : read_file(path);
    for (std::string_view rest = bytes; !rest.empty();) {
        const std::string_view line = trimmed(take_line(rest));
        if (const std::size_t gap = line.find(' '); gap != std::string_view::npos)
            checksums.emplace(line.substr(gap + 1), line.substr(0, gap));
    }
    return checksums;
}

/// Returns the files to write, and notes those that are kept. Throws InputError if an edit would be lost.
FileContents files_to_write(const ImportRequest& request, ImportResult& result) {
    // A folder that is yet to be made could hide an input behind "new/..".
    const Path folder = platform::real_path(request.folder);
    Checksums checksums = read_checksums(folder / checksums_name);
    FileContents files;
    std::vector<std::string> edited;
    for (const auto& [name, bytes] : result.world.files) {
        const Path path = folder / name;
        const std::string fresh = checksum_of(bytes);
        const std::string earlier = std::exchange(checksums[name], fresh);
        const std::string present = request.force || is_unused(path) ? fresh : checksum_of(read_file(path));
        if (present == fresh || present == earlier) files.emplace_back(path, bytes);
        else (earlier == fresh ? result.kept : edited).push_back(name);
    }
    if (!edited.empty()) {
        const std::size_t count = edited.size();
        edited.resize(std::min<std::size_t>(count, 5));
        throw InputError(
            fmt::format("{}: the import would replace your own changes to {}{}, so nothing was written. Name "
                        "another folder, or add --force.",
                        request.folder.string(), fmt::join(edited, ", "), count > edited.size() ? " and more" : ""));
    }
    std::string& list = files.emplace_back(folder / checksums_name, "").second;
    for (const auto& [name, checksum] : checksums) list += fmt::format("{} {}\n", checksum, name);
    return files;
}

} // namespace

ImportResult import_server(const ImportRequest& request, const Context& context) {
    if (request.folder.empty()) throw InputError("-o is empty. Name a folder.");
    check_is_folder_name(request.folder);
    if (!std::filesystem::is_directory(request.tree))
        throw InputError(
            fmt::format("{}: this is no folder. Name the top of the server's checkout.", request.tree.string()));
    importing::ServerFiles tree(request.tree);
    Diagnostics diagnostics;
    const importing::ServerData data = importing::read_server(request.server, tree, request.scenes, diagnostics);
    ImportResult result{importing::map_to_world(data, request.server, diagnostics), {}};

    const FileContents files = files_to_write(request, result);
    std::vector<Path> outputs;
    for (const auto& file : files) outputs.push_back(file.first);
    check_outputs(outputs, tree.paths_read());
    for (const Path& path : outputs) make_folder(path.parent_path());
    write_files(files, context.cancel);
    context.warn(diagnostics);
    return result;
}

Value json_of(const ImportResult& result) {
    const importing::ImportedWorld& world = result.world;
    Value::List skills;
    for (const auto& [name, use] : world.skills) {
        skills.emplace_back(Value::Object{
            {"skill", name}, {"status", word(use.support)}, {"rows", use.rows}, {"rows_modelled", use.rows_modelled}});
    }
    Value left_out = Value::Object{};
    for (const auto& [condition, rows] : world.rows_left_out) left_out.add(condition, rows);
    return Value::Object{{"types", world.types},
                         {"monsters", world.monsters},
                         {"scenes", world.scenes},
                         {"skill_rows", world.skill_rows()},
                         {"skill_rows_modelled", world.skill_rows_modelled()},
                         {"skill_rows_left_out", left_out},
                         {"skills", skills},
                         {"kept", Value::List(result.kept.begin(), result.kept.end())}};
}

} // namespace npcsim::ops
