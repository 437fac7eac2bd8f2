// Small pictures that sit in a table's cell. They are plain elements, so they fit any width and print sharply.

/**
 * Draws an interval and a dot, at positions given as shares of the width. A dot past the edge becomes an arrow.
 * @param {number} low @param {number} dot @param {number} high @param {string} kind
 * @param {number} zero where the scale has its 0
 */
function whisker(low, dot, high, kind, zero = 0) {
  /** @param {number} share */
  const at = (share) => Math.min(Math.max(share, 0), 1) * 100;
  /** @param {string} name @param {number} from @param {number} to */
  const span = (name, from, to) =>
    el("span", { class: name, style: `left: ${at(from)}%; width: ${at(to) - at(from)}%` });
  const mark = dot > 1 ? "beyond right" : dot < 0 ? "beyond left" : "dot";
  return el(
    "div",
    { class: `whisker ${kind}`, style: `--zero: ${at(zero)}%`, "aria-hidden": "true" },
    span("span", low, high),
    el("span", { class: mark, style: `left: ${at(dot)}%` }),
  );
}

/** @param {{share: number, kind: string}[]} parts each with its share of the width, and its class */
function stackedBar(parts) {
  const spans = parts.map(
    ({ share, kind }) => share > 0 && el("span", { class: kind, style: `width: ${100 * share}%` }),
  );
  return el("div", { class: "stacked", "aria-hidden": "true" }, ...spans);
}

/** @param {string[][]} entries each a class and its meaning */
function barLegend(entries) {
  return el(
    "ul",
    { class: "legend" },
    ...entries.map(([kind, text]) => el("li", {}, el("span", { class: `swatch ${kind}` }), text)),
  );
}

/**
 * A figure, with a smaller note such as its interval below it.
 * @param {string} text @param {Child} note
 */
function withNote(text, note) {
  return el("span", {}, text, note && el("small", { class: "soft below" }, note));
}
