// The findings of a sweep: a curve for each varied key, and a coloured grid for each pair of keys.

/**
 * A range with a step such as 0.1 may give 0.30000000000000004, which is shown as 0.3.
 * @param {unknown} value
 */
function settingText(value) {
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "–");
}

/**
 * The sizes of a key's values, if all are numbers, all times such as "1m30s", or all of one form such as "*1.1".
 * @param {string} key @param {string[]} levels
 */
function sizesOf(key, levels) {
  /** @type {Record<string, number>} */
  const unitMs = { ms: 1, s: 1000, m: 60000, h: 3600000, d: 86400000 };
  const isTime = /_ms[+-]?$/.test(key) || levels.some((level) => /[smhd]$/.test(level));
  const forms = new Set();
  const sizes = levels.map((level) => {
    const plain = /^(\*?)([+-]?[\d,]*\.?\d+(?:e[+-]?\d+)?)(%?)$/.exec(level);
    const parts = /^([\d.]+(ms|[smhd]))+$/.test(level) ? [...level.matchAll(/([\d.]+)(ms|[smhd])/g)] : null;
    forms.add(parts ? "" : `${plain?.[1]}${plain?.[3]}`);
    return (
      parts?.reduce((ms, part) => ms + Number(part[1]) * unitMs[part[2]], 0) ?? Number(plain?.[2].replaceAll(",", ""))
    );
  });
  if (forms.size > 1 || !sizes.every(Number.isFinite)) return null;
  const [form] = forms;
  return { sizes, form, unit: new Unit(isTime && !form, sizes) };
}

/**
 * The values that a key takes: by size if they have one, and otherwise in the sweep's order.
 * @param {SweepPoint[]} points @param {string} key
 */
function levelsOf(points, key) {
  const levels = [
    ...new Set(points.filter((point) => key in point.values).map((point) => settingText(point.values[key]))),
  ];
  const sizes = sizesOf(key, levels)?.sizes ?? levels.map((_, i) => i);
  return [...levels.keys()].sort((a, b) => sizes[a] - sizes[b]).map((i) => levels[i]);
}

/**
 * Estimates a metric for each combination of some keys' values. Other keys are averaged out, without an interval. The
 * averages use only those values of the other keys at which every combination has a result, so they can be compared.
 * @param {SweepPoint[]} points @param {string} metric @param {string[]} keys
 * @returns {(levels: string[]) => Estimate}
 */
function estimatesOver(points, metric, keys) {
  /** For each combination, the estimates by the other keys' values. */
  const groups = /** @type {Map<string, Map<string, Estimate>>} */ (new Map());
  for (const { values, metrics } of points) {
    const estimate = metrics[metric];
    if (!estimate || estimate.mean === null || !keys.every((key) => key in values)) continue;
    const name = keys.map((key) => settingText(values[key])).join("\n");
    const others = JSON.stringify(Object.entries(values).filter(([key]) => !keys.includes(key)));
    groups.set(name, (groups.get(name) ?? new Map()).set(others, estimate));
  }
  const all = [...groups.values()];
  const shared = [...(all[0]?.keys() ?? [])].filter((others) => all.every((group) => group.has(others)));
  return (levels) => {
    const found = shared.flatMap((others) => groups.get(levels.join("\n"))?.get(others) ?? []);
    if (found.length === 1) return found[0];
    const [sum, runs, missing] = /** @type {const} */ (["mean", "runs", "missing"]).map((part) =>
      found.reduce((total, one) => total + (one[part] ?? 0), 0),
    );
    return { mean: runs ? sum / found.length : null, low: null, high: null, runs, missing: runs ? missing : 1 };
  };
}

/**
 * Charts a metric against one key, with a band for the 95% interval. With `across`, each value of that second key gets
 * its own line.
 * @param {SweepPoint[]} points @param {string} metric @param {string} key @param {string} [across]
 */
