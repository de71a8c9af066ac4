#include "core/printf.hpp"

#include <cstdio>

#include "core/addressing.hpp"

namespace warplab::emulator {

std::string read_string(const Step& step, unsigned lane, std::uint64_t address) {
    std::string text;
    while (const std::uint64_t c = read_bytes(step, lane, address++, 1)) text += static_cast<char>(c);
    return text;
}

int print(const Step& step, unsigned lane, std::uint64_t format, std::uint64_t arguments) {
    const std::string text = read_string(step, lane, format);
    int used = 0;
    const auto next = [&](std::size_t size) {
        arguments = (arguments + size - 1) / size * size + size;
        ++used;
        return read_bytes(step, lane, arguments - size, size);
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t end =
            text[at] == '%' ? text.find_first_not_of("-+ #0123456789.*hlzjt", at + 1) : std::string::npos;
        if (end == std::string::npos) {
            std::putchar(text[at]);
            continue;
        }
        std::string conversion;
        for (const char c : text.substr(at, end - at + 1)) {
            conversion += c == '*' ? std::to_string(static_cast<int>(next(sizeof(int)))) : std::string(1, c);
        }
        const auto ends_in = [&](std::string_view letters) {
            return letters.find(text[end]) != std::string_view::npos;
        };
        const bool wide = conversion.find_first_of("lzjtp") != std::string::npos;
        if (ends_in("fFeEgGaA")) {
            std::printf(conversion.c_str(), std::bit_cast<double>(next(sizeof(double))));
        } else if (ends_in("s") && !wide) {
            const std::uint64_t pointer = next(sizeof pointer);
            std::printf(conversion.c_str(),
                        pointer != 0 ? read_string(step, lane, pointer).c_str() : "(null)");
        } else if (ends_in("diuoxXcp")) {
            std::printf(conversion.c_str(), next(wide ? sizeof(long) : sizeof(int)));
        } else {
            std::fputs(ends_in("%") ? "%" : conversion.c_str(), stdout);
        }
        at = end;
    }
    return used;
}

}  // namespace warplab::emulator
