// The findings of a single run: its totals, and a table each for NPC types, player groups and items.

/** The columns of the tables of types and groups: a heading that says whose doing counts, and a metric. */
const subjectColumns = {
  NPC: {
    "Killed by players": "kills",
    "Deaths in all": "npc_deaths",
    "Time to kill": "time_to_kill_ms",
    "Players it killed": "player_deaths",
    "Damage from players": "damage_dealt",
    "Damage to players": "damage_taken",
    "Damage to NPCs": "damage_between_npcs",
    Leashes: "leashes",
    Drops: "drops",
  },
  Players: {
    "NPCs killed": "kills",
    "Time to kill": "time_to_kill_ms",
    Deaths: "player_deaths",
    "Damage to NPCs": "damage_dealt",
    "Damage from NPCs": "damage_taken",
    "Healing done": "healing",
    Exp: "exp",
    "Picked up": "pickups",
  },
};

/**
 * Lists the types or groups by the damage that they dealt and took. A column in which nothing happened is left out.
 * @param {ReportData} data @param {"NPC" | "Players"} side
 */
function subjectTable(data, side) {
  const { labels, metrics = {} } = data;
  /** @param {Label} label */
  const damage = ({ key }) =>
    ["dealt", "taken", "between_npcs"].reduce((sum, kind) => sum + (metrics[`damage_${kind}.${key}`] ?? 0), 0);
  const subjects = labels
    .filter(({ key }) => key.startsWith(`${side.toLowerCase()}.`))
    .sort((a, b) => damage(b) - damage(a));
  const columns = Object.entries(subjectColumns[side])
    .map(([heading, metric]) => ({ heading, metric, values: subjects.map(({ key }) => metrics[`${metric}.${key}`]) }))
    .filter(
      ({ metric, values }) => values.some(Boolean) && (metric !== "npc_deaths" || metrics.npc_deaths !== metrics.kills),
    )
    .map(({ heading, metric, values }) => ({ heading, values, unit: Unit.of(metric, ...values) }));
  const rows = subjects.map(({ key, count }, i) => [
    subjectName(data, key),
    numberText(count || (metrics[`spawns.${key}`] ?? 0)),
    ...columns.map(({ values, unit }) => unit.text(values[i])),
  ]);
  return rows.length > 0 && longTable([side, "Count>", ...columns.map(({ heading }) => `${heading}>`)], rows);
}

/** @param {ReportData} data */
function runSections(data) {
  const metrics = Object.entries(data.metrics ?? {});
  /** @param {string} metric @param {MetricValue} value */
  const valueText = (metric, value) => Unit.of(metric, value).text(value);
  const timeToKill = data.boss ? `time_to_kill_ms.${data.boss}` : "time_to_kill_ms";
  const totals = ["kills", "player_deaths", timeToKill, "damage_dealt", "damage_taken"];
  const extras = ["damage_between_npcs", "healing", "leashes"].filter((metric) => data.metrics?.[metric]);
  const tiles = [...totals, ...extras].map((metric) =>
    el(
      "div",
      {},
      el("span", { class: "soft" }, data.boss && metric === timeToKill ? "Time to kill the boss" : metricTitle(metric)),
      el("b", {}, valueText(metric, data.metrics?.[metric] ?? null)),
    ),
  );
  const items = metrics
    .filter(([name]) => name.startsWith("drops.item."))
    .sort((a, b) => (b[1] ?? 0) - (a[1] ?? 0))
    .map(([name, count]) => [name.slice("drops.item.".length), numberText(count)]);
  const world = metrics
    .filter(([name, value]) => !name.includes(".") && value)
    .map(([name, value]) => [name, valueText(name, value)]);
  return [
    el("div", { class: "tiles" }, ...tiles),
    section(
      "Who fought",
      "The damage and kills of a player's pet count for the player.",
      subjectTable(data, "NPC"),
      subjectTable(data, "Players"),
      items.length > 0 && folded("Items dropped", table(["Item", "Dropped>"], items)),
      folded("Every metric of the whole world that is not 0", table(["Metric", "Value>"], world)),
    ),
  ];
}
