#include "script/tables.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

namespace npcsim {
namespace {

struct TableKey {
    enum Sort : std::uint8_t { number, text, flag };

    Sort sort = number;
    lua_Number real = 0;
    lua_Integer whole = 0;
    std::string_view bytes{};
    bool is_whole = false;

    bool operator<(const TableKey& other) const {
        return std::tie(sort, real, whole, bytes) < std::tie(other.sort, other.real, other.whole, other.bytes);
    }
};

TableKey key_at(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
        int is_whole = 0;
        const lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
        return {TableKey::number, lua_tonumber(lua, index), whole, {}, is_whole != 0};
    }
    case LUA_TSTRING: return {TableKey::text, 0, 0, {lua_tostring(lua, index), lua_rawlen(lua, index)}};
    case LUA_TBOOLEAN: return {TableKey::flag, 0, lua_toboolean(lua, index)};
    default:
        LuaSandbox::of(lua).stop("it went through a table whose keys are tables or functions, which have no order");
    }
    return {};
}

void push_key(lua_State* lua, const TableKey& key) {
    if (key.sort == TableKey::text) lua_pushlstring(lua, key.bytes.data(), key.bytes.size());
    else if (key.sort == TableKey::flag) lua_pushboolean(lua, static_cast<int>(key.whole));
    else if (key.is_whole) lua_pushinteger(lua, key.whole);
    else lua_pushnumber(lua, key.real);
}

/// Calls `visit(key)` for each key of the table in the first argument, and returns the number of keys.
std::size_t each_key(lua_State* lua, auto&& visit) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    std::size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++count) {
        lua_pop(lua, 1);
        visit(key_at(lua, -1));
    }
    LuaSandbox::of(lua).charge(static_cast<std::int64_t>(count),
                               "it ran for over 1,000,000 instructions, going through tables");
    return count;
}

} // namespace

int sorted_keys(lua_State* lua) {
    const std::size_t count = each_key(lua, [](const TableKey&) {});
    const std::span keys(static_cast<TableKey*>(LuaSandbox::of(lua).scratch(count * sizeof(TableKey))), count);
    TableKey* next = keys.data();
    each_key(lua, [&](const TableKey& key) { std::construct_at(next++, key); });
    std::sort(keys.begin(), keys.end());
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        push_key(lua, keys[i]);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(i + 1));
    }
    return 1;
}

int next_in_order(lua_State* lua) {
    const std::optional<TableKey> last = lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(key_at(lua, 2));
    std::optional<TableKey> next;
    each_key(lua, [&](const TableKey& key) {
        if ((!last || *last < key) && (!next || key < *next)) next = key;
    });
    if (!next) {
        lua_pushnil(lua);
        return 1;
    }
    push_key(lua, *next);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return 2;
}

// Doubling and then halving finds a border of the table, as Lua's own `#` does, but always the same border.
int length_of_last(lua_State* lua) {
    if (lua_type(lua, -1) == LUA_TSTRING) {
        lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, -1)));
        return 1;
    }
    if (!lua_istable(lua, -1)) return luaL_error(lua, "attempt to get length of a %s value", luaL_typename(lua, -1));
    const auto holds = [&](lua_Integer index) {
        const bool found = lua_rawgeti(lua, -1, index) != LUA_TNIL;
        lua_pop(lua, 1);
        return found;
    };
    lua_Integer low = 0;
    lua_Integer high = 1;
    while (high < lua_Integer{1} << 40 && holds(high)) low = std::exchange(high, 2 * high);
    while (high - low > 1) {
        const lua_Integer middle = (low + high) / 2;
        (holds(middle) ? low : high) = middle;
    }
    lua_pushinteger(lua, low);
    return 1;
}

} // namespace npcsim
