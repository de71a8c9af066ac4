// The arrays of one traced launch: what they held, and each access to them. docs/trace-format.md has the
// fields.
#pragma once

#include <map>
#include <set>

#include "core/state.hpp"
#include "report/entry.hpp"

namespace warplab::emulator {

/// A thread's own variables and a kernel's parameters are not.
inline bool is_traced(const Region& region) {
    return region.space != Space::local && region.space != Space::parameter;
}

class TracedArrays {
public:
    /// Records what the array holds around these lanes' elements, unless that is known. A small one is taken
    /// whole.
    void reveal(const Access& access, const Access::Part& part);

    /// Whether any of these lanes reaches a part of the array that is revealed.
    [[nodiscard]] bool shows(const Access& access, const Access::Part& part) const;

    void add(const Access& access, const Access::Part& part, bool with_values);
    void add_failed(const Step& step, const Region& region, std::size_t size);

    Json arrays = Json::array();
    Json contents = Json::array();
    Json accesses = Json::array();
    std::size_t weight = 0;  ///< About the bytes of all three as text.

private:
    /// An array's address, the block that owns it if it is shared, and a page's number.
    using Page = std::tuple<std::uint64_t, std::size_t, std::size_t>;

    std::size_t index_of(const Region& region, const Instruction& user);
    void reveal_at(const Step& step, const Region& region, std::size_t offset);
    Json& begin_access(const Step& step, const Region& region, Mask lanes, std::size_t size);

    std::map<std::uint64_t, std::size_t> indices_;
    std::set<Page> revealed_;
};

}  // namespace warplab::emulator
