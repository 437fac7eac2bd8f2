// The findings of `tune --each`: the fitted column, and how near each row came to its target.

/** @param {Fit} fit */
function fitCharts({ key, metric, rows }) {
  const hasLevels = rows.every((row) => row.level !== null) && new Set(rows.map((row) => row.level)).size > 1;
  const x = plainUnit.axis(hasLevels ? "level" : "row of the table below", 240, { areWhole: true });
  /**
   * @param {string} label @param {number} style @param {Unit} unit
   * @param {(row: FittedRow) => MetricValue} valueOf
   */
  const series = (label, style, unit, valueOf, more = {}) => ({
    ...lineStyle(style),
    label,
    pointRadius: 4,
    data: rows
      .map((row, i) => ({
        x: hasLevels ? Number(row.level) : i + 1,
        y: unit.scaled(valueOf(row)),
        name: row.name || row.row,
      }))
      .filter(({ y }) => y !== null)
      .sort((a, b) => a.x - b.x),
    ...more,
  });
  const keyUnit = Unit.of(key, ...rows.flatMap((row) => [row.before, row.after]));
  const unit = Unit.of(metric, ...rows.map((row) => row.target));
  const grey = { borderColor: colour("grey"), backgroundColor: colour("card"), borderWidth: 1.5 };
  const values = [
    series("before", 2, keyUnit, (row) => row.before, grey),
    series("fitted", 0, keyUnit, (row) => row.after),
  ];
  const results = [
    series("fitted", 0, unit, (row) => (row.value === null ? null : row.mean)),
    series("not fitted, at the nearest value", 1, unit, (row) => (row.value === null ? row.mean : null)),
    series("target", 6, unit, (row) => row.target, { showLine: true, pointRadius: 2, borderDash: [], borderWidth: 1 }),
  ];
  return el(
    "div",
    { class: "pairs" },
    scatterChart(`${key}, before and after`, values, x, keyUnit.axis(key, 200, { beginAtZero: true })),
    scatterChart(`${metric} against its target`, results, x, unit.axis(metricTitle(metric), 200)),
  );
}

/** @param {ReportData} data */
function fitSection({ fit, unfitted = [] }) {
  if (!fit) return null;
  const unit = Unit.of(fit.metric, ...fit.rows.map((row) => row.target));
  const rows = fit.rows.map((row) => [
    el(
      "span",
      {},
      row.name || row.row,
      row.name && el("span", { class: "soft" }, ` ${row.row}`),
      missingNote(row.missing),
    ),
    ...[row.level, row.before].map((value) => settingText(value ?? "–")),
    row.value === null ? el("span", { class: "caveat" }, "not fitted") : el("b", {}, settingText(row.after ?? row.value)),
    unit.text(row.target),
    withNote(unit.text(row.mean), row.mean !== null && unit.interval(row)),
  ]);
  return section(
    "The fitted table",
    `The target is ${fit.metric} = ${fit.target}. Below a result is its 95% interval.`,
    fitCharts(fit),
    table(["Row", "Level>", "Before>", "Fitted>", "Target>", "Result>"], rows),
    unfitted.length > 0 && el("h3", {}, "Not fitted"),
    sentenceList(unfitted),
  );
}
