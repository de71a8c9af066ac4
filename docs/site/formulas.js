// Usage: node formulas.js KATEX_JS. Turns a JSON list of [TeX, displayed, page] into a JSON list of HTML.
"use strict";

const katex = require(process.argv[2]);

/** @param {[string, boolean, string]} formula */
function render([tex, displayMode, page]) {
  try {
    return katex.renderToString(tex, { displayMode, strict: "error" });
  } catch (error) {
    console.error(`${page}: cannot render ${tex}\n${error}`);
    process.exitCode = 1;
  }
}

console.log(JSON.stringify(JSON.parse(require("node:fs").readFileSync(0, "utf8")).map(render)));
