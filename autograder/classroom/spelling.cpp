#include "classroom/spelling.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cwchar>
#include <cwctype>

#include "classroom/libarchive.hpp"
#include "system/text.hpp"

namespace warplab {

std::vector<std::string> words_of(const std::string& name) {
    const Utf8Names utf8;
    std::wstring wide(name.size(), L'\0');
    wide.resize(std::min(std::mbstowcs(wide.data(), valid_utf8(name).c_str(), wide.size()), wide.size()));
    std::vector<std::string> words(1);
    for (const wchar_t letter : wide) {
        std::array<char, MB_LEN_MAX + 1> bytes{};
        std::mbstate_t state{};
        std::wcrtomb(bytes.data(), static_cast<wchar_t>(std::towlower(letter)), &state);
        if (std::iswalnum(letter) != 0) {
            words.back() += bytes.data();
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
