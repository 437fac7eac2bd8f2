// How the runs went: over time, and state by state.

/**
 * Which runs the chronicles are of.
 * @param {ReportData} data
 */
function chronicleNote({ kind, timeline_runs: runs, timeline_seeds: seeds }) {
  return kind === "run"
    ? ""
    : runs > 1
      ? `The mean of seeds ${seeds}, run again for this page. `
      : `Seed ${seeds}, run again for this page. `;
}

/** @param {Chronicle} timeline @param {string} metric @param {number} runs @param {boolean} asRate */
function pointsOverTime({ over_time, step_ms, last_ms }, metric, runs, asRate) {
  const sums = over_time[metric];
  const group = asRate ? Math.ceil(sums.length / 30) : 1;
  const points = asRate ? [] : [{ x: 0, y: 0 }];
  for (let step = 0, total = 0; step < sums.length; step += group) {
    const [from, to] = [step * step_ms, Math.min((step + group) * step_ms, last_ms)];
    const sum = sums.slice(step, step + group).reduce((a, b) => a + b) / runs;
    total += sum;
    points.push(asRate ? { x: (from + to) / 2, y: (sum * 60000) / (to - from) } : { x: to, y: total });
  }
  return points;
}

/** @param {ReportData} data */
function overTimeSection(data) {
  const chronicles = data.variants.flatMap((arm) => arm.timeline ?? []);
  const metrics = Object.keys(chronicles[0]?.over_time ?? {}).filter((metric) =>
    chronicles.some((one) => one.over_time[metric].some(Boolean)),
  );
  if (metrics.length === 0) return null;
  const end = Math.max(...chronicles.map((one) => one.last_ms));
  const step = roundTime(end, 5);
  /** @param {{ticks: {value: number}[]}} axis */
  const afterBuildTicks = (axis) => {
    axis.ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => ({ value: i * step }));
  };
  const ticks = { maxRotation: 0, callback: (/** @type {number} */ ms) => clockText(ms) };
  const x = { type: "linear", min: 0, max: end, ticks, afterBuildTicks };
  /** @param {{parsed: {x: number}}[]} items */
  const title = (items) => clockText(items[0].parsed.x);
  /** @param {string} metric @param {boolean} asRate */
  const draw = (metric, asRate) =>
    chart(
      metric,
      {
        type: "line",
        data: {
          datasets: chronicles.map((one, place) => ({
            label: printable(data.variants[place].name),
            data: pointsOverTime(one, metric, data.timeline_runs, asRate),
            pointRadius: 0,
            ...lineStyle(place),
          })),
        },
        options: {
          interaction: { mode: "nearest", axis: "x", intersect: false },
          plugins: { legend: { display: false }, tooltip: { callbacks: { title } } },
          scales: { x, y: amountAxis("", { beginAtZero: true }) },
        },
      },
      180,
    );
  const note = data.kind === "run" ? null : `${chronicleNote(data)}A run that has ended adds nothing more.`;
  return section(
    "Over time",
    note,
    chosen("Show", ["the total so far", "the rate a minute"], (place) => [
      armKey(
        data.variants.map((arm) => arm.name),
        "line",
      ),
      el(
        "div",
        { class: metrics.length % 3 === 0 || metrics.length === 5 ? "triples" : "pairs" },
        ...metrics.map((metric) => draw(metric, place === 1)),
      ),
    ]),
  );
}

/** @param {Record<string, number>} ms by state */
function stateBar(ms) {
  const total = Object.values(ms).reduce((a, b) => a + b, 0);
  /** @param {number} part */
  const percent = (part) => `${((100 * part) / total).toFixed(part < total / 10 ? 1 : 0)}%`;
  return el(
    "div",
    { class: "states" },
    ...npcMoods.map((mood) => {
      const states = Object.entries(ms).filter(([state]) => moodOf(npcMoods, state) === mood);
      const sum = states.reduce((part, [, one]) => part + one, 0);
      const title = `${mood.name}: ${states.map(([state, one]) => `${state} ${percent(one)}`).join(", ")}`;
      const label = sum > total / 7 ? `${mood.name} ${percent(sum)}` : sum > total / 20 && percent(sum);
      return (
        sum > 0 && el("span", { title, class: `mood ${mood.colour}`, style: `flex: ${(1000 * sum) / total}` }, label)
      );
    }),
  );
}

/** @param {ReportData} data */
function statesSection({ variants, labels }) {
  if (variants[0].states.length === 0) return null;
  const keys = variants[0].states
    .map((row) => row.key)
    .filter((key) => key && variants.every((arm) => arm.states.some((row) => row.key === key)));
  const names = new Map(labels);
  const shown = keys.length === 1 && variants[0].states.length === 2 ? keys : ["", ...keys];
  const rows = shown.flatMap((key) => [
    el("b", {}, key ? (names.get(key) ?? key) : "All NPCs"),
    el(
      "div",
      { class: variants.length > 1 ? "by-arm" : "" },
      ...variants.flatMap((arm) => {
        const ms = arm.states.find((row) => row.key === key)?.ms;
        return ms ? [variants.length > 1 && el("span", { class: "soft", title: arm.name }, arm.name), stateBar(ms)] : [];
      }),
    ),
  ]);
  const states = [...new Set(variants.flatMap((arm) => Object.keys(arm.states.find((row) => row.key === "")?.ms ?? {})))];
  const seconds = states.map((state) => [
    state,
    ...variants.map((arm) => numberText((arm.states.find((row) => row.key === "")?.ms[state] ?? 0) / 1000)),
  ]);
  return section(
    "Time in each state",
    "The share of their time that NPCs spent in each, for the types that fought most.",
    el(
      "ul",
      { class: "key" },
      ...npcMoods.map((mood) => el("li", {}, el("span", { class: `swatch mood ${mood.colour}` }), mood.name)),
    ),
    el("div", { class: "state-rows" }, ...rows),
    el(
      "details",
      {},
      el("summary", {}, "State by state, in seconds"),
      table(["State", ...variants.map((arm) => `${arm.name}>`)], seconds),
    ),
  );
}
