// Stands in, under wine, for the Windows programs that npcsim meets. Its own name says for which.

#include <windows.h>

#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <string>

namespace {

bool exists(const std::wstring& file) { return GetFileAttributesW(file.c_str()) != INVALID_FILE_ATTRIBUTES; }

void append(const wchar_t* file, const std::string& text) {
    std::FILE* stream = _wfopen(file, L"ab");
    std::fputs(text.c_str(), stream);
    std::fclose(stream);
}

/// Holds a file open as Excel does, which lets others read it, or else `alone`. The file "held" says that it has begun,
/// and it ends when that is removed.
int excel(const wchar_t* file, bool alone) {
    // Wine may close a program's files a moment after that program has ended.
    for (int tries = 0; CreateFileW(file, GENERIC_READ | GENERIC_WRITE, alone ? 0 : FILE_SHARE_READ, nullptr,
                                    OPEN_EXISTING, 0, nullptr) == INVALID_HANDLE_VALUE;
         ++tries) {
        if (tries == 250) {
            std::fprintf(stderr, "excel: cannot open the file: error %lu\n", GetLastError());
            return 1;
        }
        Sleep(20);
    }
    append(L"held", "");
    while (exists(L"held")) Sleep(20);
    return 0;
}

/// Adds the page's Linux path to the file "opened".
int browser(const wchar_t* page) {
    const auto function = GetProcAddress(GetModuleHandleW(L"kernel32"), "wine_get_unix_file_name");
    const auto linux_path = reinterpret_cast<char* (*)(const wchar_t*)>(reinterpret_cast<void*>(function));
    append(L"opened", linux_path(page) + std::string("\n"));
    return 0;
}

void move_to_stream(const std::wstring& file, std::FILE* stream) {
    _setmode(_fileno(stream), _O_BINARY);
    std::FILE* source = _wfopen(file.c_str(), L"rb");
    for (int byte = 0; (byte = std::fgetc(source)) != EOF;) std::fputc(byte, stream);
    std::fclose(source);
    DeleteFileW(file.c_str());
}

/// Hands the arguments to Linux's git. Wine can start a Linux program but cannot wait for one, so files bring the
/// answer.
int git(std::wstring arguments) {
    if (const std::size_t drive = arguments.find(L"\"Z:/"); drive != std::wstring::npos) arguments.erase(drive + 1, 2);
    const std::wstring base = L"/tmp/npcsim-git-" + std::to_wstring(GetCurrentProcessId());
    std::wstring line = LR"(sh -c "git \"$@\" >$0.out 2>$0.err && : >$0.0 || : >$0.1" )" + base + L' ' + arguments;
    STARTUPINFOW start{};
    PROCESS_INFORMATION started{};
    if (CreateProcessW(L"Z:/bin/sh", line.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &start, &started) == 0)
        return 127;
    const std::wstring files = L"Z:" + base;
    while (!exists(files + L".0") && !exists(files + L".1")) Sleep(5);
    move_to_stream(files + L".out", stdout);
    move_to_stream(files + L".err", stderr);
    DeleteFileW((files + L".0").c_str());
    return DeleteFileW((files + L".1").c_str()) != 0 ? 1 : 0;
}

} // namespace

int wmain(int count, wchar_t** words) {
    const std::wstring name = words[0];
    if (name.ends_with(L"excel.exe")) return excel(words[1], count > 2);
    if (name.ends_with(L"browser.exe")) return browser(words[1]);
    const std::wstring line = GetCommandLineW();
    return git(line.substr(line.find(L' ') + 1));
}
