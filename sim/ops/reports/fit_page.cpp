#include "ops/reports/fit_page.hpp"

#include "formats/output/wording.hpp"
#include "ops/support/shell_words.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

std::string command_of_fit(const ops::FitRequest& request) {
    const ops::TuneRequest& search = request.search;
    const ops::TuneRequest defaults;
    std::string command = fmt::format("npcsim tune{} --each --vary {} --target {}", arguments_for(search.inputs),
                                      shell_word(search.vary), shell_word(search.target));
    for (const std::string& change : request.with) command += " --with " + shell_word(change);
    if (search.tolerance != defaults.tolerance) command += " --tolerance " + shell_word(search.tolerance);
    if (search.allow_missing != defaults.allow_missing)
        command += " --allow-missing " + shell_word(search.allow_missing);
    if (search.max_runs != defaults.max_runs) command += fmt::format(" --runs {}", search.max_runs);
    return command;
}

} // namespace

Value fit_page_data(const ops::FitRequest& request, const ops::FitResult& result, const RunSettings& run,
                    const std::vector<std::string>& messages) {
    Value::List unfitted;
    for (const ops::FittedRow& row : result.rows) {
        if (!row.is_fitted()) unfitted.emplace_back(fmt::format("{}: {}", row.row, row.answer()));
    }
    const std::string answer = fmt::format("{} of {} fitted, and confirmed on fresh seeds.",
                                           grouped(result.fitted_count()), counted(std::ssize(result.rows), "row"));
    Value data = Value::Object{{"kind", "tune"},
                               {"title", run.name},
                               {"scope", fmt::format("{} · {}", result.key, counted(result.runs, "run"))},
                               {"answers", Value::List{answer}},
                               {"fit", ops::json_of(result)},
                               {"unfitted", unfitted},
                               {"warnings", Value::List(messages.begin(), messages.end())},
                               {"command", fmt::format("{} --seed {}", command_of_fit(request), run.seed)}};
    for (const char* unused : {"expectations", "caveats", "variants", "watch"}) data.add(unused, Value::List{});
    return data;
}

} // namespace npcsim
