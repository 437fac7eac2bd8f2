// The report's meter: what each group and type did, skill by skill, and what became of its resources.

/** How many groups and types get their tables at once. A menu offers the others. */
const metersShown = 8;

/** @param {MeterRow} row */
function meterSize({ damage, healing, absorbs, overhealing }) {
  return damage + healing + absorbs + overhealing;
}

/** @param {MeterRow} row */
function largestSize(row) {
  return Math.max(meterSize(row), row.baseline ? meterSize(row.baseline) : 0);
}

/**
 * A row's bar. In a comparison, a thin bar below it shows the baseline.
 * @param {MeterRow} row @param {number} most
 */
function meterBar(row, most) {
  const kinds = /** @type {const} */ (["damage", "healing", "absorbs", "overhealing"]);
  return el(
    "div",
    {},
    stackedBar(kinds.map((kind) => ({ kind, share: row[kind] / most }))),
    row.baseline && stackedBar([{ kind: "baseline", share: meterSize(row.baseline) / most }]),
  );
}

/**
 * "± 12", or both ends of an interval that is lopsided, as that of a rare event is. Empty if it has no width.
 * @param {number} mean @param {Interval} [interval]
 */
function marginText(mean, interval) {
  const { low = null, high = null } = interval ?? {};
  if (low === null || high === null || low === high) return "";
  const margin = (high - low) / 2;
  return Math.abs(low + margin - mean) < margin / 20
    ? `±\u00a0${numberText(margin)}`
    : `(${plainUnit.interval(interval)})`;
}

/**
 * A figure with its interval. In a comparison, the interval is that of the difference from the baseline.
 * @param {MeterRow} row @param {MeterAmount} name
 */
function meterFigure(row, name) {
  const [difference, interval] = [row.difference?.[name], row.intervals?.[name]];
  if (!row[name] && !difference?.delta) return "";
  if (!difference) return withNote(numberText(row[name]), marginText(row[name], interval));
  const margin = marginText(difference.delta ?? 0, difference);
  return withNote(
    numberText(row[name]),
    difference.delta || margin ? `${plainUnit.signed(difference.delta)} ${margin}`.trim() : "the same",
  );
}

/**
 * The figures of a row that have no column, as short phrases.
 * @param {ReportData} data @param {MeterRow} row
 */
