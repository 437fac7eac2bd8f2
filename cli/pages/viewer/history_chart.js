// Small charts of an actor's hit points and resources over the whole time of the page.

/** @param {string} tag @param {Record<string, string>} attributes @param {Element[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Charts one track in a box of 300 × 30. Each column spans the lowest and the highest value of its ticks, so that a
 * short dip still shows.
 * @param {ViewerData} data @param {SceneTracks} sceneTracks @param {number} tick
 * @param {{name: string, colour: string, track: Track | undefined, max: number}} series
 */
function historyChart({ first, last }, sceneTracks, tick, { name, colour, track, max }) {
  if (!track) return null;
  const { ticks, values } = sceneTracks;
  /** @param {number} at */
  const xOf = (at) => Math.round((300 * Math.max(at - first, 0)) / Math.max(last - first, 1));
  /** @type {Map<number, number[]>} */
  const columns = new Map();
  let top = Math.max(max, 1);
  for (let i = track.start, before = 0; i < track.end; before = values[i++]) {
    const [was, low, high] = columns.get(xOf(ticks[i])) ?? [before, values[i], values[i]];
    columns.set(xOf(ticks[i]), [was, Math.min(low, values[i]), Math.max(high, values[i]), values[i]]);
    top = Math.max(top, values[i]);
  }
  /** @param {number} value */
  const down = (value) => `V${(30 - (29 * value) / top).toFixed(1)}`;
  const steps = [...columns].map(([x, [, ...levels]]) => `H${x}${levels.map(down).join("")}`);
  const outline = `M0 30${steps.join("")}H${xOf(Math.min(last, sceneTracks.run.last))}V30`;
  const chart = svg(
    "svg",
    { viewBox: "0 0 300 30", preserveAspectRatio: "none", role: "img", "aria-label": printable(`${name} over time`) },
    svg("path", { d: outline, style: `color: var(--${colour})` }),
    svg("path", { d: `M${xOf(tick)} 0V30`, class: "now" }),
  );
  return el("div", { class: "history" }, el("span", { class: "soft" }, `${name}, 0 to ${numberText(top)}`), chart);
}

/** @param {ViewerData} data @param {SceneTracks} sceneTracks @param {ActorTracks} actorTracks @param {number} tick */
function historyCharts(data, sceneTracks, actorTracks, tick) {
  const role = sceneTracks.roleOf(actorTracks.id, tick);
  if (!role) return null;
  const hp = { name: "HP", colour: "green", track: actorTracks.tracks["actor.hp"]?.[0], max: role.hp };
  const all = [hp, ...poolsOf(sceneTracks, actorTracks, role, tick)];
  const ends = [data.first, data.last].map((end) => el("span", {}, clockText(end * data.tick_ms)));
  const charts = all.map((series) => historyChart(data, sceneTracks, tick, series));
  return el("div", {}, ...charts, el("div", { class: "soft ends" }, ...ends));
}
