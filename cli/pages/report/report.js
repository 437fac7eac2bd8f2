// The report's entry point, `showReport`. It builds the header and puts the sections in order. This file also has the
// last two sections: the settings that differ, and the commands that reproduce the result.

/** @param {ReportData} data */
function settingsSection({ settings }) {
  const groups = settings.filter((group) => group.rows.length > 0);
  const tables = groups.map(({ name, against, rows }) =>
    longTable(
      ["Key", `${against}>`, `${name}>`],
      rows.map(({ key, a, b }) => [el("code", {}, key), a, el("b", {}, b)]),
    ),
  );
  return tables.length > 0 && section("Settings that differ", null, ...tables);
}

/** @param {string} command */
function commandBox(command) {
  return el(
    "div",
    { class: "command" },
    el("pre", {}, command),
    copyButton("Copy", () => command),
  );
}

/** @param {ReportData} data */
function commandsSection({ command, watch }) {
  return section(
    "Reproduce it",
    "From the folder where it was run.",
    commandBox(command),
    watch.length > 0 && el("h3", {}, "Watch a run"),
    watch.length > 0 &&
      withMenu(
        "Run",
        watch.map((one) => one.label),
        (index) => [commandBox(watch[index].command)],
      ),
  );
}

/** @param {ReportData} data @param {Map<TerrainData, Terrain>} terrains */
function reportSections(data, terrains) {
  const findings = {
    run: runSections,
    batch: () => [estimatesSection(data)],
    compare: () => [differencesSection(data)],
    sweep: () => [sweepSection(data)],
  };
  const note = "Merged results hold no scenario to run again, so this page has no metrics over time and no heat maps.";
  return [
    ...findings[data.kind](data),
    distributionsSection(data),
    overTimeSection(data),
    statesSection(data),
    heatSection(data, terrains),
    settingsSection(data),
    commandsSection(data),
    data.timeline_runs === 0 && el("p", { class: "soft" }, note),
  ];
}

/** @param {ReportData} data */
async function showReport(data) {
  /** @type {Map<TerrainData, Terrain>} */
  const terrains = new Map();
  for (const terrainData of data.variants.flatMap((variant) => variant.timeline?.terrains ?? []))
    terrains.set(terrainData, await Terrain.of(terrainData));
  document.title = printable(`${data.title} · npcsim ${data.kind}`);
  const expectations = data.expectations.map(({ text, met }) =>
    el("li", { class: met ? "met" : "failed" }, el("b", {}, met ? "✓ Met" : "✗ Failed"), ` ${text}`),
  );
  const main = el("main");
  document.body.append(
    el(
      "header",
      {},
      el(
        "div",
        { class: "about" },
        el("p", { class: "soft" }, el("b", {}, data.title), `npcsim ${data.kind} · ${data.scope}`),
        startTheme(),
      ),
      el(
        "h1",
        { class: data.answers.length > 2 ? "many" : "" },
        ...data.answers.map((answer) => el("span", {}, answer)),
      ),
      expectations.length > 0 && el("ul", { class: "expectations" }, ...expectations),
    ),
    main,
  );
  const draw = () => {
    const scrolled = scrollY;
    styleCharts();
    setChildren(main, ...reportSections(data, terrains));
    scrollTo(0, scrolled);
  };
  themeListeners.push(draw);
  draw();
}
