// The report's section "Time in each state": a stacked bar for each NPC type.

/** @param {Record<string, number>} ms by state */
function stateBar(ms) {
  const total = Object.values(ms).reduce((a, b) => a + b, 0);
  /** @param {number} part */
  const percent = (part) => `${((100 * part) / total).toFixed(part < total / 10 ? 1 : 0)}%`;
  return el(
    "div",
    { class: "states" },
    ...npcStateGroups.map((group) => {
      const states = Object.entries(ms).filter(([state]) => groupOfState(npcStateGroups, state) === group);
      const sum = states.reduce((part, [, one]) => part + one, 0);
      const title = `${group.name}: ${states.map(([state, one]) => `${state} ${percent(one)}`).join(", ")}`;
      const label = sum > total / 7 ? `${group.name} ${percent(sum)}` : sum > total / 20 && percent(sum);
      return (
        sum > 0 &&
        el("span", { title, class: `state-group ${group.colour}`, style: `flex: ${(1000 * sum) / total}` }, label)
      );
    }),
  );
}

/** @param {ReportData} data */
function statesSection({ variants, labels }) {
  if (variants[0].states.length === 0) return null;
  const keys = variants[0].states
    .map((row) => row.key)
    .filter((key) => key && variants.every((variant) => variant.states.some((row) => row.key === key)));
  const names = new Map(labels);
  const shown = keys.length === 1 && variants[0].states.length === 2 ? keys : ["", ...keys];
  const rows = shown.flatMap((key) => [
    el("b", {}, key ? (names.get(key) ?? key) : "All NPCs"),
    el(
      "div",
      { class: variants.length > 1 ? "by-variant" : "" },
      ...variants.flatMap((variant) => {
        const ms = variant.states.find((row) => row.key === key)?.ms;
        return ms
          ? [variants.length > 1 && el("span", { class: "soft", title: variant.name }, variant.name), stateBar(ms)]
          : [];
      }),
    ),
  ]);
  const states = [
    ...new Set(variants.flatMap((variant) => Object.keys(variant.states.find((row) => row.key === "")?.ms ?? {}))),
  ];
  const seconds = states.map((state) => [
    state,
    ...variants.map((variant) => numberText((variant.states.find((row) => row.key === "")?.ms[state] ?? 0) / 1000)),
  ]);
  return section(
    "Time in each state",
    "The share of their time that NPCs spent in each, for the types that fought most.",
    el(
      "ul",
      { class: "legend" },
      ...npcStateGroups.map((group) =>
        el("li", {}, el("span", { class: `swatch state-group ${group.colour}` }), group.name),
      ),
    ),
    el("div", { class: "state-rows" }, ...rows),
    el(
      "details",
      {},
      el("summary", {}, "State by state, in seconds"),
      table(["State", ...variants.map((variant) => `${variant.name}>`)], seconds),
    ),
  );
}
