// Threads, lanes and steps: their names, and how to find one from another.
"use strict";

const WARP_SIZE = 32;
const LANES = range(0, WARP_SIZE);

/**
 * A step of one warp.
 * @typedef {{launch: Launch, block: Block, warp: number, step: number}} Spot
 */

/** @type {(mask: number, lane: number) => boolean} */
const hasLane = (mask, lane) => ((mask >>> lane) & 1) === 1;

/** @param {number} mask */
const lanesIn = (mask) => LANES.filter((lane) => hasLane(mask, lane));

/** @param {number[]} sizes */
const product = (sizes) => sizes.reduce((a, b) => a * b, 1);

/**
 * "5", or "(5,1)" as for threadIdx.x and threadIdx.y.
 * @type {(number: number, sizes: number[]) => string}
 */
const coordinates = (number, [x, y, z]) => {
  const all = [number % x, Math.floor(number / x) % y, Math.floor(number / (x * y))];
  return y * z === 1 ? String(number) : `(${all.slice(0, z > 1 ? 3 : 2)})`;
};

/** @type {(launch: Launch, block: number, thread: number) => string} */
const threadName = (launch, block, thread) =>
  `thread ${coordinates(thread, launch.block)} of block ${coordinates(block, launch.grid)}`;

/** @param {Launch} launch */
function launchName(launch) {
  const spelt = (/** @type {number[]} */ sizes) => sizes.slice(0, sizes[2] > 1 ? 3 : sizes[1] > 1 ? 2 : 1).join("×");
  return `${launch.kernel}<<<${spelt(launch.grid)}, ${spelt(launch.block)}>>>`;
}

/**
 * Each lane's part of an access. `place` counts among its lanes.
 * @param {Access} access
 */
const partsOf = (access) =>
  lanesIn(access.lanes).map((lane, place) => ({
    lane,
    place,
    thread: access.warp * WARP_SIZE + lane,
    offset: access.offsets[place],
  }));

const VERBS = { read: "reads", write: "writes", atomic: "updates" };

const recordedLaunches = trace.launches.filter((launch) => launch.blocks.length > 0);

/** @type {(launch: Launch) => Spot[]} */
const spotsOf = (launch) =>
  launch.blocks.flatMap((block) =>
    block.warps.flatMap((steps, warp) => steps.map((_, step) => ({ launch, block, warp, step }))),
  );

/** @type {(spot: Spot) => Step} */
const stepAt = (spot) => spot.block.warps[spot.warp][spot.step];

/**
 * The barriers that the warp has passed before this step.
 * @param {Spot} spot
 */
const barriersBefore = (spot) => spot.block.warps[spot.warp].slice(0, spot.step).filter((step) => step.barrier);

/**
 * Undefined for an access by a block that was left out.
 * @type {(launch: Launch, index: number) => Spot | undefined}
 */
const spotOfAccess = (launch, index) => {
  const { block: number, warp } = launch.accesses[index];
  const block = launch.blocks.find((each) => each.number === number);
  const step = block ? block.warps[warp].findIndex((each) => (each.accesses || []).includes(index)) : -1;
  return block && step >= 0 ? { launch, block, warp, step } : undefined;
};

/** @type {(file: number, line: number) => string} */
const codeAt = (file, line) => (trace.files[file].text.split("\n")[line - 1] || "").trim();
