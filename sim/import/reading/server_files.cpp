#include "import/reading/server_files.hpp"

#include "core/error.hpp"
#include "formats/io/encoding.hpp"

#include <algorithm>

namespace npcsim::importing {

bool ServerFiles::has(const std::string& name) const {
    std::error_code unreadable;
    return in_memory_ ? in_memory_->contains(name) : std::filesystem::is_regular_file(folder_ / name, unreadable);
}

ServerFile ServerFiles::binary(const std::string& name) {
    const Origin origin = Origin::of(path_of(name));
    if (!has(name))
        fail(origin, "this file is missing, and the import needs it. Restore it from the server's checkout.");
    paths_read_.push_back(folder_ / name);
    return {in_memory_ ? in_memory_->at(name) : read_file(folder_ / name, max_server_file_bytes), origin};
}

ServerFile ServerFiles::text(const std::string& name) {
    ServerFile file = binary(name);
    // The servers read bytes, so their files hold comments and names in any code page. No rule depends on those.
    const bool is_utf16 =
        file.bytes.find('\0') < 4 || file.bytes.starts_with("\xff\xfe") || file.bytes.starts_with("\xfe\xff");
    if (!is_utf16 && !is_utf8(file.bytes)) {
        if (file.bytes.starts_with("\xef\xbb\xbf")) file.bytes.erase(0, 3);
        std::ranges::replace_if(
            file.bytes, [](char byte) { return (byte & 0x80) != 0; }, '?');
    }
    file.bytes = decode_text(std::move(file.bytes), file.origin);
    return file;
}

std::vector<std::string> ServerFiles::text_files_under(const std::string& folder) const {
    std::vector<std::string> names;
    if (in_memory_) {
        for (const auto& file : *in_memory_) names.push_back(file.first);
    } else if (std::filesystem::is_directory(folder_ / folder)) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_ / folder))
            names.push_back((folder / entry.path().lexically_relative(folder_ / folder)).generic_string());
    }
    std::erase_if(names,
                  [&](const std::string& name) { return !name.starts_with(folder + '/') || !name.ends_with(".txt"); });
    std::ranges::sort(names);
    return names;
}

} // namespace npcsim::importing
