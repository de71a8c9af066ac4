// The findings, and the steps at which they happen.
"use strict";

/** @typedef {{spot: Spot, access?: number}} Scene */

/**
 * The steps that a site may mean: those that touch the finding's element, or else all on its line.
 * @type {(finding: Finding, site: Site) => Scene[]}
 */
const scenesOf = (finding, site) => {
  const { block, thread } = site;
  const launches = recordedLaunches.filter((launch) => thread === undefined || launch.number === finding.launch);
  const spots = launches
    .reverse()
    .flatMap(spotsOf)
    .filter((spot) => {
      const step = stepAt(spot);
      if (step.file !== site.file || step.line !== site.line) return false;
      if (thread === undefined) return true;
      return (
        spot.block.number === block &&
        spot.warp === Math.floor(thread / WARP_SIZE) &&
        hasLane(step.active, thread % WARP_SIZE)
      );
    });
  const touching = spots.flatMap((spot) =>
    (stepAt(spot).accesses || []).flatMap((index) => {
      const access = spot.launch.accesses[index];
      const isKind =
        !/ (reads|writes)$/.test(site.action) || site.action.endsWith("reads") === (access.kind === "read");
      const { offset = NaN } = finding;
      const covers = partsOf(access).some(
        (each) =>
          (thread === undefined || each.thread === thread) &&
          each.offset <= offset &&
          offset < each.offset + access.size,
      );
      return spot.launch.arrays[access.array].address === finding.address && isKind && covers
        ? [{ spot, access: index }]
        : [];
    }),
  );
  return touching.length > 0 ? touching : spots.map((spot) => ({ spot }));
};

/**
 * One for each site, where it was recorded.
 * @type {(finding: Finding) => (Scene | undefined)[]}
 */
const locate = (finding) => {
  const all = finding.sites.map((site) => scenesOf(finding, site));
  if (finding.kind !== "race" || all.length !== 2)
    return all.map((scenes, i) => scenes[finding.sites[i].thread === undefined ? 0 : scenes.length - 1]);
  // Two threads of one block can race only between the same two barriers.
  const passed = all.map((scenes) => scenes.map((scene) => barriersBefore(scene.spot).length));
  const common = passed[0].find((count) => passed[1].includes(count));
  return all.map((scenes, i) => scenes[common === undefined ? 0 : passed[i].indexOf(common)]);
};

/** @type {(finding: Finding, site: Site, scene: Scene | undefined) => Partial<typeof view>} */
const viewOfSite = ({ address, offset }, site, scene) => {
  if (!scene) return { line: site };
  const hasCell = address !== undefined && offset !== undefined && scene.access !== undefined;
  const isOutside = hasCell && scene.spot.launch.accesses[Number(scene.access)].failed;
  return {
    ...scene,
    ...(hasCell && !isOutside
      ? { cell: { address, offset }, thread: undefined }
      : { thread: site.thread, cell: undefined }),
  };
};

/**
 * The write of an output's element or, if it has none, of the element before it.
 * @type {(output: Argument, cell: number) => Partial<typeof view> | undefined}
 */
const viewOfOutput = (output, cell) => {
  const array = recordedLaunches
    .flatMap((launch) => launch.arrays)
    .find((each) => each.argument && each.name === output.name);
  if (!array) return undefined;
  const lastWrite = (/** @type {number} */ index) =>
    historyOf(view.spot.launch, 0, array.address, index * widthOf(array))
      .filter(({ launch, touch }) => launch.accesses[touch.index].kind !== "read")
      .pop();
  const write = lastWrite(cell) || lastWrite(cell - 1);
  const spot = write && spotOfAccess(write.launch, write.touch.index);
  const chosen = { cell: { address: array.address, offset: cell * widthOf(array) }, thread: undefined };
  return write && spot ? { ...chosen, spot, access: write.touch.index } : chosen;
};

/**
 * Where the page opens.
 * @returns {Partial<typeof view> | undefined}
 */
function viewOfFinding() {
  const [finding] = trace.findings;
  if (!finding) return undefined;
  const scenes = locate(finding);
  const shown = Math.max(0, scenes.findIndex(Boolean));
  if (finding.sites.length > 0) return viewOfSite(finding, finding.sites[shown], scenes[shown]);
  const output = trace.arguments.find((each) => /[wu]/.test(each.marks));
  return output && viewOfOutput(output, output.first + output.marks.search(/[wu]/));
}

/**
 * Where a racing access stands between its warp's barriers.
 * @type {(spot: Spot) => string}
 */
const betweenBarriers = (spot) => {
  const before = barriersBefore(spot);
  const after = spot.block.warps[spot.warp].slice(spot.step).find((step) => step.barrier);
  const start =
    before.length > 0 ? `barrier ${before.length}, on line ${before[before.length - 1].line}` : "the kernel's start";
  const end = after
    ? `barrier ${before.length + 1}, on line ${after.line}`
    : spot.block.cut
      ? "the record's end"
      : "the kernel's end";
  return `after ${start}; before ${end}`;
};

/** @type {(finding: Finding, index: number) => HTMLElement} */
const drawFinding = (finding, index) => {
  const scenes = locate(finding);
  const sites = finding.sites.map((site, i) => {
    const scene = scenes[i];
    return html(
      "button",
      { class: "site", disabled: !view.spot, click: () => show(viewOfSite(finding, site, scene)) },
      html("b", {}, `Line ${site.line}${site.action && `: ${site.action}`}`),
      html("code", {}, codeAt(site.file, site.line)),
      scene && finding.kind === "race" && html("span", { class: "barriers" }, betweenBarriers(scene.spot)),
      !scene && site.thread !== undefined && html("span", { class: "faint" }, "This step is not in the record."),
    );
  });
  const isFault = trace.failed && index === 0;
  return html(
    "div",
    { class: isFault ? "finding fault" : "finding" },
    html("h2", {}, `${isFault ? "✗" : "!"} ${finding.title}`),
    html("div", { class: "sites" }, ...sites),
    finding.detail && html("pre", { class: sites.length > 0 && "prose" }, finding.detail),
    finding.advice && html("p", {}, finding.advice),
  );
};

replace("findings", ...trace.findings.slice(0, 5).map(drawFinding));
