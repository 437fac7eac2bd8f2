// Works out what the map shows at a tick apart from the actors: casts, blasts, hits, deaths and items.

// How long a blast, a hit and a death stay visible on the map.
const blastMs = 700;
const hitMs = 200;
const deathMs = 3000;

/** @typedef {{x: number, y: number}} Cell */
/**
 * A warm-up in progress. `share` is how much of its time has passed.
 * @typedef {{caster: Actor, name: string, skill?: Skill, cell: Cell, share: number, ends: number}} Cast
 */
/**
 * One use of a shell, or of a skill with a radius. `cell` is null if the recording does not tell where it was aimed.
 * @typedef {object} Blast
 * @property {number} id the attacker
 * @property {number} tick
 * @property {string} name
 * @property {Skill} [skill]
 * @property {Cell | null} cell
 * @property {number[]} hit
 * @property {number[]} missed
 */
/**
 * The lists `hits` and `deaths` hold event indexes. They and `blasts` have the newest first.
 * @typedef {{casts: Cast[], blasts: Blast[], hits: number[], deaths: number[], items: Item[]}} Effects
 */

/** @param {Cell} a @param {Cell} b */
function isSameCell(a, b) {
  return a.x === b.x && a.y === b.y;
}

/**
 * The engine's rule: the straight-line distance, rounded down, is at most the radius.
 * @param {Cell} a @param {Cell} b @param {number} radius
 */
function isWithin(a, b, radius) {
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < (radius + 1) ** 2;
}

/** @param {Blast} blast */
function tallyOf({ hit, missed }) {
  if (hit.length + missed.length === 0) return "nobody there";
  return `${numberText(hit.length)} hit${missed.length > 0 ? `, ${numberText(missed.length)} missed` : ""}`;
}

/**
 * An actor keeps the record of its last warm-up, so only the time tells whether the warm-up is still going on.
 * @param {SceneTracks} sceneTracks @param {Actor} caster @param {number} tick
 * @returns {Cast[]}
 */
function castsOf(sceneTracks, caster, tick) {
  /** @param {string} name */
  const value = (name) => sceneTracks.value(caster.actorTracks, `warmup.warmup_${name}`, tick);
  if (!caster.actorTracks.tracks["warmup.warmup_lands"] || caster.role.kind === "area" || value("lands") <= tick)
    return [];
  const [code, x, y, began, ends] = ["skill", "x", "y", "began", "lands"].map(value);
  const name = sceneTracks.names.get(code) ?? "";
  const share = (tick - began) / (ends - began);
  return [{ caster, name, skill: sceneTracks.skill(code, tick), cell: { x, y }, share, ends }];
}

/**
 * Where a skill that is no shell was aimed. Its events do not say, so the cell comes from the state before the tick,
 * on which the attacker decided. A cell that does not explain every victim is not believed.
 * @param {SceneTracks} sceneTracks @param {Blast} blast
 */
function aimOf(sceneTracks, { id, tick, skill, hit, missed }) {
  const actorTracks = sceneTracks.tracksByActor.get(id);
  if (!actorTracks || !skill) return null;
  /** @param {string} field */
  const before = (field) => sceneTracks.value(actorTracks, field, tick - 1);
  const target = (sceneTracks.value(actorTracks, "actor.target", tick) || before("actor.target")) - 1;
  const cell =
    before("warmup.warmup_lands") === tick && before("warmup.warmup_skill") === skill.name
      ? { x: before("warmup.warmup_x"), y: before("warmup.warmup_y") }
      : sceneTracks.cellOf(skill.target === "self" ? id : target, tick - 1);
  const explains = (/** @type {number} */ victim) => {
    const place = sceneTracks.cellOf(victim, tick - 1);
    return cell && place && isWithin(cell, place, skill.radius);
  };
  return [...hit, ...missed].every(explains) ? cell : null;
}

/**
 * @param {SceneTracks} sceneTracks @param {Map<number, Actor>} actors @param {number} tick
 * @returns {Effects}
 */
function effectsAt(sceneTracks, actors, tick) {
  const { events, kind, tickMs } = sceneTracks;
  /** @type {Map<string, Blast>} */
  const blasts = new Map();
  const [hits, deaths] = /** @type {number[][]} */ ([[], []]);
  for (let i = sceneTracks.lastEventBy(tick); i >= 0 && (tick - events.tick[i]) * tickMs < deathMs; --i) {
    const [what, id, at, code] = [events.kind[i], events.id[i], events.tick[i], events.code[i]];
    if (what === kind.death && sceneTracks.roleOf(id)?.kind !== "area") deaths.push(i);
    if ((tick - at) * tickMs >= blastMs || (what !== kind.attack && what !== kind.heal && what !== kind.shell))
      continue;
    const skill = sceneTracks.skill(code, at);
    const isShell = what === kind.shell || ((skill || !code) && actors.get(id)?.role.kind === "gun");
    if (what !== kind.shell && (what === kind.heal || skill?.leaves_area || !(isShell || skill?.radius))) {
      if ((tick - at) * tickMs < hitMs) hits.push(i);
      continue;
    }
    const [key, name] = [`${id} ${at} ${code}`, sceneTracks.names.get(code) ?? "shell"];
    const blast = blasts.get(key) ?? { id, tick: at, name, skill, cell: null, hit: [], missed: [] };
    blasts.set(key, blast);
    if (what === kind.shell) blast.cell = { x: events.a[i], y: events.b[i] };
    else (events.b[i] ? blast.hit : blast.missed).push(events.other[i] - 1);
  }
  for (const blast of blasts.values()) blast.cell ??= aimOf(sceneTracks, blast);
  const casts = [...actors.values()].flatMap((actor) => (isOnMap(actor) ? castsOf(sceneTracks, actor, tick) : []));
  const items = sceneTracks.items.filter((item) => item.from <= tick && tick < item.until);
  return { casts, blasts: [...blasts.values()], hits, deaths, items };
}
