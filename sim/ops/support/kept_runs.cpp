#include "ops/support/kept_runs.hpp"

#include "core/error.hpp"
#include "formats/io/output_log.hpp"
#include "ops/support/shell_words.hpp"
#include "study/results_file.hpp"

#include <fmt/format.h>

namespace npcsim::ops {

KeptRuns::KeptRuns(const StudyRequest& request, Study& study, const Context& context)
    : request_(request), study_(study), context_(context) {
    // Only the command line keeps runs unasked. Its watchdog may exit the process before the study has stopped.
    if (request.always_keeps_runs) OutputLog::instance().set_rescue([this] { return has_new_runs_ ? save() : ""; });
}

KeptRuns::~KeptRuns() {
    if (!request_.always_keeps_runs) return;
    // Freeing a large study takes long enough for the watchdog to exit the process, and it then needs the message.
    OutputLog::instance().set_rescue([message = saved_message()] { return message; });
}

std::string KeptRuns::saved_message() {
    const std::scoped_lock lock(results_mutex_);
    return message_.value_or("");
}

bool KeptRuns::ResumedFile::is_unchanged() const {
    return !path.empty() && id_of_file(path) && hash_text(read_file(path)) == checksum;
}

// A stream cannot be read back, so it never holds kept runs.
Path KeptRuns::named_file() const {
    for (const Path& path : {request_.resume.value_or(""), request_.outputs.results}) {
        if (!path.empty() && !Destination(path).is_stream) return path;
    }
    return {};
}

// A generated name has the study's fingerprint in it, so that each study finds its own file.
Path KeptRuns::main_file() const {
    if (Path named = named_file(); !named.empty()) return named;
    return fmt::format("npcsim-{}-{}.json", study_.results.fingerprint.substr(0, 8), study_.first_seed());
}

Results KeptRuns::read(const Path& file, ResumedFile& source) const {
    const std::string text = read_file(file);
    Results kept = results_from_text(text, file.string());
    check_same_study(study_.results, "this command", kept, file.string());
    source = {file, hash_text(text), kept.unfinished_seeds(kept.done).empty()};
    return kept;
}

void KeptRuns::resume(const SeedSet& planned) {
    const Path file = request_.resume->empty() ? main_file() : *request_.resume;
    // Only the result file may replace the runs that the study resumes from.
    check_outputs({request_.outputs.csv, request_.outputs.junit, request_.outputs.html.path}, {file});
    // A missing file that nobody named is a fresh start, so that a requeued job can always ask to resume.
    if (request_.resume->empty() && !std::filesystem::exists(file)) return;
    Results kept = read(file, main_);
    if (Destination(file).is_stream) main_ = {};
    // An interrupted extension has more runs than the file itself. Any other file of that name is the user's own, and
    // is left alone.
    if (id_of_file(extension_file())) {
        Diagnostics().attempt([&] {
            ResumedFile source;
            Results extended = read(extension_file(), source);
            if (!kept.done.without(extended.done).empty() || !extended.done.without(planned).empty()) return;
            kept = std::move(extended);
            extension_ = source;
        });
    }
    study_.results.merge(kept);
}

void KeptRuns::add_runs(const std::function<void(const WorkerPool&)>& work) {
    const std::scoped_lock lock(results_mutex_);
    WorkerPool pool = context_.worker_pool();
    pool.has_finished_a_run = &has_new_runs_;
    // The other processes of a cluster may have runs to hand over, even if this one has none.
    if (pool.cluster != nullptr && pool.cluster->size() > 1) has_new_runs_ = true;
    work(pool);
}

std::string KeptRuns::save() {
    const std::scoped_lock lock(results_mutex_);
    if (message_) return *message_;
    const bool is_wanted = context_.is_first_process() && (request_.always_keeps_runs || !named_file().empty());
    try {
        message_ = is_wanted ? write() : "stopped before the end";
    } catch (const InputError& problem) {
        message_ = fmt::format("the finished runs could not be kept: {}", problem.what());
    }
    return *message_;
}

std::string KeptRuns::write() {
    const bool is_extending = !extension_.path.empty();
    const ResumedFile& source = is_extending ? extension_ : main_;
    const bool replaces_source = (is_extending || !source.is_finished) && source.is_unchanged();
    const Path new_file = source.path.empty() ? main_file() : extension_file();
    std::optional<ReservedName> reserved;
    const Path file = replaces_source ? source.path : reserved.emplace(new_file).path();
    write_file(file, results_to_text(study_.results));

    const bool is_found_again = replaces_source || file == new_file;
    // The advice names a file only if a plain --resume would not find the runs.
    Path to_resume = file;
    if (is_found_again) to_resume = main_.path.empty() ? "" : request_.resume.value_or("");
    return fmt::format("{} finished runs are kept in {}. To go on, run the same command with --resume{}.",
                       study_.results.done.size(), file.string(), to_resume.empty() ? "" : ' ' + path_word(to_resume));
}

void KeptRuns::discard() {
    const std::scoped_lock lock(results_mutex_);
    message_ = "";
    if (!context_.is_first_process()) return;
    if (extension_.is_unchanged()) std::filesystem::remove(extension_.path);
    if (request_.resume && request_.resume->empty() && named_file().empty() && main_.is_unchanged())
        std::filesystem::remove(main_.path);
}

} // namespace npcsim::ops
