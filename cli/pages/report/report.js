// The report's entry point, `showReport`. It builds the header and puts the sections in order.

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

/** @param {ReportData} data */
function warningsSection({ warnings }) {
  return warnings.length > 0 && section("Warnings and notes", null, sentenceList(warnings));
}

/** @param {ReportData} data @param {Map<TerrainData, Terrain>} terrains */
function reportSections(data, terrains) {
  if (data.kind === "tune") return [fitSection(data), warningsSection(data), commandsSection(data)];
  const findings = {
    run: runSections,
    batch: () => [lossesSection(data), estimatesSection(data)],
    compare: () => [differencesSection(data)],
    sweep: () => [pivotSection(data), sweepSection(data)],
    weights: () => [weightsSection(data)],
  };
  const note = "Merged results hold no scenario to run again, so this page has no metrics over time and no heat maps.";
  return [
    ...findings[data.kind](data),
    meterSection(data),
    warningsSection(data),
    data.not_drawn && el("p", { class: "notice" }, data.not_drawn),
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
      ...data.caveats.map((text) => el("p", { class: "notice" }, text)),
      expectations.length > 0 && el("ul", { class: "expectations" }, ...expectations),
    ),
    main,
  );
  let drawnWidth = 0;
  const draw = () => {
    // The page keeps its height while it is replaced, and so stays scrolled to the same place.
    main.style.minHeight = `${main.offsetHeight}px`;
    styleCharts();
    setChildren(main, ...reportSections(data, terrains));
    drawCanvases();
    main.style.minHeight = "";
    drawnWidth = sectionWidth();
  };
  themeListeners.push(draw);
  addEventListener("resize", () => Math.abs(sectionWidth() - drawnWidth) > 20 && draw());
  draw();
}
