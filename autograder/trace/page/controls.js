// The heading, the choice of launch, block and warp, and stepping by button and key. It draws the page for the first time.
"use strict";

const currentSteps = () => view.spot.block.warps[view.spot.warp];

/** @param {number} step */
const goToStep = (step) =>
  show({ spot: { ...view.spot, step: Math.max(0, Math.min(step, currentSteps().length - 1)) } });

/**
 * With no barrier left, it goes to the warp's first or last step.
 * @param {1 | -1} way
 */
function goToBarrier(way) {
  const steps = currentSteps();
  let step = view.spot.step + way;
  while (steps[step] && !steps[step].barrier) step += way;
  goToStep(step);
}

/**
 * It stays on the same line between the same barriers, if the other warp comes there.
 * @type {(block: Block | undefined, warp: number) => void}
 */
const goToWarp = (block, warp) => {
  if (!block?.warps[warp]) return;
  const here = currentStep();
  const passed = barriersBefore(view.spot).length;
  let barriers = 0;
  const like = block.warps[warp]
    .map((step, index) => {
      const isLike = here && barriers === passed && step.line === here.line && step.file === here.file;
      if (step.barrier) ++barriers;
      return isLike ? index : -1;
    })
    .filter((index) => index >= 0);
  const nearest = Math.max(0, Math.min(view.spot.step, block.warps[warp].length - 1));
  const step = like.length === 0 || like.includes(nearest) ? nearest : like[0];
  show({ spot: { ...view.spot, block, warp, step }, thread: undefined });
};

/** @param {number} way */
const goToBlock = (way) => {
  const { launch, block, warp } = view.spot;
  goToWarp(launch.blocks[launch.blocks.indexOf(block) + way], warp);
};

/** @type {(id: string, labels: string[], chosen: number, choose: (index: number) => void) => void} */
const fillChoice = (id, labels, chosen, choose) => {
  const select = /** @type {HTMLSelectElement} */ (part(id));
  replace(id, ...labels.map((label) => html("option", {}, label)));
  select.selectedIndex = chosen;
  select.onchange = () => choose(select.selectedIndex);
};

painters.push(() => {
  const { launch, block, warp, step } = view.spot;
  fillChoice(
    "launch",
    recordedLaunches.map((each) => `${each.number + 1}: ${launchName(each)}`),
    recordedLaunches.indexOf(launch),
    (i) =>
      show({
        spot: { launch: recordedLaunches[i], block: recordedLaunches[i].blocks[0], warp: 0, step: 0 },
        thread: undefined,
      }),
  );
  fillChoice(
    "block",
    launch.blocks.map((each) => coordinates(each.number, launch.grid)),
    launch.blocks.indexOf(block),
    (i) => goToWarp(launch.blocks[i], warp),
  );
  const threadsOf = (/** @type {number} */ i) =>
    `${i * WARP_SIZE}–${Math.min((i + 1) * WARP_SIZE, product(launch.block)) - 1}`;
  fillChoice(
    "warp",
    block.warps.map((_, i) => `${i}: threads ${threadsOf(i)}`),
    warp,
    (i) => goToWarp(block, i),
  );
  const count = currentSteps().length;
  Object.assign(part("slider"), { max: count - 1, value: step });
  replace("position", count > 0 ? `step ${step + 1} of ${count}` : "no steps");
});

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => goToStep(view.spot.step - 1),
  ArrowRight: () => goToStep(view.spot.step + 1),
  ShiftArrowLeft: () => goToBarrier(-1),
  ShiftArrowRight: () => goToBarrier(1),
  ",": () => goToWarp(view.spot.block, view.spot.warp - 1),
  ".": () => goToWarp(view.spot.block, view.spot.warp + 1),
  "<": () => goToBlock(-1),
  ">": () => goToBlock(1),
  f: () => show(viewOfFinding() || {}),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = KEYS[event.shiftKey && event.key.startsWith("Arrow") ? `Shift${event.key}` : event.key];
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
  if (!action || isTyping || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action();
}

/** With no finding, the first access that wastes sectors or banks, or else the first of all. */
function firstView() {
  const { launch } = view.spot;
  const busy = spotsOf(launch).filter((spot) => stepAt(spot).accesses);
  const isWasteful = (/** @type {number} */ index) => wasteOf(launch.accesses[index]) >= 2;
  const spot = busy.find((each) => (stepAt(each).accesses || []).some(isWasteful)) || busy[0] || view.spot;
  return { spot, ...viewOfFinding() };
}

document.title = `${trace.title}: warplab trace`;
replace("title", trace.title);
replace(
  "subtitle",
  [
    trace.input && `${trace.input[0].toUpperCase()}${trace.input.slice(1)}.`,
    `Seed ${trace.seed}.`,
    !trace.failed && "Nothing is wrong in this run.",
    !part("omissions").hidden && "Parts of the run are left out: see the last section.",
    trace.optimised &&
      view.spot &&
      "These are the optimised code's steps: the compiler may have moved, merged or dropped lines.",
  ]
    .filter(Boolean)
    .join(" "),
);
if (view.spot) {
  const buttons = {
    back: "ArrowLeft",
    forward: "ArrowRight",
    "back-barrier": "ShiftArrowLeft",
    "forward-barrier": "ShiftArrowRight",
  };
  for (const [id, key] of Object.entries(buttons)) part(id).onclick = KEYS[key];
  const slider = /** @type {HTMLInputElement} */ (part("slider"));
  slider.oninput = () => goToStep(Number(slider.value));
  document.addEventListener("keydown", onKey);
  window.addEventListener("resize", () => show({}));
  show(firstView());
} else {
  replace("stepper", html("p", {}, "No kernel ran, so there are no steps to show."));
}
