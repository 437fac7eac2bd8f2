#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <map>
#include <set>
#include <sstream>

namespace npcsim::testing::guides_test {
namespace {

namespace fs = std::filesystem;

/// The prefixes of the commands that are not run here, each with the reason.
const std::map<std::string, std::string> not_run{
    {"./dev ", "it is what builds and runs these tests; its commands are looked up instead"},
    {"cmake ", "tests/package installs the build and builds the example"},
    {"ctest ", "it is what runs these tests"},
    {"sudo ", "it would change the machine"},
    {"micromamba ", "it downloads a toolchain"},
    {"npm ", "it downloads a package"},
    {"tar -xzf chart.js", "it unpacks that package"},
    {"build/", "it is what one of those builds"}};

struct Page {
    Path path;                                  // from the project's top
    std::vector<std::string> commands{};        // the lines of its `sh` blocks
    std::string prose{};                        // all that is outside its blocks
    std::map<std::string, std::string> files{}; // its `toml` blocks that begin with a file's name
    std::set<std::string> anchors{};
    std::vector<std::string> mentions{}; // those lines, its code spans, and the lines of its `text` blocks
};

/// The name by which a link reaches a heading.
std::string anchor_of(const std::string& heading) {
    std::string anchor;
    for (const unsigned char c : heading.substr(heading.find(' ') + 1)) {
        if (std::isalnum(c) != 0 || c == '-' || c == '_') anchor += static_cast<char>(std::tolower(c));
        else if (c == ' ') anchor += '-';
    }
    return anchor;
}

Page read_page(const Path& path) {
    Page page{path};
    std::istringstream lines(read_file(project_file(path)));
    std::string fence;
    std::string* file = nullptr;
    for (std::string line; std::getline(lines, line);) {
        if (fence.empty() && line.starts_with('#')) page.anchors.insert(anchor_of(line));
        if (fence == "```toml" && line.starts_with("# ") && line.ends_with(".toml")) file = &page.files[line.substr(2)];
        if (line.starts_with("```")) file = nullptr;
        if (file != nullptr) *file += line + '\n';
        if (line.starts_with("```")) fence = fence.empty() ? line : "";
        else if (fence.empty()) page.prose += line + ' ';
        else if (fence == "```sh") page.commands.push_back(page.mentions.emplace_back(line));
        else if (fence == "```text") page.mentions.push_back(line);
    }
    std::istringstream spans(page.prose);
    for (std::string span; std::getline(spans, span, '`') && std::getline(spans, span, '`');)
        page.mentions.push_back(span);
    return page;
}

std::vector<Page> all_pages() {
    std::vector<Page> pages{read_page("README.md")};
    for (const char* folder : {"docs", "examples"}) {
        for (const auto& entry : fs::recursive_directory_iterator(project_file(folder))) {
            if (entry.path().extension() == ".md") pages.push_back(read_page(fs::relative(entry, project_file(""))));
        }
    }
    return pages;
}

/// One shell runs a page from top to bottom. A command must exit 0, unless its comment says "exits 1".
std::string script_of(const Page& page) {
    std::string script;
    for (const std::string& command : page.commands) {
        const auto is_prefix = [&](const auto& skipped) { return command.starts_with(skipped.first); };
        if (std::any_of(not_run.begin(), not_run.end(), is_prefix)) continue;
        const bool fails = command.find("exits 1", command.find(" # ")) != std::string::npos;
        script += fmt::format("{}\n[ $? = {} ] || exit 1\n", command, fails ? 1 : 0);
    }
    return script;
}

} // namespace

TEST_CASE("every command that the README and the guides show runs", "[long]") {
    std::size_t pages_run = 0;
    for (const Page& page : all_pages()) {
        const std::string script = script_of(page);
        if (script.empty()) continue;
        const Sandbox checkout;
        for (const char* folder : {"scenarios", "replays", "examples"})
            fs::copy(project_file(folder), checkout.path(folder), fs::copy_options::recursive);
        for (const auto& [name, text] : page.files) checkout.write(name, text);
        const Path start = page.path.string().starts_with("examples/") ? page.path.parent_path() : ".";
        const Output outcome = checkout.run({"bash", "-c", "PATH=$0:$PATH; cd $1; set -x -o pipefail\n" + script,
                                             Path(program()).parent_path(), start});
        INFO(page.path << '\n' << outcome.err);
        CHECK(outcome.exit_code == 0);
        ++pages_run;
    }
    CHECK(pages_run >= 6);
}

TEST_CASE("every command and option that the README and the guides mention exists") {
    const Sandbox files;
    const std::string dev = read_file(project_file("dev"));
    std::map<std::string, Output> helps;
    for (const Page& page : all_pages()) {
        for (const std::string& mention : page.mentions) {
            INFO(page.path << ": " << mention);
            std::istringstream words(mention.substr(0, mention.find_first_of("#|")));
            std::string tool;
            std::string command;
            if (!(words >> tool >> command) || command == "COMMAND") continue;
            if (tool == "./dev") CHECK_SAYS(dev, "\n  " + command + ") ");
            if (tool != "npcsim") continue;
            if (!helps.contains(command)) helps[command] = files.npcsim({command, "--help"});
            CHECK(helps[command].exit_code == 0);
            for (std::string word; words >> word;) {
                std::erase_if(word, [](char c) { return c == '[' || c == ']'; });
                if (word.starts_with('-') && word != "-") CHECK(mentions_option(helps[command].out, word));
            }
        }
    }
    CHECK(helps.size() > 15);
}

TEST_CASE("every link in the README and the guides leads to a file and a heading") {
    std::size_t links = 0;
    for (const Page& page : all_pages()) {
        for (std::size_t at = page.prose.find("]("); at != std::string::npos; at = page.prose.find("](", at + 1)) {
            const std::string link = page.prose.substr(at + 2, page.prose.find(')', at) - at - 2);
            if (link.starts_with("http")) continue;
            INFO(page.path << ": " << link);
            const std::size_t mark = link.find('#');
            const Path target = mark == 0 ? page.path : page.path.parent_path() / link.substr(0, mark);
            REQUIRE(fs::exists(project_file(target)));
            if (mark != std::string::npos) CHECK(read_page(target).anchors.contains(link.substr(mark + 1)));
            ++links;
        }
    }
    CHECK(links > 100);
}

} // namespace npcsim::testing::guides_test
