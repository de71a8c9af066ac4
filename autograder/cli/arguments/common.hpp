// Options that several commands share.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

#include "cli/commands.hpp"

namespace warplab {

/// What each command's callback works with.
struct Session {
    const CourseFile& settings;
    std::vector<std::string> words;  ///< The arguments, without the course file's.
    int status = 0;
};

/// Accepts a plain decimal number of type T from `least` up. CLI11's own conversion would take -1 as a huge
/// unsigned number and 010 as eight.
template <class T>
CLI::Validator decimal(const std::string& what, T least = std::numeric_limits<T>::lowest()) {
    const auto check = [=](std::string& text) {
        T value{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value) ||
            value < least) {
            return fmt::format("'{}' is not {}", text, what);
        }
        text = fmt::format("{}", value);
        return std::string();
    };
    return {check, ""};
}

inline void add_backend(CLI::App& command, std::string& backend) {
    command.add_option("--backend", backend, "auto takes a GPU if there is one")
        ->check(CLI::IsMember({"auto", "gpu", "emulator"}));
}

void add_study_commands(CLI::App& app, Session& session);
void add_student_commands(CLI::App& app, Session& session);
void add_instructor_commands(CLI::App& app, Session& session);

}  // namespace warplab
