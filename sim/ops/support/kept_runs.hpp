#pragma once

// Keeps the finished runs of a cancelled study in a file, and resumes from that file.

#include "ops/studies.hpp"

#include <atomic>
#include <mutex>

namespace npcsim::ops {

/// The runs are kept in the file of `resume`, or else the result file, or else a file that is named after the study.
/// They replace only the unfinished file that the study resumed from. So the extension of a finished result is kept
/// beside that result, with ".unfinished" added to the name, where the next resume looks for it. (To extend a
/// result is to resume it with more runs.)
class KeptRuns {
public:
    /// Until the destructor, a process that has to exit without waiting for the study also saves the runs.
    KeptRuns(const StudyRequest& request, Study& study, const Context& context);
    KeptRuns(const KeptRuns&) = delete;
    KeptRuns& operator=(const KeptRuns&) = delete;
    ~KeptRuns();

    /// Adds the kept runs to the study. `planned` are all the seeds that the study may run. Throws InputError.
    void resume(const SeedSet& planned);
    /// Calls `work`, which adds runs to the study on the given pool. The runs are not saved while it does.
    void add_runs(const std::function<void(const WorkerPool&)>& work);
    /// Saves the runs once, and returns a message that says where they are. Any thread may call this.
    std::string save();
    /// For a study that has written its outputs. Removes the files of kept runs that the user did not name.
    void discard();

private:
    /// A file that the study resumed from.
    struct ResumedFile {
        Path path;
        std::uint64_t checksum = 0;
        bool is_finished = false;

        [[nodiscard]] bool is_unchanged() const;
    };

    [[nodiscard]] Path named_file() const;
    [[nodiscard]] Path main_file() const;
    [[nodiscard]] Path extension_file() const { return main_file() += ".unfinished"; }
    Results read(const Path& file, ResumedFile& source) const;
    std::string write();
    std::string saved_message();

    const StudyRequest& request_;
    Study& study_;
    const Context& context_;
    ResumedFile main_;
    ResumedFile extension_;
    std::atomic<bool> has_new_runs_ = false;
    std::mutex results_mutex_;
    std::optional<std::string> message_;
};

} // namespace npcsim::ops
