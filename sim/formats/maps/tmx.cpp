#include "formats/maps/tmx.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>

namespace npcsim {
namespace {

/// `node` is a property or a list's item. Lists and classes hold further ones.
Value tree_of_property(pugi::xml_node node, std::size_t depth) {
    if (depth > max_nesting) throw InputError(fmt::format("its properties are nested over {} deep", max_nesting));
    const std::string_view type = node.attribute("type").as_string("string");
    Value value = node.attribute("value").as_string(node.text().get());
    if (type == "list") {
        Value::List items;
        for (const pugi::xml_node item : node.children("item")) items.push_back(tree_of_property(item, depth + 1));
        value = std::move(items);
    } else if (type == "class") {
        value = Value::Object{};
        for (const pugi::xml_node member : node.child("properties").children("property"))
            value.add(member.attribute("name").value(), tree_of_property(member, depth + 1)["value"]);
    }
    return Value::Object{{"name", node.attribute("name").value()}, {"type", type}, {"value", std::move(value)}};
}

/// Returns an element's attributes, as text, and its properties.
Value tree_of_element(pugi::xml_node node) {
    Value tree = Value::Object{};
    for (const pugi::xml_attribute attribute : node.attributes()) tree.add(attribute.name(), attribute.value());
    Value::List properties;
    for (const pugi::xml_node property : node.child("properties").children("property"))
        properties.push_back(tree_of_property(property, 0));
    tree.add("properties", std::move(properties));
    return tree;
}

/// Parses a list of points such as "0,0 32,16".
Value tree_of_points(std::string_view text) {
    Value::List points;
    while (!text.empty()) {
        const std::string_view pair = text.substr(0, text.find(' '));
        const std::size_t comma = pair.find(',');
        if (!pair.empty())
            points.emplace_back(Value::Object{{"x", pair.substr(0, comma)}, {"y", pair.substr(comma + 1)}});
        text.remove_prefix(std::min(pair.size() + 1, text.size()));
    }
    return points;
}

Value tree_of_object(pugi::xml_node node) {
    Value object = tree_of_element(node);
    for (const char* shape : {"point", "ellipse", "capsule", "text"}) {
        if (!node.child(shape).empty()) object.add(shape, true);
    }
    for (const char* shape : {"polyline", "polygon"}) {
        if (!node.child(shape).empty())
            object.add(shape, tree_of_points(node.child(shape).attribute("points").value()));
    }
    return object;
}

Value trees_of_objects(pugi::xml_node group) {
    Value::List objects;
    for (const pugi::xml_node object : group.children("object")) objects.push_back(tree_of_object(object));
    return objects;
}

std::string tile_text_in(pugi::xml_node holder) {
    std::string text = holder.text().get();
    // The oldest encoding has an element for each tile.
    for (const pugi::xml_node tile : holder.children("tile"))
        text += fmt::format("{},", tile.attribute("gid").as_string("0"));
    return text;
}

void add_tile_data(pugi::xml_node data, Value& layer) {
    layer.add("encoding", data.attribute("encoding").as_string("csv"));
    layer.add("compression", data.attribute("compression").value());
    layer.add("data", tile_text_in(data));
    Value::List chunks;
    for (const pugi::xml_node chunk : data.children("chunk"))
        chunks.emplace_back(tree_of_element(chunk)).add("data", tile_text_in(chunk));
    layer.add("chunks", std::move(chunks));
}

Value tree_of_tileset(pugi::xml_node node) {
    Value tileset = tree_of_element(node);
    tileset.add("tileoffset", tree_of_element(node.child("tileoffset")));
    Value::List tiles;
    for (const pugi::xml_node tile : node.children("tile")) {
        Value& tree = tiles.emplace_back(tree_of_element(tile));
        tree.add("imagewidth", tile.child("image").attribute("width").value());
        tree.add("imageheight", tile.child("image").attribute("height").value());
        tree.add("objectgroup", Value::Object{{"objects", trees_of_objects(tile.child("objectgroup"))}});
    }
    tileset.add("tiles", std::move(tiles));
    return tileset;
}

Value tree_of_layers(pugi::xml_node parent, int depth) {
    if (depth > max_tiled_group_depth)
        throw InputError(fmt::format("its groups of layers are nested too deeply: the limit is {}. Ungroup some.",
                                     max_tiled_group_depth));
    Value::List layers;
    for (const pugi::xml_node node : parent.children()) {
        const std::string_view tag = node.name();
        if (tag != "layer" && tag != "objectgroup" && tag != "group") continue;
        Value& layer = layers.emplace_back(tree_of_element(node));
        layer.set("type", tag == "layer" ? "tilelayer" : tag);
        if (tag == "layer") add_tile_data(node.child("data"), layer);
        if (tag == "group") layer.add("layers", tree_of_layers(node, depth + 1));
        layer.add("objects", trees_of_objects(node));
    }
    return layers;
}

Value tree_of_file(pugi::xml_node root) {
    const std::string_view tag = root.name();
    if (tag == "tileset") return tree_of_tileset(root);
    Value tree = tree_of_element(root);
    if (tag == "template") {
        if (!root.child("tileset").empty()) tree.add("tileset", tree_of_tileset(root.child("tileset")));
        if (!root.child("object").empty()) tree.add("object", tree_of_object(root.child("object")));
    } else if (tag == "map") {
        Value::List tilesets;
        for (const pugi::xml_node tileset : root.children("tileset")) tilesets.push_back(tree_of_tileset(tileset));
        tree.add("tilesets", std::move(tilesets));
        tree.add("layers", tree_of_layers(root, 0));
    }
    return tree;
}

} // namespace

Value parse_tmx(std::string_view text, const Origin& origin) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (parsed.status != pugi::status_ok) {
        const std::string_view before = text.substr(0, static_cast<std::size_t>(parsed.offset));
        fail(origin.at(static_cast<std::uint32_t>(std::count(before.begin(), before.end(), '\n') + 1)),
             fmt::format("not valid XML: {}. Save it from Tiled again.", parsed.description()));
    }
    try {
        return tree_of_file(document.document_element());
    } catch (const InputError& problem) {
        fail(origin, problem.what());
    }
}

} // namespace npcsim
