// The report's histograms: how many runs gave each result, or for a single run its times to kill.

/**
 * Counts values into bins of a round width, the same for every variant, and labels each bin with its range.
 * @param {[number, number][][]} variants for each variant, its values and their counts
 * @param {Unit} unit
 */
function binned(variants, unit) {
  const values = [...new Set(variants.flat().map(([value]) => value / unit.size))].sort((a, b) => a - b);
  const [least, most] = [values[0], values[values.length - 1]];
  const areCounts = !unit.name && values.every(Number.isInteger);
  const rough = Math.max((most - least) / (variants.length > 2 || sectionWidth() < 400 ? 8 : 13), areCounts ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10);
  /** @param {number} value */
  const step = (value) => Math.floor(value / width + 1e-9);
  /** @param {number} value */
  const binOf = (value) => (values.length === 1 ? 0 : step(value) - step(least));
  const edges = Array.from({ length: binOf(most) + 2 }, (_, i) => (step(least) + i) * width);
  const texts = distinctTexts(edges);
  const labels = edges.slice(1).map((end, i) => {
    if (values.length === 1) return numberText(least) + unit.suffix;
    if (areCounts && width === 1) return texts[i];
    return `${texts[i]}${least < 0 ? " to " : "–"}${areCounts ? numberText(end - 1) : texts[i + 1]}${unit.suffix}`;
  });
  const counts = variants.map((variant) => {
    const sums = labels.map(() => 0);
    for (const [value, count] of variant) sums[binOf(value / unit.size)] += count;
    return sums;
  });
  return { labels, counts };
}

/**
 * @param {string} metric @param {string} noun what is counted @param {string[]} variantNames
 * @param {[number, number][][]} variants
 */
function histogram(metric, noun, variantNames, variants) {
  if (variants.flat().length === 0) return el("p", { class: "soft" }, `${metric} has no value in any run.`);
  const { labels, counts } = binned(variants, Unit.of(metric, ...variants.flat().map(([value]) => value)));
  const datasets = counts.map((data, index) => ({
    label: printable(variantNames[index]),
    data,
    backgroundColor: barFill(index),
    barPercentage: 1,
    categoryPercentage: 0.86,
  }));
  const options = {
    interaction: { mode: "index", intersect: false },
    plugins: { legend: { display: false } },
    scales: {
      x: categoryAxis(metricTitle(metric), labels),
      y: plainUnit.axis(noun, 130, { areWhole: true }),
    },
  };
  return chart(metric, { type: "bar", data: { datasets }, options }, 250);
}

/** @param {ReportData} data */
function distributionsSection({ kind, variants, drawn = [], runs = 0 }) {
  const names = variants.map((variant) => variant.name);
  if (kind === "run") {
    const times = variants[0].timeline?.kill_times ?? [];
    const note = "From the first hit on an NPC to its death at the hands of a player.";
    return times.length > 0 && section("Distribution", note, histogram("time_to_kill_ms", "kills", names, [times]));
  }
  /** @param {string} metric */
  const valuesOf = (metric) => variants.map((variant) => variant.histograms[metric] ?? []);
  /** @param {string} metric */
  const draw = (metric) => {
    const gaps = valuesOf(metric).flatMap((bins, i) => {
      const missing = runs - bins.reduce((sum, [, count]) => sum + count, 0);
      return missing > 0 ? [`${counted(missing, "run")}${names.length > 1 ? ` of ${names[i]}` : ""}`] : [];
    });
    const caveat =
      gaps.length > 0 && el("p", { class: "caveat" }, `Not shown, for lack of a value: ${gaps.join(", ")}.`);
    return el("div", { class: "curve" }, histogram(metric, "runs", names, valuesOf(metric)), caveat);
  };
  const usual = ["duration_ms", "player_deaths", "kills", "time_to_kill_ms", "damage_taken", "damage_dealt"];
  const varying = [...usual, ...drawn].filter(
    (metric) =>
      new Set(
        valuesOf(metric)
          .flat()
          .map(([value]) => value),
      ).size > 1,
  );
  const leading = [...new Set([drawn[0], ...varying])].slice(0, 4);
  const others = drawn.filter((metric) => !leading.includes(metric));
  const where = kind === "sweep" ? `, at the points with the lowest and the highest ${drawn[0]}` : "";
  const note = `How many runs gave each result${where}.`;
  return section(
    "Distributions",
    note,
    variantLegend(names, "bar"),
    el("div", { class: "pairs" }, ...leading.map(draw)),
    others.length > 0 &&
      folded(
        "Other metrics",
        withMenu("Metric", others, (index) => [draw(others[index])]),
      ),
  );
}
