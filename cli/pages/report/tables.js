// The tables of findings that open the report of a run, a batch or a comparison.

/**
 * A table that shows its first rows, and folds the rest away.
 * @param {string[]} headings @param {Child[][]} rows
 */
function longTable(headings, rows) {
  const [first, rest] = rows.length > 12 ? [rows.slice(0, 10), rows.slice(10)] : [rows, []];
  const summary = el("summary", {}, `${numberText(rest.length)} more`);
  return el(
    "div",
    { class: "long-table" },
    table(headings, first),
    rest.length > 0 && el("details", {}, summary, table(headings, rest)),
  );
}

/** @param {{low: MetricValue, high: MetricValue}} estimate */
function intervalText({ low, high }) {
  return low === null ? "–" : `${numberText(low)} to ${numberText(high)}`;
}

/**
 * A metric's name. A metric of one NPC type is followed by that type's name.
 * @param {ReportData} data @param {string} metric
 */
function metricName(data, metric) {
  const [, label] = data.labels.find(([key]) => key.startsWith("npc.") && metric.endsWith(`.${key}`)) ?? [];
  return el(
    "span",
    { class: "metric" },
    metric,
    label && !metric.endsWith(label) && el("span", { class: "soft" }, ` ${label}`),
  );
}

/**
 * Draws an interval and a dot, at positions given as shares of the width. A dot past the edge becomes an arrow.
 * @param {number} low @param {number} dot @param {number} high @param {string} kind
 */
function whisker(low, dot, high, kind) {
  /** @param {number} share */
  const at = (share) => Math.min(Math.max(share, 0), 1) * 100;
  const mark = dot > 1 ? "beyond right" : dot < 0 ? "beyond left" : "dot";
  return el(
    "div",
    { class: `whisker ${kind}`, "aria-hidden": "true" },
    el("span", { class: "span", style: `left: ${at(low)}%; width: ${at(high) - at(low)}%` }),
    el("span", { class: mark, style: `left: ${at(dot)}%` }),
  );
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
  const summary = el("summary", {}, `${rest.length} more: rates, states, types and groups`);
  return [show(main), el("details", {}, summary, show(rest))];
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
    return [
      metricName(data, metric),
      numberText(one.baseline),
      numberText(one.mean),
      one.change === null ? "–" : `${signedText(Math.round(one.change * 1000) / 10)}%`,
      one.delta !== null && whisker(low, dot, high, `centred ${one.verdict}`),
      el("span", { class: `verdict ${one.verdict}` }, el("span", {}, signs[one.verdict]), one.verdict),
      signedText(one.delta),
      el("span", { class: "soft" }, intervalText(one)),
    ];
  });
  const element = table(
    ["Metric", "Baseline>", "Tuned>", "Change>", "", "Verdict", "Difference>", "95% interval>"],
    rows,
  );
  const scale = [`−${reach * 100}%`, "0", `+${reach * 100}%`].map((text) => el("span", {}, text));
  element.querySelectorAll("th")[4].append(el("div", { class: "scale" }, ...scale));
  return element;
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
    return [
      el(
        "span",
        {},
        metricName(data, metric),
        one.missing > 0 && el("span", { class: "soft" }, ` no value in ${counted(one.missing, "run")}`),
      ),
      numberText(one.mean),
      intervalText(one),
      one.max !== null && whisker(low, dot, high, "higher"),
      numberText(one.p5),
      numberText(one.p50),
      numberText(one.p95),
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

/** @param {ReportData} data */
function runSections(data) {
  const metrics = data.metrics ?? {};
  /** @param {MetricValue} ms */
  const seconds = (ms) => (ms === null ? "–" : `${(ms / 1000).toFixed(1)} s`);
  const tiles = [
    ["Kills", numberText(metrics.kills)],
    ["Player deaths", numberText(metrics.player_deaths)],
    ["Time to kill", seconds(metrics.time_to_kill_ms)],
    ["Damage dealt", numberText(metrics.damage_dealt)],
    ["Damage taken", numberText(metrics.damage_taken)],
    ["Leashes", numberText(metrics.leashes)],
  ].map(([name, value]) => el("div", {}, el("span", { class: "soft" }, name), el("b", {}, value)));
  /** @param {string} key */
  const damage = (key) => (metrics[`damage_dealt.${key}`] ?? 0) + (metrics[`damage_taken.${key}`] ?? 0);
  /** @param {string} prefix @param {string[]} headings */
  const breakdownTable = (prefix, headings) => {
    const rows = data.labels
      .filter(([key]) => key.startsWith(prefix))
      .sort(([a], [b]) => damage(b) - damage(a))
      .map(([key, name]) => [
        el("span", {}, name, name !== key && el("span", { class: "soft" }, ` ${key}`)),
        numberText(metrics[`kills.${key}`]),
        seconds(metrics[`time_to_kill_ms.${key}`]),
        ...["player_deaths", "damage_dealt", "damage_taken"].map((metric) => numberText(metrics[`${metric}.${key}`])),
      ]);
    return rows.length > 0 && longTable(headings, rows);
  };
  const all = Object.entries(metrics).filter(([name, value]) => !name.includes(".") && value);
  return [
    el("div", { class: "tiles" }, ...tiles),
    section(
      "Who fought",
      null,
      breakdownTable("npc.", [
        "NPC",
        "Killed>",
        "Time to kill>",
        "Players it killed>",
        "Damage to it>",
        "Damage by it>",
      ]),
      breakdownTable("players.", ["Players", "Kills>", "Time to kill>", "Deaths>", "Damage dealt>", "Damage taken>"]),
      el(
        "details",
        {},
        el("summary", {}, "Every metric of the whole world that is not 0"),
        table(
          ["Metric", "Value>"],
          all.map(([name, value]) => [name, numberText(value)]),
        ),
      ),
    ),
  ];
}
