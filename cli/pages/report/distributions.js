// The report's histograms: how many runs gave each result, or for a single run its times to kill.

/**
 * Counts values into bins of a round width, the same for every variant.
 * @param {[number, number][][]} variants for each variant, its values and their counts
 */
function binned(variants) {
  const values = [...new Set(variants.flat().map(([value]) => value))].sort((a, b) => a - b);
  const [least, most] = [values[0], values[values.length - 1]];
  if (values.length <= 2) {
    const counts = variants.map((variant) => values.map((value) => variant.find((bin) => bin[0] === value)?.[1] ?? 0));
    return { labels: values.map(numberText), ranges: values.map(numberText), counts };
  }
  const areWhole = values.every(Number.isInteger);
  const rough = Math.max((most - least) / (variants.length > 2 ? 10 : 18), areWhole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10);
  /** @param {number} value */
  const binOf = (value) => Math.floor(value / width + 1e-9);
  const starts = Array.from({ length: binOf(most) - binOf(least) + 1 }, (_, i) => (binOf(least) + i) * width);
  const counts = variants.map((variant) => {
    const sums = starts.map(() => 0);
    for (const [value, count] of variant) sums[binOf(value) - binOf(least)] += count;
    return sums;
  });
  const ranges = starts.map((start) =>
    areWhole && width === 1 ? numberText(start) : `${numberText(start)} to under ${numberText(start + width)}`,
  );
  return { labels: starts.map(numberText), ranges, counts };
}

/** @param {string} name @param {string} unit @param {string[]} variantNames @param {[number, number][][]} variants */
function histogram(name, unit, variantNames, variants) {
  if (variants.flat().length === 0) return el("p", { class: "soft" }, `${name} has no value in any run.`);
  const { labels, ranges, counts } = binned(variants);
  const datasets = counts.map((data, index) => ({
    label: printable(variantNames[index]),
    data,
    backgroundColor: barFill(index),
    barPercentage: 1,
    categoryPercentage: 0.86,
  }));
  /** @param {{dataIndex: number}[]} items */
  const title = (items) => ranges[items[0].dataIndex];
  return chart(
    name,
    {
      type: "bar",
      data: { labels, datasets },
      options: {
        interaction: { mode: "index", intersect: false },
        plugins: { legend: { display: false }, tooltip: { callbacks: { title } } },
        scales: {
          x: { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 14 } },
          y: { title: { display: true, text: unit }, ticks: { precision: 0, maxTicksLimit: 6 } },
        },
      },
    },
    190,
  );
}

/** @param {ReportData} data */
function distributionsSection({ kind, variants, drawn = [] }) {
  const names = variants.map((variant) => variant.name);
  if (kind === "run") {
    const times = variants[0].timeline?.kill_times ?? [];
    const inSeconds = times.map(([ms, count]) => /** @type {[number, number]} */ ([ms / 1000, count]));
    return (
      times.length > 0 &&
      section(
        "Distribution",
        "From the first blow on an NPC to its death.",
        histogram("Time to kill, in seconds", "kills", names, [inSeconds]),
      )
    );
  }
  /** @param {string} metric */
  const valuesOf = (metric) => variants.map((variant) => variant.histograms[metric] ?? []);
  /** @param {string} metric */
  const draw = (metric) => histogram(metric, "runs", names, valuesOf(metric));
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
      el(
        "details",
        {},
        el("summary", {}, "Other metrics"),
        withMenu("Metric", others, (index) => [draw(others[index])]),
      ),
  );
}
