// The tables of findings that open the report of a batch or a comparison.

/**
 * A table that shows its first rows, and folds the rest away.
 * @param {string[]} headings @param {Child[][]} rows
 */
function longTable(headings, rows) {
  const [first, rest] = rows.length > 12 ? [rows.slice(0, 10), rows.slice(10)] : [rows, []];
  const more = rest.length > 0 && folded(`${numberText(rest.length)} more`, table(headings, rest));
  return el("div", {}, table(headings, first), more);
}

/** @param {string[]} texts */
function sentenceList(texts) {
  const list = (/** @type {string[]} */ part) =>
    el("ul", { class: "sentences" }, ...part.map((text) => el("li", {}, text)));
  return el(
    "div",
    {},
    list(texts.slice(0, 8)),
    texts.length > 8 && folded(`${numberText(texts.length - 8)} more`, list(texts.slice(8))),
  );
}

/**
 * A metric's name, followed by the name of its NPC type, or by whose doing it counts.
 * @param {ReportData} data @param {string} metric @param {Child} caveat
 */
function metricName(data, metric, caveat) {
  const label = data.labels.find(
    ({ key, name }) => key.startsWith("npc.") && key !== name && metric.endsWith(`.${key}`),
  );
  const [, direction] = /^damage_(dealt|taken)/.exec(metric) ?? [];
  const opponent = label ? ` ${direction === "dealt" ? "to" : "from"} ${label.name}` : "";
  const gloss = direction && !metric.includes(".players.") ? `by players${opponent}` : label?.name;
  // A long name may break after a dot or an underscore.
  const parts = metric.split(/(?<=[._])/).flatMap((part) => [part, el("wbr")]);
  return el("span", { class: "metric" }, ...parts, gloss && el("span", { class: "soft" }, ` ${gloss}`), caveat);
}

/**
 * Shows the main metrics of the whole world first. Rates, states and the metrics of types and groups are folded away.
 * @template Row
 * @param {ReportData} data @param {Record<string, Row>} metrics @param {(rows: [string, Row][]) => Child} show
 */
function mainRowsFirst({ drawn = [], chosen = [] }, metrics, show) {
  const all = Object.entries(metrics);
  const main = all.filter(
    ([name]) => name === drawn[0] || chosen.includes(name) || !/\.|_per_|_p\d|^time_in_/.test(name),
  );
  const rest = all.filter((row) => !main.includes(row));
  if (main.length < 3 || rest.length < 3) return [show(all)];
  return [show(main), folded(`${rest.length} more: rates, states, types and groups`, show(rest))];
}

/** @param {ReportData} data @param {[string, MetricDifference][]} metrics */
function differenceTable(data, metrics) {
  /** @param {MetricDifference} one @param {MetricValue} amount */
  const share = (one, amount) => (amount ? amount / Math.abs(one.baseline ?? 0) : 0);
  const shares = metrics.flatMap(([, one]) => [one.low, one.delta, one.high].map((end) => Math.abs(share(one, end))));
  const widest = Math.max(...shares.filter(Number.isFinite));
  const reach = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5].find((limit) => widest <= limit) ?? 1;
  /** @type {Record<string, string>} */
  const signs = { higher: "▲", lower: "▼", unclear: "?", same: "=" };
  const rows = metrics.map(([metric, one]) => {
    const [low, dot, high] = [one.low ?? one.delta, one.delta, one.high ?? one.delta].map(
      (end) => 0.5 + share(one, end) / reach / 2,
    );
    const unit = Unit.of(metric, one.baseline, one.mean);
    const change = Math.round((one.change ?? 0) * 1000) / 10;
    return [
      metricName(data, metric, missingNote((data.runs ?? 0) - one.pairs, "pair")),
      unit.text(one.baseline),
      unit.text(one.mean),
      one.change === null ? "–" : `${change > 0 ? "+" : ""}${(change || 0).toLocaleString("en").replace("-", "−")}%`,
      one.delta !== null && whisker(low, dot, high, one.verdict, 0.5),
      el("span", { class: `verdict ${one.verdict}` }, el("span", {}, signs[one.verdict]), one.verdict),
      unit.signed(one.delta),
      el("span", { class: "soft" }, unit.interval(one)),
      one.pairing_gain === null ? "" : `${numberText(one.pairing_gain)}×`,
    ];
  });
  const scale = `−${reach * 100}% to +${reach * 100}%`;
  return table(
    ["Metric", "Baseline>", "Tuned>", "Change>", scale, "Verdict", "Difference>", "95% interval>", "Pairing saved>"],
    rows,
  );
}

/** @param {ReportData} data */
function differencesSection(data) {
  const note =
    `Against ${data.baseline}, seed by seed. ` +
    "A verdict allows for the many metrics tested, so it asks for more than an interval that misses 0.";
  return section(
    "Differences",
    note,
    ...(data.tunings ?? []).flatMap(({ name, metrics }, _, all) => [
      all.length > 1 && el("h3", {}, name),
      ...(Object.keys(metrics).length === 0
        ? [el("p", {}, "Every pair of runs is the same.")]
        : mainRowsFirst(data, metrics, (rows) => differenceTable(data, rows))),
    ]),
  );
}

/** @param {ReportData} data @param {[string, Distribution][]} metrics */
function estimateTable(data, metrics) {
  const rows = metrics.map(([metric, one]) => {
    const [low, dot, high] = [one.p5, one.p50, one.p95].map((end) => (end ?? 0) / (one.max || 1));
    const unit = Unit.of(metric, one.mean);
    return [
      metricName(data, metric, missingNote(one.missing)),
      unit.text(one.mean),
      unit.interval(one),
      one.max !== null && whisker(low, dot, high, "higher"),
      unit.text(one.p5),
      unit.text(one.p50),
      unit.text(one.p95),
    ];
  });
  return table(["Metric", "Mean>", "95% interval>", "", "5%>", "Median>", "95%>"], rows);
}

/** @param {ReportData} data */
function estimatesSection(data) {
  const note =
    "The interval is that of the mean. The bar spans the middle 90% of the runs, on a scale from 0 to the highest.";
  return section("Metrics", note, ...mainRowsFirst(data, data.estimates ?? {}, (rows) => estimateTable(data, rows)));
}
