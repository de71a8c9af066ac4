// The advice for a profile's worst line follows that line's counters.
#include "catch.hpp"
#include "report/report.hpp"

using namespace warplab;

TEST_CASE("each loss in a profile gets its own advice, and no other") {
    struct Row {
        Counter counter;
        const char* code;
        const char* advice;
    };
    const std::vector<Row> rows{{Counter::launches, "x = y;", "most instructions"},
                                {Counter::instructions, "x = y;", "lanes work"},
                                {Counter::global_sectors, "x = y[i];", "touches"},
                                {Counter::bank_conflicts, "x = y[i];", "same bank"},
                                {Counter::bank_conflicts, "atomicAdd(x, 1);", "queue in shared"},
                                {Counter::atomics_on_one_address, "atomicAdd(x, 1);", "for one address"},
                                {Counter::local_requests, "x = y[i];", "local memory"}};
    for (const Row& row : rows) {
        Counts counts;
        for (std::size_t i = 0; i < counter_names.size(); ++i) counts[static_cast<Counter>(i)] = 0;
        counts[Counter::instructions] = counts[Counter::active_instructions] = 320;
        counts[row.counter] += 1000;
        const std::string text = format_profile({counts, {{{"my.cu", 1, "", row.code}, counts}}});
        INFO(text);
        for (const Row& other : rows)
            CHECK((text.find(other.advice) != std::string::npos) == (&other == &row));
    }
}
