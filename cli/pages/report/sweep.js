// The findings of a sweep: a curve for each varied key, and a coloured grid for each pair of keys.

/** @param {unknown} value */
function settingText(value) {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "–");
}

/**
 * The values that a key takes, in the sweep's order.
 * @param {SweepPoint[]} points @param {string} key
 */
function levelsOf(points, key) {
  return [...new Set(points.filter((point) => key in point.values).map((point) => settingText(point.values[key])))];
}

/**
 * Estimates a metric at the wanted values. If several points match, the result is their mean, without an interval.
 * @param {SweepPoint[]} points
 * @param {string} metric
 * @param {string[][]} wanted keys and values
 */
function estimateAt(points, metric, wanted) {
  const found = points.filter(({ values }) =>
    wanted.every(([key, level]) => key in values && settingText(values[key]) === level),
  );
  const known = found.flatMap(({ metrics }) => metrics[metric] ?? []).filter((one) => one.mean !== null);
  if (known.length === 1) return known[0];
  return {
    mean: known.length > 0 ? known.reduce((sum, one) => sum + (one.mean ?? 0), 0) / known.length : null,
    low: null,
    high: null,
  };
}

/**
 * Charts a metric against one key, with a band for the 95% interval. With `across`, each value of that second key gets
 * its own line.
 * @param {SweepPoint[]} points @param {string} metric @param {string} key @param {string} [across]
 */
function sweepCurve(points, metric, key, across) {
  const levels = levelsOf(points, key);
  const isNumeric = levels.every((level) => Number.isFinite(Number(level)));
  if (isNumeric) levels.sort((a, b) => Number(a) - Number(b));
  const lines = across ? levelsOf(points, across).map((level) => [[across, level]]) : [[]];
  const datasets = lines.flatMap((wanted, index) => {
    const estimates = levels.map((level) => estimateAt(points, metric, [[key, level], ...wanted]));
    /** @param {"mean" | "low" | "high"} end */
    const data = (end) =>
      levels.map((level, i) => ({ x: isNumeric ? Number(level) : printable(level), y: estimates[i][end] }));
    const style = lineStyle(index);
    const backgroundColor = style.borderColor + (lines.length > 1 ? "16" : "30");
    const edge = { label: "", borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, backgroundColor };
    const label = printable(wanted[0]?.join(" = ") ?? metric);
    return [
      { label, data: data("mean"), pointRadius: 4, ...style },
      { ...edge, data: data("low") },
      { ...edge, data: data("high"), fill: "-1" },
    ];
  });
  /** @param {{ticks: {value: number}[]}} axis */
  const afterBuildTicks = (axis) => void (axis.ticks = levels.map((level) => ({ value: Number(level) })));
  const title = { display: true, text: printable(key) };
  const x = isNumeric
    ? amountAxis(title.text, { bounds: "data", ...(levels.length <= 12 && { afterBuildTicks }) })
    : { type: "category", labels: levels.map(printable), title };
  return el(
    "div",
    {},
    chart(
      `${metric} by ${key}`,
      {
        type: "line",
        data: { datasets },
        options: {
          interaction: { mode: "index", intersect: false },
          plugins: {
            legend: { display: false },
            tooltip: { filter: (/** @type {{datasetIndex: number}} */ item) => item.datasetIndex % 3 === 0 },
          },
          scales: { x, y: amountAxis() },
        },
      },
      280,
    ),
    variantLegend(
      lines.map((wanted) => wanted[0]?.join(" = ") ?? ""),
      "line",
    ),
  );
}

/** @param {SweepPoint[]} points @param {string} metric @param {string} across @param {string} down */
function sweepGrid(points, metric, across, down) {
  const [columns, rows] = [levelsOf(points, across), levelsOf(points, down)];
  const cells = rows.map((row) =>
    columns.map((column) =>
      estimateAt(points, metric, [
        [across, column],
        [down, row],
      ]),
    ),
  );
  const means = cells.flat().flatMap((one) => one.mean ?? []);
  if (means.length === 0) return null;
  const [least, most] = [Math.min(...means), Math.max(...means)];
  /** @param {ReturnType<typeof estimateAt>} one */
  const cell = (one) => {
    const share = ((one.mean ?? 0) - least) / (most - least || 1);
    const style = one.mean === null ? "" : `background: ${rampColour(share)}; color: ${share > 0.45 ? "#000" : "#fff"}`;
    return el(
      "td",
      { style, title: one.low === null ? "" : `95% interval ${intervalText(one)}` },
      numberText(one.mean),
    );
  };
  return el(
    "figure",
    {},
    el("figcaption", {}, `${metric}: ${across} across, ${down} down`),
    el(
      "div",
      { class: "scrolls" },
      el(
        "table",
        { class: "grid" },
        el("tr", {}, el("th"), ...columns.map((column) => el("th", {}, column))),
        ...rows.map((row, i) => el("tr", {}, el("th", {}, row), ...cells[i].map(cell))),
      ),
    ),
    rampLegend(numberText(least), numberText(most)),
  );
}

/** @param {ReportData} data */
function sweepSection({ points = [], drawn = [], sensitivity = {} }) {
  const keys = [...new Set(points.flatMap((point) => Object.keys(point.values)))];
  const isGrid = keys.length > 1 && points.every((point) => keys.every((key) => key in point.values));
  /** @param {string} key */
  const linesAcross = (key) =>
    keys.find(
      (other) =>
        isGrid && keys.length === 2 && other !== key && levelsOf(points, other).length <= variantColours.length,
    );
  /** @param {Sensitivity[]} swings */
  const ranking = (swings) =>
    table(
      ["What moves it most", "By>", "From>", "At>", "To>", "At>"],
      swings.map((one) => [
        one.key,
        numberText(one.swing),
        numberText(one.lowest),
        settingText(one.lowest_at),
        numberText(one.highest),
        settingText(one.highest_at),
      ]),
    );
  const averaged = isGrid ? " A picture averages over keys that it does not name, and then has no band." : "";
  const note = `A band is the 95% interval.${averaged}`;
  return section(
    "The sweep",
    note,
    withMenu("Metric", drawn, (index) => {
      const metric = drawn[index];
      const rows = points
        .slice(0, 1000)
        .map(({ values, metrics }) => [
          ...keys.map((key) => settingText(values[key])),
          numberText(metrics[metric]?.mean),
          intervalText(metrics[metric] ?? { low: null, high: null }),
        ]);
      return [
        el(
          "div",
          { class: keys.length > 1 ? "pairs" : "" },
          ...keys.map((key) => sweepCurve(points, metric, key, linesAcross(key))),
        ),
        ...keys.flatMap((key, i) => keys.slice(i + 1).map((other) => isGrid && sweepGrid(points, metric, key, other))),
        keys.length > 1 && sensitivity[metric] && ranking(sensitivity[metric]),
        el(
          "details",
          {},
          el("summary", {}, rows.length < points.length ? `The first ${counted(rows.length, "point")}` : "Every point"),
          table([...keys.map((key) => `${key}>`), `${metric}>`, "95% interval>"], rows),
        ),
      ];
    }),
  );
}
