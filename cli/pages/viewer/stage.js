/** One recording's map, and what the pointer does on it. */
class Stage {
  /**
   * Null if this recording does not have the scene.
   * @type {Reel | null}
   */
  reel = null;
  /** @type {Map<number, Actor>} */
  actors = new Map();
  /** @type {Stack[]} */
  stacks = [];
  /** What it shows: the viewer's tick, or its own last. */
  tick = 0;

  /** @param {Viewer} viewer @param {FilmData} film @param {string} letter empty if it plays alone */
  constructor(viewer, film, letter) {
    this.viewer = viewer;
    this.film = film;
    this.letter = letter;
    this.canvas = el("canvas", { role: "img", "aria-label": `The map of ${film.file}` });
    this.census = el("span", { class: "soft census" });
    const caption = el("figcaption", {}, this.badge(), el("b", {}, film.file), this.census);
    this.element = el("figure", { class: "stage" }, caption, el("div", { class: "map" }, this.canvas));
    this.listen();
  }

  badge() {
    return this.letter && el("span", { class: "badge" }, this.letter);
  }

  /** @param {string} scene */
  async load(scene) {
    const data = this.film.reels.find((reel) => reel.ground.name === scene);
    return data ? Reel.of(this.film, data) : null;
  }

  /** @param {number} tick */
  moveTo(tick) {
    this.tick = Math.min(tick, this.film.last);
    this.actors = this.reel?.actorsAt(this.tick) ?? new Map();
    // Once one run is over, there is nothing to differ from.
    if (this.viewer.data.runs.some((film) => tick > film.last))
      for (const actor of this.actors.values()) actor.differs = false;
  }

  draw() {
    const { camera, selected, data, tick } = this.viewer;
    const context = cleanContext(this.canvas);
    this.stacks = stacksOf(this.actors, camera, selected);
    if (!this.reel) return fill(this.census, "does not have this scene");
    new Painter(context, camera, this.reel, this.tick, data.tick_ms).paint(
      this.actors,
      this.stacks,
      this.actors.get(selected),
    );
    let [players, npcs, differing] = [0, 0, 0];
    for (const actor of this.actors.values()) {
      if (actor.differs) ++differing;
      if (isOnMap(actor) && actor.role.kind === "player") ++players;
      else if (isOnMap(actor) && actor.role.kind !== "area") ++npcs;
    }
    const parts = [`${counted(players, "player")} and ${counted(npcs, "NPC")} alive`];
    if (tick > this.tick) parts.push(`ended at ${clockText(this.tick * data.tick_ms)}`);
    else if (differing > 0) parts.push(`${numberText(differing)} ${differing === 1 ? "differs" : "differ"}`);
    fill(this.census, parts.join(" · "));
  }

  /**
   * The nearest one, if any is near.
   * @param {number} x @param {number} y
   */
  stackAt(x, y) {
    const { camera } = this.viewer;
    let nearest = Math.max(14, camera.scale * 0.7);
    let found;
    for (const stack of this.stacks) {
      const body = (stack.lead.role.size ?? 0) * camera.scale;
      const away = Math.hypot(camera.screenX(stack.lead.x) - x, camera.screenY(stack.lead.y) - y);
      if (Math.max(away - body, Math.min(away, camera.scale / 2)) <= nearest) [nearest, found] = [away, stack];
    }
    return found;
  }

  /**
   * Each further click on a stack takes the next in it.
   * @param {number} x @param {number} y
   */
  click(x, y) {
    const stack = this.stackAt(x, y);
    if (!stack) return this.viewer.select(-1);
    const place = stack.members.findIndex((actor) => actor.id === this.viewer.selected);
    this.viewer.select((place < 0 ? stack.lead : stack.members[(place + 1) % stack.members.length]).id);
  }

  /** @param {number} x @param {number} y */
  hover(x, y) {
    const stack = this.stackAt(x, y);
    const others = stack && stack.members.length > 1 ? `, and ${stack.members.length - 1} more` : "";
    this.canvas.title = stack ? printable(`${this.reel?.nameOf(stack.lead.id)}: ${stack.lead.state}${others}`) : "";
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
