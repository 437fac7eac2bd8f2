// Works out what the map shows at a tick apart from the actors: casts, blasts, hits, deaths and items.

// How long a blast, a hit and a death stay visible on the map.
const blastMs = 700;
const hitMs = 200;
const deathMs = 3000;

/** @typedef {{x: number, y: number}} Cell */
/**
 * The cells within a radius of a centre, as sim/space/shape.hpp has them. `cone` cuts them to an arc in degrees.
 * @typedef {{cell: Cell, radius: number, cone?: {towards: Cell, arc: number}}} Shape
 */
/**
 * A warm-up or a channel in progress. `share` is how full its bar is: a warm-up fills the bar, and a channel drains it.
 * @typedef {Shape & {caster: Actor, name: string, skill?: Skill, isChannel: boolean, share: number, ends: number}} Cast
 */
/**
 * A shell or a skill that has landed on some cells. `id` is its user, and the lists hold actors' ids.
 * @typedef {{id: number, tick: number, name: string, skill?: Skill}} Use
 * @typedef {Shape & Use & {hit: number[], missed: number[], healed: number[]}} Blast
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
 * The engine's rule. The straight-line distance, rounded down, is at most the radius, and a cone includes its edges.
 * @param {Shape} shape @param {number} x @param {number} y
 */
function covers({ cell, radius, cone }, x, y) {
  const [across, down] = [x - cell.x, y - cell.y];
  if (across ** 2 + down ** 2 >= (radius + 1) ** 2) return false;
  if (!cone) return true;
  const { towards, arc } = cone;
  const lengths = Math.hypot(across, down) * Math.hypot(towards.x, towards.y);
  return across * towards.x + down * towards.y >= (Math.cos((Math.min(arc, 360) * Math.PI) / 360) - 2 ** -40) * lengths;
}

/**
 * A blast's name and what came of it, such as "shell: 40 hit, 3 missed".
 * @param {Blast} blast
 */
function blastText({ name, skill, hit, missed, healed }, place = "") {
  const counts = Object.entries({ hit, missed, healed }).flatMap(([word, ids]) =>
    ids.length > 0 ? [`${numberText(new Set(ids).size)} ${word}`] : [],
  );
  if (counts.length === 0 && (skill?.damages ?? true)) counts.push("nobody hit");
  return `${name}${place}${counts.length > 0 ? ": " : ""}${counts.join(", ")}`;
}

/**
 * An actor keeps the record of its last warm-up, so only the time tells whether the warm-up is still going on.
 * @param {SceneTracks} sceneTracks @param {Actor} caster @param {number} tick
 * @returns {Cast[]}
 */
function castsOf(sceneTracks, caster, tick) {
  if (!caster.actorTracks.tracks["warmup.warmup_lands"] || caster.role.kind === "area") return [];
  /** @param {string} name */
  const value = (name) => sceneTracks.value(caster.actorTracks, `warmup.${name}`, tick);
  const isChannel = value("warmup_lands") <= tick;
  const ends = value(isChannel ? "channel_ends" : "warmup_lands");
  if (ends <= tick) return [];
  const [id, x, y, began, lands, extraRadius, arc, facing] = "skill x y began lands radius arc facing"
    .split(" ")
    .map((name) => value(`warmup_${name}`));
  const skill = sceneTracks.skill(id, tick);
  const name = sceneTracks.names.get(skill?.name ?? id) ?? "";
  const share = isChannel ? (ends - tick) / (ends - lands) : (tick - began) / (ends - began);
  const cast = {
    caster,
    name,
    skill,
    isChannel,
    share,
    ends,
    cell: { x, y },
    radius: (skill?.radius ?? 0) + extraRadius,
  };
  if (arc === 0) return [cast];
  const [across, down] = [Math.sin, Math.cos].map((of) => Math.round(of((facing * Math.PI) / 4)));
  const towards = isSameCell(caster, cast.cell) ? { x: across, y: -down } : { x: x - caster.x, y: y - caster.y };
  return [{ ...cast, cell: { x: caster.x, y: caster.y }, cone: { towards, arc } }];
}

