// Building the page. Strings only ever become text nodes, so no name from a file can be markup.

/** @typedef {Node | string | null | false | undefined} Child */

/**
 * Control characters become the symbols for them.
 * @param {string} text
 */
function printable(text) {
  return text.replace(/[\0-\t\v-\x1f]/g, (c) => String.fromCharCode(0x2400 + c.charCodeAt(0)));
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children.flatMap((child) => (child ? [typeof child === "string" ? printable(child) : child] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...nodesOf(children));
  return element;
}

/** @param {Element} element @param {Child[]} children */
function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/** @param {Child} label @param {() => void} act @param {Record<string, string>} attributes */
function button(label, act, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/** @param {string} name @param {string[]} choices @param {(place: number) => void} choose */
function menu(name, choices, choose) {
  const select = el("select", { "aria-label": name }, ...choices.map((choice) => el("option", {}, choice)));
  select.addEventListener("change", () => choose(select.selectedIndex));
  return select;
}

/**
 * A heading that ends in ">" puts its column to the right.
 * @param {string[]} headings @param {Child[][]} rows
 */
function table(headings, rows) {
  /** @param {number} column */
  const align = (column) => ({ class: headings[column].endsWith(">") ? "number" : "" });
  const head = el("tr", {}, ...headings.map((heading, i) => el("th", align(i), heading.replace(/>$/, ""))));
  const body = el("tbody");
  for (const row of rows) body.append(el("tr", {}, ...row.map((cell, i) => el("td", align(i), cell))));
  return el("div", { class: "scrolls" }, el("table", {}, el("thead", {}, head), body));
}

/**
 * It says for a moment whether it worked.
 * @param {string} label @param {() => string} text
 */
function copyButton(label, text) {
  const element = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      fill(element, "Copied");
    } catch {
      prompt("Copy this:", text());
    }
    setTimeout(() => fill(element, label), 1500);
  });
  return element;
}

/**
 * Gives the canvas a pixel for each of the screen's, and a context that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function cleanContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

/**
 * The last line of every page calls this.
 * @param {(data: any) => Promise<void>} show
 */
async function startPage(show) {
  try {
    await show(JSON.parse(document.getElementById("data")?.textContent ?? ""));
    document.body.dataset.ready = "";
  } catch (problem) {
    const needs = "It needs Chrome or Edge 98, Firefox 113, Safari 16.4, or later.";
    fill(document.body, el("p", { class: "notice" }, `This page cannot be shown (${problem}). ${needs}`));
    throw problem;
  }
}
