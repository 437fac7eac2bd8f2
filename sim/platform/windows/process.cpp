#include "platform/process.hpp"

#include "core/error.hpp"
#include "platform/windows/win32.hpp"

#include <fcntl.h>
#include <objbase.h>
#include <shellapi.h>

#include <cstdlib>

namespace npcsim::platform {
namespace {

std::atomic<bool> is_interrupted = false;
std::atomic<bool> is_abandoning = false;
void (*abandon_process)() = nullptr;

// Windows calls this on a new thread for Ctrl-C, Ctrl-Break and a console that closes. After the last of those it ends
// the process as soon as this returns.
BOOL WINAPI handle_interruption(DWORD) {
    // A second Ctrl-C ends the process at once, unless it comes so soon that it might be the same one.
    if (is_abandoning) return FALSE;
    if (is_interrupted.exchange(true)) Sleep(INFINITE);
    Sleep(500);
    is_abandoning = true;
    abandon_process();
    return TRUE;
}

/// Quotes a word so that a program's C library finds it again. Only backslashes before a quote need doubling.
std::wstring quoted_argument(const std::string& word) {
    std::wstring quoted = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t c : to_wide(word)) {
        if (c == L'"') quoted.append(backslashes + 1, L'\\');
        backslashes = c == L'\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    return quoted.append(backslashes, L'\\') + L'"';
}

/// Windows would look in the working folder first, where a checkout may have a program of the same name.
std::wstring find_on_path(const std::string& name) {
    const wchar_t* folders = _wgetenv(L"PATH");
    std::wstring path(32768, L'\0');
    path.resize(SearchPathW(folders != nullptr ? folders : L";", to_wide(name).c_str(), L".exe",
                            static_cast<DWORD>(path.size()), path.data(), nullptr));
    if (path.empty()) throw InputError(name + " cannot be run: it is in no folder of the PATH");
    return path;
}

Handle open_for_child(const Path& path, DWORD rights, DWORD creation) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return owned(CreateFileW(path.c_str(), rights, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                             creation, 0, nullptr));
}

} // namespace

// `argv` is in the computer's code page, which may lack the characters that were typed.
std::vector<std::string> command_line(int, char**) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int i = 0; i < count; ++i) words.push_back(from_wide(wide[i]));
    LocalFree(wide);
    return words;
}

void prepare_process(void (*abandon)()) {
    abandon_process = abandon;
    SetConsoleCtrlHandler(handle_interruption, TRUE);
    // In text mode every line feed would get a carriage return, even one inside a recording.
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

CancelToken interrupt_token() { return CancelToken(is_interrupted); }

bool run_program(std::vector<std::string> words, const Path& output, const Path& errors) {
    const std::wstring program = find_on_path(words.front());
    std::wstring line;
    for (const std::string& word : words) line += quoted_argument(word) + L' ';
    const Handle input_file = open_for_child("NUL", GENERIC_READ, OPEN_EXISTING);
    const Handle output_file = open_for_child(output, GENERIC_WRITE, CREATE_ALWAYS);
    const Handle errors_file = open_for_child(errors, GENERIC_WRITE, CREATE_ALWAYS);
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = input_file.get();
    start.hStdOutput = output_file.get();
    start.hStdError = errors_file.get();
    PROCESS_INFORMATION started{};
    if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &started) ==
        0) {
        set_errno();
        throw InputError(words.front() + " cannot be run: " + failure_reason());
    }
    const Handle process(started.hProcess);
    const Handle thread(started.hThread);
    WaitForSingleObject(process.get(), INFINITE);
    DWORD exit_code = 0;
    return GetExitCodeProcess(process.get(), &exit_code) != 0 && exit_code == 0;
}

void open_in_browser(const Path& page) {
    const Path file = full_path(page);
    SHELLEXECUTEINFOW request{};
    request.cbSize = sizeof request;
    request.fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI; // this process may exit straight afterwards
    request.lpFile = file.c_str();
    request.nShow = SW_SHOWNORMAL;
    CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    if (ShellExecuteExW(&request) == 0) throw InputError("Windows has no program for .html files");
}

void* load_function(const char*, const char*) { throw InputError("the Windows program is built without it"); }

} // namespace npcsim::platform
