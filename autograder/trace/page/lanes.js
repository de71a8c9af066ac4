// The warp's 32 lanes, each active, waiting or ended.
"use strict";

const LANE_SIGNS = { active: "▶", waiting: "‖", ended: "×" };

/** @type {(step: Step | undefined, lane: number) => keyof LANE_SIGNS} */
const laneState = (step, lane) => {
  if (step && hasLane(step.active, lane)) return "active";
  return !step || (step.waiting || []).some((group) => hasLane(group.lanes, lane)) ? "waiting" : "ended";
};

/** @param {Step | undefined} step */
function remarkOn(step) {
  const { launch, block, warp, step: index } = view.spot;
  if (!step) return "This warp has no recorded steps: the run or the record ended before its turn.";
  if (step.barrier) return "The warp waits at this barrier until the whole block has come.";
  if (index + 1 === block.warps[warp].length && block.cut) return "The record of this block is cut here.";
  if (step.skipped) return `Before this step, ${counted(step.skipped, "step")} of a long loop went unrecorded.`;
  if (step.waiting) {
    const lines = distinct(step.waiting.map((group) => group.line).filter(Boolean));
    return `The warp has diverged: the waiting lanes go on later${lines.length > 0 ? `, at line ${lines.join(" or ")}` : ""}.`;
  }
  return launch.block[1] * launch.block[2] > 1 ? `Threads are numbered x + ${launch.block[0]} × y.` : "";
}

painters.push(() => {
  const { launch, block, warp } = view.spot;
  const step = currentStep();
  const threads = range(warp * WARP_SIZE, Math.min((warp + 1) * WARP_SIZE, product(launch.block)));
  const states = threads.map((thread) => laneState(step, thread % WARP_SIZE));
  replace(
    "lanes",
    ...threads.map((thread, lane) =>
      html(
        "button",
        {
          id: `lane-${lane}`,
          class: `lane ${states[lane]}`,
          title: `${threadName(launch, block.number, thread)}: ${states[lane]}`,
          "aria-pressed": String(view.thread === thread),
          click: () => show({ thread: view.thread === thread ? undefined : thread, cell: undefined }),
        },
        html("span", {}, String(thread)),
        html("span", {}, LANE_SIGNS[states[lane]]),
      ),
    ),
  );
  const counts = Object.entries(LANE_SIGNS).map(
    ([state, sign]) => `${sign} ${states.filter((each) => each === state).length} ${state}`,
  );
  replace("lane-counts", html("b", {}, counts.join("   ")), " ", remarkOn(step));
});
