// The findings of `weights`: each change's effect on one metric, and its worth in units of the first change.

/** @param {ReportData} data */
function weightsSection({ weights, drawn: [metric] = [] }) {
  if (!weights) return null;
  const ends = [0, ...weights.flatMap(({ low, delta, high }) => [low ?? 0, delta ?? 0, high ?? 0])];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const unit = Unit.of(metric, least, most);
  /** @param {MetricValue} value */
  const at = (value) => ((value ?? 0) - least) / (most - least || 1);
  const rows = weights.map((row) => [
    el("span", {}, row.key + row.change, missingNote(row.missing, "pair")),
    row.delta !== null &&
      whisker(at(row.low ?? row.delta), at(row.delta), at(row.high ?? row.delta), row.verdict, at(0)),
    withNote(unit.signed(row.delta), unit.interval(row)),
    withNote(
      numberText(row.worth),
      row !== weights[0] && plainUnit.interval({ low: row.worth_low, high: row.worth_high }),
    ),
    Unit.of(metric, row.per_point).signed(row.per_point),
    numberText(row.worth_per_point),
  ]);
  const note =
    `How each change moves ${metric}, seed by seed. Its worth is that effect divided by the first change's. Below a ` +
    "figure is its 95% interval, and a hollow dot marks an effect that may be 0.";
  const scale = unit.interval({ low: least, high: most });
  return section(
    "Weights",
    note,
    table(["Change", scale, "Effect>", "Worth>", "Effect of 1 point>", "Worth of 1 point>"], rows),
  );
}
