#include "lesson/call.hpp"

#include <stdexcept>

namespace warplab {

std::span<const std::byte> bytes_of(const Values& values) {
    return std::visit([](const auto& elements) { return std::as_bytes(std::span(elements)); }, values);
}

std::span<std::byte> bytes_of(Values& values) {
    return std::visit([](auto& elements) { return std::as_writable_bytes(std::span(elements)); }, values);
}

std::size_t count_of(const Values& values) {
    return std::visit([](const auto& elements) { return elements.size(); }, values);
}

std::size_t Call::elements() const {
    std::size_t sum = 0;
    for (const Buffer& buffer : buffers) sum += buffer.elements();
    return sum;
}

double Call::find_scalar(std::string_view name) const {
    const auto found = scalars.find(name);
    if (found == scalars.end()) throw std::logic_error("the call has no scalar " + std::string(name));
    return found->second;
}

std::size_t Call::index_of(std::string_view name) const {
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        if (buffers[i].name == name) return i;
    }
    throw std::logic_error("the call has no buffer " + std::string(name));
}

}  // namespace warplab
