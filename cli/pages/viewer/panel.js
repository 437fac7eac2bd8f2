// The viewer's side panel: the selected actor's details, the first divergence of two runs, and the legends.

/** @param {Child} sign @param {string} name @param {string} text */
function legendEntry(sign, name, text) {
  return el("li", {}, el("span", { class: "sign", style: `color: var(--${name})` }, sign), text);
}

/**
 * A small copy of the shape that the map draws for an actor.
 * @param {boolean} isPlayer @param {string} name of the colour
 */
function actorIcon(isPlayer, name) {
  return el("span", {
    class: `actor-icon ${name} ${isPlayer ? "player" : ""}`,
    style: `background-color: var(--${name})`,
  });
}

/** @param {boolean} isPair */
function legends(isPair) {
  const keys = [
    ["Space", "play or pause"],
    ["← →", "step; with Shift, a second"],
    ["↑ ↓", "faster, slower"],
    ["[ ]", "previous, next death or mark"],
    ["Home End", "start, end"],
    ["+ − 0", "zoom in, out, whole map"],
    ["W A S D", "pan"],
    ["N P", "next, previous actor"],
    ["F", "follow the selected"],
    ["Esc", "select nobody"],
    ...(isPair ? [["V", "first divergence"]] : []),
  ];
  return [
    el(
      "details",
      { open: "" },
      el("summary", {}, "On the map"),
      el(
        "ul",
        { class: "legend" },
        ...npcStateGroups.slice(0, -1).map((group) => legendEntry(actorIcon(false, group.colour), "ink", group.name)),
        legendEntry("×", "soft", "just died"),
        ...playerStateGroups.map((group) => legendEntry(actorIcon(true, group.colour), "ink", group.name)),
        legendEntry("▲", "grey", "gun"),
        legendEntry("■", "grey", "service, gather"),
        legendEntry("◎", "red", "shell"),
        legendEntry("◍", "pink", "area"),
        legendEntry("3", "ink", "stacked"),
        legendEntry("╱", "red", "target"),
        isPair && legendEntry("□", "pink", "differs"),
      ),
    ),
    el(
      "details",
      { open: "" },
      el("summary", {}, "On the timeline"),
      el(
        "ul",
        { class: "legend" },
        legendEntry("╹", "red", "NPC deaths"),
        legendEntry("╻", "blue", "player deaths"),
        legendEntry("☆", "ink", "boss appears"),
        legendEntry("★", "ink", "boss dies"),
        legendEntry("⚑", "ink", "trigger, wave"),
      ),
    ),
    el(
      "details",
      {},
      el("summary", {}, "Keyboard"),
      el("dl", {}, ...keys.flatMap(([key, does]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, does)])),
    ),
  ];
}

/** @param {number} share */
function meter(share, name = "ink") {
  const style = `width: ${Math.min(Math.max(share, 0), 1) * 100}%; background: var(--${name})`;
  return el("div", { class: "meter" }, el("div", { style }));
}

