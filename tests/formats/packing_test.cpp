#include "core/error.hpp"
#include "formats/io/unpacking.hpp"
#include "support/catch.hpp"

#include <zlib.h>
#include <zstd.h>

namespace npcsim::testing::packing_test {
namespace {

std::string packed_by(const std::string& method, const std::string& plain) {
    std::string packed(2 * plain.size() + 100, '\0');
    uLongf size = packed.size();
    if (method == "zstd") size = ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1);
    else
        compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(plain.data()),
                 plain.size());
    return packed.substr(0, size);
}

} // namespace

TEST_CASE("base64 matches the examples of RFC 4648 with or without padding and white space") {
    for (const auto& [bytes, text] : std::vector<std::pair<std::string, std::string>>{
             {"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foo", "Zm9v"}, {"foob", "Zm9vYg=="}, {"\xfb\xff", "+/8="}}) {
        CHECK(encode_base64(bytes) == text);
        CHECK(decode_base64(text) == bytes);
        CHECK(decode_base64(" \r\n" + text.substr(0, text.find('=')) + '\t') == bytes);
    }
    for (const char* bad : {"Zm9*", "Zm9v\xe7", "-"}) CHECK_THROWS_WITH(decode_base64(bad), "its data is not base64");
}

TEST_CASE("packed data comes out whole across its blocks and never past its stated size") {
    const std::string method = GENERATE("zlib", "zstd");
    const std::size_t size = GENERATE(4, 65'536, 65'540, 400'000);
    std::string plain;
    for (std::size_t i = 0; i < size; ++i) plain += static_cast<char>(i * i % 251);
    const std::string packed = packed_by(method, plain);
    std::string unpacked;
    const auto unpack = [&](std::string_view bytes, std::size_t stated) {
        unpacked.clear();
        decompress(bytes, method, stated, [&](std::string_view block) { unpacked += block; });
    };
    unpack(packed, size);
    CHECK((unpacked == plain));
    CHECK_THROWS_AS(unpack(packed, size - 1), InputError);
    CHECK(unpacked.size() < size);
    CHECK_THROWS_AS(unpack(packed, size + 1), InputError);
    CHECK_THROWS_AS(unpack(packed.substr(0, packed.size() - 1), size), InputError);
}

} // namespace npcsim::testing::packing_test
