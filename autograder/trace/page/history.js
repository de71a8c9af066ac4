// Who wrote and read the chosen cell, or all that the chosen thread touched. Each row leads to its step.
"use strict";

const MOST_ROWS = 200;

function touchesOfChosenThread() {
  const { launch, block } = view.spot;
  const { thread } = view;
  if (thread === undefined) return [];
  return (block.warps[Math.floor(thread / WARP_SIZE)] || [])
    .flatMap((step) => step.accesses || [])
    .flatMap((index) => {
      const access = launch.accesses[index];
      return partsOf(access)
        .filter((each) => each.thread === thread)
        .map(({ offset }) => ({ index, access, offset }));
    });
}

/** @type {(launch: Launch, index: number, offset: number, words: (verb: string, cell: string) => string) => HTMLElement} */
const historyRow = (launch, index, offset, words) => {
  const access = launch.accesses[index];
  const array = launch.arrays[access.array];
  const cell = Math.floor(offset / widthOf(array));
  const value = access.failed ? "refused" : storeOf(launch, access.array, access.block).valueAt(cell, index + 1);
  const spot = spotOfAccess(launch, index);
  const other = launch === view.spot.launch ? "" : `launch ${launch.number + 1}, `;
  const isCurrent = launch === view.spot.launch && currentAccesses().includes(index);
  return html(
    "button",
    { class: "entry", disabled: !spot, "aria-current": isCurrent, click: () => spot && show({ spot, access: index }) },
    html("span", { class: "faint" }, spot ? `${other}line ${stepAt(spot).line}` : `${other}left out`),
    html("span", {}, words(VERBS[access.kind], cellName(array, cell))),
    html("code", {}, value),
  );
};

/** @type {<T>(heading: string, all: T[], row: (each: T) => HTMLElement) => Child[]} */
const historyList = (heading, all, row) => [
  html("h4", {}, heading),
  ...all.slice(0, MOST_ROWS).map(row),
  all.length > MOST_ROWS && html("p", { class: "faint" }, `And ${all.length - MOST_ROWS} more.`),
];

/** @param {{address: number, offset: number}} cell */
function cellHistory({ address, offset }) {
  const all = historyOf(view.spot.launch, view.spot.block.number, address, offset);
  const array = [view.spot.launch, ...recordedLaunches]
    .flatMap((launch) => launch.arrays)
    .find((each) => each.address === address);
  const lists = ["write", "atomic", "read"].flatMap((noun) => {
    const own = all.filter(({ launch, touch }) => launch.accesses[touch.index].kind === noun);
    if (noun === "atomic" && own.length === 0) return [];
    return historyList(own.length > 0 ? counted(own.length, noun) : `No recorded ${noun}`, own, ({ launch, touch }) =>
      historyRow(
        launch,
        touch.index,
        offset,
        (verb) => `${threadName(launch, launch.accesses[touch.index].block, touch.thread)} ${verb}`,
      ),
    );
  });
  const isUnwritten = all.every(({ launch, touch }) => launch.accesses[touch.index].kind === "read");
  return [
    html("h3", {}, html("code", {}, array && cellName(array, Math.floor(offset / widthOf(array))))),
    isUnwritten && html("p", {}, "No recorded step writes this cell, so the step shown is not its writer's."),
    ...lists,
    html("p", { class: "faint" }, "Click a row to go to its step, or a lane to see all that it touched."),
  ];
}

/** @param {number} thread */
function threadHistory(thread) {
  const { launch, block } = view.spot;
  const all = touchesOfChosenThread();
  return [
    html("h3", {}, threadName(launch, block.number, thread)),
    ...historyList(
      all.length > 0
        ? `${block.thinned || block.cut || block.late ? "What was recorded" : "All that it touched"}, in order`
        : "It touched no array",
      all,
      ({ index, offset }) => historyRow(launch, index, offset, (verb, cell) => `${verb} ${cell}`),
    ),
  ];
}

painters.push(() => {
  const { scrollTop } = part("history");
  if (view.cell) replace("history", ...cellHistory(view.cell));
  else if (view.thread !== undefined) replace("history", ...threadHistory(view.thread));
  else
    replace(
      "history",
      html("p", { class: "faint" }, "Click a cell to see who wrote and read it, or a lane to see all that it touched."),
    );
  part("history").scrollTop = scrollTop;
  part("left").classList.toggle("listing", view.cell !== undefined || view.thread !== undefined);
});
