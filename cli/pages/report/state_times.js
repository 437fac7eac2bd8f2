// The report's section "Time in each state": a stacked bar for each NPC type.

/**
 * A stacked bar, with its shares written below it, where no label has to fit a narrow part.
 * @param {Record<string, number>} ms by state
 */
function stateBar(ms) {
  const total = Object.values(ms).reduce((a, b) => a + b, 0);
  const parts = npcStateGroups.flatMap((group) => {
    const states = Object.entries(ms).filter(([state]) => groupOfState(npcStateGroups, state) === group);
    const share = states.reduce((sum, [, one]) => sum + one, 0) / total;
    const name = states.length === 1 && states[0][0] === "firing" ? "firing" : group.name;
    return share > 0 ? [{ tint: group.colour, share, text: `${name} ${percentText(share)}` }] : [];
  });
  const spans = parts.map(({ tint, share, text }) =>
    el("span", { title: text, class: `state-group ${tint}`, style: `flex: ${1000 * share}` }),
  );
  const shares = parts.map(({ text }) => text.replaceAll(" ", "\u00a0")).join(" · ");
  return el("div", {}, el("div", { class: "states" }, ...spans), el("small", { class: "soft" }, shares));
}

/** @param {ReportData} data */
function statesSection(data) {
  const { variants } = data;
  if (variants[0].states.length === 0) return null;
  const keys = variants[0].states
    .map((row) => row.key)
    .filter((key) => key && variants.every((variant) => variant.states.some((row) => row.key === key)));
  const shown = keys.length === 1 && variants[0].states.length === 2 ? keys : ["", ...keys];
  const rows = shown.flatMap((key) => [
    el("b", {}, key ? nameOfSubject(data, key) : "All NPCs"),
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
    folded("State by state, in seconds", table(["State", ...variants.map((variant) => `${variant.name}>`)], seconds)),
  );
}
