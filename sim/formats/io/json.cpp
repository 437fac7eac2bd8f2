#include "formats/io/json.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace npcsim {
namespace {

using Json = nlohmann::json;

template <class Leaf> std::string leaf_text(const Leaf& leaf) {
    return Json(leaf).dump(-1, ' ', false, Json::error_handler_t::replace);
}

// The JSON library's own objects either sort their members or search them one by one, so only leaves go through it.
void append(std::string& text, const Value& value) {
    const auto append_all = [&](char open, const auto& parts, auto&& append_part, char close) {
        text += open;
        for (const auto& part : parts) {
            if (&part != parts.data()) text += ',';
            append_part(part);
        }
        text += close;
    };
    if (value.is<Value::List>()) {
        append_all(
            '[', value.list(), [&](const Value& element) { append(text, element); }, ']');
    } else if (value.is<Value::Object>()) {
        append_all(
            '{', value.object(),
            [&](const Value::Member& member) { append(text += leaf_text(member.name) + ':', member.value); }, '}');
    } else if (value.is<std::string>()) text += leaf_text(value.text());
    else if (value.is<double>()) text += leaf_text(value.number());
    else text += value.is_null() ? "null" : value.to_toml();
}

/// Builds a tree from the parser's events.
class TreeBuilder : public nlohmann::json_sax<Json> {
public:
    Value tree;
    std::string_view taken_name;
    std::function<void(const Value&)> take;

    bool null() override { return add({}); }
    bool boolean(bool flag) override { return add(flag); }
    bool number_integer(std::int64_t number) override { return add(number); }
    bool number_unsigned(std::uint64_t number) override { return add(number); }
    bool number_float(double number, const std::string&) override { return add(number); }
    bool string(std::string& text) override { return add(std::move(text)); }
    bool binary(Json::binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(); }
    bool start_array(std::size_t) override {
        const bool is_taken =
            take && !open_.empty() && !open_.back().names.empty() && open_.back().names.back() == taken_name;
        open();
        open_.back().is_taken = is_taken;
        return true;
    }
    bool key(std::string& name) override {
        open_.back().names.push_back(std::move(name));
        return true;
    }
    bool end_array() override { return add(close().values); }
    bool end_object() override {
        Open done = close();
        Value object = Value::Object{};
        for (std::size_t i = 0; i < done.names.size(); ++i)
            object.add(std::move(done.names[i]), std::move(done.values[i]));
        return add(std::move(object));
    }
    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        const std::string_view message = error.what(); // after the library's "[json.exception.CODE] "
        throw InputError(std::string(message.substr(message.find("] ") + 2)));
    }

private:
    struct Open {
        std::vector<std::string> names;
        Value::List values;
        bool is_taken = false;
    };

    bool add(Value value) {
        if (!open_.empty() && open_.back().is_taken) take(value);
        else (open_.empty() ? tree : open_.back().values.emplace_back()) = std::move(value);
        return true;
    }
    bool open() {
        if (open_.size() == max_nesting)
            throw InputError(fmt::format("the JSON is nested too deeply: the limit is {} levels", max_nesting));
        open_.emplace_back();
        return true;
    }
    Open close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        return done;
    }

    std::vector<Open> open_;
};

} // namespace

std::string to_json(const Value& value) {
    std::string text;
    append(text, value);
    return text;
}

Value parse_json(std::string_view text) { return parse_json(text, "", {}); }

Value parse_json(std::string_view text, std::string_view name, const std::function<void(const Value&)>& take) {
    TreeBuilder builder;
    builder.taken_name = name;
    builder.take = take;
    Json::sax_parse(text, &builder);
    return std::move(builder.tree);
}

} // namespace npcsim
