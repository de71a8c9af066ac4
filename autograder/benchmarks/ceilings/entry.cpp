#include "worker/entry.hpp"

#include "ceilings.hpp"

WARPLAB_ENTRY(copy) {
    copy_on_device(arguments.scalar<std::size_t>("size"), arguments.scalar<int>("repeats"));
}

WARPLAB_ENTRY(upload) {
    upload(arguments.scalar<std::size_t>("size"), arguments.scalar<int>("repeats"));
}

WARPLAB_ENTRY(instructions) {
    multiply_add(arguments.scalar<int>("size"), arguments.scalar<int>("repeats"));
}

WARPLAB_ENTRY(tensor) {
    tensor_multiply_add(arguments.scalar<int>("size"), arguments.scalar<int>("repeats"));
}
