#include "import/hercules/config.hpp"

#include "core/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace npcsim::importing {
namespace {

class ConfigParser {
public:
    ConfigParser(std::string_view text, Origin origin) : rest_(text), origin_(std::move(origin)) {}

    Value parse() { return group(std::nullopt, 0); }

private:
    static bool is_word_character(unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("_-+.*'").find(static_cast<char>(c)) != std::string_view::npos;
    }

    [[noreturn]] void refuse(std::string_view problem) const { fail(origin_.at(line_), problem); }

    [[noreturn]] void refuse_instead_of(std::string_view wanted) const {
        if (rest_.empty())
            refuse(fmt::format("the file ends where {} should be. Restore it if it was cut short.", wanted));
        refuse(fmt::format("{} should be here, not '{}'", wanted,
                           rest_.substr(0, std::min<std::size_t>(rest_.find('\n'), 20))));
    }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        line_ += static_cast<std::uint32_t>(std::ranges::count(taken, '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// Takes the text between an opening mark of two characters and `closing`.
    std::string_view take_until(std::string_view closing) {
        const std::size_t end = rest_.find(closing, 2);
        if (end == std::string_view::npos)
            refuse(fmt::format("this {} has no {}. Close it, or restore the file if it was cut short.",
                               rest_.substr(0, 2), closing));
        return take(end + closing.size()).substr(2, end - 2);
    }

    /// Skips white space and comments, and returns whether the text goes on with `mark`.
    bool is_at(std::string_view mark) {
        while (true) {
            take(rest_.find_first_not_of(" \t\n\f\v"));
            if (rest_.starts_with("/*")) take_until("*/");
            else if (rest_.starts_with("//") || rest_.starts_with('#')) take(rest_.find('\n'));
            else return rest_.starts_with(mark);
        }
    }

    bool accept(char mark) {
        if (!is_at({&mark, 1})) return false;
        take(1);
        return true;
    }

    /// Returns whether the list or group that was opened on a line ends here.
    bool closes(std::optional<char> closing, std::uint32_t opened_on) {
        if (is_at("") && !rest_.empty()) return closing && accept(*closing);
        if (closing)
            refuse(fmt::format(
                "the file ends without the {} for line {}. Add it, or restore the file if it was cut short.", *closing,
                opened_on));
        return true;
    }

    std::string_view word(std::string_view wanted) {
        const auto length =
            static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_word_character) - rest_.begin());
        if (length == 0) refuse_instead_of(wanted);
        return take(length);
    }

    /// Strings that follow each other are joined.
    std::string quoted() {
        std::string text;
        while (accept('"')) {
            while (!rest_.starts_with('"')) {
                if (rest_.starts_with('\\')) take(1);
                if (rest_.empty() || rest_.starts_with('\n'))
                    refuse("this text has no closing quote. Add it, or restore the file if it was cut short.");
                text += take(1);
            }
            take(1);
        }
        return text;
    }

    Value group(std::optional<char> closing, std::size_t depth) {
        const std::uint32_t opened_on = line_;
        Value::Object members;
        while (!closes(closing, opened_on)) {
            if (rest_.starts_with("@include"))
                refuse(
                    "@include is not followed in a database. Put the entries in mob_db2.conf or mob_skill_db2.conf.");
            std::string name(word(closing ? "a key or }" : "a key"));
            if (!accept(':') && !accept('=')) refuse_instead_of(fmt::format("a colon after {}", name));
            members.push_back({std::move(name), value(depth + 1)});
            if (!accept(';')) accept(',');
        }
        return members;
    }

    Value list(char closing, std::size_t depth) {
        const std::uint32_t opened_on = line_;
        Value::List items;
        for (bool may_go_on = true; !closes(closing, opened_on); may_go_on = accept(',')) {
            if (!may_go_on) refuse_instead_of(fmt::format("a comma, or the {} for line {},", closing, opened_on));
            items.push_back(value(depth + 1));
        }
        return items;
    }

    Value value(std::size_t depth) {
        if (depth > max_nesting) refuse(fmt::format("groups and lists are nested more than {} deep", max_nesting));
        const bool is_script = is_at("<\"");
        const std::uint32_t line = line_;
        Value result;
        if (is_script) result = take_until("\">");
        else if (is_at("\"")) result = quoted();
        else if (accept('{')) result = group('}', depth);
        else if (accept('(')) result = list(')', depth);
        else if (accept('[')) result = list(']', depth);
        else result = word("a value");
        result.line = line;
        return result;
    }

    std::string_view rest_;
    Origin origin_;
    std::uint32_t line_ = 1;
};

} // namespace

Value parse_config(std::string_view text, const Origin& origin) { return ConfigParser(text, origin).parse(); }

} // namespace npcsim::importing