/**
 * The blasts that have just landed, as yet without victims. A key is a blast's user, its tick and its skill's name.
 * @param {SceneTracks} sceneTracks @param {number} tick
 */
function blastsAt(sceneTracks, tick) {
  const { events, kind, tickMs } = sceneTracks;
  const since = tick - Math.ceil(blastMs / tickMs);
  /** @param {number} id @param {number} at @param {number} code @param {Cell} cell @returns {Blast} */
  const newBlast = (id, at, code, cell) => {
    const [name, skill] = [sceneTracks.names.get(code) ?? "shell", sceneTracks.skill(code, at)];
    return { id, tick: at, name, skill, cell, radius: skill?.radius ?? 0, hit: [], missed: [], healed: [] };
  };
  /** @type {Map<string, Blast[]>} */
  const byLanding = new Map();
  /** @type {Blast | undefined} */
  let noted;
  let notedAt = 0;
  const end = sceneTracks.lastEventBy(tick);
  for (let i = sceneTracks.lastEventBy(since - sceneTracks.longestFlight) + 1; i <= end; ++i) {
    const what = events.kind[i];
    if (what !== kind.blast && what !== kind.cone && what !== kind.shell) continue;
    const [id, at, code, cell] = [events.id[i], events.tick[i], events.code[i], { x: events.a[i], y: events.b[i] }];
    // A cone follows its blast. So does a shell, if it has one.
    if (what === kind.cone && noted) noted.cone = { towards: cell, arc: events.c[i] };
    if (what === kind.cone || (what === kind.shell && noted?.id === id && notedAt === at)) continue;
    const blast = newBlast(id, at + events.d[i], code, cell);
    if (what === kind.shell && blast.skill?.leaves_area && !blast.skill.damages) continue;
    if (what === kind.blast) [noted, notedAt, blast.radius] = [blast, at, events.c[i]];
    const key = `${id} ${blast.tick} ${code}`;
    if (blast.tick > since && blast.tick <= tick) byLanding.set(key, [...(byLanding.get(key) ?? []), blast]);
  }
  return byLanding;
}

/**
 * @param {SceneTracks} sceneTracks @param {Map<number, Actor>} actors @param {number} tick
 * @returns {Effects}
 */
function effectsAt(sceneTracks, actors, tick) {
  const { events, kind, tickMs } = sceneTracks;
  const byLanding = blastsAt(sceneTracks, tick);
  const [hits, deaths] = /** @type {number[][]} */ ([[], []]);
  for (let i = sceneTracks.lastEventBy(tick); i >= 0 && (tick - events.tick[i]) * tickMs < deathMs; --i) {
    const [what, id, at, victim] = [events.kind[i], events.id[i], events.tick[i], events.other[i] - 1];
    if (what === kind.death && sceneTracks.roleOf(id)?.kind !== "area") deaths.push(i);
    if ((tick - at) * tickMs >= blastMs || (what !== kind.attack && what !== kind.heal)) continue;
    const blasts = byLanding.get(`${id} ${at} ${events.code[i]}`) ?? [];
    // Reactions may release one skill several times in a tick, and an attack does not say which of them it is from.
    const cell = blasts.length > 1 && sceneTracks.cellOf(victim, at - 1);
    const blast = (cell && blasts.find((one) => covers(one, cell.x, cell.y))) || blasts[0];
    if (blast) (what === kind.heal ? blast.healed : events.b[i] ? blast.hit : blast.missed).push(victim);
    else if ((tick - at) * tickMs < hitMs) hits.push(i);
  }
  const blasts = [...byLanding.values()].flat().sort((a, b) => b.tick - a.tick);
  const casts = [...actors.values()].flatMap((actor) => (isOnMap(actor) ? castsOf(sceneTracks, actor, tick) : []));
  const items = sceneTracks.items.filter((item) => item.from <= tick && tick < item.until);
  return { casts, blasts, hits, deaths, items };
}
