// Stands in for a full disk: files can be created, but nothing can be written to them.
#pragma once

#include <sys/resource.h>

#include <csignal>

/// The test's own output may go to a file, so `action` must assert nothing.
template <class Action>
auto on_a_full_disk(const Action& action) {
    struct Limit {
        rlimit usual{};
        void (*handler)(int) = std::signal(SIGXFSZ, SIG_IGN);

        Limit() {
            getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit none{0, usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &none);
        }
        Limit(const Limit&) = delete;
        Limit& operator=(const Limit&) = delete;
        ~Limit() {
            setrlimit(RLIMIT_FSIZE, &usual);
            std::signal(SIGXFSZ, handler);
        }
    } const limit;
    return action();
}
