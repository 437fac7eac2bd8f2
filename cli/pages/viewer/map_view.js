// The map of one run in the viewer: its canvas and caption, and clicking, dragging and zooming on the canvas.

class MapView {
  /**
   * The scene on screen, or null if this run does not have that scene.
   * @type {SceneTracks | null}
   */
  sceneTracks = null;
  /** @type {Map<number, Actor>} */
  actors = new Map();
  /** @type {Stack[]} */
  stacks = [];
  /** @type {Effects} */
  effects = { casts: [], blasts: [], hits: [], deaths: [], items: [] };
  /** The tick on screen: the viewer's tick, or this run's last tick if the run ended earlier. */
  tick = 0;

  /** @param {Viewer} viewer @param {RunData} run @param {string} letter "A" or "B", or empty for a single run */
  constructor(viewer, run, letter) {
    this.viewer = viewer;
    this.run = run;
    this.letter = letter;
    this.canvas = el("canvas", { role: "img", "aria-label": `The map of ${run.file}` });
    this.actorCounts = el("span", { class: "soft actor-counts" });
    const caption = el(
      "figcaption",
      {},
      this.badge(),
      el("b", { title: printable(run.file) }, run.file),
      this.actorCounts,
    );
    this.feed = el("ol", { class: "log feed", "aria-label": "Latest deaths" });
    this.element = el("figure", { class: "map-view" }, caption, el("div", { class: "map" }, this.canvas, this.feed));
    this.listen();
  }

  badge() {
    return this.letter && el("span", { class: "badge" }, this.letter);
  }

  /** @param {string} scene */
  async load(scene) {
    const data = this.run.scenes.find((one) => one.terrain.name === scene);
    return data ? SceneTracks.of(this.viewer.data, this.run, data) : null;
  }

  /** @param {number} tick */
  moveTo(tick) {
    this.tick = Math.min(tick, this.run.last);
    this.actors = this.sceneTracks?.actorsAt(this.tick) ?? new Map();
    // Once one run is over, there is nothing to differ from.
    if (this.viewer.data.runs.some((run) => tick > run.last))
      for (const actor of this.actors.values()) actor.differs = false;
  }

  draw() {
    const { camera, selected, data, tick } = this.viewer;
    const context = clearedContext(this.canvas);
    this.stacks = stacksOf(this.actors, camera, selected);
    if (!this.sceneTracks) return setChildren(this.actorCounts, "does not have this scene");
    this.effects = effectsAt(this.sceneTracks, this.actors, this.tick);
    new Painter(new Brush(context, camera, this.sceneTracks.terrain.data), this, this.sceneTracks, selected).paint();
    let [players, npcs, differing] = [0, 0, 0];
    for (const actor of this.actors.values()) {
      if (actor.differs) ++differing;
      if (isOnMap(actor) && actor.role.kind === "player") ++players;
      else if (isOnMap(actor) && actor.role.kind !== "area") ++npcs;
    }
    const parts = [`${counted(players, "player")} and ${counted(npcs, "NPC")} alive`];
    if (tick > this.tick) parts.push(`ended at ${clockText(this.tick * data.tick_ms)}`);
    else if (differing > 0) parts.push(`${numberText(differing)} ${differing === 1 ? "differs" : "differ"}`);
    setChildren(this.actorCounts, parts.join(" · "));
  }

  updateFeed() {
    const { sceneTracks } = this;
    updateChildren(
      this.feed,
      ...(sceneTracks ? deathFeed(sceneTracks, this.effects.deaths, this.viewer.selected) : []),
    );
  }

  /**
   * The stack nearest to this pixel, if one is near enough to click.
   * @param {number} x @param {number} y
   */
  stackAt(x, y) {
    const { camera } = this.viewer;
    let nearest = Math.max(14, camera.scale * 0.7);
    let found;
    for (const stack of this.stacks) {
      const body = (stack.front.role.size ?? 0) * camera.scale;
      const away = Math.hypot(camera.screenX(stack.front.x) - x, camera.screenY(stack.front.y) - y);
      if (Math.max(away - body, Math.min(away, camera.scale / 2)) <= nearest) [nearest, found] = [away, stack];
    }
    return found;
  }

  /**
   * Selects an actor. Each further click on the same stack selects the stack's next actor.
   * @param {number} x @param {number} y
   */
  click(x, y) {
    const stack = this.stackAt(x, y);
    if (!stack) return this.viewer.select(-1);
    const index = stack.members.findIndex((actor) => actor.id === this.viewer.selected);
    this.viewer.select((index < 0 ? stack.front : stack.members[(index + 1) % stack.members.length]).id);
  }

  /** @param {number} x @param {number} y */
  hover(x, y) {
    const stack = this.stackAt(x, y);
    const others = stack && stack.members.length > 1 ? `, and ${stack.members.length - 1} more` : "";
    const { sceneTracks } = this;
    const cell = this.viewer.camera.cellAt(x, y);
    const items = this.effects.items.filter((item) => isSameCell(item, cell));
    const lines = [
      `(${cell.x}, ${cell.y})`,
      stack && `${sceneTracks?.nameOf(stack.front.id)}: ${stateText(stack.front)}${others}`,
      ...items.slice(0, 10).map((item) => `${item.count} × ${sceneTracks?.names.get(item.name)}`),
    ];
    this.canvas.title = printable(lines.filter(Boolean).join("\n"));
    this.canvas.style.cursor = stack ? "pointer" : "";
  }

  listen() {
    const { canvas, viewer } = this;
    /** @type {Map<number, {x: number, y: number}>} */
    const pressed = new Map();
    let travelled = 0;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      travelled = pressed.size > 0 ? Infinity : 0;
      pressed.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    });
    canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
      const last = pressed.get(pointerId);
      if (!last) return this.hover(x, y);
      const pinned = [...pressed.values()].find((finger) => finger !== last);
      /** @param {{x: number, y: number}} a @param {{x: number, y: number}} b */
      const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
      travelled += apart(last, { x, y });
      if (pinned) viewer.camera.zoom((apart(pinned, { x, y }) + 1) / (apart(pinned, last) + 1), pinned.x, pinned.y);
      else if (travelled > 4) viewer.camera.drag(x - last.x, y - last.y);
      pressed.set(pointerId, { x, y });
      viewer.redraw();
    });
    canvas.addEventListener("pointerup", (event) => {
      if (pressed.delete(event.pointerId) && travelled <= 4) this.click(event.offsetX, event.offsetY);
    });
    canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        viewer.camera.zoom(
          Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.05)),
          event.offsetX,
          event.offsetY,
        );
        viewer.redraw();
      },
      { passive: false },
    );
  }
}
