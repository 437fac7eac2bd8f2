// The findings of `sweep --pivot`: a matrix of two keys, and the types that stand out from their level's curve.

/**
 * Charts the metric against the level of each type on one axis of the pivot, with a series for each value of the other.
 * @param {Pivot} pivot @param {PivotType[]} types @param {Estimate[][]} series @param {string[]} names
 */
function levelChart({ metric, outliers }, types, series, names) {
  if (new Set(types.map((type) => type.level)).size < 2) return null;
  const shown = series.slice(0, variantColours.length);
  const unit = Unit.of(metric, ...shown.flat().map((one) => one.mean));
  const pointRadius = types.map(({ who }) => (outliers.some((one) => one.who === who) ? 8 : 3));
  const datasets = shown.map((cells, index) => ({
    ...lineStyle(index),
    label: printable(names[index]),
    data: types.map(({ who, name, level }, i) => ({ x: level, y: unit.scaled(cells[i].mean), name: name || who })),
    pointRadius,
  }));
  const more = shown.length < series.length ? ` Only the first ${shown.length} series are drawn.` : "";
  return el(
    "div",
    { class: "curve" },
    scatterChart(
      `${metric} by level`,
      datasets,
      plainUnit.axis("level", 240, { areWhole: true }),
      unit.axis(metricTitle(metric), 200),
    ),
    el("p", { class: "soft" }, `Each mark is one type. A large mark stands out from its level's curve.${more}`),
  );
}

/** @param {ReportData} data */
function pivotSection({ pivot, pivot_types: [rowTypes, columnTypes] = [] }) {
  if (!pivot) return null;
  const { metric, cells, outliers } = pivot;
  /** @param {unknown[]} values @param {PivotType[] | null | undefined} types */
  const namesOf = (values, types) =>
    values.map((value, i) =>
      types?.[i].name ? `${types[i].name} (${settingText(value)})` : settingText(value ?? metric),
    );
  const [rows, columns] = [namesOf(pivot.rows, rowTypes), namesOf(pivot.columns, columnTypes)];
  const caption = `${metric}: ${pivot.row_key} down${pivot.column_key ? `, ${pivot.column_key} across` : ""}`;
  return section(
    "Pivot",
    null,
    outliers.length > 0 && el("h3", {}, "These stand out from their level's curve"),
    sentenceList(outliers.map(({ text }) => text)),
    rowTypes &&
      levelChart(
        pivot,
        rowTypes,
        columns.map((_, column) => cells.map((row) => row[column])),
        columns,
      ),
    columnTypes && levelChart(pivot, columnTypes, cells, rows),
    matrixFigure({ metric, caption, rows, columns, cells }),
  );
}
