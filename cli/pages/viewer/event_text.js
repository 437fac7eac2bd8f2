// Turns events into lines of text, in which each actor's name and each time is a link.

/** The wording of each kind of event. `eventParts` fills in the braces. */
const eventWords = new Map(
  Object.entries({
    spawn: "{id} spawns at {cell}",
    state: "{id} {change}",
    attack: "{id} hits {other} for {amount}{skill}{outcome}",
    miss: "{id} misses {other}{skill}{outcome}",
    heal: "{id} heals {other} for {amount}{skill}",
    overheal: "{id} overheals {other} by {amount}{skill}",
    shell: "{id} shells {cell}{skill}",
    death: "{id} is killed by {other}",
    end: "{id} is gone",
    drop: "{id} drops {amount} × {name}",
    pickup: "{id} picks up {amount} × {name}",
    status: "{id} gets {name}{stacks} from {other}",
    status_end: "{id} loses {name}",
    cast: "{id} uses {name}{on}",
    channel: "{id} begins to channel {name} at {cell}",
    interrupt: "{id} interrupts {name} of {other}{by}",
    warmup: "{id} warms up {name} at {cell}",
    aim: "{id} warms up {name} at {other}",
    fizzle: "{id} fizzles{skill}: {reason}",
    area: "{id} leaves {other} at {cell}",
    summon: "{id} summons {other}",
    visit: "{id} visits {other}",
    gather: "{id} harvests {other}",
    recycle: "{id} leaves the scene",
    announce: "{id} is announced",
    trigger: "The trigger {name} fires",
    wave: "Wave {amount} begins",
    win: "The run is won",
    lose: "The run is lost",
  }),
);

/**
 * The key of an event's wording. Some kinds of event have more than one wording. An event that gets no line, because
 * another says the same, has the key "".
 * @param {SceneTracks} sceneTracks @param {number} index
 */
function wordingOf(sceneTracks, index) {
  const { events } = sceneTracks;
  const kind = sceneTracks.run.event_kinds[events.kind[index]];
  if (kind === "attack" && !events.b[index]) return "miss";
  if (kind === "death" && !events.other[index]) return "end";
  if (kind === "outcome") return events.b[index] ? "win" : "lose";
  if (kind === "blast" || kind === "cone") return "";
  if (kind !== "warmup" && kind !== "cast") return kind;
  const [id, tick, code] = [events.id[index], events.tick[index], events.code[index]];
  const skill = sceneTracks.skill(code, tick);
  const actorTracks = sceneTracks.tracksByActor.get(id);
  /** @param {string} name */
  const warmup = (name) => (actorTracks ? sceneTracks.value(actorTracks, `warmup.warmup_${name}`, tick) : 0);
  if (kind === "cast") {
    const warmsUp = warmup("began") === tick && sceneTracks.skill(warmup("skill"), tick)?.name === code;
    return warmsUp || (sceneTracks.roleOf(id, tick)?.kind === "gun" && !skill?.supports) ? "" : kind;
  }
  if (skill?.channels) return "channel";
  return events.other[index] && !skill?.radius && !warmup("radius") && skill?.target !== "ground" ? "aim" : kind;
}

/**
 * A link to a tick, which also selects the actor `id` if one is given.
 * @param {string} text @param {SceneTracks} sceneTracks @param {number} tick
 */
function momentLink(text, sceneTracks, tick, id = -1) {
  return el("a", { href: addressOf(sceneTracks.terrain.data.name, tick, id) }, text);
}

/** @param {SceneTracks} sceneTracks @param {number} id @param {number} tick */
function actorLink(sceneTracks, id, tick) {
  return id < 0 ? "nobody" : momentLink(sceneTracks.nameOf(id), sceneTracks, tick, id);
}

/** @param {SceneTracks} sceneTracks @param {number} tick */
function timeLink(sceneTracks, tick) {
  const link = momentLink(clockText(tick * sceneTracks.tickMs, 2), sceneTracks, tick);
  return Object.assign(link, { className: "time", title: `tick ${tick}` });
}

/**
 * Describes an event. The line leaves out the name of the actor `subject`.
 * @param {SceneTracks} sceneTracks @param {number} index
 * @returns {Child[]}
 */
function eventParts(sceneTracks, index, subject = -1) {
  const { events, run } = sceneTracks;
  const [tick, id, code, a, b] = [events.tick, events.id, events.code, events.a, events.b].map((all) => all[index]);
  const other = events.other[index] - 1;
  const name = sceneTracks.names.get(code) ?? "";
  const [detail, absorbed] = [sceneTracks.names.get(events.c[index]), events.d[index]];
  const outcome = [detail, absorbed > 0 && `${numberText(absorbed)} absorbed`].filter(Boolean).join(", ");
  /** @param {number} number */
  const reason = (number) => run.reasons[number]?.replaceAll("_", " ");
  /** @type {Record<string, () => Child>} */
  const parts = {
    id: () => id !== subject && actorLink(sceneTracks, id, tick),
    other: () => (other === id ? "itself" : other !== subject && actorLink(sceneTracks, other, tick)),
    amount: () => el("b", {}, numberText(a)),
    cell: () => `(${a}, ${b})`,
    name: () => name,
    skill: () => name && ` with ${name}`,
    outcome: () => outcome && ` (${outcome})`,
    by: () => detail && ` with ${detail}`,
    on: () => other >= 0 && other !== id && el("span", {}, " on ", actorLink(sceneTracks, other, tick)),
    stacks: () => a > 1 && ` ×${a}`,
    change: () => `${run.states[a]} → ${run.states[b]}: ${reason(code)}`,
    reason: () => reason(a),
  };
  const wording = wordingOf(sceneTracks, index);
  const words = eventWords.get(wording) ?? `{id} ${wording}`;
  return words.split(/[{}]/).map((part, place) => (place % 2 ? parts[part]() : part));
}

/**
 * One line of a log: the time, and then what happened.
 * @param {SceneTracks} sceneTracks @param {number} tick @param {Child[]} parts
 */
function logLine(sceneTracks, tick, parts, attributes = {}) {
  return el("li", attributes, timeLink(sceneTracks, tick), el("span", {}, ...parts));
}
