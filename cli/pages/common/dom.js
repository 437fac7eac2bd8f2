// Helpers that build a page's elements. Strings only ever become text nodes, so a name from an input file can never
// become markup.

/** @typedef {Node | string | null | false | undefined} Child */

/**
 * Replaces each control character with its visible Unicode symbol.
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
 * Creates an element. Children that are null, false or empty are left out.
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
function setChildren(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/**
 * Does what `setChildren` does, but keeps each old node that has a new counterpart, and so keeps the focus and the
 * scroll positions. Nodes match by their tag and `data-key`, and then by their order. No listener is carried over.
 * @param {Element} element @param {Child[]} children
 */
function updateChildren(element, ...children) {
  const focused = document.activeElement;
  const hadFocus = element.contains(focused);
  patchChildren(
    element,
    nodesOf(children).map((node) => (typeof node === "string" ? new Text(node) : node)),
  );
  if (!hadFocus || document.activeElement === focused) return;
  const heir = focused?.isConnected ? focused : element.closest("[tabindex]");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @param {Element} element @param {Node[]} fresh */
function patchChildren(element, fresh) {
  /** @param {Node} node */
  const keyOf = (node) => `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const node of element.childNodes) unused.get(keyOf(node))?.push(node) ?? unused.set(keyOf(node), [node]);
  const nodes = fresh.map((node) => {
    const old = unused.get(keyOf(node))?.shift();
    if (old instanceof Element && node instanceof Element) {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      patchChildren(old, [...node.childNodes]);
    } else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old ?? node;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  nodes.forEach(
    (node, i) => element.childNodes[i] === node || element.insertBefore(node, element.childNodes[i] ?? null),
  );
}

/** @param {Child} label @param {() => void} act @param {Record<string, string>} attributes */
function button(label, act, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/** @param {string} name @param {string[]} choices @param {(index: number) => void} choose */
function menu(name, choices, choose) {
  const select = el("select", { "aria-label": name }, ...choices.map((choice) => el("option", {}, choice)));
  select.addEventListener("change", () => choose(select.selectedIndex));
  return select;
}

/**
 * Creates a table. A heading that ends in ">" aligns its column to the right. Each cell carries its heading too, for
 * screens that are too narrow for columns.
 * @param {string[]} headings @param {Child[][]} rows
 */
function table(headings, rows) {
  const labels = headings.map((heading) => heading.replace(/>$/, ""));
  /** @param {number} column */
  const align = (column) => ({ class: headings[column].endsWith(">") ? "number" : "" });
  const head = el("tr", {}, ...labels.map((label, i) => el("th", align(i), label)));
  const body = el("tbody");
  for (const row of rows)
    body.append(
      el("tr", {}, ...row.map((cell, i) => el("td", { ...align(i), "data-label": printable(labels[i]) }, cell))),
    );
  const element = el("table", headings.length > 3 ? { class: "wide" } : {}, el("thead", {}, head), body);
  return el("div", { class: "scrolls" }, element);
}

/**
 * A button that copies text to the clipboard. If the browser refuses, a prompt shows the text instead.
 * @param {string} label @param {() => string} text
 */
function copyButton(label, text) {
  const element = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      setChildren(element, "Copied");
    } catch {
      prompt("Copy this:", text());
    }
    setTimeout(() => setChildren(element, label), 1500);
  });
  return element;
}

/**
 * Clears the canvas, matches its resolution to the screen's, and returns a context that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function clearedContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

/**
 * The entry point of every page: parses the page's JSON data and passes the data to `show`.
 * @param {(data: any) => Promise<void>} show
 */
async function startPage(show) {
  try {
    await show(JSON.parse(document.getElementById("data")?.textContent ?? ""));
    document.body.dataset.ready = "";
  } catch (problem) {
    const needs = "It needs Chrome or Edge 98, Firefox 113, Safari 16.4, or later.";
    setChildren(document.body, el("p", { class: "notice" }, `This page cannot be shown (${problem}). ${needs}`));
    throw problem;
  }
}
