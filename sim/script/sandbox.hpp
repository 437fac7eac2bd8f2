#pragma once

// Lua reports errors by longjmp, which can leave any function that calls Lua or that Lua calls. So in a function with a
// `lua_State*` parameter, no object with a destructor may be alive across a call into Lua.

#include "script/arena.hpp"
#include "script/source.hpp"

#include <cstdint>
#include <functional>
#include <lua.hpp>

namespace npcsim {

struct ScriptContext;

/// A Lua state with budgets for instructions and memory. The state is reset after each job.
class LuaSandbox {
public:
    static constexpr std::int64_t max_instructions = 1'000'000;
    static constexpr int deepest_calls = 120;
    /// These two bound what a single instruction can cost.
    static constexpr std::size_t longest_string = 4096;
    static constexpr std::size_t largest_block = std::size_t{256} << 10;

    using Job = std::function<void(lua_State*)>;

    /// Every later job starts from the state that `set_up` leaves. Throws ScriptFault.
    LuaSandbox(Arena& arena, const Job& set_up);
    LuaSandbox(const LuaSandbox&) = delete;
    LuaSandbox& operator=(const LuaSandbox&) = delete;

    /// Throws ScriptFault.
    void run(const Job& job);

    static LuaSandbox& of(lua_State* lua) { return **static_cast<LuaSandbox**>(lua_getextraspace(lua)); }

    /// Ends the job with an error that no `pcall` can catch. `problem` must outlive the job.
    int stop(const char* problem);
    /// Counts work that is done outside the interpreter against the instruction budget.
    void charge(std::int64_t instructions, const char* problem);
    /// Allocates memory that lasts until the job ends, and counts against the job's budget.
    void* scratch(std::size_t size);
    /// Stops a job whose calls are nested too deep, or that has been stopped before.
    void check();

    /// The context of the job, for the functions that it calls. Null while the script loads.
    ScriptContext* call = nullptr;

private:
    static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t new_size);
    void attempt(const Job& job);
    [[nodiscard]] int script_line() const;
    [[nodiscard]] ScriptFault fault() const;

    Arena& arena_;
    Arena::Image image_;
    lua_State* lua_ = nullptr;
    const Job* job_ = nullptr;
    std::int64_t instructions_left_ = 0;
    const char* stopped_by_ = nullptr;
    int stopped_at_ = 0;
};

/// The chunk name of a user's script. Lua starts its messages with this name, without the '='.
inline constexpr const char* script_chunk = "=script";

} // namespace npcsim
