#include "calls.hpp"

#include <fmt/format.h>

#include "system/text.hpp"

namespace warplab::shepard_lesson {

Call make_call(Arrays<float> arrays, const std::string& remark) {
    const std::size_t node_count = arrays.view().node_count();
    const std::size_t query_count = arrays.view().query_count();
    Call call;
    call.description = fmt::format("{} and {} in {}-D at power {:g}", counted(node_count, "node"),
                                   counted(query_count, "query", "queries"), arrays.dims, arrays.power);
    if (!remark.empty()) call.description += " (" + remark + ")";
    call.add_scalar("node_count", node_count);
    call.add_scalar("query_count", query_count);
    call.add_scalar("dims", arrays.dims);
    call.add_scalar("power", static_cast<float>(arrays.power));  // The oracle sees what the student sees.
    call.add_input("nodes", std::move(arrays.nodes));
    call.add_input("values", std::move(arrays.values));
    call.add_input("queries", std::move(arrays.queries));
    call.add_output<float>("result", query_count);
    for (const char* name : {"nodes", "queries"}) call.set_columns(name, arrays.dims);
    return call;
}

Inputs<float> inputs_of(const Call& call) {
    return {call.input<float>("nodes"), call.input<float>("values"), call.input<float>("queries"),
            call.scalar<std::size_t>("dims"), call.scalar("power")};
}

}  // namespace warplab::shepard_lesson
