// The source, with the current line, the lines where other lanes wait, and the lines of the finding.
"use strict";

let listedFile = -1;

/** @param {number} file */
function listFile(file) {
  listedFile = file;
  const sites = trace.findings.slice(0, 1).flatMap((finding) => finding.sites);
  const rows = trace.files[file].text
    .replace(/\n$/, "")
    .split("\n")
    .map((text, i) => {
      const isFaulty = sites.some((site) => site.file === file && site.line === i + 1);
      return html(
        "div",
        { class: isFaulty ? "line faulty" : "line", "data-line": i + 1, click: () => runTo(file, i + 1) },
        html("span", { class: "number" }, `${isFaulty ? "! " : ""}${i + 1}`),
        html("code", { style: `--indent: ${text.search(/\S|$/) + 4}ch` }, text.replace(/\r$/, "") || " "),
        html("span", { class: "note" }),
      );
    });
  replace("file", `${trace.files[file].name.split("/").pop()}: click a line to go there.`);
  replace("source");
  for (const row of rows) part("source").append(row);
}

/**
 * It wraps round, and takes another warp if this one never comes there.
 * @type {(file: number, line: number) => void}
 */
const runTo = (file, line) => {
  const { launch, block, warp, step } = view.spot;
  const isThere = (/** @type {Spot} */ spot) => stepAt(spot).file === file && stepAt(spot).line === line;
  const visits =
    [launch, ...recordedLaunches].map((each) => spotsOf(each).filter(isThere)).find((all) => all.length > 0) || [];
  const own = visits.filter((spot) => spot.block === block && spot.warp === warp);
  const spot = own.find((each) => each.step > step) || own[0] || visits[0];
  if (spot && String(getSelection()) === "") show({ spot });
};

/** @type {(line: number, kind: string, note: string) => Element | undefined} */
const markLine = (line, kind, note) => {
  const row = part("source").children[line - 1];
  if (!row) return undefined;
  row.classList.add(kind);
  row.children[2].append(row.children[2].textContent ? `, ${note}` : note);
  return row;
};

painters.push(() => {
  const step = currentStep();
  const shown = view.line || step || { file: Math.max(listedFile, 0), line: 0 };
  if (shown.file !== listedFile) listFile(shown.file);
  for (const row of part("source").querySelectorAll(".current, .awaited")) {
    row.classList.remove("current", "awaited");
    row.children[2].replaceChildren();
  }
  const own = view.line ? undefined : step;
  const visits = view.spot.block.warps[view.spot.warp].filter(
    (each) => each.file === own?.file && each.line === own.line,
  );
  const visit =
    own && visits.length > 1 && !view.spot.block.thinned
      ? `, visit ${visits.indexOf(own) + 1} of ${visits.length}`
      : "";
  const row = markLine(shown.line, "current", own ? `◀ ${lanesIn(own.active).length} active${visit}` : "◀");
  for (const { line, lanes } of own?.waiting || []) markLine(line, "awaited", `${lanesIn(lanes).length} waiting`);
  reveal(part("source"), row || null);
});
