// What the program printed, and what the trace leaves out.
"use strict";

/** @param {Launch} launch */
function omissionsOf(launch) {
  const blocks = product(launch.grid);
  const named = (/** @type {Block[]} */ some) => some.map((block) => coordinates(block.number, launch.grid)).join(", ");
  const cut = launch.blocks.filter((block) => block.cut);
  const late = launch.blocks.filter((block) => block.late);
  const thinned = launch.blocks.filter((block) => block.thinned);
  return [
    launch.blocks.length < blocks &&
      `Of its ${counted(blocks, "block")}, only these are shown: ${named(launch.blocks)}.`,
    late.length > 0 && `The first steps are missing in block ${named(late)}.`,
    thinned.length > 0 && `Long loops show only their first passes in block ${named(thinned)}.`,
    cut.length > 0 && `The last steps are missing in block ${named(cut)}.`,
    launch.stale && "Not every write by the other blocks is shown, so a cell may be out of date until a step reads it.",
  ].filter(Boolean);
}

function listOmissions() {
  const unrecorded = trace.launches.length - recordedLaunches.length;
  const lines = [
    ...recordedLaunches.map((launch) => {
      const own = omissionsOf(launch);
      return own.length > 0 && `Launch ${launch.number + 1}, ${launchName(launch)}. ${own.join(" ")}`;
    }),
    unrecorded > 0 &&
      `${trace.more_operations ? "At least " : ""}${unrecorded} of the launches ran with no steps recorded.`,
    trace.more_operations && `The timeline ends after ${counted(trace.operations.length, "operation")}.`,
    trace.more_printed && "Only the start of the printed text is shown.",
  ].filter(Boolean);
  if (lines.length === 0) return;
  const cure = html(
    "p",
    {},
    "To record another block, add ",
    html("code", {}, "--block N"),
    " to the command, and ",
    html("code", {}, "--launch N"),
    " to say of which launch. Or trace a smaller input.",
  );
  addSection("omissions", html("ul", {}, ...lines.map((line) => html("li", {}, line))), cure);
}

if (trace.printed) addSection("printed", html("pre", {}, trace.printed));
listOmissions();
