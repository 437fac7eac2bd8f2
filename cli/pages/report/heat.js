const heatLayers = ["NPC deaths", "Player deaths", "Shells"];

/**
 * The most is the darkest on a light page, and the lightest on a dark one.
 * @param {number} share
 */
function heatColour(share) {
  return rampColour(document.documentElement.dataset.theme === "dark" ? 0.25 + 0.75 * share : 0.92 * (1 - share));
}

/**
 * @param {string} name
 * @param {Terrain} terrain
 * @param {Heat} heat
 * @param {number} layer
 * @param {number} most
 * @param {number} runs
 */
function heatMap(name, terrain, { square, layers }, layer, most, runs) {
  const { width, height } = terrain.ground;
  const canvas = el("canvas", {
    class: "heat",
    role: "img",
    "aria-label": name,
    style: `aspect-ratio: ${Math.max(width / height, 0.6)}`,
  });
  const scale = () => Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
  new ResizeObserver(() => {
    const context = cleanContext(canvas);
    const side = scale() * square;
    terrain.draw(context, 0, 0, scale());
    for (const [column, row, count] of layers[layer]) {
      context.fillStyle = heatColour(Math.sqrt(count / most));
      context.fillRect(column * side, row * side, side + 0.4, side + 0.4);
    }
  }).observe(canvas);
  canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    const [column, row] = [offsetX, offsetY].map((pixels) => Math.floor(pixels / scale() / square));
    const count = layers[layer].find(([x, y]) => x === column && y === row)?.[2] ?? 0;
    canvas.title = `(${column * square}, ${row * square}): ${numberText(count / runs)}`;
  });
  const total = layers[layer].reduce((sum, [, , count]) => sum + count, 0) / runs;
  return el(
    "figure",
    {},
    el("figcaption", {}, name, el("span", { class: "soft" }, ` ${numberText(total)} in all`)),
    canvas,
  );
}

/** @param {ReportData} data @param {Map<Ground, Terrain>} terrains */
function heatSection(data, terrains) {
  const { variants, timeline_runs: runs } = data;
  const scenes = (variants[0].timeline?.heat ?? []).map((heat) => heat.scene);
  /** @param {string} scene @param {number} layer */
  const layerMaps = (scene, layer) => {
    const sides = variants.flatMap(({ name, timeline }) => {
      const heat = timeline?.heat.find((one) => one.scene === scene);
      const ground = timeline?.terrains.find((one) => one.name === scene);
      const terrain = ground && terrains.get(ground);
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
        rampKey(
          "0",
          `${numberText(most / runs)} in ${square > 1 ? `${square} × ${square} cells` : "a cell"}`,
          (share) => heatColour(Math.sqrt(share)),
        ),
      )
    );
  };
  const note = chronicleNote(data) + (variants.length > 1 ? "Maps of one kind share a scale." : "");
  return (
    scenes.length > 0 &&
    section(
      "Where it happens",
      note,
      chosen("Scene", scenes, (place) => [
        el(
          "div",
          { class: "layers", style: `--maps: ${variants.length}` },
          ...heatLayers.map((_, layer) => layerMaps(scenes[place], layer)),
        ),
      ]),
    )
  );
}
