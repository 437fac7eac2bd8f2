#pragma once

#include "formats/io/output_files.hpp"
#include "settings/value.hpp"

#include <string>
#include <vector>

namespace npcsim::testing {

/// A file of the project.
Path project_file(const std::string& relative);
/// A file of third-party data beside the project, which may be absent. NPCSIM_SHARED_DIR names another folder.
Path shared_file(const std::string& relative);

/// The npcsim under test. tests/windows/run puts the Windows program in its place, through NPCSIM_WINDOWS_PROGRAM.
std::string program();
std::string linux_program();
bool is_windows();
/// Replaces the first `old` in `text` with `fresh`. Throws if there is none.
std::string replaced(std::string text, const std::string& old, const std::string& fresh);
/// Whether a text, such as a command's help, has this option as a whole word.
bool mentions_option(const std::string& text, const std::string& option);

struct Output {
    int exit_code = -1;
    std::string out;
    std::string err;
    double seconds = 0;
    double peak_megabytes = 0;
    double cpu_seconds = 0;

    [[nodiscard]] Value json() const;
};

/// A temporary folder to run programs in.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    [[nodiscard]] Path path(const std::string& name) const { return folder_ / name; }
    void write(const std::string& name, const std::string& bytes) const;
    [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }
    /// Copies the files of one of the project's folders here.
    void copy_from(const std::string& project_folder) const;

    /// Runs the built program.
    Output npcsim(std::vector<std::string> arguments) const;
    Output run(std::vector<std::string> command) const;
    /// Runs lines of bash with npcsim on the PATH. In them, `await CONDITION` waits until that command succeeds.
    [[nodiscard]] Output script(const std::string& lines) const;

    /// The final hash of `npcsim run ARGUMENTS`. Throws if that fails.
    [[nodiscard]] std::string hash_of(std::vector<std::string> arguments) const;
    /// What `npcsim ARGUMENTS` says on standard error. Throws unless it exits 2.
    [[nodiscard]] std::string error_of(std::vector<std::string> arguments) const;

private:
    Path folder_;
};

} // namespace npcsim::testing
