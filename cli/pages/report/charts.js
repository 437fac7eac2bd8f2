// The building blocks of a report: charts, axes, legends and sections. Each variant of a study has its own dashes and
// marker as well as its own colour.

const variantColours = ["blue", "red", "green", "pink", "sky", "yellow", "ink"];
const variantMarkers = ["circle", "triangle", "rect", "rectRot", "star", "crossRot", "cross"];
const variantDashes = [[], [7, 4], [2, 3], [10, 3, 2, 3], [4, 4], [12, 5], [1, 5]];

/** @param {number} index */
function lineStyle(index) {
  const tint = colour(variantColours[index % variantColours.length]);
  return {
    borderColor: tint,
    backgroundColor: tint,
    borderWidth: 2,
    borderDash: variantDashes[index % variantDashes.length],
    pointStyle: variantMarkers[index % variantMarkers.length],
  };
}

/**
 * The fill of a variant's bars: solid for the first variant, and a different hatching for each of the others.
 * @param {number} index
 */
function barFill(index) {
  const tint = colour(variantColours[index % variantColours.length]);
  if (index === 0) return tint;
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
  for (const [x, y, toX, toY] of strokes[(index - 1) % strokes.length]) {
    context.moveTo(x, y);
    context.lineTo(toX, toY);
  }
  context.stroke();
  return context.createPattern(tile, "repeat");
}

/** Chart.js is missing from the page if the build did not find the library. */
const hasChartLibrary = typeof Chart !== "undefined";

function isOnPaper() {
  return document.documentElement.dataset.medium === "paper";
}

/** The pixels that a section has for its content. */
function sectionWidth() {
  return document.body.clientWidth - (document.body.clientWidth < 700 ? 50 : 82);
}

function styleCharts() {
  if (!hasChartLibrary) return;
  Object.assign(Chart.defaults, {
    color: colour("soft"),
    borderColor: colour("line"),
    animation: false,
    maintainAspectRatio: false,
    locale: "en",
  });
  Chart.defaults.devicePixelRatio = isOnPaper() ? 3 : devicePixelRatio;
  Chart.defaults.font.family = colour("font");
}

/**
 * A canvas can be measured only once it is in the page, so drawing waits here. No timer or promise would do instead,
 * since Firefox runs neither before it prints.
 * @type {(() => void)[]}
 */
const waitingDrawings = [];

function drawCanvases() {
  for (const old of Object.values(hasChartLibrary ? Chart.instances : {})) if (!old.canvas.isConnected) old.destroy();
  for (const draw of waitingDrawings.splice(0)) draw();
}

/**
 * Creates a chart with a caption.
 * @param {string} name @param {ChartConfig} config
 */
function chart(name, config, height = 220) {
  const caption = el("figcaption", {}, name);
  if (!hasChartLibrary) return el("figure", {}, caption, el("p", {}, "No chart: npcsim was built without Chart.js."));
  const canvas = el("canvas", { role: "img", "aria-label": name });
  waitingDrawings.push(() => new Chart(canvas, config));
  return el("figure", {}, caption, el("div", { class: "chart", style: `height: ${height}px` }, canvas));
}

/**
 * A chart of marks, each of which has a `name` for its tooltip.
 * @param {string} name @param {{label: string, data: object[]}[]} all @param {object} x @param {object} y
 */
function scatterChart(name, all, x, y) {
  const datasets = all.filter((one) => one.data.length > 0);
  /** @param {{raw: {name: string}}[]} items */
  const title = (items) => printable(items[0].raw.name);
  const legend = {
    display: datasets.length > 1,
    position: "bottom",
    labels: { usePointStyle: true, boxWidth: 8, boxHeight: 8 },
  };
  const options = { plugins: { legend, tooltip: { callbacks: { title } } }, scales: { x, y } };
  return chart(name, { type: "scatter", data: { datasets }, options }, 320);
}

/**
 * The Chart.js options of an axis with a label for each place. Every label is shown whole.
 * @param {string} title @param {string[]} names
 */
function categoryAxis(title, names) {
  const labels = names.map((name) => axisTitle(name, 130).text);
  const ticks = { autoSkip: names.length > 40, maxRotation: 90 };
  return { type: "category", labels, offset: true, grid: { display: false }, ticks, title: axisTitle(title, 240) };
}

/**
 * A legend of the variants, which several charts can share.
 * @param {string[]} names @param {"line" | "bar"} shape
 */
function variantLegend(names, shape) {
  const swatches = names.map((name, index) => {
    const canvas = el("canvas", { class: "swatch" });
    waitingDrawings.push(() => {
      const context = clearedContext(canvas);
      Object.assign(context, { fillStyle: barFill(index), strokeStyle: lineStyle(index).borderColor, lineWidth: 2.5 });
      if (shape === "bar") return context.fillRect(0, 0, 30, 12);
      context.setLineDash(lineStyle(index).borderDash);
      context.moveTo(0, 6);
      context.lineTo(30, 6);
      context.stroke();
    });
    return el("li", {}, canvas, name);
  });
  return names.length > 1 && el("ul", { class: "legend" }, ...swatches);
}

/** @param {string} heading @param {Child} note @param {Child[]} children */
function section(heading, note, ...children) {
  return el("section", {}, el("h2", {}, heading), note && el("p", { class: "soft" }, note), ...children);
}

/**
 * What the reader has chosen in each menu and folded part, by its text. A new theme or width draws the page again.
 * @type {Map<string, number>}
 */
const readersChoices = new Map();

/**
 * A menu, and below the menu the content that `show` returns for the selected choice.
 * @param {string} name @param {string[]} choices @param {(index: number) => Child[]} show
 */
function withMenu(name, choices, show) {
  const key = [name, ...choices].join("\n");
  const [body, chosen] = [el("div"), el("span", { class: "chosen" })];
  /** @param {number} index */
  const choose = (index) => {
    readersChoices.set(key, index);
    setChildren(chosen, choices[index]);
    setChildren(body, ...show(index));
    if (body.isConnected) drawCanvases();
  };
  const select = menu(name, choices, choose);
  choose((select.selectedIndex = readersChoices.get(key) ?? 0));
  // A closed menu cuts a long choice, so the choice is then written out below it.
  const isLong = choices.some((choice) => choice.length * 8 > sectionWidth() - 100);
  return el(
    "div",
    {},
    choices.length > 1 && el("label", { class: `choice soft ${isLong ? "long" : ""}` }, name, select, chosen),
    body,
  );
}

/**
 * A part that is folded away until the reader opens it. On paper it is open.
 * @param {string} summary @param {Child[]} children
 */
function folded(summary, ...children) {
  const element = el("details", {}, el("summary", {}, summary), ...children);
  const key = `${summary} ${element.querySelector("tbody tr")?.textContent}`;
  element.open = isOnPaper() || readersChoices.get(key) === 1;
  element.firstChild?.addEventListener("click", () => readersChoices.set(key, element.open ? 0 : 1));
  return element;
}

/**
 * A colour of the viridis scale. The scale gets steadily lighter, so colour-blind readers can read it too.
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
  const position = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const low = Math.min(Math.floor(position), stops.length - 2);
  return `rgb(${stops[low].map((part, i) => Math.round(part + (stops[low + 1][i] - part) * (position - low)))})`;
}

/** @param {string} low @param {string} high @param {(share: number) => string} colourAt */
function rampLegend(low, high, colourAt = rampColour) {
  const style = `background: linear-gradient(to right, ${[0, 0.25, 0.5, 0.75, 1].map((share) => colourAt(share))})`;
  return el("p", { class: "ramp soft" }, low, el("span", { style }), high);
}
