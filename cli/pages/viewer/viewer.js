/**
 * The least and the most that anybody's coordinate ever is.
 * @param {Reel} reel @param {string} axis
 */
function spanOfTravel(reel, axis) {
  let [least, most] = [Infinity, 0];
  for (const strand of reel.strands.values()) {
    const track = strand.tracks[reel.field[axis]]?.[0];
    if (!track) continue;
    for (let i = track.start; i < track.end; ++i) {
      // 0 is also where those who have left are.
      if (reel.values[i] > 0) [least, most] = [Math.min(least, reel.values[i]), Math.max(most, reel.values[i])];
    }
  }
  return { least, most };
}

/** What is shown: the scene, the tick, the selection and the view. Everything else draws itself from these. */
class Viewer {
  scene = "";
  /** An actor's id, or -1. */
  selected = -1;
  isPlaying = false;
  isFollowing = false;
  speed = speeds.indexOf(1);
  camera = new Camera();
  /** The part of a tick that has been played, and when. */
  fraction = 0;
  playedAt = 0;
  panelUpdatedAt = 0;
  isFrameWanted = false;
  isStale = true;
  linkTimer = 0;

  /** @param {ViewerData} data */
  constructor(data) {
    const { runs, divergence } = data;
    this.data = data;
    this.tick = data.first;
    this.title = [...new Set(runs.map((film) => film.title || film.file))].join(" and ");
    this.canShowParting = divergence !== null && divergence.tick >= data.first && divergence.tick <= data.last;
    this.stages = runs.map((film, side) => new Stage(this, film, runs.length > 1 ? "AB"[side] : ""));
    this.theatre = el("div", { class: "stages" }, ...this.stages.map((stage) => stage.element));
    this.timeline = new Timeline(this);
    this.panel = new Panel(this);
    this.controls = new Controls(this);
  }

  async start() {
    const { data, controls, timeline } = this;
    const isBeyond = data.divergence?.tick && !this.canShowParting;
    const notice = data.left_out + (isBeyond ? " The first divergence is outside it." : "");
    document.title = printable(`${this.title} · npcsim`);
    document.body.append(
      controls.top,
      el("p", notice ? { class: "notice" } : { hidden: "" }, notice),
      el("main", {}, this.theatre, this.panel.element),
      el("footer", {}, controls.bottom, timeline.element),
    );
    const drawAnew = () => {
      this.layOut();
      timeline.draw();
      this.redraw();
    };
    drawAnew();
    await this.followLink();
    new ResizeObserver(drawAnew).observe(this.theatre);
    themeListeners.push(drawAnew);
    addEventListener("hashchange", () => this.followLink());
    this.frame(performance.now());
  }

  /** Two maps are side by side, unless they are so wide that one above the other is much larger. */
  layOut() {
    const { clientWidth: across, clientHeight: down } = this.theatre;
    const [width, height] = this.mapSize();
    const [beside, above] = [Math.min(across / 2 / width, down / height), Math.min(across / width, down / 2 / height)];
    this.theatre.classList.toggle("stacked", above > 1.4 * beside);
    this.camera.resize(this.stages[0].canvas.clientWidth, this.stages[0].canvas.clientHeight);
  }

  /** @param {string} scene */
  async showScene(scene) {
    if (scene === this.scene) return;
    this.scene = scene;
    const reels = await Promise.all(this.stages.map((stage) => stage.load(scene)));
    if (scene !== this.scene) return; // another was chosen meanwhile
    this.stages.forEach((stage, side) => (stage.reel = reels[side]));
    this.controls.scene.selectedIndex = this.controls.sceneNames.indexOf(scene);
    this.timeline.lanes = reels.map((reel) =>
      reel ? marksOf(reel) : { npcDeaths: [], playerDeaths: [], landmarks: [] },
    );
    this.timeline.draw();
    if (!reels.some((reel) => reel?.strands.has(this.selected))) this.selected = -1;
    this.seek(this.tick);
    this.layOut();
    this.showEverybody();
  }

  /** @param {number} tick */
  seek(tick) {
    this.tick = Math.min(Math.max(Math.round(tick) || 0, this.data.first), this.data.last);
    for (const stage of this.stages) stage.moveTo(this.tick);
    this.redraw();
  }

  /** @param {number} ticks */
  step(ticks) {
    this.isPlaying = false;
    this.seek(this.tick + ticks);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    if (isPlaying && this.tick === this.data.last) this.seek(this.data.first);
    Object.assign(this, { isPlaying, fraction: 0, playedAt: performance.now() });
    this.redraw();
  }

  /** @param {number} place */
  setSpeed(place) {
    this.speed = Math.min(Math.max(place, 0), speeds.length - 1);
    this.redraw();
  }

  selectedActor() {
    return this.stages.map((stage) => stage.actors.get(this.selected)).find((actor) => actor);
  }

  /** @param {number} id */
  select(id, bringsIntoView = false) {
    this.selected = id;
    const actor = this.selectedActor();
    if (bringsIntoView && actor && !this.camera.shows(actor, -30)) this.camera.centreOn(actor);
    this.redraw();
  }