class Panel {
  /** @type {Map<MapView, ActorLog>} */
  actorLogs = new Map();

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.cards = el("div", { id: "selected" });
    const { divergence } = viewer.data;
    this.element = el(
      "aside",
      {},
      divergence && this.divergenceCard(divergence),
      this.cards,
      ...legends(divergence !== null),
    );
    // A click is lost if its button is replaced between press and release, so the panel does not update meanwhile.
    this.isPressed = false;
    this.cards.addEventListener("pointerdown", () => (this.isPressed = true));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (this.isPressed = false));
  }

  /** @param {Divergence} divergence */
  divergenceCard(divergence) {
    /** @param {number} count @param {unknown[]} shown */
    const more = (count, shown) =>
      count > shown.length && el("p", { class: "soft" }, `and ${numberText(count - shown.length)} more`);
    const when = `tick ${numberText(divergence.tick)} (${clockText(divergence.tick * this.viewer.data.tick_ms, 2)})`;
    const verdict = !divergence.tick
      ? "The two runs are the same."
      : divergence.only_length_differs
        ? `They agree until one ends, before ${when}.`
        : `They part at ${when}.`;
    const fields = divergence.fields.map(({ scene, id, field, a, b }) => [
      id === null ? scene : button(String(id), () => this.viewer.showDivergence(scene, id), { class: "link" }),
      field,
      a,
      b,
    ]);
    return el(
      "section",
      { id: "divergence" },
      el("h2", {}, verdict),
      divergence.settings.length > 0 &&
        el(
          "details",
          divergence.settings.length <= 4 ? { open: "" } : {},
          el("summary", {}, `${counted(divergence.setting_count, "setting")} changed`),
          table(
            ["Key", "A>", "B>"],
            divergence.settings.map(({ key, a, b }) => [key, a, b]),
          ),
          more(divergence.setting_count, divergence.settings),
        ),
      fields.length > 0 &&
        el(
          "details",
          {},
          el("summary", {}, `${counted(divergence.field_count, "field")} in that tick`),
          table(["Actor", "Field", "A>", "B>"], fields),
          more(divergence.field_count, fields),
        ),
    );
  }

  /** @param {SceneTracks} sceneTracks @param {number} id */
  actorLink(sceneTracks, id) {
    return button(sceneTracks.nameOf(id), () => this.viewer.select(id, true), { class: "link" });
  }

  /** @param {SceneTracks} sceneTracks @param {Actor} actor @param {number} tick */
  hateList(sceneTracks, actor, tick) {
    const [hate, order] = [sceneTracks.field.hate, sceneTracks.field.order].map((field) =>
      sceneTracks.entries(actor.actorTracks, field, tick),
    );
    const entries = [...new Set([...order.keys(), ...hate.keys()])].map((id) => ({ id, hate: hate.get(id) ?? 0 }));
    entries.sort((a, b) => b.hate - a.hate || (order.get(a.id) ?? 0) - (order.get(b.id) ?? 0));
    if (entries.length === 0) return [];
    const rows = entries
      .slice(0, 200)
      .map(({ id, hate }) =>
        el(
          "li",
          {},
          this.actorLink(sceneTracks, id),
          meter(hate / (entries[0].hate || 1), "red"),
          el("span", { class: "number" }, numberText(hate)),
        ),
      );
    return [el("h3", {}, `Hate list (${entries.length})`), el("ol", { class: "hate" }, ...rows)];
  }

  /** @param {string} heading @param {{tick: number, text: string}[]} lines */
  log(heading, lines) {
    if (lines.length === 0) return [];
    const rows = lines.map(({ tick, text }) =>
      el(
        "li",
        {},
        button(clockText(tick * this.viewer.data.tick_ms, 2), () => this.viewer.seek(tick), { class: "link" }),
        el("span", {}, text),
      ),
    );
    return [el("h3", {}, heading), el("ol", { class: "log" }, ...rows)];
  }

  /** @param {MapView} mapView @param {SceneTracks} sceneTracks @param {Actor} actor */
  facts(mapView, sceneTracks, actor) {
    const statuses = [...sceneTracks.entries(actor.actorTracks, sceneTracks.field.stacks, mapView.tick)];
    const sharing = [...mapView.actors.values()].filter(
      (one) => one !== actor && isOnMap(one) && one.x === actor.x && one.y === actor.y,
    );
    const sign = actorIcon(actor.role.kind === "player", colourOf(actor));
    /** @type {[string, ...Child[]][]} */
    const facts = [
      ["State", sign, actor.state],
      ["HP", `${numberText(actor.hp)} of ${numberText(actor.role.hp)}`, meter(actor.hp / actor.role.hp)],
      [
        "Cell",
        `(${actor.x}, ${actor.y})`,
        sharing.length > 0 && el("span", { class: "soft" }, ` with ${counted(sharing.length, "other")}`),
      ],
      ["Target", actor.target < 0 ? "nobody" : this.actorLink(sceneTracks, actor.target)],
    ];
    const { alert, leash } = actor.role;
    if (alert !== undefined) facts.push(["Radii", `alert ${alert}${leash === undefined ? "" : `, leash ${leash}`}`]);
    if (statuses.length > 0)
      facts.push([
        "Under",
        statuses.map(([name, stacks]) => `${sceneTracks.names.get(name)}${stacks > 1 ? ` ×${stacks}` : ""}`).join(", "),
      ]);
    return el(
      "dl",
      {},
      ...facts.flatMap(([name, ...value]) => [el("dt", {}, name), el("dd", { "data-fact": name }, ...value)]),
    );
  }

  /** @param {MapView} mapView */
  card(mapView) {
    const { selected: id, mapViews } = this.viewer;
    const { sceneTracks, tick } = mapView;
    const actor = mapView.actors.get(id);
    if (!sceneTracks?.tracksByActor.has(id))
      return el("section", {}, el("h2", {}, mapView.badge(), `No actor ${id} in this scene`));
    let actorLog = this.actorLogs.get(mapView);
    if (actorLog?.id !== id || actorLog.sceneTracks !== sceneTracks)
      this.actorLogs.set(mapView, (actorLog = new ActorLog(sceneTracks, id)));
    const role = sceneTracks.roleOf(id);
    const lines = mapViews.length > 1 ? 4 : 8;
    return el(
      "section",
      { class: "actor" },
      el(
        "h2",
        {},
        mapView.badge(),
        `${role?.name} ${id}`,
        el("span", { class: "soft" }, role?.key),
        actor?.differs && el("span", { class: "differs" }, "differs"),
      ),
      actor ? this.facts(mapView, sceneTracks, actor) : el("p", { class: "soft" }, "Not in the scene at this tick."),
      ...(actor ? this.hateList(sceneTracks, actor, tick) : []),
      ...this.log("Latest decisions", actorLog.latestDecisions(tick, lines)),
      ...this.log("Latest blows", actorLog.latest(actorLog.hits, tick, lines / 2)),
    );
  }

  update() {
    const { selected, mapViews } = this.viewer;
    if (selected >= 0) return setChildren(this.cards, ...mapViews.map((mapView) => this.card(mapView)));
    const hint = "Click an actor for its ranges, hate list and decisions. Drag to pan, and scroll to zoom.";
    setChildren(this.cards, el("section", { class: "soft" }, hint));
  }
}
