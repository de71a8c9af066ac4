// Lists the sections that hold every word of the query. assemble.py writes `sections`, in search-index.js.
"use strict";

/** @param {string} tag @param {string} text */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {string} text @param {string} word */
function occurrences(text, word) {
  return text.toLowerCase().split(word).length - 1;
}

// Zero if a word is absent. A word in the heading outweighs any number in the text.
/** @param {Section} section @param {string[]} words */
function score(section, words) {
  /** @param {string} word */
  const scoreOf = (word) =>
    20 * occurrences(section.heading, word) +
    occurrences(section.page, word) +
    Math.min(occurrences(section.text, word), 10);
  return words.reduce((product, word) => product * scoreOf(word), 1);
}

/** @param {string} text @param {string} word */
function excerpt(text, word) {
  const start = text.lastIndexOf(" ", text.toLowerCase().indexOf(word) - 80) + 1;
  const end = start + 240;
  return (start > 0 ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
}

/** @param {string} query @param {HTMLElement} place */
function showResults(query, place) {
  const words = query.toLowerCase().match(/\S+/g);
  if (!words) return place.append(element("p", "Type some words in the box at the top, and press Enter."));
  const found = sections
    .map((section) => ({ ...section, score: score(section, words) }))
    .filter((section) => section.score > 0)
    .sort((a, b) => b.score - a.score);
  place.append(element("p", `Sections that match “${query}”: ${found.length}`));
  const longest = words.reduce((a, b) => (b.length > a.length ? b : a));
  for (const { page, heading, url, text } of found) {
    const link = Object.assign(element("a", heading ? `${page} › ${heading}` : page), { href: url });
    const result = element("p", "");
    result.append(link, element("br", ""), excerpt(text, longest));
    place.append(result);
  }
}

const searchQuery = new URLSearchParams(location.search).get("q") || "";
/** @type {HTMLInputElement} */ (document.querySelector("#search-box input")).value = searchQuery;
showResults(searchQuery, /** @type {HTMLElement} */ (document.getElementById("search-results")));
