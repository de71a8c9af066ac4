#include "trace/steps.hpp"

namespace warplab::emulator {
namespace {

constexpr int kept_visits = 3;

/// Lanes that return early go to the kernel's last instruction, and stand there until the others come.
bool is_leaving(const Split& split) {
    const Instruction* next = &split.instruction();
    while (next->op == Op::rejoin) ++next;
    return split.frame->caller == nullptr && next->guard == no_register &&
           (next->op == Op::leave || next->op == Op::exit);
}

/// The line that waiting lanes will run next, or else that of the call that they are in. 0 if it is not in
/// `file`.
int next_line(const SourceLines& lines, const Split& split, int file) {
    std::uint32_t place = split.place;
    for (const Frame* frame = split.frame; frame != nullptr; frame = frame->caller) {
        for (const Instruction* next = &frame->routine->code[place];; ++next) {
            if (lines.file_of[next->id] == file) return next->location.line;
            if (next->ends_run()) break;
        }
        place = frame->call_place;
    }
    return 0;
}

}  // namespace

SourceLines::SourceLines(const Program& program) : file_of(program.instructions.size(), -1) {
    for (InstructionId id = 1; id < program.instructions.size(); ++id) {
        const Instruction& instruction = *program.instructions[id];
        const std::string file = program.place_of(id).file;
        const bool shows =
            instruction.op == Op::store || instruction.op == Op::atomic || instruction.op == Op::load;
        const bool is_marker = instruction.op == Op::rejoin;
        if (file.empty() || is_marker || (!instruction.exact_line && (!shows || instruction.is_private)))
            continue;
        if (std::ranges::count(files, file) == 0) files.push_back(file);
        file_of[id] = static_cast<int>(std::ranges::find(files, file) - files.begin());
    }
}

void WarpSteps::visit(const SourceLines& lines, const Warp& warp, const Instruction& instruction, Mask lanes,
                      std::size_t done) {
    const int file = lines.file_of[instruction.id];
    const Mask active = lanes & ~ended_;
    if (file < 0 || active == 0) return;
    const Instruction* before = std::exchange(latest_, &instruction);
    // Each pass of a loop on one line is a step, if there is anything to see in it.
    if (before != nullptr && before->location == instruction.location && active == active_ &&
        !(has_accesses_ && instruction.id <= before->id))
        return;

    active_ = active;
    has_accesses_ = false;
    ended_ |= ~warp.live;
    Json step{{"file", file}, {"line", instruction.location.line}, {"active", active}, {"until", done}};
    for (const Split& split : warp.splits) {
        if (is_leaving(split)) {
            ended_ |= split.lanes;
        } else {
            step["waiting"].push_back({{"line", next_line(lines, split, file)}, {"lanes", split.lanes}});
        }
    }
    if (is_skipping()) ++skipped_;
    skipped_step_ = std::move(step);
    if (++visits_[{file, instruction.location.line}] <= kept_visits || !thins) keep();
    is_thinned = is_thinned || is_skipping();
}

void WarpSteps::keep() {
    if (!is_skipping()) return;
    steps.push_back(std::exchange(skipped_step_, {}));
    if (skipped_ > 0) steps.back()["skipped"] = std::exchange(skipped_, 0);
}

void WarpSteps::reach(const SourceLines& lines, const Step& step, std::size_t done) {
    const Instruction* first = &step.instruction;
    while (first != step.frame.routine->code.data() && !first[-1].ends_run() && first - 1 != reached_)
        --first;
    for (; first <= &step.instruction; ++first) visit(lines, step.warp(), *first, step.active, done);
    reached_ = &step.instruction;
}

void WarpSteps::finish_run(const SourceLines& lines, const Warp& warp, std::span<const Instruction> run,
                           Mask lanes, std::size_t done) {
    for (const Instruction* next = reached_ != nullptr ? reached_ + 1 : run.data(); next <= &run.back();
         ++next)
        visit(lines, warp, *next, lanes, done);
    reached_ = nullptr;
    if (run.back().op != Op::barrier || steps.empty()) return;
    keep();
    visits_.clear();
    steps.back()["barrier"] = true;
    is_at_barrier_ = true;
    latest_ = nullptr;
}

void WarpSteps::add_access(std::size_t index) {
    has_accesses_ = true;
    if (steps.empty() || is_skipping()) return;
    steps.back()["accesses"].push_back(index);
    steps.back()["until"] = index + 1;
}

void WarpSteps::pass_barrier(std::size_t done) {
    if (std::exchange(is_at_barrier_, false)) steps.back()["until"] = done;
}

}  // namespace warplab::emulator
