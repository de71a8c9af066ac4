// Each array of the launch in its own shape, with its values after the current step.
"use strict";

const LEAST_CELL_WIDTH = 39;
const MOST_CELL_WIDTH = 46;
const MARGINS = 68; // A row's label, and a scroll bar.
const MOST_WHOLE = 1088; // A padded tile of 32 × 32.
const MOST_CELLS = 384;
const MOST_COLUMNS = 64;

/**
 * For each cell that the step touches, the threads that do so.
 * @typedef {Map<number, {kind: Access["kind"], threads: number[]}[]>} Uses
 */

/** @param {number} index */
function usesOf(index) {
  const { launch } = view.spot;
  /** @type {Uses} */
  const uses = new Map();
  for (const access of currentAccesses().map((each) => launch.accesses[each])) {
    for (const { thread, offset } of access.array === index ? partsOf(access) : []) {
      for (const cell of cellsAt(launch.arrays[index], offset, access.size)) {
        const all = uses.get(cell) || [];
        const own = all.find((use) => use.kind === access.kind);
        if (!own) all.push({ kind: access.kind, threads: [thread] });
        else if (!own.threads.includes(thread)) own.threads.push(thread);
        uses.set(cell, all);
      }
    }
  }
  return uses;
}

/**
 * All the cells of an array that the chosen thread touches in this launch.
 * @param {number} index
 */
function cellsOfChosenThread(index) {
  const { launch } = view.spot;
  const own = touchesOfChosenThread().filter(({ access }) => access.array === index);
  return new Set(own.flatMap(({ access, offset }) => cellsAt(launch.arrays[index], offset, access.size)));
}

/** A window of `most` among `count`, which holds `anchor`, and then the `wanted` wherever they are. */
const windowOn = (
  /** @type {number} */ count,
  /** @type {number} */ most,
  /** @type {number} */ anchor,
  /** @type {number[]} */ wanted,
) => {
  const first = Math.max(0, Math.min(Math.floor(anchor / most) * most, count - most));
  return distinct([...range(first, Math.min(count, first + most)), ...distinct(wanted).slice(0, MOST_COLUMNS)]);
};

/** @type {(store: Store, cell: number, uses: Uses, classes: (string | false)[]) => HTMLElement} */
const drawCell = (store, cell, uses, classes) => {
  const { array } = store;
  const step = currentStep();
  const isOutside = cell < 0 || cell >= cellCount(array);
  const value = isOutside ? "outside" : store.valueAt(cell, step ? step.until : 0);
  const own = uses.get(cell) || [];
  const badges = own.map(
    ({ kind, threads }) => kind[0].toUpperCase() + (threads.length > 1 ? `×${threads.length}` : threads[0]),
  );
  const all = ["cell", ...classes, ...own.map((use) => use.kind), isOutside && "outside", value === "?" && "unset"];
  return html(
    "span",
    {
      class: all.filter(Boolean).join(" "),
      "data-cell": cell,
      "data-value": value,
      title: `${cellName(array, cell)}: ${value || "not recorded"}`,
      click: () => selectCell(array.address, cell * widthOf(array)),
    },
    html("small", {}, badges.join(" ")),
    isOutside ? `[${cell}]` : brief(value),
  );
};

/**
 * The same array in every launch gets the change.
 * @type {(array: TracedArray, type: string, columns: number) => void}
 */
const reshape = (array, type, columns) => {
  for (const each of trace.launches.flatMap((launch) => launch.arrays)) {
    if (each.address !== array.address || each.bytes !== array.bytes) continue;
    Object.assign(each, { type, declared: false });
    each.shape = columns > 1 ? [Math.ceil(cellCount(each) / columns), columns] : [cellCount(each)];
  }
  show({});
};

/** @type {(array: TracedArray, index: number) => HTMLElement} */
const drawHeading = (array, index) => {
  const { shape } = array;
  const types = Object.keys(READERS).map((name) => html("option", { selected: name === array.type }, name));
  const type = html("select", { id: `type-${index}`, "aria-label": "Type" }, ...types);
  const columns = html("input", {
    id: `columns-${index}`,
    type: "number",
    min: 1,
    value: shape.length > 1 && shape[shape.length - 1],
  });
  const cell = html("input", { id: `cell-${index}`, type: "number", min: 0 });
  type.onchange = columns.onchange = () => reshape(array, type.value, Math.floor(Number(columns.value)));
  cell.onchange = () => selectCell(array.address, Math.floor(Number(cell.value)) * widthOf(array));
  return html(
    "h3",
    {},
    html("code", {}, array.name),
    html(
      "span",
      { class: "faint" },
      `${array.space}, ${shape.length > 1 ? shape.join(" × ") : counted(cellCount(array), "element")}`,
    ),
    html("span", { class: "options" }, type, html("label", {}, "columns ", columns), html("label", {}, "go to ", cell)),
  );
};