  /**
   * Among those that `accepts` takes. It says whether there is one.
   * @param {1 | -1} direction @param {(actor: Actor) => boolean} accepts
   */
  selectNext(direction, accepts = isOnMap) {
    const ids = this.stages.flatMap((stage) => [...stage.actors.values()].filter(accepts).map((actor) => actor.id));
    ids.sort((a, b) => (a - b) * direction);
    if (ids.length > 0) this.select(ids.find((id) => (id - this.selected) * direction > 0) ?? ids[0], true);
    return ids.length > 0;
  }

  /** @param {string} text an id, or part of a name */
  find(text) {
    if (!/^\d+$/.test(text) || !this.stages.some((stage) => stage.reel?.strands.has(Number(text))))
      return this.selectNext(1, (actor) => actor.role.name.toLowerCase().includes(text.toLowerCase()));
    this.select(Number(text), true);
    return true;
  }

  toggleFollowing() {
    this.isFollowing = !this.isFollowing;
    this.redraw();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.camera.zoom(factor);
    this.redraw();
  }

  mapSize() {
    const terrains = this.stages.flatMap((stage) => (stage.reel ? [stage.reel.terrain.ground] : []));
    return [Math.max(1, ...terrains.map((one) => one.width)), Math.max(1, ...terrains.map((one) => one.height))];
  }

  showWholeMap() {
    const [width, height] = this.mapSize();
    this.isFollowing = false;
    this.camera.frame([0, 0, width, height]);
    this.redraw();
  }

  /** The part of the map where anybody ever goes, which may be a small corner of it. */
  showEverybody() {
    const margin = 6;
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis, place) => {
      const spans = this.stages.flatMap(({ reel }) => (reel ? [spanOfTravel(reel, axis)] : []));
      const least = Math.min(...spans.map((span) => span.least));
      const most = Math.max(...spans.map((span) => span.most));
      const side = this.mapSize()[place];
      return least > most ? [0, side] : [Math.max(least - margin, 0), Math.min(most + 1 + margin, side)];
    });
    this.camera.frame([left, top, right - left, bottom - top]);
  }

  /**
   * At the actor that `diff` would name, unless another is given.
   * @param {string} [scene] @param {number} [id]
   */
  async showParting(scene, id) {
    const { divergence, scenes } = this.data;
    if (!divergence || !this.canShowParting) return;
    const where = scene ?? divergence.fields.find((field) => field.id === divergence.traced_actor)?.scene ?? scenes[0];
    if (scenes.includes(where)) await this.showScene(where);
    this.step(divergence.tick - this.tick);
    this.select(id ?? divergence.traced_actor ?? -1, true);
  }

  async followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    await this.showScene(this.data.scenes.find((scene) => scene === link.get("scene")) ?? this.data.scenes[0]);
    this.step(Number(link.get("tick")) - this.tick);
    const [x, y, scale] = (link.get("view") ?? "").split(",").map(Number);
    if ([x, y, scale].every(Number.isFinite) && scale > 0) Object.assign(this.camera, { x, y, scale, framed: null });
    this.select(/^\d+$/.test(link.get("id") ?? "") ? Number(link.get("id")) : -1, !link.has("view"));
  }

  /** Puts what is shown in the address, and returns that. */
  saveLink() {
    const { x, y, scale, framed } = this.camera;
    const parts = [`tick=${this.tick}`];
    if (this.selected >= 0) parts.push(`id=${this.selected}`);
    if (this.data.scenes.length > 1) parts.push(`scene=${encodeURIComponent(this.scene)}`);
    if (!framed) parts.push(`view=${[x, y, scale].map((number) => Number(number.toFixed(2))).join(",")}`);
    history.replaceState(null, "", `#${parts.join("&")}`);
    return location.href;
  }

  redraw() {
    this.isStale = true;
    this.wantFrame();
  }

  wantFrame() {
    if (!this.isFrameWanted) requestAnimationFrame((now) => this.frame(now));
    this.isFrameWanted = true;
  }

  /** @param {number} now */
  playUntil(now) {
    // After a spell in a hidden tab it goes on from where it was.
    this.fraction += (Math.min(Math.max(now - this.playedAt, 0), 250) * speeds[this.speed]) / this.data.tick_ms;
    this.playedAt = now;
    if (this.fraction >= 1) this.seek(this.tick + Math.floor(this.fraction));
    this.fraction %= 1;
    if (this.tick === this.data.last) this.setPlaying(false);
  }

  /** @param {number} now */
  frame(now) {
    if (this.isPlaying) this.playUntil(now);
    this.isFrameWanted = false;
    if (this.isPlaying) this.wantFrame();
    if (!this.isStale) return;
    this.isStale = false;
    const followed = this.isFollowing && this.selectedActor();
    if (followed) this.camera.centreOn(followed);
    for (const stage of this.stages) stage.draw();
    this.timeline.moveHead(this.tick);
    this.controls.update();
    // Text that changed every frame could not be read.
    if (!this.isPlaying || (now - this.panelUpdatedAt > 200 && !this.panel.isPressed)) {
      this.panel.update();
      this.panelUpdatedAt = now;
    }
    // Browsers limit how often the address may change.
    clearTimeout(this.linkTimer);
    if (!this.isPlaying) this.linkTimer = setTimeout(() => this.saveLink(), 200);
  }
}

/** @param {ViewerData} data */
async function showViewer(data) {
  const viewer = new Viewer(data);
  Object.assign(window, { viewer }); // for tests, and for the browser's console
  await viewer.start();
}
