#include "ops/export.hpp"

#include "core/error.hpp"
#include "ops/support/outputs.hpp"
#include "settings/change_effects.hpp"

namespace npcsim::ops {

ExportResult export_tuning(const ExportRequest& request, const Context& context) {
    if (request.folder.empty()) throw InputError("-o is empty. Name a folder.");
    check_is_folder_name(request.folder);
    const Inputs& inputs = request.inputs;
    Diagnostics diagnostics;
    // A row that this scenario never spawns is still shipped, so no change is without effect here.
    ChangeEffects ignored;
    diagnostics.change_effects = &ignored;
    const Loaded tuned = load(inputs, diagnostics);
    Diagnostics repeated;
    const Loaded base = load({inputs.scenario, inputs.bare, {}, {}, {}}, repeated);
    ExportResult exported =
        export_files(base, tuned.scenario, inputs.bare ? inputs.bare->dict : inputs.scenario, diagnostics);

    FileContents files;
    std::vector<Path> outputs;
    for (const auto& [name, bytes] : exported.files) {
        // A folder that is yet to be made could hide an input behind "new/..".
        const Path path = request.folder / name;
        outputs.push_back(platform::real_path(path.parent_path() / ".") / path.filename());
        files.emplace_back(outputs.back(), bytes);
    }
    std::vector<Path> files_read = base.files;
    files_read.insert(files_read.end(), tuned.files.begin(), tuned.files.end());
    check_outputs(outputs, files_read);
    for (const Path& path : outputs) make_folder(path.parent_path());
    write_files(files, context.cancel);
    context.warn(diagnostics);
    return exported;
}

Value json_of(const ExportResult& exported) {
    Value::List files;
    Value::List written;
    Value::List left_out;
    for (const auto& file : exported.files) files.emplace_back(file.first.generic_string());
    for (const ExportResult::Change& change : exported.changes) {
        Value entry = Value::Object{{"key", change.key},
                                    {"from", change.before},
                                    {"to", change.after},
                                    {"file", change.file.empty() ? Value() : Value(change.file)}};
        if (is_left_out(change)) entry.add("reason", change.why_not);
        (is_left_out(change) ? left_out : written).push_back(std::move(entry));
    }
    return Value::Object{{"files", files}, {"written", written}, {"left_out", left_out}};
}

} // namespace npcsim::ops
