// An exercise's case: its inputs, and its outputs beside the expected ones.
"use strict";

/** @type {Record<string, {name: string, sign: string}>} */
const MARKS = {
  w: { name: "wrong", sign: "✗" },
  u: { name: "unwritten", sign: "?" },
  d: { name: "differs", sign: "≠" },
};

/** @type {(argument: Argument, count: number, draw: (place: number) => HTMLElement) => HTMLElement} */
const argumentGrid = (argument, count, draw) => {
  const length = argument.columns > 0 && argument.columns <= 1024 ? argument.columns : 8;
  const grid = html("div", { class: "grid narrow" });
  for (let place = 0; place < count; place += length) {
    const index = argument.first + place;
    const label = length === argument.columns ? `row ${index / length}` : String(index);
    grid.append(
      html(
        "div",
        { class: "row" },
        html("span", { class: "label" }, label),
        ...range(place, Math.min(count, place + length)).map(draw),
      ),
    );
  }
  return grid;
};

/** @type {(argument: Argument, count: number, remark: string) => Child[]} */
const argumentHeading = ({ name, first, count: all }, count, remark) => [
  html("code", {}, name),
  html(
    "span",
    { class: "faint" },
    ` ${counted(all, "element")}${count < all ? `; ${first} to ${first + count - 1} are shown` : ""}. ${remark}`,
  ),
];

/** @param {Argument} output */
function drawOutput(output) {
  const { expected = [], actual = [], marks } = output;
  const count = Math.max(expected.length, actual.length);
  const tally = Object.entries(MARKS)
    .map(([letter, { name, sign }]) => ({ name, sign, count: marks.split(letter).length - 1 }))
    .filter((each) => each.count > 0)
    .map((each) => `${each.sign} ${each.count} ${each.name}`);
  const remark = actual.length === 0 ? "The function did not return." : tally.join(", ") || "None is marked.";
  const grid = argumentGrid(output, count, (place) => {
    const mark = MARKS[marks[place]];
    const got = marks[place] === "u" ? "" : actual[place] || "";
    const goThere = () => {
      const changes = viewOfOutput(output, output.first + place);
      if (changes) showFromAfar(changes);
    };
    const title = `${output.name}[${output.first + place}]: expected ${expected[place] || "unknown"}, got ${got || "nothing"}`;
    return html(
      "button",
      {
        class: `cell pair ${mark ? mark.name : ""}`,
        tabindex: !mark && -1,
        title,
        "data-cell": output.first + place,
        click: goThere,
      },
      html("small", {}, brief(expected[place] || "")),
      `${mark ? mark.sign : ""}${brief(got)}`,
    );
  });
  return html(
    "div",
    { class: "array table", "data-name": output.name },
    html("h3", {}, ...argumentHeading(output, count, remark)),
    grid,
  );
}

/**
 * It is drawn when it is opened.
 * @param {Argument} input
 */
function drawInput(input) {
  const { given = [] } = input;
  const details = html(
    "details",
    { class: "array table" },
    html("summary", {}, ...argumentHeading(input, given.length, "")),
  );
  const draw = (/** @type {number} */ place) =>
    html(
      "span",
      { class: "cell", title: `${input.name}[${input.first + place}]: ${given[place]}` },
      brief(given[place]),
    );
  details.addEventListener("toggle", () => details.append(argumentGrid(input, given.length, draw)), { once: true });
  return details;
}

if (trace.arguments.length > 0) {
  const hasDiffering = trace.arguments.some((each) => each.marks.includes("d"));
  const legend = "Each cell has the CPU's answer above yours. Click one to see the step that wrote it.";
  const caveat = hasDiffering
    ? " ≠ marks a difference that was not judged: some exercises have several right answers."
    : "";
  addSection(
    "outputs",
    html("p", { class: "faint" }, legend + caveat),
    ...trace.arguments.filter((each) => each.expected || each.actual).map(drawOutput),
  );
  for (const grid of part("outputs").querySelectorAll(".grid")) reveal(grid, grid.querySelector(".wrong, .unwritten"));
  const scalars = Object.entries(trace.scalars).map(([name, value]) => `${name} = ${Number(value.toPrecision(10))}`);
  addSection(
    "inputs",
    html("p", {}, html("code", {}, scalars.join(", "))),
    ...trace.arguments.filter((each) => each.given).map(drawInput),
  );
}
