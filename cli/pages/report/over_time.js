// The report's section "Over time": line charts of kills, deaths, damage, leashes and shells.

/**
 * A sentence that says which seeds the timelines come from. A single run's report needs none.
 * @param {ReportData} data
 */
function timelineNote({ kind, timeline_runs: runs, timeline_seeds: seeds }) {
  return kind === "run"
    ? ""
    : runs > 1
      ? `The mean of seeds ${seeds}, run again for this page. `
      : `Seed ${seeds}, run again for this page. `;
}

/** @param {Timeline} timeline @param {string} metric @param {number} runs @param {boolean} asRate */
function pointsOverTime({ over_time, step_ms, last_ms }, metric, runs, asRate) {
  const sums = over_time[metric];
  const stepsPerPoint = asRate ? Math.ceil(sums.length / 30) : 1;
  const points = asRate ? [] : [{ x: 0, y: 0 }];
  for (let step = 0, total = 0; step < sums.length; step += stepsPerPoint) {
    const [from, to] = [step * step_ms, Math.min((step + stepsPerPoint) * step_ms, last_ms)];
    const sum = sums.slice(step, step + stepsPerPoint).reduce((a, b) => a + b) / runs;
    total += sum;
    points.push(asRate ? { x: (from + to) / 2, y: (sum * 60000) / (to - from) } : { x: to, y: total });
  }
  return points;
}

/** @param {ReportData} data */
function overTimeSection(data) {
  const timelines = data.variants.flatMap((variant) => variant.timeline ?? []);
  const metrics = Object.keys(timelines[0]?.over_time ?? {}).filter((metric) =>
    timelines.some((one) => one.over_time[metric].some(Boolean)),
  );
  if (metrics.length === 0) return null;
  const end = Math.max(...timelines.map((one) => one.last_ms));
  const step = roundInterval(end, 4);
  /** @param {{ticks: {value: number}[]}} axis */
  const afterBuildTicks = (axis) => {
    axis.ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => ({ value: i * step }));
  };
  const ticks = { maxRotation: 0, callback: (/** @type {number} */ ms) => clockText(ms) };
  const x = {
    type: "linear",
    min: 0,
    max: end,
    ticks,
    afterBuildTicks,
    title: axisTitle(end < 3600000 ? "time (min:s)" : "time (h:min:s)", 240),
  };
  /** @param {{parsed: {x: number}}[]} items */
  const title = (items) => clockText(items[0].parsed.x);
  /** @param {string} metric @param {boolean} asRate */
  const draw = (metric, asRate) =>
    chart(
      metricTitle(metric),
      {
        type: "line",
        data: {
          datasets: timelines.map((one, index) => ({
            label: printable(data.variants[index].name),
            data: pointsOverTime(one, metric, data.timeline_runs, asRate),
            pointRadius: 0,
            ...lineStyle(index),
          })),
        },
        options: {
          interaction: { mode: "nearest", axis: "x", intersect: false },
          plugins: { legend: { display: false }, tooltip: { callbacks: { title } } },
          scales: {
            x,
            y: plainUnit.axis(
              `${metric.startsWith("damage") ? "HP" : "count"} ${asRate ? "a minute" : "so far"}`,
              130,
              { beginAtZero: true },
            ),
          },
        },
      },
      200,
    );
  const note = data.kind === "run" ? null : `${timelineNote(data)}A run that has ended adds nothing more.`;
  return section(
    "Over time",
    note,
    withMenu("Show", ["the total so far", "the rate a minute"], (index) => [
      variantLegend(
        data.variants.map((variant) => variant.name),
        "line",
      ),
      el(
        "div",
        { class: metrics.length % 3 === 0 || metrics.length === 5 ? "triples" : "pairs" },
        ...metrics.map((metric) => draw(metric, index === 1)),
      ),
    ]),
  );
}
