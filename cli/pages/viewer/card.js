// The card of the selected actor: its facts at the tick on screen, its hit points and resources over time, and its hate list.

/** @param {number} share */
function bar(share, name = "ink") {
  const style = `width: ${Math.min(Math.max(share, 0), 1) * 100}%; background: var(--${name})`;
  return el("div", { class: "bar" }, el("div", { style }));
}

/** @param {{key: string, label: Child, amount: number}[]} entries largest first */
function rankedBars(entries, attributes = {}) {
  const rows = entries.map(({ key, label, amount }) =>
    el(
      "li",
      { "data-key": key },
      el("span", {}, label),
      bar(amount / (entries[0].amount || 1), "red"),
      el("span", { class: "number" }, numberText(amount)),
    ),
  );
  return rows.length > 0 && el("ol", { class: "ranked", ...attributes }, ...rows);
}

/** @param {SceneTracks} sceneTracks @param {ActorTracks} actorTracks @param {number} tick */
function hateList(sceneTracks, actorTracks, tick) {
  const [hate, order] = ["hate.hate", "hate.order"].map((field) => sceneTracks.entries(actorTracks, field, tick));
  const ids = [...new Set([...order.keys(), ...hate.keys()])];
  ids.sort((a, b) => (hate.get(b) ?? 0) - (hate.get(a) ?? 0) || (order.get(a) ?? 0) - (order.get(b) ?? 0));
  const entries = ids
    .slice(0, 200)
    .map((id) => ({ key: String(id), label: actorLink(sceneTracks, id, tick), amount: hate.get(id) ?? 0 }));
  return cardPart("hate", `Hate list (${ids.length})`, rankedBars(entries, { class: "ranked hate" }));
}

/** @param {string} key @param {string} heading @param {Child} content */
function cardPart(key, heading, content) {
  return content && el("div", { "data-key": key }, el("h3", {}, heading), content);
}

/**
 * An actor's last decisions. Changes of target and of a player's state are not events, so they come from the tracks.
 * @param {SceneTracks} sceneTracks @param {ActorTracks} actorTracks @param {number} tick @param {number} count
 */
function latestDecisions(sceneTracks, actorTracks, tick, count) {
  const { events, kind, run, ticks, values } = sceneTracks;
  const { id } = actorTracks;
  /** @type {{tick: number, parts: Child[]}[]} */
  const found = [];
  /** @param {string} field @param {(value: number, tick: number) => Child[]} describe */
  const addChanges = (field, describe) => {
    const track = actorTracks.tracks[field]?.[0];
    if (!track) return;
    const limit = found.length + count;
    // A point before the page's first tick may be no change at all, but only the value in a snapshot.
    for (let i = indexOfTick(ticks, track.start, track.end, tick); i >= track.start && found.length < limit; --i) {
      if (values[i] && ticks[i] >= sceneTracks.first)
        found.push({ tick: ticks[i], parts: describe(values[i], ticks[i]) });
    }
  };
  if (sceneTracks.roleOf(id)?.kind === "player") addChanges("actor.state", (state) => [`→ ${run.states[state]}`]);
  addChanges("actor.target", (target, at) => ["targets ", actorLink(sceneTracks, target - 1, at)]);
  const own = sceneTracks.eventsOf(id);
  const decisions = [kind.state, kind.shell, kind.cast, kind.warmup, kind.fizzle, kind.interrupt, kind.summon];
  const limit = found.length + count;
  let place = indexOfTick(own, 0, own.length, sceneTracks.lastEventBy(tick));
  for (; place >= 0 && found.length < limit; --place) {
    const i = own[place];
    // The steps of the death cycle are nobody's decision.
    const isRoutine = events.kind[i] === kind.state && run.reasons[events.code[i]] === "next_step";
    if (events.id[i] === id && decisions.includes(events.kind[i]) && !isRoutine && wordingOf(sceneTracks, i))
      found.push({ tick: events.tick[i], parts: eventParts(sceneTracks, i, id) });
  }
  const lines = found
    .sort((a, b) => b.tick - a.tick)
    .slice(0, count)
    .map((one) => logLine(sceneTracks, one.tick, one.parts));
  return cardPart("decisions", "Latest decisions", lines.length > 0 && el("ol", { class: "log" }, ...lines));
}

/** @param {SceneTracks} sceneTracks @param {Role} role */
function rangesText(sceneTracks, { alert, leash, ranges = [] }) {
  const shells = ranges.map(([skill, range]) => `${sceneTracks.names.get(skill) ?? "shell"} ${range}`);
  return [alert !== undefined && `alert ${alert}`, leash !== undefined && `leash ${leash}`, ...shells]
    .filter(Boolean)
    .join(", ");
}

/** @param {SceneTracks} sceneTracks @param {number} ticks */
function timeLeft(sceneTracks, ticks) {
  return el("span", { class: "soft number" }, durationText(ticks * sceneTracks.tickMs));
}

