#include "script/sandbox.hpp"

#include <charconv>
#include <cstring>
#include <new>

namespace npcsim {
namespace {

constexpr int instructions_between_checks = 100;
constexpr const char* out_of_memory = "it used over 8 MB of memory";

} // namespace

LuaSandbox::LuaSandbox(Arena& arena, const Job& set_up) : arena_(arena) {
    arena_.restore({});
    lua_ = lua_newstate(allocate, this);
    if (lua_ == nullptr) throw std::bad_alloc();
    *static_cast<LuaSandbox**>(lua_getextraspace(lua_)) = this;
    lua_gc(lua_, LUA_GCSTOP);
    attempt(set_up);
    image_ = arena_.save();
}

void LuaSandbox::run(const Job& job) {
    arena_.restore(image_);
    attempt(job);
}

// The job runs as a coroutine, because an error then leaves the call stack in place, where the line can be found.
void LuaSandbox::attempt(const Job& job) {
    job_ = &job;
    instructions_left_ = max_instructions;
    stopped_by_ = nullptr;
    stopped_at_ = 0;
    const auto count = [](lua_State* lua, lua_Debug*) {
        of(lua).charge(instructions_between_checks,
                       "it ran for over 1,000,000 instructions. Look for an endless loop.");
    };
    lua_sethook(lua_, count, LUA_MASKCOUNT, instructions_between_checks);
    lua_pushcfunction(lua_, [](lua_State* lua) {
        (*of(lua).job_)(lua);
        return 0;
    });
    int results = 0;
    if (lua_resume(lua_, nullptr, 0, &results) != LUA_OK || stopped_by_ != nullptr) throw fault();
}

void* LuaSandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t new_size) {
    constexpr std::size_t string_header = 32;
    LuaSandbox& self = *static_cast<LuaSandbox*>(sandbox);
    const char* refusal = out_of_memory;
    if (block == nullptr && old_size == LUA_TSTRING && new_size > longest_string + string_header) {
        refusal = "it used too much memory: a string may have 4,096 bytes";
    } else if (new_size > largest_block) {
        refusal = "it used too much memory: a table may have about 8,000 entries";
    } else if (new_size == 0) {
        if (block != nullptr) self.arena_.resize(block, old_size, 0);
        return nullptr;
    } else if (void* fresh = self.arena_.resize(block, old_size, new_size)) {
        return fresh;
    }
    if (self.stopped_by_ == nullptr) self.stopped_by_ = refusal;
    return nullptr;
}

int LuaSandbox::stop(const char* problem) {
    if (stopped_by_ == nullptr) stopped_by_ = problem;
    if (stopped_at_ == 0) stopped_at_ = script_line();
    lua_pushnil(lua_);
    return lua_error(lua_);
}

void LuaSandbox::charge(std::int64_t instructions, const char* problem) {
    instructions_left_ -= instructions;
    if (instructions_left_ < 0) stop(problem);
    check();
}

void* LuaSandbox::scratch(std::size_t size) {
    void* block = arena_.resize(nullptr, 0, size);
    if (block == nullptr) stop(out_of_memory);
    return block;
}

void LuaSandbox::check() {
    lua_Debug frame;
    if (stopped_by_ != nullptr || lua_getstack(lua_, deepest_calls, &frame) != 0)
        stop("its calls are over 120 deep. Look for an endless recursion.");
}

int LuaSandbox::script_line() const {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua_, level, &frame) != 0; ++level) {
        lua_getinfo(lua_, "Sl", &frame);
        if (std::strcmp(frame.source, script_chunk) == 0) return frame.currentline;
    }
    return 0;
}

ScriptFault LuaSandbox::fault() const {
    ScriptFault found{stopped_at_ != 0 ? stopped_at_ : script_line(), "it raised an error that is not a message"};
    if (stopped_by_ != nullptr) found.problem = stopped_by_;
    if (stopped_by_ != nullptr || lua_type(lua_, -1) != LUA_TSTRING) return found;

    found.problem = lua_tostring(lua_, -1);
    const std::size_t place_end = found.problem.find(": ");
    const bool in_script = found.problem.starts_with("script:");
    if (place_end == std::string::npos || (!in_script && !found.problem.starts_with("library:"))) return found;
    if (in_script) std::from_chars(&found.problem[found.problem.find(':') + 1], &found.problem[place_end], found.line);
    found.problem.erase(0, place_end + 2);
    return found;
}

} // namespace npcsim
