// What all charts share. Each arm has its own dashes and marker as well as its colour.

const armColours = ["blue", "red", "green", "pink", "sky", "yellow", "ink"];
const armMarkers = ["circle", "triangle", "rect", "rectRot", "star", "crossRot", "cross"];
const armDashes = [[], [7, 4], [2, 3], [10, 3, 2, 3], [4, 4], [12, 5], [1, 5]];

/** @param {number} place */
function lineStyle(place) {
  const tint = colour(armColours[place % armColours.length]);
  return {
    borderColor: tint,
    backgroundColor: tint,
    borderWidth: 2,
    borderDash: armDashes[place % armDashes.length],
    pointStyle: armMarkers[place % armMarkers.length],
  };
}

/**
 * Solid for the first arm, and hatched in its own way for each other.
 * @param {number} place
 */
function barFill(place) {
  const tint = colour(armColours[place % armColours.length]);
  if (place === 0) return tint;
  const tile = el("canvas", { width: "8", height: "8" });
  const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  context.fillStyle = tint;
  context.fillRect(0, 0, 8, 8);
  Object.assign(context, { strokeStyle: colour("card"), globalAlpha: 0.6, lineWidth: 1.5 });
  const strokes = [
    [[0, 8, 8, 0]],
    [[0, 0, 8, 8]],
    [[0, 4, 8, 4]],
    [[4, 0, 4, 8]],
    [
      [0, 8, 8, 0],
      [0, 0, 8, 8],
    ],
    [
      [0, 4, 8, 4],
      [4, 0, 4, 8],
    ],
  ];
  for (const [x, y, toX, toY] of strokes[(place - 1) % strokes.length]) {
    context.moveTo(x, y);
    context.lineTo(toX, toY);
  }
  context.stroke();
  return context.createPattern(tile, "repeat");
}

/** A build that did not find Chart.js has none. */
const hasChartLibrary = typeof Chart !== "undefined";

function styleCharts() {
  if (!hasChartLibrary) return;
  Object.assign(Chart.defaults, {
    color: colour("soft"),
    borderColor: colour("line"),
    animation: false,
    maintainAspectRatio: false,
    locale: "en",
  });
  Chart.defaults.font.family = colour("font");
}

/**
 * Chart.js measures a canvas, so it starts once that is in the page.
 * @param {string} name @param {ChartConfig} config
 */
function chart(name, config, height = 220) {
  const caption = el("figcaption", {}, name);
  if (!hasChartLibrary) return el("figure", {}, caption, el("p", {}, "No chart: npcsim was built without Chart.js."));
  const canvas = el("canvas", { role: "img", "aria-label": name });
  queueMicrotask(() => {
    for (const old of Object.values(Chart.instances)) if (!old.canvas.isConnected) old.destroy();
    if (canvas.isConnected) new Chart(canvas, config);
  });
  return el("figure", {}, caption, el("div", { class: "chart", style: `height: ${height}px` }, canvas));
}

/**
 * An axis of amounts.
 * @param {string} [title]
 */
function amountAxis(title, more = {}) {
  /** @param {number} value @param {number} _ @param {{value: number}[]} all */
  const callback = (value, _, all) => {
    const isCoarse = all.length > 1 && Math.abs(all[1].value - all[0].value) >= Math.abs(value) / 100;
    return all.some((tick) => Math.abs(tick.value) >= 10000) && isCoarse
      ? shortNumbers.format(value)
      : numberText(value);
  };
  return {
    type: "linear",
    title: { display: Boolean(title), text: title },
    ticks: { maxTicksLimit: "afterBuildTicks" in more ? 12 : 6, callback },
    ...more,
  };
}

/**
 * One key for several charts.
 * @param {string[]} names @param {"line" | "bar"} shape
 */
function armKey(names, shape) {
  const swatches = names.map((name, place) => {
    const canvas = el("canvas", { class: "swatch" });
    queueMicrotask(() => {
      const context = cleanContext(canvas);
      Object.assign(context, { fillStyle: barFill(place), strokeStyle: lineStyle(place).borderColor, lineWidth: 2.5 });
      if (shape === "bar") return context.fillRect(0, 0, 30, 12);
      context.setLineDash(lineStyle(place).borderDash);
      context.moveTo(0, 6);
      context.lineTo(30, 6);
      context.stroke();
    });
    return el("li", {}, canvas, name);
  });
  return names.length > 1 && el("ul", { class: "key" }, ...swatches);
}

/** @param {string} heading @param {Child} note @param {Child[]} children */
function section(heading, note, ...children) {
  return el("section", {}, el("h2", {}, heading), note && el("p", { class: "soft" }, note), ...children);
}

/**
 * What `show` makes of a choice, under the menu to make it with.
 * @param {string} name @param {string[]} choices @param {(place: number) => Child[]} show
 */
function chosen(name, choices, show) {
  const body = el("div", {}, ...show(0));
  const select = menu(name, choices, (place) => fill(body, ...show(place)));
  return el("div", {}, choices.length > 1 && el("label", { class: "choice soft" }, name, select), body);
}

/**
 * Viridis, which gets lighter all the way, for everybody.
 * @param {number} share from 0 to 1
 */
function rampColour(share) {
  const stops = [
    [68, 1, 84],
    [59, 82, 139],
    [33, 145, 140],
    [94, 201, 98],
    [253, 231, 37],
  ];
  const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const low = Math.min(Math.floor(place), stops.length - 2);
  return `rgb(${stops[low].map((part, i) => Math.round(part + (stops[low + 1][i] - part) * (place - low)))})`;
}

/** @param {string} low @param {string} high @param {(share: number) => string} colourAt */
function rampKey(low, high, colourAt = rampColour) {
  const style = `background: linear-gradient(to right, ${[0, 0.25, 0.5, 0.75, 1].map((share) => colourAt(share))})`;
  return el("p", { class: "ramp soft" }, low, el("span", { style }), high);
}
