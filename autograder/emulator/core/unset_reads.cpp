#include "core/unset_reads.hpp"

#include <fmt/format.h>

namespace warplab::emulator {
namespace {

/// Whether the value goes straight out of a device function as its result.
bool is_returned(const Program& program, InstructionId source) {
    const auto next = program.instructions.begin() + source + 1;
    const auto control = std::find_if(next, program.instructions.end(),
                                      [](const Instruction* each) { return each->ends_run(); });
    const Instruction& first = *program.instructions[source];
    const auto hands_over = [](const Instruction* each) { return each->op == Op::store && each->is_private; };
    return control != program.instructions.end() && (*control)->op == Op::leave &&
           (hands_over(&first) || (control - next == 1 && hands_over(*next)));
}

std::string advice_for_variable(const Program& program, InstructionId source) {
    const Instruction& reader = *program.instructions.at(source);
    if (reader.op == Op::shuffle) {
        return "A shuffle gets garbage from a lane that has returned or is not in the mask. Let every lane "
               "stay and take part, with a neutral value such as 0.";
    }
    if (is_returned(program, source))
        return "The function's result is garbage. End every path through it with `return` and a value that "
               "is set.";
    return "A variable or local array starts as garbage. Give it a value where it is declared.";
}

std::string advice_for_shared(const UnsetRead& read, bool updates) {
    if (updates)
        return "Shared memory starts as garbage. Set it, and call __syncthreads(), before the atomics.";
    if (read.threads_had_returned) {
        return "Shared memory starts as garbage, and some of this block's threads had returned, perhaps "
               "before they set their part. Let them stay, and store a neutral value such as 0.";
    }
    return "Shared memory starts as garbage. Set every element that is read, or read only those that were "
           "set.";
}

std::string advice_for_global(const UnsetRead& read, bool updates) {
    if (updates) return "It starts as garbage. Clear it before the launch, as with cudaMemset.";
    if (!read.array.name.empty())
        return "An output arrives as garbage. Store to it before you read it, or keep the sum in a variable.";
    if (read.writers.store != 0)
        return "Kernels wrote only a part of the array. Write the rest too, or read only that part.";
    return "cudaMalloc does not clear memory. Fill it first, with cudaMemcpy, cudaMemset or a kernel.";
}

}  // namespace

void note_unset_read(const Step& step, const Region& region, std::size_t offset) {
    if (region.space == Space::local) return;
    Grid& grid = step.grid();
    UnsetRead& read = grid.memory.unset_reads[step.instruction.id];
    const auto at = static_cast<std::int64_t>(offset);
    if (grid.unset_readers.insert(step.instruction.id).second) {
        read = {region.address, region.space, subject_of(region, at, step.instruction.width), region.writers,
                step.frame.block->has_absentees};
    } else if (read.address == region.address) {
        read.array.offset = std::min(read.array.offset, at);
    }
}

bool blame_short_fill(Fault& fault, const Writers& writers, std::size_t size, std::size_t offset,
                      std::size_t element) {
    if (!writers.fill || writers.fill->covers(offset + std::max<std::size_t>(element, 1) - 1)) return false;
    const Fill& fill = *writers.fill;
    const std::string call = writers.fills > 1 ? "the last " + fill.call : fill.call;
    if (fill.spans(offset) && fill.height > 1) {
        fault.places.push_back(
            {.action = fmt::format("{} writes rows of {} bytes, {} apart", call, fill.width, fill.pitch),
             .frames = fill.frames});
        fault.detail += " It lies in the padding between two rows.";
        fault.advice =
            "Row y starts y * pitch bytes into the array, not y * width elements: "
            "`(T*)((char*)array + y * pitch)`.";
        return true;
    }
    fault.places.push_back(
        {.action = fmt::format("{} writes {} of {} bytes", call, fill.bytes(), size), .frames = fill.frames});
    if (writers.took_count_for_bytes(size, element)) {
        fault.advice = fmt::format(
            "{} counts bytes, and was given the number of elements. Multiply it by their sizeof.", fill.call);
    } else if (fill.bytes() == sizeof(void*) && size > 2 * sizeof(void*)) {
        fault.advice = fmt::format(
            "{} bytes is the sizeof of a pointer. Give {} the number of elements times the "
            "sizeof of one.",
            sizeof(void*), fill.call);
    } else {
        fault.advice = fmt::format("Give {} a size, in bytes, that covers all that is used.", fill.call);
    }
    return true;
}

Fault garbage_fault(const Program& program, const Memory& memory, InstructionId source,
                    const std::string& use) {
    Fault fault{FindingKind::uninitialised,
                "A value that nothing wrote is used",
                {program.place_of(source, "reads it")},
                use};
    const auto found = memory.unset_reads.find(source);
    if (found == memory.unset_reads.end()) {
        fault.advice = advice_for_variable(program, source);
        return fault;
    }
    const UnsetRead& read = found->second;
    const bool updates = program.instructions[source]->op == Op::atomic;
    fault.subject = read.array;
    fault.detail = "The value is {element}, in {array}.";
    if (read.space == Space::shared) {
        fault.advice = advice_for_shared(read, updates);
    } else if (!blame_short_fill(fault, read.writers, read.array.bytes,
                                 static_cast<std::size_t>(read.array.offset), read.array.width)) {
        fault.advice = advice_for_global(read, updates);
    }
    fault.detail += " " + use;
    return fault;
}

}  // namespace warplab::emulator
