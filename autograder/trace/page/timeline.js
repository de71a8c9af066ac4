// Copies and launches by stream, at the times that the cost model estimates.
"use strict";

const OPERATION_SIGNS = { launch: "▶", upload: "↑", download: "↓", copy: "↔", fill: "▪", library: "◆" };

/** @param {Operation} operation */
function operationName({ kind, name, bytes, launch: number }) {
  const launch = trace.launches.find((each) => each.number === number);
  const way = {
    upload: " to the device",
    download: " to the host",
    copy: " on the device",
    fill: "",
    launch: "",
    library: "",
  }[kind];
  return launch ? launchName(launch) : `${name}${bytes > 0 ? `, ${counted(bytes, "byte")}` : ""}${way}`;
}

/** @param {number} milliseconds */
const microseconds = (milliseconds) => `${Number((milliseconds * 1000).toPrecision(3)).toLocaleString("en")} µs`;

/** @param {Operation} operation */
function goToOperation({ launch: number, file, line }) {
  const launch = recordedLaunches.find((each) => each.number === number);
  if (launch) showFromAfar({ spot: { launch, block: launch.blocks[0], warp: 0, step: 0 } });
  else if (view.spot && file !== undefined && line !== undefined) showFromAfar({ line: { file, line } });
}

function drawTimeline() {
  const { operations } = trace;
  const first = Math.min(...operations.map((each) => each.start));
  const span = Math.max(...operations.map((each) => each.end)) - first;
  const percent = (/** @type {number} */ time) => `${(100 * time) / span}%`;
  const streamName = (/** @type {number} */ stream) => (stream === 0 ? "default stream" : `stream ${stream}`);
  const tracks = distinct(operations.map((each) => each.stream)).map((stream) => {
    const bars = operations
      .filter((each) => each.stream === stream)
      .map((each) =>
        html(
          "button",
          {
            class: `bar ${each.kind}`,
            tabindex: -1,
            style: `left: ${percent(each.start - first)}; width: ${percent(each.end - each.start)}`,
            title: `${operationName(each)}: ${microseconds(each.end - each.start)}`,
            click: () => goToOperation(each),
          },
          `${OPERATION_SIGNS[each.kind]} ${operationName(each)}`,
        ),
      );
    return html(
      "div",
      { class: "stream" },
      html("span", {}, streamName(stream)),
      html("div", { class: "track" }, ...bars),
    );
  });
  const ticks = range(0, 5).map((i) => html("span", {}, microseconds((span * i) / 4)));
  const entries = operations.map((each) =>
    html(
      "button",
      { class: "entry", click: () => goToOperation(each) },
      html("span", { class: "faint" }, each.line ? `line ${each.line}` : ""),
      html(
        "span",
        {},
        `${OPERATION_SIGNS[each.kind]} ${operationName(each)}, in ${each.stream === 0 ? "the " : ""}${streamName(each.stream)}`,
      ),
      html("code", {}, `at ${microseconds(each.start - first)}, for ${microseconds(each.end - each.start)}`),
    ),
  );
  addSection(
    "timeline",
    html("p", { class: "faint" }, `These times are estimates, for the ${trace.card}.`),
    ...tracks,
    html("div", { class: "stream" }, html("span"), html("div", { class: "ticks faint" }, ...ticks)),
    html(
      "details",
      { open: operations.length <= 8 },
      html("summary", {}, counted(operations.length, "operation")),
      ...entries,
    ),
  );
}

if (trace.operations.length > 0) drawTimeline();
