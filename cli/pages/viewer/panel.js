// The side panel: the selected actor, where two runs part, and the key to the map.

/** @param {Child} sign @param {string} name @param {string} text */
function keyEntry(sign, name, text) {
  return el("li", {}, el("span", { class: "sign", style: `color: var(--${name})` }, sign), text);
}

/**
 * As the map draws it.
 * @param {boolean} isPlayer @param {string} name of the colour
 */
function token(isPlayer, name) {
  return el("span", { class: `token ${name} ${isPlayer ? "player" : ""}`, style: `background-color: var(--${name})` });
}

/** @param {boolean} isPair */
function mapKey(isPair) {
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
        { class: "key" },
        ...npcMoods.slice(0, -1).map((mood) => keyEntry(token(false, mood.colour), "ink", mood.name)),
        keyEntry("×", "soft", "just died"),
        ...playerMoods.map((mood) => keyEntry(token(true, mood.colour), "ink", mood.name)),
        keyEntry("▲", "grey", "gun"),
        keyEntry("■", "grey", "service, gather"),
        keyEntry("◎", "red", "shell"),
        keyEntry("◍", "pink", "area"),
        keyEntry("3", "ink", "stacked"),
        keyEntry("╱", "red", "target"),
        isPair && keyEntry("□", "pink", "differs"),
      ),
    ),
    el(
      "details",
      { open: "" },
      el("summary", {}, "On the timeline"),
      el(
        "ul",
        { class: "key" },
        keyEntry("╹", "red", "NPC deaths"),
        keyEntry("╻", "blue", "player deaths"),
        keyEntry("☆", "ink", "boss appears"),
        keyEntry("★", "ink", "boss dies"),
        keyEntry("⚑", "ink", "trigger, wave"),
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
  /** @type {Map<Stage, Story>} */
  stories = new Map();

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.cards = el("div", { id: "selected" });
    const { divergence } = viewer.data;
    this.element = el("aside", {}, divergence && this.partingCard(divergence), this.cards, ...mapKey(divergence !== null));
    // Its buttons must not be replaced between a press and its release.
    this.isPressed = false;
    this.cards.addEventListener("pointerdown", () => (this.isPressed = true));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (this.isPressed = false));
  }

  /** @param {Parting} divergence */
  partingCard(divergence) {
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
      id === null ? scene : button(String(id), () => this.viewer.showParting(scene, id), { class: "link" }),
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

  /** @param {Reel} reel @param {number} id */
  actorLink(reel, id) {
    return button(reel.nameOf(id), () => this.viewer.select(id, true), { class: "link" });
  }

  /** @param {Reel} reel @param {Actor} actor @param {number} tick */
  hateList(reel, actor, tick) {
    const [hate, order] = [reel.field.hate, reel.field.order].map((field) => reel.entries(actor.strand, field, tick));
    const entries = [...new Set([...order.keys(), ...hate.keys()])].map((id) => ({ id, hate: hate.get(id) ?? 0 }));
    entries.sort((a, b) => b.hate - a.hate || (order.get(a.id) ?? 0) - (order.get(b.id) ?? 0));
    if (entries.length === 0) return [];
    const rows = entries
      .slice(0, 200)
      .map(({ id, hate }) =>
        el(
          "li",
          {},
          this.actorLink(reel, id),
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

  /** @param {Stage} stage @param {Reel} reel @param {Actor} actor */
  facts(stage, reel, actor) {
    const statuses = [...reel.entries(actor.strand, reel.field.stacks, stage.tick)];
    const sharing = [...stage.actors.values()].filter(
      (one) => one !== actor && isOnMap(one) && one.x === actor.x && one.y === actor.y,
    );
    const sign = token(actor.role.kind === "player", colourOf(actor));
    /** @type {[string, ...Child[]][]} */
    const facts = [
      ["State", sign, actor.state],
      ["HP", `${numberText(actor.hp)} of ${numberText(actor.role.hp)}`, meter(actor.hp / actor.role.hp)],
      [
        "Cell",
        `(${actor.x}, ${actor.y})`,
        sharing.length > 0 && el("span", { class: "soft" }, ` with ${counted(sharing.length, "other")}`),
      ],
      ["Target", actor.target < 0 ? "nobody" : this.actorLink(reel, actor.target)],
    ];
    const { alert, leash } = actor.role;
    if (alert !== undefined) facts.push(["Radii", `alert ${alert}${leash === undefined ? "" : `, leash ${leash}`}`]);
    if (statuses.length > 0)
      facts.push([
        "Under",
        statuses.map(([name, stacks]) => `${reel.names.get(name)}${stacks > 1 ? ` ×${stacks}` : ""}`).join(", "),
      ]);
    return el(
      "dl",
      {},
      ...facts.flatMap(([name, ...value]) => [el("dt", {}, name), el("dd", { "data-fact": name }, ...value)]),
    );
  }

  /** @param {Stage} stage */
  card(stage) {
    const { selected: id, stages } = this.viewer;
    const { reel, tick } = stage;
    const actor = stage.actors.get(id);
    if (!reel?.strands.has(id)) return el("section", {}, el("h2", {}, stage.badge(), `No actor ${id} in this scene`));
    let story = this.stories.get(stage);
    if (story?.id !== id || story.reel !== reel) this.stories.set(stage, (story = new Story(reel, id)));
    const role = reel.roleOf(id);
    const lines = stages.length > 1 ? 4 : 8;
    return el(
      "section",
      { class: "actor" },
      el(
        "h2",
        {},
        stage.badge(),
        `${role?.name} ${id}`,
        el("span", { class: "soft" }, role?.key),
        actor?.differs && el("span", { class: "differs" }, "differs"),
      ),
      actor ? this.facts(stage, reel, actor) : el("p", { class: "soft" }, "Not in the scene at this tick."),
      ...(actor ? this.hateList(reel, actor, tick) : []),
      ...this.log("Latest decisions", story.latestDecisions(tick, lines)),
      ...this.log("Latest blows", story.latest(story.blows, tick, lines / 2)),
    );
  }

  update() {
    const { selected, stages } = this.viewer;
    if (selected >= 0) return fill(this.cards, ...stages.map((stage) => this.card(stage)));
    const hint = "Click an actor for its ranges, hate list and decisions. Drag to pan, and scroll to zoom.";
    fill(this.cards, el("section", { class: "soft" }, hint));
  }
}
