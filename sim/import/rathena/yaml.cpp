#include "import/rathena/yaml.hpp"

#include "core/limits.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <optional>
#include <sstream>

namespace npcsim::importing {
namespace {

/// Builds the tree from the parser's events.
class TreeBuilder : public YAML::EventHandler {
public:
    explicit TreeBuilder(Origin origin) : origin_(std::move(origin)) {}

    Value root;

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}
    // The mark of an empty value is that of whatever follows it, so the value takes its key's line.
    void OnNull(const YAML::Mark& mark, YAML::anchor_t) override {
        add("", open_.empty() || !open_.back().key ? line_of(mark) : open_.back().key_line);
    }
    void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t, const std::string& text) override {
        add(text, line_of(mark));
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t) override {
        fail(origin_.at(line_of(mark)), "an alias is not read. Write its value out.");
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                         YAML::EmitterStyle::value) override {
        open(mark, false);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {
        open(mark, true);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Collection {
        bool is_map = false;
        std::uint32_t line = 0;
        Value::List items{};
        Value::Object members{};
        std::optional<std::string> key{}; // the key whose value comes next
        std::uint32_t key_line = 0;
    };

    static std::uint32_t line_of(const YAML::Mark& mark) { return static_cast<std::uint32_t>(mark.line + 1); }

    void open(const YAML::Mark& mark, bool is_map) {
        if (open_.size() == max_nesting)
            fail(origin_.at(line_of(mark)), fmt::format("maps and lists are nested more than {} deep", max_nesting));
        open_.push_back({is_map, line_of(mark)});
    }

    void close() {
        Collection done = std::move(open_.back());
        open_.pop_back();
        add(done.is_map ? Value(std::move(done.members)) : Value(std::move(done.items)), done.line);
    }

    void add(Value value, std::uint32_t line) {
        value.line = line;
        if (open_.empty()) {
            root = std::move(value);
            return;
        }
        Collection& parent = open_.back();
        if (!parent.is_map) {
            parent.items.push_back(std::move(value));
        } else if (parent.key) {
            parent.members.push_back({*std::exchange(parent.key, std::nullopt), std::move(value)});
        } else {
            if (!value.is<std::string>()) fail(origin_.at(line), "a key must be a word");
            parent.key = value.text();
            parent.key_line = line;
        }
    }

    Origin origin_;
    std::vector<Collection> open_;
};

} // namespace

Value parse_yaml(const std::string& text, const Origin& origin) {
    std::istringstream stream(text);
    TreeBuilder builder(origin);
    try {
        YAML::Parser(stream).HandleNextDocument(builder);
    } catch (const YAML::Exception& problem) {
        fail(origin.at(static_cast<std::uint32_t>(problem.mark.line + 1)),
             fmt::format("this is not valid YAML: {}. Check the indentation, which takes spaces only.", problem.msg));
    }
    return std::move(builder.root);
}

} // namespace npcsim::importing
