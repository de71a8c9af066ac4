// Options that several commands share.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

#include "cli/commands.hpp"
#include "system/errors.hpp"

namespace warplab {

/// What each command's callback works with.
struct Session {
    CourseFile& settings;
    std::vector<std::string> words;  ///< The arguments, without the course file's.
    std::vector<std::string>
        passed_on;  ///< For exec: those after --, which CLI11 does not tell from the others.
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

/// A card that is named here also chooses the emulator. Call it after `add_backend`.
inline void add_card(CLI::App& command, Session& session, std::string& backend) {
    const auto choose = [&](const std::string& name) {
        if (backend == "gpu") throw InputError("--card needs the emulator");
        backend = "emulator";
        session.settings.choose_card(load_card(name));
    };
    command
        .add_option_function<std::string>("--card", choose,
                                          "Estimate times on this card: t4, h100, h200 or a file")
        ->type_name("CARD");
}

void add_study_commands(CLI::App& app, Session& session);
void add_student_commands(CLI::App& app, Session& session);
void add_instructor_commands(CLI::App& app, Session& session);

}  // namespace warplab