function sweepCurve(points, metric, key, across) {
  const levels = levelsOf(points, key);
  const numeric = sizesOf(key, levels);
  const lines = across ? levelsOf(points, across) : [""];
  const names = lines.map((line) => (across ? `${across} = ${line}` : metric));
  const estimateAt = estimatesOver(points, metric, across ? [key, across] : [key]);
  const estimates = lines.map((line) => levels.map((level) => estimateAt(across ? [level, line] : [level])));
  const unit = Unit.of(metric, ...estimates.flat().map((one) => one.mean));
  const datasets = estimates.flatMap((line, index) => {
    /** @param {"mean" | "low" | "high"} end */
    const data = (end) =>
      line.map((one, i) => ({ x: numeric ? numeric.unit.scaled(numeric.sizes[i]) : i, y: unit.scaled(one[end]) }));
    const style = lineStyle(index);
    const backgroundColor = style.borderColor + (lines.length > 1 ? "16" : "30");
    const edge = { label: "", borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, backgroundColor };
    const pointBackgroundColor = line.map((one) => (one.missing > 0 ? colour("card") : style.borderColor));
    return [
      { label: printable(names[index]), data: data("mean"), pointRadius: 4, pointBackgroundColor, ...style },
      { ...edge, data: data("low") },
      { ...edge, data: data("high"), fill: "-1" },
    ];
  });
  const title = key + ({ "*": " (factor)", "%": " (%)" }[String(numeric?.form)] ?? "");
  const x = numeric
    ? numeric.unit.axis(title, 240, { areWhole: numeric.sizes.every((size) => size % numeric.unit.size === 0) })
    : categoryAxis(title, levels);
  const tooltip = { filter: (/** @type {{datasetIndex: number}} */ item) => item.datasetIndex % 3 === 0 };
  const options = {
    interaction: { mode: "index", intersect: false },
    plugins: { legend: { display: false }, tooltip },
    scales: { x, y: unit.axis(metricTitle(metric), 190) },
  };
  const gaps = "A hollow point leaves out runs that have no value. Where no run has a value, there is no point.";
  return el(
    "div",
    { class: "curve" },
    chart(`${metric} by ${key}`, { type: "line", data: { datasets }, options }, 300),
    variantLegend(names, "line"),
    estimates.flat().some((one) => one.missing > 0) && el("p", { class: "caveat" }, gaps),
  );
}

/** @param {SweepPoint[]} points @param {string} metric @param {string} across @param {string} down */
function sweepGrid(points, metric, across, down) {
  const [columns, rows] = [levelsOf(points, across), levelsOf(points, down)];
  const estimateAt = estimatesOver(points, metric, [across, down]);
  const cells = rows.map((row) => columns.map((column) => estimateAt([column, row])));
  return matrixFigure({ metric, caption: `${metric}: ${across} across, ${down} down`, rows, columns, cells });
}

/** @param {string} metric @param {Sensitivity[]} swings */
function sensitivityTable(metric, swings) {
  const unit = Unit.of(metric, ...swings.map((one) => one.highest));
  /** @param {number} mean @param {unknown} level */
  const at = (mean, level) => `${unit.text(mean)} at ${settingText(level)}`;
  const rows = swings.map((one) => [
    el("span", {}, one.key, one.gaps && el("span", { class: "caveat" }, one.gaps)),
    ...(one.swing
      ? [unit.text(one.swing), at(one.lowest, one.lowest_at), at(one.highest, one.highest_at)]
      : ["nothing", "", ""]),
  ]);
  return (
    swings.some((one) => one.swing) &&
    el("div", {}, el("h3", {}, `What moves ${metric}`), table(["Key", "By>", "From>", "To>"], rows))
  );
}

/** @param {SweepPoint[]} points @param {string} metric @param {string[]} keys */
function pointsTable(points, metric, keys) {
  const unit = Unit.of(metric, ...points.map((point) => point.metrics[metric]?.mean));
  const rows = points
    .slice(0, 1000)
    .map(({ values, metrics: { [metric]: one } }) => [
      ...keys.map((key) => settingText(values[key])),
      el("span", {}, unit.text(one?.mean), missingNote(one?.missing)),
      unit.interval(one),
    ]);
  const which = rows.length < points.length ? `the first ${counted(rows.length, "point")}` : "every point";
  return folded(`${metric} at ${which}`, table([...keys.map((key) => `${key}>`), `${metric}>`, "95% interval>"], rows));
}

/** @param {ReportData} data */
function sweepSection({ points = [], drawn = [], chosen = [], sensitivity = {}, pivot }) {
  const keys = [...new Set(points.flatMap((point) => Object.keys(point.values)))];
  const isGrid = keys.length > 1 && points.every((point) => keys.every((key) => key in point.values));
  /** @param {string} key */
  const linesAcross = (key) =>
    keys.find(
      (other) =>
        isGrid && keys.length === 2 && other !== key && levelsOf(points, other).length <= variantColours.length,
    );
  /** @param {string} metric */
  const draw = (metric) => [
    el("div", { class: "pairs" }, ...keys.map((key) => sweepCurve(points, metric, key, linesAcross(key)))),
    ...keys.flatMap((key, i) =>
      keys.slice(i + 1).map((other) => isGrid && metric !== pivot?.metric && sweepGrid(points, metric, key, other)),
    ),
    sensitivityTable(metric, sensitivity[metric] ?? []),
    pointsTable(points, metric, keys),
  ];
  const averaged = isGrid ? " A picture averages over keys that it does not name, and then has no band." : "";
  const inMenu = drawn.filter((metric) => !chosen.slice(1).includes(metric));
  return section(
    "The sweep",
    `A band is the 95% interval.${averaged}`,
    withMenu("Metric", inMenu, (index) => draw(inMenu[index])),
    ...chosen.slice(1).flatMap(draw),
  );
}
