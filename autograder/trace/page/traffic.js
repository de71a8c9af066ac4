// The step's accesses. One is drawn, with a line from each lane to its place in a sector or a bank.
"use strict";

const SECTOR = 32;
const BANKS = 32;
const PITCH = 24; // Of the lanes, in the drawing's units.
const DRAWING_WIDTH = WARP_SIZE * PITCH;
const MEMORY_TOP = 48;

/**
 * How many times its least cost an access takes.
 * @param {Access} access
 */
const wasteOf = (access) =>
  access.failed ? Infinity : access.sectors ? access.sectors / (access.needed || 1) : 1 + (access.conflicts || 0);

/** @param {Access} access */
function costOf(access) {
  if (access.failed) return "refused";
  if (access.sectors) return counted(access.sectors, "sector");
  if (access.conflicts === undefined) return "constant memory";
  return access.conflicts > 0 ? counted(access.conflicts, "bank conflict") : "no bank conflict";
}

/**
 * "a[4…35]": the least and the greatest index.
 * @type {(array: TracedArray, access: Access) => string}
 */
const reachOf = (array, access) => {
  const ends = [Math.min(...access.offsets), Math.max(...access.offsets) + access.size - 1];
  return `${array.name}[${distinct(ends.map((offset) => Math.floor(offset / widthOf(array)))).join("…")}]`;
};

/** @type {(array: TracedArray, access: Access) => string} */
const explanationOf = (array, access) => {
  const { sectors = 0, needed = 0, conflicts = 0 } = access;
  if (access.failed) {
    const outside = partsOf(access).filter(({ offset }) => offset < 0 || offset + access.size > array.bytes);
    if (outside.length === 0) return "This access stopped the program.";
    const last =
      cellCount(array) > 0 ? `Its last element is ${cellName(array, cellCount(array) - 1)}.` : "It is empty.";
    return `Thread ${outside[0].thread} asks for ${cellName(array, Math.floor(outside[0].offset / widthOf(array)))}, outside the array. ${last}`;
  }
  if (array.space === "constant") return "Constant memory is fastest when all lanes read one address.";
  if (array.space === "global") {
    const verdict =
      sectors > needed ? `, but its data would fit in ${needed}` : ", and needs no fewer: it is coalesced";
    return `Global memory comes in sectors of 32 bytes. This access takes ${sectors}${verdict}.`;
  }
  const rule = access.kind === "atomic" ? "Atomics on one bank take turns" : "Different words of one bank take turns";
  const wide = access.size > WORD ? ` Wide accesses go ${128 / access.size} lanes at a time.` : "";
  return `Shared memory has 32 banks, drawn above. ${rule}: ${conflicts > 0 ? counted(conflicts, "extra turn") : "none needs to"} here.${wide}`;
};

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * The background, and where the bytes at an offset lie.
 * @typedef {{shapes: SVGElement[], boxAt: (offset: number) => Box}} Layout
 */

/** @type {(array: TracedArray, access: Access) => Layout} */
const sectorLayout = (array, access) => {
  const start = array.address % SECTOR;
  const sectorOf = (/** @type {number} */ offset) => Math.floor((start + offset) / SECTOR);
  const sectors = distinct(access.offsets.map(sectorOf));
  const pitch = DRAWING_WIDTH / Math.max(sectors.length, 4);
  const shapes = sectors.flatMap((sector, i) => [
    svg("rect", { class: "sector", x: i * pitch + 1, y: MEMORY_TOP, width: pitch - 2, height: 22 }),
    svg(
      "text",
      { x: (i + 0.5) * pitch, y: MEMORY_TOP + 35 + (pitch < 30 ? (i % 2) * 11 : 0) },
      `${pitch < 90 ? "" : `from ${array.name.length * 6 < pitch - 70 ? array.name : ""}`}[${(sector * SECTOR - start) / widthOf(array)}]`,
    ),
  ]);
  const scale = (pitch - 4) / SECTOR;
  return {
    shapes,
    boxAt: (offset) => ({
      x: sectors.indexOf(sectorOf(offset)) * pitch + 2 + (start + offset - sectorOf(offset) * SECTOR) * scale,
      y: MEMORY_TOP + 2,
      width: access.size * scale,
      height: 18,
    }),
  };
};

