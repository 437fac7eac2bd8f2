// The death recap: who killed an actor, with what, and what the actor took and got in its last seconds.

const recapMs = 10000;
const maxRecapLines = 300;

/**
 * The hits, heals and statuses that an actor got in its last seconds, newest first. All hits of a tick land at once, so
 * the killing hit is taken to be the killer's largest hit of the last tick. That hit is listed first.
 * @param {SceneTracks} sceneTracks @param {number} death the index of the death event
 */
function lastEvents(sceneTracks, death) {
  const { events, kind } = sceneTracks;
  const [id, tick] = [events.id[death], events.tick[death]];
  const own = sceneTracks.eventsOf(id);
  const indexes = [];
  let killing = -1;
  for (let place = indexOfTick(own, 0, own.length, death); place >= 0; --place) {
    const i = own[place];
    const what = events.kind[i];
    if ((tick - events.tick[i]) * sceneTracks.tickMs >= recapMs || (what === kind.spawn && events.id[i] === id)) break;
    const isHitOrHeal = (what === kind.attack || what === kind.heal) && events.other[i] === id + 1;
    if (isHitOrHeal || (what === kind.status && events.id[i] === id)) indexes.push(i);
    const isKillers = what === kind.attack && events.id[i] === events.other[death] - 1 && events.tick[i] === tick;
    if (isHitOrHeal && isKillers && (killing < 0 || events.a[i] > events.a[killing])) killing = i;
  }
  return { killing, indexes: killing < 0 ? indexes : [killing, ...indexes.filter((i) => i !== killing)] };
}

/**
 * Sums hits by the attacker's type and the skill, largest first.
 * @param {SceneTracks} sceneTracks @param {number[]} hits
 */
function damageBySource(sceneTracks, hits) {
  const { events } = sceneTracks;
  /** @type {Map<string, number>} */
  const sums = new Map();
  for (const i of hits) {
    const skill = sceneTracks.names.get(events.code[i]) ?? "basic attack";
    const source = `${sceneTracks.roleOf(events.id[i])?.name ?? "unknown"}: ${skill}`;
    sums.set(source, (sums.get(source) ?? 0) + events.a[i]);
  }
  return [...sums].sort((a, b) => b[1] - a[1]);
}

/**
 * A sentence that lists an actor's statuses, apart from its passives. Empty if it has none.
 * @param {string} opening @param {SceneTracks} sceneTracks @param {number} id @param {number} tick
 */
function statusSentence(opening, sceneTracks, id, tick) {
  const actorTracks = sceneTracks.tracksByActor.get(id);
  const timed = actorTracks ? statusesOf(sceneTracks, actorTracks, tick).filter((one) => !one.isPassive) : [];
  return timed.length > 0 ? ` ${opening} ${[...new Set(timed.map(({ name }) => name))].join(", ")}.` : "";
}

/** @param {SceneTracks} sceneTracks @param {ActorTracks} actorTracks @param {number} death the index of the event */
function deathRecap(sceneTracks, actorTracks, death) {
  const { events, kind } = sceneTracks;
  const tick = events.tick[death];
  const { killing, indexes } = lastEvents(sceneTracks, death);
  const sources = damageBySource(
    sceneTracks,
    indexes.filter((i) => wordingOf(sceneTracks, i) === "attack"),
  );
  const damage = sources.reduce((sum, [, amount]) => sum + amount, 0);
  const healing = indexes.reduce((sum, i) => sum + (events.kind[i] === kind.heal ? events.a[i] : 0), 0);
  const absorbed = indexes.reduce((sum, i) => sum + (events.kind[i] === kind.attack ? events.d[i] : 0), 0);
  const lines = indexes.slice(0, maxRecapLines).map((i, place) => {
    const parts = eventParts(sceneTracks, i, actorTracks.id);
    if (i === killing) parts.push(" ", el("b", { class: "tag" }, "killing hit"));
    const line = logLine(sceneTracks, events.tick[i], parts, { "data-wording": wordingOf(sceneTracks, i) });
    if (events.tick[i] === events.tick[indexes[place - 1]]) return line;
    const hp = numberText(sceneTracks.value(actorTracks, "actor.hp", events.tick[i]));
    line.append(el("span", { class: "soft number", title: "Hit points after this tick" }, `${hp} HP`));
    return line;
  });
  const killer = events.other[death] - 1;
  const skill = sceneTracks.names.get(events.code[killing]);
  const cause = killer < 0 ? ["Gone, without a killer,"] : ["Killed by ", actorLink(sceneTracks, killer, tick)];
  const ms = Math.min(recapMs, (tick - sceneTracks.first + 1) * sceneTracks.tickMs);
  const span = ms < recapMs && sceneTracks.first > 1 ? "Since this page begins" : `In its last ${ms / 1000} s`;
  const summary =
    `${span} it took ${numberText(damage)} damage and got ${numberText(healing)} healing.` +
    (absorbed > 0 ? ` Shields absorbed ${numberText(absorbed)} more.` : "") +
    statusSentence("It died under", sceneTracks, actorTracks.id, tick - 1) +
    statusSentence("Its killer was under", sceneTracks, killer, tick - 1);
  return el(
    "div",
    { class: "recap", "data-key": `recap ${death}` },
    el("p", { class: "cause" }, ...cause, skill && ` with ${skill}`, " at ", timeLink(sceneTracks, tick)),
    lines.length > 0 && el("p", { class: "soft" }, summary),
    rankedBars(sources.map(([name, amount]) => ({ key: name, label: name, amount }))),
    lines.length > 0 && el("ol", { class: "log" }, ...lines),
    indexes.length > lines.length &&
      el("p", { class: "soft" }, `The log has the ${numberText(indexes.length - lines.length)} earlier lines.`),
  );
}

/**
 * The lines that a map shows in its corner, for the deaths of the last moments. The selected actor's comes first.
 * @param {SceneTracks} sceneTracks @param {number[]} deaths event indexes, newest first @param {number} selected
 */
function deathFeed(sceneTracks, deaths, selected) {
  const { events } = sceneTracks;
  const kills = deaths.filter((i) => events.other[i]);
  kills.sort((a, b) => Number(events.id[b] === selected) - Number(events.id[a] === selected));
  const more = kills.length > 3 && el("span", { class: "soft" }, ` and ${numberText(kills.length - 3)} more`);
  return kills
    .slice(0, 3)
    .map((i, place) => logLine(sceneTracks, events.tick[i], [...eventParts(sceneTracks, i), place === 2 && more]));
}
