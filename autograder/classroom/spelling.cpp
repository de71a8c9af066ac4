#include "classroom/spelling.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cwchar>
#include <cwctype>

#include "classroom/libarchive.hpp"
#include "system/text.hpp"

namespace warplab {

namespace {

/// An accent is one character with its letter on most systems, a second on macOS, and often left out.
std::string without_accent(std::string letter) {
    iconv_t to_ascii = iconv_open("ASCII//TRANSLIT", "UTF-8");
    std::array<char, 8> plain{};
    char* from = letter.data();
    char* to = plain.data();
    std::size_t left = letter.size();
    std::size_t room = plain.size() - 1;
    iconv(to_ascii, &from, &left, &to, &room);
    iconv_close(to_ascii);
    return left > 0 || plain[0] == '?' ? letter : plain.data();
}

}  // namespace

std::vector<std::string> words_of(const std::string& name) {
    const Utf8Names utf8;
    std::wstring wide(name.size(), L'\0');
    wide.resize(std::min(std::mbstowcs(wide.data(), valid_utf8(name).c_str(), wide.size()), wide.size()));
    std::vector<std::string> words(1);
    for (const wchar_t letter : wide) {
        if (letter >= 0x300 && letter < 0x370) continue;  // An accent by itself.
        std::array<char, MB_LEN_MAX + 1> bytes{};
        std::mbstate_t state{};
        std::wcrtomb(bytes.data(), static_cast<wchar_t>(std::towlower(letter)), &state);
        const bool latin = (letter >= 0xC0 && letter < 0x250) || (letter >= 0x1E00 && letter < 0x1F00);
        if (std::iswalnum(letter) != 0) {
            words.back() += latin ? without_accent(bytes.data()) : bytes.data();
        } else {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    return words;
}

std::string letters_of(const std::string& name) {
    return join(words_of(name), "");
}

std::set<std::string> spellings_of(const std::string& name) {
    std::vector<std::string> words = words_of(name);
    std::set<std::string> spellings;
    for (std::size_t turn = 0; turn < words.size(); ++turn) {
        spellings.insert(join(words, ""));
        std::rotate(words.begin(), words.begin() + 1, words.end());
    }
    return spellings;
}

bool bears_name(const std::string& text, const std::string& name) {
    const std::string letters = letters_of(text);
    return std::ranges::all_of(words_of(name),
                               [&](const auto& word) { return letters.find(word) != std::string::npos; });
}

}  // namespace warplab
