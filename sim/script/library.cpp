#include "script/library.hpp"

#include "script/tables.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

namespace npcsim {
namespace {

// These functions are written in Lua so that their work counts against the instruction budget.
constexpr std::string_view library_text = R"lua(
local sorted_keys, length, charge, forbid, unsigned_nans = ...
local type, select, stock_tostring = type, select, tostring
local concat, unpack, find, gsub = table.concat, table.unpack, string.find, string.gsub
local format, rep = string.format, string.rep

local function keep(library, names)
  for _, name in ipairs(sorted_keys(library)) do
    if not find(names, " " .. name .. " ", 1, true) then library[name] = nil end
  end
end
keep(_G, " _G __join __length assert error ipairs math next pcall select string table tonumber type ")
keep(math, " abs ceil deg floor fmod huge max maxinteger min mininteger pi rad sqrt tointeger type ult ")
keep(string, " byte char find gmatch gsub len lower match reverse sub upper ")
keep(table, " pack ")
for _, name in ipairs{"acos", "asin", "atan", "cos", "exp", "log", "randomseed", "sin", "tan"} do math[name] = forbid end
string.dump = forbid

function pairs(t)
  if type(t) ~= "table" then error("pairs needs a table, not " .. type(t), 2) end
  local keys, i = sorted_keys(t), 0
  return function()
    repeat i = i + 1 until keys[i] == nil or t[keys[i]] ~= nil
    if keys[i] ~= nil then return keys[i], t[keys[i]] end
  end
end

local function without_address(value)
  if type(value) == "table" or type(value) == "function" then return type(value) end
  return value ~= value and "nan" or value
end
function tostring(value) return stock_tostring(without_address(value)) end

function string.format(text, ...)
  if find(gsub(text, "%%%%", ""), "%%[^%a%%]*p") then error("%p shows an address, which differs between runs", 2) end
  local values = {...}
  for i = 1, select("#", ...) do values[i] = without_address(values[i]) end
  return format(text, unpack(values, 1, select("#", ...)))
end

function string.rep(text, count, between)
  charge(count, false)
  return rep(unsigned_nans(text, count, between))
end

for _, name in ipairs{"byte", "len", "lower", "reverse", "sub", "upper"} do
  local stock = string[name]
  string[name] = function(...) return stock(unsigned_nans(...)) end
end

-- A match runs in C, out of the counter's sight, so it pays for its worst case first.
for _, name in ipairs{"find", "gmatch", "gsub", "match"} do
  local stock = string[name]
  string[name] = function(text, pattern, third, fourth)
    local places = string.len(text) + 1.0
    local steps = places * (string.len(pattern) + 1)
    if not (name == "find" and fourth) then
      local bare = gsub(gsub(pattern, "%%[b1-9]", "*"), "%%.", "")
      -- The ways to share the text out among the start and the repetitions.
      for i = 1, select(2, gsub(bare, "[*+-]", "")) do steps = steps * (places + i) / (i + 1) end
      for _ = 1, select(2, gsub(bare, "%?", "")) do steps = steps * 2 end
    end
    charge(steps / 100, true)
    if name == "gsub" and (type(third) == "function" or type(third) == "table") then
      local given = third
      third = function(...)
        if type(given) == "table" then return unsigned_nans(given[...]) end
        return unsigned_nans((given(...)))
      end
    end
    return stock(unsigned_nans(text, pattern, third, fourth))
  end
end

local tointeger, tonumber = math.tointeger, tonumber
local function position(name, value)
  return tointeger(tonumber(value) or 0.5) or error(name .. ": a position must be a whole number, not " .. tostring(value), 3)
end

function table.insert(t, ...)
  local size, place, value = length(t), ...
  local count = select("#", ...)
  if count == 1 then place, value = size + 1, place
  elseif count == 2 then place = position("table.insert", place)
  else error("table.insert: wrong number of arguments", 2) end
  if place < 1 or place > size + 1 then error("table.insert: position out of bounds", 2) end
  for i = size, place, -1 do t[i + 1] = t[i] end
  t[place] = value
end

function table.remove(t, place)
  local size = length(t)
  place = place and position("table.remove", place) or size
  if place < 1 or place > size then return nil end
  local value = t[place]
  for i = place, size do t[i] = t[i + 1] end
  return value
end

function table.move(from, first, last, place, to)
  first, last, place = position("table.move", first), position("table.move", last), position("table.move", place)
  to = to or from
  local start, stop, step = 0, last - first, 1
  if place > first then start, stop, step = stop, start, -1 end
  for i = start, stop, step do to[place + i] = from[first + i] end
  return to
end
function table.concat(t, between, first, last)
  first, last = first or 1, last or length(t)
  charge(last - 1.0 * first, false)
  local text = concat(t, unsigned_nans(between), first, last)
  if not find(text, "-nan", 1, true) then return text end
  local items = {}
  for i = first, last do items[i] = unsigned_nans(t[i]) end
  return concat(items, unsigned_nans(between), first, last)
end

function table.unpack(t, first, last)
  first, last = first or 1, last or length(t)
  charge(last - 1.0 * first, false)
  return unpack(t, first, last)
end

-- A merge sort, which keeps ties in their order.
function table.sort(t, before)
  before = before or function(a, b) return a < b end
  local size, width, spare = length(t), 1, {}
  while width < size do
    for first = 1, size - width, 2 * width do
      local left, right, last = 1, first + width, math.min(first + 2 * width - 1, size)
      for i = 1, width do spare[i] = t[first + i - 1] end
      while left <= width do
        local place = right - width + left - 1
        if right <= last and before(t[right], spare[left]) then t[place], right = t[right], right + 1
        else t[place], left = spare[left], left + 1 end
      end
    end
    width = 2 * width
  end
end
)lua";

int charge(lua_State* lua) {
    const lua_Number wanted = luaL_checknumber(lua, 1);
    const auto most = static_cast<lua_Number>(LuaSandbox::max_instructions + 1);
    const char* problem = lua_toboolean(lua, 2) != 0
                              ? "a string pattern could take over 1,000,000 instructions. Use fewer of * + - ? in it."
                              : "it ran for over 1,000,000 instructions, making a string or a list";
    LuaSandbox::of(lua).charge(wanted > 0 ? static_cast<std::int64_t>(std::min(wanted, most)) : 0, problem);
    return 0;
}

/// Returns its arguments. The sign of a NaN depends on the processor, so it is cleared before it can show in text.
int unsigned_nans(lua_State* lua) {
    for (int index = 1; index <= lua_gettop(lua); ++index) {
        // Only a NaN differs from itself.
        if (lua_type(lua, index) != LUA_TNUMBER || lua_rawequal(lua, index, index) != 0) continue;
        lua_pushnumber(lua, std::numeric_limits<lua_Number>::quiet_NaN());
        lua_replace(lua, index);
    }
    return lua_gettop(lua);
}

/// Lua works `a .. __join .. b` out from the right. The first call keeps `b`, and the second joins `a` to it.
int join_operands(lua_State* lua) {
    const bool is_first_call = lua_istable(lua, 1) && lua_getmetatable(lua, 1) != 0;
    lua_settop(lua, 2);
    unsigned_nans(lua);
    if (const int operand = is_first_call ? 2 : 1; lua_isstring(lua, operand) == 0) {
        return luaL_error(lua, "attempt to concatenate a %s value, on the %s of ..", luaL_typename(lua, operand),
                          is_first_call ? "right" : "left");
    }
    if (is_first_call) {
        lua_rawseti(lua, 1, 1);
        return 1;
    }
    lua_rawgeti(lua, 2, 1);
    lua_remove(lua, 2);
    lua_concat(lua, 2);
    return 1;
}

int forbid(lua_State* lua) {
    return LuaSandbox::of(lua).stop(
        "that function is not available: scripts have no libm, bytecode or dice of their own");
}

/// Raises a clear error when a script reads one of the standard globals that the sandbox leaves out.
int missing_global(lua_State* lua) {
    constexpr std::array<std::string_view, 19> left_out{
        "collectgarbage", "coroutine",  "debug",   "dofile",       "getmetatable", "io",       "load",
        "loadfile",       "loadstring", "os",      "package",      "print",        "rawequal", "rawget",
        "rawlen",         "rawset",     "require", "setmetatable", "xpcall"};
    if (lua_type(lua, 2) != LUA_TSTRING ||
        std::find(left_out.begin(), left_out.end(), lua_tostring(lua, 2)) == left_out.end())
        return 0;
    // The garbage collector is off, so the string outlives the job.
    return LuaSandbox::of(lua).stop(lua_pushfstring(
        lua, "'%s' is not available: scripts have no files, clock, bytecode or metatables", lua_tostring(lua, 2)));
}

/// Lua's `pcall`, except that it cannot catch an exhausted budget.
int guarded_pcall(lua_State* lua) {
    luaL_checkany(lua, 1);
    LuaSandbox::of(lua).check();
    lua_pushboolean(lua, 1);
    lua_insert(lua, 1);
    if (lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0) == LUA_OK) return lua_gettop(lua);
    LuaSandbox::of(lua).check();
    lua_pushboolean(lua, 0);
    lua_replace(lua, 1);
    return 2;
}

/// Gives the table on top of the stack a metatable with one function.
void set_metamethod(lua_State* lua, const char* event, lua_CFunction function) {
    lua_newtable(lua);
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, event);
    lua_setmetatable(lua, -2);
}

} // namespace

void open_library(lua_State* lua) {
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    set_metamethod(lua, "__index", missing_global);
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    lua_register(lua, "pcall", guarded_pcall);
    lua_register(lua, "next", next_in_order);
    lua_newtable(lua);
    set_metamethod(lua, "__pow", length_of_last);
    lua_setglobal(lua, length_operand);
    lua_createtable(lua, 1, 0);
    set_metamethod(lua, "__concat", join_operands);
    lua_setglobal(lua, join_operand);

    if (luaL_loadbufferx(lua, library_text.data(), library_text.size(), "=library", "t") != LUA_OK) lua_error(lua);
    for (const lua_CFunction helper : {sorted_keys, length_of_last, charge, forbid, unsigned_nans})
        lua_pushcfunction(lua, helper);
    lua_call(lua, 5, 0);
    lua_settop(lua, 0);
}

} // namespace npcsim
