// What the reader is looking at. Each change draws the steps' section again.
"use strict";

const view = {
  /** Undefined if no kernel ran. */
  spot: /** @type {Spot} */ (
    recordedLaunches[0] && { launch: recordedLaunches[0], block: recordedLaunches[0].blocks[0], warp: 0, step: 0 }
  ),
  /**
   * The step's access that is drawn, by its index in the launch.
   * @type {number | undefined}
   */
  access: undefined,
  /** @type {{address: number, offset: number} | undefined} */
  cell: undefined,
  /**
   * Of the current block.
   * @type {number | undefined}
   */
  thread: undefined,
  /**
   * A line that is shown in place of the step's.
   * @type {{file: number, line: number} | undefined}
   */
  line: undefined,
};

/** @type {(() => void)[]} */
const painters = [];

/** @param {Partial<typeof view>} changes */
function show(changes) {
  const focused = document.activeElement?.id;
  Object.assign(view, changes.spot ? { access: undefined, line: undefined } : {}, changes);
  for (const paint of painters) paint();
  const again = focused && document.getElementById(focused);
  if (again) again.focus({ preventScroll: true });
}

/**
 * Undefined for a warp that has not run.
 * @returns {Step | undefined}
 */
const currentStep = () => stepAt(view.spot);

function currentAccesses() {
  const step = currentStep();
  return step?.accesses || [];
}

/** @type {(address: number, offset: number) => void} */
const selectCell = (address, offset) => show({ cell: { address, offset }, thread: undefined });

/**
 * For a click in another section.
 * @param {Partial<typeof view>} changes
 */
function showFromAfar(changes) {
  show(changes);
  part("stepper").scrollIntoView();
}