/** @type {(array: TracedArray, index: number, across: number) => HTMLElement} */
const drawArray = (array, index, across) => {
  const store = storeOf(view.spot.launch, index, view.spot.block.number);
  const uses = usesOf(index);
  const threadCells = cellsOfChosenThread(index);
  const chosen =
    view.cell && view.cell.address === array.address ? [Math.floor(view.cell.offset / widthOf(array))] : [];
  const wanted = [...chosen, ...uses.keys(), ...threadCells];
  const anchor = wanted.length > 0 ? wanted[0] : Math.floor((store.pieces[0] || { offset: 0 }).offset / widthOf(array));

  const isTable = array.shape.length > 1;
  const length = isTable ? array.shape[array.shape.length - 1] : across;
  const rowOf = (/** @type {number} */ cell) => Math.floor(cell / length);
  const columnOf = (/** @type {number} */ cell) => cell - rowOf(cell) * length;
  const columns = windowOn(length, MOST_COLUMNS, columnOf(anchor), wanted.map(columnOf));
  const most = Math.floor((cellCount(array) <= MOST_WHOLE ? MOST_WHOLE : MOST_CELLS) / columns.length);
  const rows = windowOn(Math.ceil(cellCount(array) / length), most, rowOf(anchor), wanted.map(rowOf));

  const isNarrow = isTable && 2 * (length + 1) <= across;
  const grid = html("div", { class: isNarrow ? "grid narrow" : "grid" });
  if (!isNarrow) {
    const labels = columns.map((column) => html("span", {}, `${isTable ? "" : "+"}${column}`));
    grid.append(html("div", { class: "row ruler" }, html("span", { class: "label" }), ...labels));
  }
  rows.forEach((row, i) => {
    if (row > (i > 0 ? rows[i - 1] + 1 : 0)) grid.append(html("div", { class: "gap" }, "⋯"));
    const cells = columns
      .map((column) => row * length + column)
      .filter((cell) => (cell >= 0 && cell < cellCount(array)) || uses.has(cell) || row < 0);
    const drawn = cells.map((cell) =>
      drawCell(store, cell, uses, [chosen.includes(cell) && "chosen", threadCells.has(cell) && "own"]),
    );
    grid.append(
      html(
        "div",
        { class: "row" },
        html("span", { class: "label" }, isTable ? `row ${row}` : String(row * length)),
        ...drawn,
      ),
    );
  });
  if ((rows[rows.length - 1] + 1) * length < cellCount(array)) grid.append(html("div", { class: "gap" }, "⋯"));
  return html(
    "div",
    { class: `array ${isTable ? "table" : ""} ${uses.size > 0 ? "touched" : ""}`, "data-name": array.name },
    drawHeading(array, index),
    grid,
  );
};

/**
 * All that an array's drawing depends on. Most steps change few arrays, and the others are left as they are.
 * @type {(index: number, across: number) => string}
 */
const lookOf = (index, across) => {
  const { launch, block } = view.spot;
  const until = currentStep()?.until || 0;
  const changes = launch.accesses.filter((each, at) => at < until && each.array === index && each.bytes).length;
  return JSON.stringify([
    launch.number,
    block.number,
    launch.arrays[index],
    across,
    changes,
    [...usesOf(index)],
    view.cell,
    view.thread,
  ]);
};

/** @type {string[]} */
const looks = [];

painters.push(() => {
  const box = part("arrays");
  const room = box.clientWidth - MARGINS;
  const across = [16, 8].find((count) => count * LEAST_CELL_WIDTH <= room) || 4;
  box.style.setProperty("--cell", `${Math.min(MOST_CELL_WIDTH, Math.floor(room / across))}px`);
  const { launch } = view.spot;
  while (box.children.length > launch.arrays.length) box.children[launch.arrays.length].remove();
  launch.arrays.forEach((array, index) => {
    const old = box.children[index];
    const look = lookOf(index, across);
    if (old && looks[index] === look) return;
    looks[index] = look;
    const { scrollLeft, scrollTop } = old?.lastElementChild || box;
    const fresh = drawArray(array, index, across);
    if (old) old.replaceWith(fresh);
    else box.append(fresh);
    const grid = fresh.children[1];
    grid.scrollTo(scrollLeft, scrollTop);
    for (const selector of [".read, .write, .atomic", ".outside", ".chosen"])
      reveal(grid, grid.querySelector(selector));
  });
});
