// The report's section "Where it happens": heat maps of deaths and shells, drawn over each scene's terrain.

const heatLayers = ["NPC deaths", "Player deaths", "Shells"];

/**
 * The highest count gets the darkest colour on a light page, and the lightest colour on a dark page.
 * @param {number} share
 */
function heatColour(share) {
  return rampColour(document.documentElement.dataset.theme === "dark" ? 0.25 + 0.75 * share : 0.92 * (1 - share));
}

/**
 * @param {string} name
 * @param {Terrain} terrain
 * @param {HeatMaps} heat
 * @param {number} layer
 * @param {number} most the count at the top of the colour scale
 * @param {number} runs how many runs the counts are summed over
 */
function heatMap(name, terrain, { square, layers }, layer, most, runs) {
  const { width, height } = terrain.data;
  // The canvas has a fixed size and is scaled by the style sheet, so the map is there even if the page is being printed.
  const scale = 840 / Math.max(width, height);
  const [across, down] = [width, height].map((cells) => String(Math.ceil(cells * scale)));
  const style = `max-width: ${(100 * width) / Math.max(width, height * 0.6)}%`;
  const canvas = el("canvas", { class: "heat", role: "img", "aria-label": name, width: across, height: down, style });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const side = (scale / 2) * square;
  context.scale(2, 2);
  terrain.draw(context, 0, 0, scale / 2);
  for (const [column, row, count] of layers[layer]) {
    context.fillStyle = heatColour(Math.sqrt(count / most));
    context.fillRect(column * side, row * side, side + 0.4, side + 0.4);
  }
  canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    const [column, row] = [offsetX, offsetY].map((pixels) =>
      Math.floor((pixels * width) / canvas.clientWidth / square),
    );
    const count = layers[layer].find(([x, y]) => x === column && y === row)?.[2] ?? 0;
    canvas.title = `(${column * square}, ${row * square}): ${numberText(count / runs)}`;
  });
  const total = layers[layer].reduce((sum, [, , count]) => sum + count, 0) / runs;
  return el(
    "figure",
    {},
    el("figcaption", {}, name, el("span", { class: "soft" }, ` ${numberText(total)} ${runs > 1 ? "a run" : "in all"}`)),
    canvas,
  );
}

/** @param {ReportData} data @param {Map<TerrainData, Terrain>} terrains */
function heatSection(data, terrains) {
  const { variants, timeline_runs: runs } = data;
  const scenes = (variants[0].timeline?.heat ?? []).map((heat) => heat.scene);
  /** @param {string} scene @param {number} layer */
  const layerMaps = (scene, layer) => {
    const sides = variants.flatMap(({ name, timeline }) => {
      const heat = timeline?.heat.find((one) => one.scene === scene);
      const terrainData = timeline?.terrains.find((one) => one.name === scene);
      const terrain = terrainData && terrains.get(terrainData);
      return heat && terrain ? [{ name, heat, terrain }] : [];
    });
    const most = Math.max(0, ...sides.flatMap(({ heat }) => heat.layers[layer].map(([, , count]) => count)));
    const { square } = sides[0].heat;
    return (
      most > 0 &&
      el(
        "div",
        { class: "layer" },
        variants.length > 1 && el("h3", {}, heatLayers[layer]),
        el(
          "div",
          { class: "maps" },
          ...sides.map(({ name, heat, terrain }) =>
            heatMap(variants.length > 1 ? name : heatLayers[layer], terrain, heat, layer, most, runs),
          ),
        ),
        rampLegend(
          "0",
          `${numberText(most / runs)} in ${square > 1 ? `${square} × ${square} cells` : "a cell"}`,
          (share) => heatColour(Math.sqrt(share)),
        ),
      )
    );
  };
  const note = timelineNote(data) + (variants.length > 1 ? "Maps of one kind share a scale." : "");
  return (
    scenes.length > 0 &&
    section(
      "Where it happens",
      note,
      withMenu("Scene", scenes, (index) => [
        el(
          "div",
          { class: "layers", style: `--maps: ${variants.length}` },
          ...heatLayers.map((_, layer) => layerMaps(scenes[index], layer)),
        ),
      ]),
    )
  );
}
