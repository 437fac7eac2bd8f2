#pragma once

// What the files of this folder share. They call only the wide functions of Windows, so the computer's code page never
// matters.

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <io.h>

#include <memory>
#include <string>
#include <string_view>

namespace npcsim::platform {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline Handle owned(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }
inline HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

/// These two put a substitute in place of what they cannot convert.
std::wstring to_wide(std::string_view text, UINT code_page = CP_UTF8);
std::string from_wide(std::wstring_view text, UINT code_page = CP_UTF8);

/// Sets `errno` for the last failure of a Windows function.
void set_errno();

} // namespace npcsim::platform