/** @param {SceneTracks} sceneTracks @param {ActorTracks} actorTracks @param {number} tick */
function statusList(sceneTracks, actorTracks, tick) {
  const rows = statusesOf(sceneTracks, actorTracks, tick).map((status) => {
    const { name, stacks, source, absorb, since, until, isHarmful } = status;
    const label = el(
      "span",
      { class: isHarmful ? "harmful" : "helpful" },
      name,
      stacks > 1 && ` ×${stacks}`,
      absorb > 0 && ` (absorbs ${numberText(absorb)})`,
      source >= 0 && source !== actorTracks.id && el("small", {}, " from ", actorLink(sceneTracks, source, tick)),
    );
    const time = status.isPassive
      ? [el("span"), el("span", { class: "soft number" }, "passive")]
      : [bar((until - tick) / (until - since), isHarmful ? "red" : "green"), timeLeft(sceneTracks, until - tick)];
    return el("li", { "data-key": String(status.key) }, label, ...time);
  });
  return rows.length > 0 && el("ul", { class: "statuses" }, ...rows);
}

/** @param {MapView} mapView @param {SceneTracks} sceneTracks @param {Actor} actor */
function factsOf({ actors, effects, tick }, sceneTracks, actor) {
  const { role, actorTracks } = actor;
  const sharing = [...actors.values()].filter((one) => one !== actor && isOnMap(one) && isSameCell(one, actor));
  const cast = effects.casts.find((one) => one.caster === actor);
  const blast = effects.blasts.find((one) => one.id === actor.id);
  const pools = poolsOf(sceneTracks, actorTracks, role, tick).filter(({ max }) => max > 0);
  const stats = [...modifiedStats(sceneTracks, actorTracks, tick)].map(
    ([name, value]) => `${name} ${typeof value === "number" ? numberText(value) : value}`,
  );
  /** @param {string} name @param {number} amount @param {number} max @returns {[string, ...Child[]]} */
  const gauge = (name, amount, max, tint = "ink") => [
    name,
    el("span", { class: "amount" }, `${numberText(amount)} of ${numberText(max)}`),
    bar(amount / max, tint),
  ];
  /** @type {[string, ...Child[]][]} */
  const facts = [
    ["State", actorIcon(role.kind === "player", colourOf(actor)), stateText(actor)],
    gauge("HP", actor.hp, role.hp),
    ...pools.map(({ name, amount, max, colour }) => gauge(name, amount, max, colour)),
    [
      cast?.isChannel ? "Channelling" : "Casting",
      cast?.name,
      cast && bar(cast.share, "pink"),
      cast && timeLeft(sceneTracks, cast.ends - tick),
    ],
    ["Statuses", statusList(sceneTracks, actorTracks, tick)],
    ["Modified", stats.sort().join(", ")],
    [
      "Cell",
      `(${actor.x}, ${actor.y})`,
      sharing.length > 0 && el("span", { class: "soft" }, ` with ${counted(sharing.length, "other")}`),
    ],
    ["Target", role.kind !== "gun" && actorLink(sceneTracks, actor.target, tick)],
    ["Blast", blast && blastText(blast, ` at (${blast.cell.x}, ${blast.cell.y})`)],
    ["Ranges", rangesText(sceneTracks, role)],
  ];
  const rows = facts
    .filter(([, value]) => value)
    .flatMap(([name, ...value]) => [
      el("dt", { "data-key": name }, name),
      el("dd", { "data-key": name, "data-fact": name }, ...value),
    ]);
  return el("dl", {}, ...rows);
}

/** @param {Viewer} viewer @param {MapView} mapView */
function actorCard(viewer, mapView) {
  const id = viewer.selected;
  const { sceneTracks, tick } = mapView;
  const actorTracks = sceneTracks?.tracksByActor.get(id);
  if (!sceneTracks || !actorTracks)
    return el("section", {}, el("h2", {}, mapView.badge(), `No actor ${id} in this scene`));
  const { events, kind } = sceneTracks;
  const actor = mapView.actors.get(id);
  const role = sceneTracks.roleOf(id, tick);
  const deaths = sceneTracks.eventsOf(id).filter((i) => events.kind[i] === kind.death && events.id[i] === id);
  const death = deaths[indexOfTick(deaths, 0, deaths.length, sceneTracks.lastEventBy(tick))];
  // An actor that has respawned in another scene is absent here, but not dead.
  const isDead = death !== undefined && (actor ? actor.hp === 0 : role?.kind !== "player");
  const deathLinks = deaths.slice(0, 100).flatMap((i) => [timeLink(sceneTracks, events.tick[i]), " "]);
  return el(
    "section",
    { class: "actor" },
    el(
      "h2",
      {},
      mapView.badge(),
      `${role?.name} ${id}`,
      el("span", { class: "soft" }, role?.key),
      actor?.differs && el("span", { class: "tag differs" }, "differs"),
    ),
    actor?.differs && el("div", { "data-key": "differences" }, differencesOfActor(viewer, mapView, actor)),
    isDead && deathRecap(sceneTracks, actorTracks, death),
    actor ? factsOf(mapView, sceneTracks, actor) : el("p", { class: "soft" }, "Not in the scene at this tick."),
    cardPart("history", "Over time", historyCharts(viewer.data, sceneTracks, actorTracks, tick)),
    cardPart("deaths", `Deaths (${deaths.length})`, deaths.length > 0 && el("p", {}, ...deathLinks)),
    hateList(sceneTracks, actorTracks, tick),
    latestDecisions(sceneTracks, actorTracks, tick, viewer.mapViews.length > 1 ? 4 : 8),
  );
}