/**
 * A bank's different words are stacked.
 * @type {(access: Access) => Layout}
 */
const bankLayout = (access) => {
  const wordOf = (/** @type {number} */ offset) => Math.floor(offset / WORD);
  const bankOf = (/** @type {number} */ word) => ((word % BANKS) + BANKS) % BANKS;
  const words = distinct(access.offsets.map(wordOf));
  const stacks = range(0, BANKS).map((bank) => words.filter((word) => bankOf(word) === bank));
  const turns = range(0, BANKS).map((bank) =>
    access.kind === "atomic"
      ? access.offsets.filter((offset) => bankOf(wordOf(offset)) === bank).length
      : stacks[bank].length,
  );
  const height = Math.min(18, 36 / Math.max(...stacks.map((stack) => stack.length)));
  const shapes = stacks.flatMap((stack, bank) => [
    svg("rect", {
      class: "bank",
      "data-words": stack.length,
      x: bank * PITCH + 1,
      y: MEMORY_TOP,
      width: PITCH - 2,
      height: 40,
    }),
    svg("text", { x: (bank + 0.5) * PITCH, y: MEMORY_TOP + 51 }, String(bank)),
    svg("text", { class: "crowd", x: (bank + 0.5) * PITCH, y: MEMORY_TOP + 62 }, turns[bank] > 1 && `×${turns[bank]}`),
  ]);
  return {
    shapes,
    boxAt: (offset) => {
      const bank = bankOf(wordOf(offset));
      const width = Math.ceil(access.size / WORD) * PITCH - 4;
      return { x: bank * PITCH + 2, y: MEMORY_TOP + 2 + stacks[bank].indexOf(wordOf(offset)) * height, width, height };
    },
  };
};

/** @type {(array: TracedArray, access: Access) => SVGElement} */
const drawAccess = (array, access) => {
  const { shapes, boxAt } = array.space === "shared" ? bankLayout(access) : sectorLayout(array, access);
  const joins = partsOf(access).map(({ lane, thread, offset }) => {
    const box = boxAt(offset);
    const cell = Math.floor(offset / widthOf(array));
    const isOutside = offset < 0 || offset + access.size > array.bytes;
    const x = (lane + 0.5) * PITCH;
    const classes = ["join", access.kind, isOutside && "outside", thread === view.thread && "chosen"];
    return svg(
      "g",
      { class: classes.filter(Boolean).join(" "), click: () => selectCell(array.address, offset) },
      svg("title", {}, `thread ${thread} ${VERBS[access.kind]} ${cellName(array, cell)}`),
      svg("text", { x, y: 9 }, String(thread)),
      svg("line", { x1: x, y1: 12, x2: box.x + box.width / 2, y2: MEMORY_TOP }),
      svg("rect", box),
      box.width >= 19 &&
        box.height >= 14 &&
        Math.abs(cell) < 1e4 &&
        svg("text", { class: "index", x: box.x + box.width / 2, y: box.y + 13 }, String(cell)),
    );
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${DRAWING_WIDTH} 112`, role: "img", "aria-label": explanationOf(array, access) },
    ...shapes,
    ...joins,
  );
};

painters.push(() => {
  const { launch } = view.spot;
  const indices = currentAccesses();
  if (indices.length === 0)
    return replace("traffic", html("p", { class: "faint" }, "This step touches no global or shared memory."));
  const worst = indices.reduce((best, each) =>
    wasteOf(launch.accesses[each]) > wasteOf(launch.accesses[best]) ? each : best,
  );
  const drawn = view.access !== undefined && indices.includes(view.access) ? view.access : worst;
  const tabs = indices.map((index, i) => {
    const access = launch.accesses[index];
    const label = `${VERBS[access.kind]} ${reachOf(launch.arrays[access.array], access)}: ${costOf(access)}`;
    return html(
      "button",
      { id: `access-${i}`, "aria-pressed": String(index === drawn), click: () => show({ access: index }) },
      label,
    );
  });
  const access = launch.accesses[drawn];
  const array = launch.arrays[access.array];
  return replace(
    "traffic",
    html("div", { class: "tabs" }, ...tabs),
    drawAccess(array, access),
    html("p", {}, explanationOf(array, access)),
  );
});
