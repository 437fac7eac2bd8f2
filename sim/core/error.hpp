#pragma once

#include <stdexcept>
#include <string>

namespace npcsim {

/// An error that the user can put right. The message gives the file, the place, the cause and what to do.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A fault in npcsim itself.
class BrokenInvariant : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

/// Checks an invariant, in release builds too.
inline void ensure(bool holds, const char* invariant) {
    if (!holds) [[unlikely]]
        throw BrokenInvariant(invariant);
}

} // namespace npcsim
