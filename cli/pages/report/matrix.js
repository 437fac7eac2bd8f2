// A coloured table of one metric over two keys, for a sweep's grid and for a pivot.

/**
 * Columns that do not fit the page go on in a further table below.
 * @param {object} matrix
 * @param {string} matrix.metric
 * @param {string} matrix.caption
 * @param {string[]} matrix.rows
 * @param {string[]} matrix.columns
 * @param {Estimate[][]} matrix.cells by row and column
 */
function matrixFigure({ metric, caption, rows, columns, cells }) {
  const means = cells
    .flat()
    .flatMap((one) => one.mean ?? [])
    .sort((a, b) => a - b);
  if (means.length === 0) return null;
  const [least, most] = [means[0], means[means.length - 1]];
  const unit = Unit.of(metric, least, most);
  /** @param {Estimate} one */
  const cell = (one) => {
    const share = ((one.mean ?? 0) - least) / (most - least || 1);
    const style = one.mean === null ? "" : `background: ${rampColour(share)}; color: ${share > 0.45 ? "#000" : "#fff"}`;
    const title = one.low === null ? "" : `95% interval ${unit.interval(one)}`;
    const gap =
      one.mean !== null && one.missing > 0 && el("small", {}, ` (${percentText(one.runs / (one.runs + one.missing))})`);
    return el("td", { style, title }, unit.text(one.mean), gap);
  };
  /** @param {string[]} texts @param {number} limit */
  const widthOf = (texts, limit) =>
    18 + 9 * texts.reduce((sofar, text) => Math.max(sofar, Math.min(text.length, limit)), 4);
  const labelWidth = widthOf(rows, 12);
  const cellWidth = Math.max(
    widthOf(
      means.map((mean) => unit.text(mean)),
      Infinity,
    ),
    widthOf(columns, 8),
  );
  const fitting = Math.max(Math.floor((sectionWidth() - labelWidth) / cellWidth), 1);
  const perBlock = Math.ceil(columns.length / Math.ceil(columns.length / fitting));
  const blocks = [];
  for (let first = 0; first < columns.length; first += perBlock) {
    const headings = columns.slice(first, first + perBlock).map((column) => el("th", {}, column));
    const body = rows.map((row, i) =>
      el("tr", {}, el("th", {}, row), ...cells[i].slice(first, first + perBlock).map(cell)),
    );
    const head = el("thead", {}, el("tr", {}, el("th", { style: `width: ${labelWidth}px` }), ...headings));
    blocks.push(el("table", { class: "grid" }, head, el("tbody", {}, ...body)));
  }
  const gaps = "A dash has no value in any run. A percentage is the share of the runs that have a value.";
  return el(
    "figure",
    { class: "matrix" },
    el("figcaption", {}, caption),
    ...blocks,
    least < most && rampLegend(unit.text(least), unit.text(most)),
    cells.flat().some((one) => one.missing > 0) && el("p", { class: "soft" }, gaps),
  );
}