function meterDetails(data, row) {
  const rolls = Object.values(row.outcomes).reduce((a, b) => a + b, 0);
  const outcomes = Object.entries(row.outcomes)
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1]);
  /** @param {Record<string, number>} counts */
  const phrases = (counts) =>
    Object.entries(counts).flatMap(([words, count]) => (count ? [`${words} ${numberText(count)}`] : []));
  const uptimes = Object.entries(row.uptime_on ?? {})
    .filter(([, share]) => share > 0)
    .sort((a, b) => b[1] - a[1]);
  return [
    ...outcomes.map(([name, count]) => `${name} ${numberText(count)} (${percentText(count / rolls)})`),
    row.overhealing > 0 &&
      `overhealing ${numberText(row.overhealing)} (${percentText(row.overhealing / (row.healing + row.overhealing))})`,
    ...phrases({
      "stopped by shields": row.damage_absorbed,
      "to players": row.damage_to_players < row.damage ? row.damage_to_players : 0,
      kills: row.kills,
      applied: row.applications === row.uses ? 0 : row.applications,
      interrupts: row.interrupts,
      interrupted: row.interrupted,
      fizzled: row.fizzles,
    }),
    ...uptimes.slice(0, 5).map(([who, share]) => `up ${percentText(share)} on ${nameOfSubject(data, who)}`),
    uptimes.length > 5 && `up on ${uptimes.length - 5} more`,
    ...Object.entries(row.resources).flatMap(([name, { spent, gained, wasted, lost }]) =>
      phrases({
        [`${name} spent`]: spent,
        [`${name} gained`]: gained,
        [`${name} wasted`]: wasted,
        [`${name} lost`]: lost,
      }),
    ),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * A table of rows with their bars. A column in which nothing happened is left out.
 * @param {string} heading @param {MeterRow[]} rows @param {(row: MeterRow) => Child} nameOf
 * @param {[string, (row: MeterRow) => Child][]} more further columns
 */
function meterTable(heading, rows, nameOf, more) {
  const most = Math.max(...rows.map(largestSize));
  /** @param {MetricValue} rate @param {MetricValue | undefined} before */
  const rateText = (rate, before) =>
    Boolean(rate || before) && withNote(numberText(rate), before !== undefined && `was\u00a0${numberText(before)}`);
  /** @type {[string, (row: MeterRow) => Child][]} */
  const all = [
    [heading, nameOf],
    ["", (row) => largestSize(row) > 0 && meterBar(row, most)],
    ["Damage>", (row) => meterFigure(row, "damage")],
    ["Share>", (row) => Boolean(row.skill && row.damage_share) && percentText(row.damage_share ?? 0)],
    ["DPS>", (row) => rateText(row.damage_per_fight_second, row.baseline?.damage_per_fight_second)],
    ["Healing>", (row) => meterFigure(row, "healing")],
    ["HPS>", (row) => rateText(row.healing_per_fight_second, row.baseline?.healing_per_fight_second)],
    ["Absorbs>", (row) => meterFigure(row, "absorbs")],
    ...more,
  ];
  const columns = all.filter(([, cell]) => rows.some(cell));
  return longTable(
    columns.map(([name]) => name),
    rows.map((row) => columns.map(([, cell]) => cell(row))).filter((cells) => cells.slice(1).some(Boolean)),
  );
}

/**
 * What became of each resource, as one bar.
 * @param {MeterRow} total
 */
function resourceBars({ resources }) {
  return Object.entries(resources).map(([name, amounts]) => {
    const kinds = /** @type {const} */ (["spent", "wasted", "lost", "left"]).filter((kind) => amounts[kind] > 0);
    const sum = kinds.reduce((sofar, kind) => sofar + amounts[kind], 0);
    return (
      sum > 0 &&
      el(
        "div",
        { class: "resource" },
        el("b", {}, name),
        stackedBar(kinds.map((kind) => ({ kind, share: amounts[kind] / sum }))),
        barLegend(kinds.map((kind) => [kind, `${kind} ${numberText(amounts[kind])}`])),
      )
    );
  });
}

/** @param {ReportData} data @param {MeterRow} total @param {MeterRow[]} rows of the same group or type */
function skillMeter(data, total, rows) {
  /** @param {MeterRow} row */
  const nameOf = ({ skill, pet }) =>
    el("span", {}, skill, pet && el("span", { class: "soft" }, ` by ${nameOfSubject(data, pet)}`));
  return el(
    "div",
    { class: "meter" },
    el("h3", {}, subjectName(data, total.who)),
    meterTable("Skill", rows, nameOf, [
      ["Uses>", (row) => meterFigure(row, "uses")],
      ["Details", (row) => meterDetails(data, row)],
    ]),
    ...resourceBars(total),
  );
}

/** @param {ReportData} data @param {MeterRow[]} totals @param {MeterRow[]} rows */
function meters(data, totals, rows) {
  /** @param {MeterRow} row */
  const isPlayers = (row) => Number(row.who.startsWith("players."));
  const ranked = [...totals].sort((a, b) => isPlayers(b) - isPlayers(a) || meterSize(b) - meterSize(a));
  /** @param {MeterRow} total */
  const meterOf = (total) =>
    skillMeter(
      data,
      total,
      rows.filter((row) => row.who === total.who),
    );
  const others = ranked.slice(metersShown);
  const names = others.map(({ who }) => [...new Set([nameOfSubject(data, who), who])].join(" "));
  return [
    meterTable("Who", ranked, (row) => subjectName(data, row.who), [
      ["Time fighting, summed>", (row) => Boolean(row.fight_ms) && durationText(row.fight_ms ?? 0)],
    ]),
    ...ranked.slice(0, metersShown).map(meterOf),
    others.length > 0 && el("h3", {}, `${numberText(others.length)} more`),
    others.length > 0 && withMenu("Group or type", names, (index) => [meterOf(others[index])]),
  ];
}

/** @param {ReportData} data */
function meterSection(data) {
  const { meter: rows, meter_totals: totals } = data;
  if (!rows || !totals) return null;
  if (rows.length === 0) return data.kind !== "run" && section("Meter", "Nobody did anything that a meter counts.");
  const tunings = [...new Set(totals.map((row) => row.tuning))];
  const below = tunings[0] ? "its difference from the baseline, with the 95% interval of that" : "its 95% interval";
  const note =
    (data.kind === "run" ? "" : `Each figure is the mean for one run, and below it is ${below}. `) +
    "DPS and HPS are the damage and healing of one actor for each second that it fights. Damage counts against " +
    "players and NPCs alike.";
  const legend = [
    ["damage", "damage"],
    ["healing", "healing"],
    ["absorbs", "absorbed by its shields"],
    ["overhealing", "overhealing"],
  ].filter(([kind]) => totals.some((row) => row[/** @type {MeterAmount} */ (kind)] > 0));
  /** @param {MeterRow[]} all @param {number} index */
  const ofTuning = (all, index) => all.filter((row) => row.tuning === tunings[index]);
  return section(
    "Meter",
    note,
    barLegend(tunings[0] ? [...legend, ["baseline", "the baseline"]] : legend),
    withMenu("Tuning", tunings.map(String), (index) => meters(data, ofTuning(totals, index), ofTuning(rows, index))),
  );
}
