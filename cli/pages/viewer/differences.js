// What differs between two runs: the first divergence, and the fields of the selected actor.

/**
 * A stored number as people read it.
 * @param {SceneTracks} sceneTracks @param {string | undefined} kind @param {number} value @param {string[]} [choices]
 */
function fieldText(sceneTracks, kind, value, choices) {
  if (kind === "flag") return value ? "yes" : "no";
  if (kind === "actor") return value ? sceneTracks.nameOf(value - 1) : "nobody";
  if (kind === "name") return sceneTracks.names.get(value) ?? "none";
  if (kind === "tick") return value === 0 ? "unset" : value === 2 ** 32 - 1 ? "never" : `tick ${numberText(value)}`;
  return choices?.[value] ?? numberText(value);
}

/**
 * The fields in which an actor differs between two runs at a tick, under the names that `npcsim diff` gives them.
 * @param {SceneTracks[]} sides @param {number} id @param {number} tick
 */
function differingFields(sides, id, tick) {
  const fields = new Map(sides.flatMap(({ run }) => run.fields.map((one) => [`${one.record}.${one.name}`, one])));
  return [...fields].flatMap(([path, { record, name, kind, key: keyKind, choices }]) => {
    const entries = sides.map((side) => {
      const actorTracks = side.tracksByActor.get(id);
      return actorTracks && record !== "viewer" ? side.entries(actorTracks, path, tick) : new Map();
    });
    const keys = [...new Set(entries.flatMap((one) => [...one.keys()]))];
    return keys
      .filter((key) => entries[0].get(key) !== entries[1].get(key))
      .map((key) => {
        const keyText = keyKind === "name" ? (sides[0].names.get(key) ?? sides[1].names.get(key)) : key;
        return {
          name: keyKind ? `${record}[${keyText}].${name}` : name,
          values: sides.map((side, i) => fieldText(side, kind, entries[i].get(key) ?? 0, choices)),
        };
      });
  });
}

/**
 * The part of a card that lists the actor's differing settings and fields, with this run's values highlighted.
 * @param {Viewer} viewer @param {MapView} mapView @param {Actor} actor
 */
function differencesOfActor({ mapViews, data }, mapView, { id, role }) {
  const side = mapViews.indexOf(mapView);
  const other = mapViews[1 - side];
  if (!mapView.sceneTracks || !other.sceneTracks || !other.actors.has(id))
    return el("p", {}, el("mark", {}, `Run ${other.letter} does not have this actor here.`));
  const settings = (data.divergence?.settings ?? [])
    .filter(({ key }) => key.startsWith(`${role.key}.`))
    .map(({ key, a, b }) => ({ name: key, values: side === 0 ? [a, b] : [b, a] }));
  const rows = [...settings, ...differingFields([mapView.sceneTracks, other.sceneTracks], id, mapView.tick)].map(
    ({ name, values }) => [name, el("mark", {}, values[0]), el("span", { class: "soft" }, values[1])],
  );
  const element = table(["Differs in", `${mapView.letter}>`, `${other.letter}>`], rows);
  element.classList.add("differences");
  return element;
}

/** @param {Viewer} viewer @param {Divergence} divergence */
function divergenceCard(viewer, divergence) {
  const { tick, settings, setting_count: settingCount, field_count: fieldCount } = divergence;
  /** @param {string} summary @param {string[]} headings @param {Child[][]} rows @param {number} count */
  const list = (summary, headings, rows, count) =>
    count > 0 &&
    el(
      "details",
      { open: "" },
      el("summary", {}, summary),
      table(headings, rows),
      count > rows.length && el("p", { class: "soft" }, `and ${numberText(count - rows.length)} more`),
    );
  const when = `tick ${numberText(tick)} (${clockText(tick * viewer.data.tick_ms, 2)})`;
  const moment = viewer.divergenceAddress ? el("a", { href: viewer.divergenceAddress }, when) : when;
  const verdict = [
    divergence.only_length_differs ? "They agree until one ends, before " : "They first differ at ",
    moment,
  ];
  const fields = divergence.fields.map(({ scene, id, field, a, b }) => [
    id === null ? scene : el("a", { href: addressOf(scene, tick, id) }, String(id)),
    field,
    el("mark", {}, a),
    el("mark", {}, b),
  ]);
  return el(
    "section",
    { id: "divergence" },
    el("h2", {}, el("span", {}, ...(tick ? verdict : ["The two runs are the same"]), ".")),
    tick > 0 && !viewer.divergenceAddress && el("p", {}, "That is outside this page."),
    divergence.limitation && el("p", { class: "soft" }, divergence.limitation),
    list(
      `${counted(settingCount, "setting")} changed`,
      ["Key", "A>", "B>"],
      settings.map(({ key, a, b }) => [key, a, b]),
      settingCount,
    ),
    list(`${counted(fieldCount, "field")} in that tick`, ["Actor", "Field", "A>", "B>"], fields, fieldCount),
  );
}
