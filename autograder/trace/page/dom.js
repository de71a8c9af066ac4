// Makes elements. Every string becomes a text node, so no text of the user's is ever read as markup.
"use strict";

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | (() => void)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function is a handler for clicks.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener("click", value);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[K]} */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string, ...children: Child[]) => void} */
const replace = (id, ...children) => {
  part(id).replaceChildren();
  fill(part(id), {}, children);
};

/**
 * Shows one of the sections below the steps, and links to it.
 * @type {(id: string, ...children: Child[]) => void}
 */
const addSection = (id, ...children) => {
  const section = fill(part(id), {}, children);
  section.hidden = false;
  part("sections").append(html("a", { href: `#${id}` }, section.children[0].textContent || id));
};

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(first: number, end: number) => number[]} */
const range = (first, end) => Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);

/** @type {(values: number[]) => number[]} */
const distinct = (values) => [...new Set(values)].sort((a, b) => a - b);

/**
 * Scrolls a box, and not the page, until an element in it can be seen.
 * @type {(box: Element, inner: Element | null) => void}
 */
const reveal = (box, inner) => {
  if (!inner) return;
  const outer = box.getBoundingClientRect();
  const own = inner.getBoundingClientRect();
  if (own.top < outer.top + 15 || own.bottom > outer.bottom - outer.height / 5)
    box.scrollTop += own.top - outer.top - outer.height / 3;
  if (own.left < outer.left || own.right > outer.right) box.scrollLeft += own.left - outer.left - outer.width / 3;
};

/** @type {Trace} */
const trace = JSON.parse(part("data").textContent || "");
