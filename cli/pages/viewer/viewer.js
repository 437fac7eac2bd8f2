// The viewer's entry point, `showViewer`, and the class that holds the viewer's state and drives playback.

/**
 * The lowest and the highest coordinate that any actor ever has on one axis.
 * @param {SceneTracks} sceneTracks @param {string} axis
 */
function coordinateRange(sceneTracks, axis) {
  let [least, most] = [Infinity, 0];
  for (const actorTracks of sceneTracks.tracksByActor.values()) {
    const track = actorTracks.tracks[`actor.${axis}`]?.[0];
    if (!track) continue;
    for (let i = track.start; i < track.end; ++i) {
      // An actor that has left the scene has the coordinate 0, so 0 is ignored.
      if (sceneTracks.values[i] > 0)
        [least, most] = [Math.min(least, sceneTracks.values[i]), Math.max(most, sceneTracks.values[i])];
    }
  }
  return { least, most };
}

/** Holds the scene, the tick, the selection and the camera. The other classes draw themselves from this state. */
class Viewer {
  scene = "";
  /** An actor's id, or -1. */
  selected = -1;
  isPlaying = false;
  isFollowing = false;
  speed = speeds.indexOf(1);
  camera = new Camera();
  /** How much of the next tick has been played, as of the time `playedAt`. */
  fraction = 0;
  playedAt = 0;
  panelUpdatedAt = 0;
  isFrameRequested = false;
  isStale = true;
  /** Whether a pointer is down. A click is lost if its link moves between press and release. */
  isPressed = false;
  linkTimer = 0;

  /** @param {ViewerData} data */
  constructor(data) {
    const { runs, divergence } = data;
    this.data = data;
    this.tick = data.first;
    this.title = [...new Set(runs.map((run) => run.title || run.file))].join(" and ");
    const { tick = 0, scene = "", traced_actor: id = null } = divergence ?? {};
    const hasDivergence = tick >= data.first && tick <= data.last && (!scene || data.scenes.includes(scene));
    /** Where the runs first differ, with the actor that `npcsim diff` would name. Empty if the page lacks that. */
    this.divergenceAddress = hasDivergence ? addressOf(scene || data.scenes[0], tick, id ?? -1) : "";
    this.mapViews = runs.map((run, side) => new MapView(this, run, runs.length > 1 ? "AB"[side] : ""));
    this.mapArea = el("div", { class: "map-views" }, ...this.mapViews.map((mapView) => mapView.element));
    this.seekBar = new SeekBar(this);
    this.panel = new Panel(this);
    this.log = new CombatLog(this);
    this.notice = el("p", { class: "notice", role: "status", hidden: "" });
    this.controls = new Controls(this);
  }

  async start() {
    const { controls, seekBar } = this;
    document.title = printable(`${this.title} · npcsim`);
    document.body.append(
      controls.top,
      this.notice,
      el(
        "main",
        {},
        el("div", { class: "stage" }, this.mapArea, controls.overMap),
        controls.tabs,
        this.panel.element,
        this.log.element,
      ),
      el("footer", {}, controls.bottom, seekBar.element),
    );
    const redrawAll = () => {
      this.layOut();
      seekBar.draw();
      this.redraw();
    };
    this.notify("");
    redrawAll();
    await startLinks(this);
    new ResizeObserver(redrawAll).observe(this.mapArea);
    themeListeners.push(redrawAll);
    for (const type of ["pointerdown", "pointerup", "pointercancel"])
      addEventListener(
        type,
        ({ target }) => (this.isPressed = type === "pointerdown" && target instanceof HTMLAnchorElement),
      );
    this.frame(performance.now());
  }

  /**
   * Shows a message above the map, together with what the page leaves out.
   * @param {string} text
   */
  notify(text) {
    setChildren(this.notice, text && el("b", {}, `${text} `), this.data.left_out);
    this.notice.hidden = !this.notice.textContent;
    this.layOut();
  }

  /** Puts two maps side by side, or one above the other if that shows them much larger. */
  layOut() {
    const { clientWidth: across, clientHeight: down } = this.mapArea;
    const [width, height] = this.mapSize();
    const [beside, above] = [Math.min(across / 2 / width, down / height), Math.min(across / width, down / 2 / height)];
    this.mapArea.classList.toggle("stacked", above > 1.4 * beside);
    this.camera.resize(this.mapViews[0].canvas.clientWidth, this.mapViews[0].canvas.clientHeight);
  }

  /** @param {string} scene */
  async showScene(scene) {
    if (scene === this.scene) return;
    this.scene = scene;
    const loaded = await Promise.all(this.mapViews.map((mapView) => mapView.load(scene)));
    if (scene !== this.scene) return; // another scene was chosen while this one loaded
    this.mapViews.forEach((mapView, side) => (mapView.sceneTracks = loaded[side]));
    this.controls.scene.selectedIndex = this.controls.sceneNames.indexOf(scene);
    this.seekBar.lanes = loaded.map((sceneTracks) =>
      sceneTracks ? marksOf(sceneTracks) : { npcDeaths: [], playerDeaths: [], milestones: [] },
    );
    this.seekBar.draw();
    if (!this.hasActor(this.selected)) this.selected = -1;
    this.seek(this.tick);
    this.layOut();
    this.showVisitedArea();
  }

  /** @param {number} tick */
  seek(tick) {
    this.tick = Math.min(Math.max(Math.round(tick) || 0, this.data.first), this.data.last);
    for (const mapView of this.mapViews) mapView.moveTo(this.tick);
    this.redraw();
  }

  /** @param {number} ticks */
  step(ticks) {
    this.isPlaying = false;
    this.seek(this.tick + ticks);
  }

  /**
   * Pauses at a tick, and scrolls the log there.
   * @param {number} tick
   */
  jump(tick) {
    this.step(tick - this.tick);
    this.log.showCurrent();
  }

  /**
   * Goes to the next death or milestone, and selects the actor that it is about.
   * @param {1 | -1} direction
   */
  stepToMark(direction) {
    this.jump(this.seekBar.markAfter(this.tick, direction));
    this.select(this.seekBar.actorAt(this.tick) ?? this.selected, true);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    if (isPlaying && this.tick === this.data.last) this.seek(this.data.first);
    Object.assign(this, { isPlaying, fraction: 0, playedAt: performance.now() });
    this.redraw();
  }

  /** @param {number} index */
  setSpeed(index) {
    this.speed = Math.min(Math.max(index, 0), speeds.length - 1);
    this.redraw();
  }

  /** @param {number} id */
  hasActor(id) {
    return this.mapViews.some(({ sceneTracks }) => sceneTracks?.tracksByActor.has(id));
  }

  selectedActor() {
    return this.mapViews.map((mapView) => mapView.actors.get(this.selected)).find((actor) => actor);
  }

  /** @param {number} id */
  select(id, bringsIntoView = false) {
    if (id !== this.selected) this.panel.scrollToCards();
    this.selected = id;
    const actor = this.selectedActor();
    if (bringsIntoView && actor && !this.camera.shows(actor, this.camera.framed ? 0 : -30)) this.camera.centreOn(actor);
    this.redraw();
  }

  /**
   * Selects the next actor on the map, in order of id.
   * @param {1 | -1} direction
   */
  selectNext(direction) {
    const ids = this.mapViews.flatMap((mapView) =>
      [...mapView.actors.values()].filter(isOnMap).map((actor) => actor.id),
    );
    ids.sort((a, b) => (a - b) * direction);
    if (ids.length > 0) this.select(ids.find((id) => (id - this.selected) * direction > 0) ?? ids[0], true);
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
    const maps = this.mapViews.flatMap((mapView) => (mapView.sceneTracks ? [mapView.sceneTracks.terrain.data] : []));
    return [Math.max(1, ...maps.map((one) => one.width)), Math.max(1, ...maps.map((one) => one.height))];
  }

  showWholeMap() {
    const [width, height] = this.mapSize();
    this.isFollowing = false;
    this.camera.frame([0, 0, width, height]);
    this.redraw();
  }

  /** Frames the part of the map that actors ever visit, which may be a small corner of the map. */
  showVisitedArea() {
    const margin = 6;
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis, index) => {
      const spans = this.mapViews.flatMap(({ sceneTracks }) =>
        sceneTracks ? [coordinateRange(sceneTracks, axis)] : [],
      );
      const least = Math.min(...spans.map((span) => span.least));
      const most = Math.max(...spans.map((span) => span.most));
      const side = this.mapSize()[index];
      return least > most ? [0, side] : [Math.max(least - margin, 0), Math.min(most + 1 + margin, side)];
    });
    this.camera.frame([left, top, right - left, bottom - top]);
  }

  async showDivergence() {
    if (this.divergenceAddress) await goToAddress(this, this.divergenceAddress);
  }

  redraw() {
    this.isStale = true;
    this.requestFrame();
  }

  requestFrame() {
    if (!this.isFrameRequested) requestAnimationFrame((now) => this.frame(now));
    this.isFrameRequested = true;
  }

  /** @param {number} now */
  playUntil(now) {
    // The elapsed time is capped, so that playback does not jump ahead after the tab has been hidden.
    this.fraction += (Math.min(Math.max(now - this.playedAt, 0), 250) * speeds[this.speed]) / this.data.tick_ms;
    this.playedAt = now;
    if (this.fraction >= 1) this.seek(this.tick + Math.floor(this.fraction));
    this.fraction %= 1;
    if (this.tick === this.data.last) this.setPlaying(false);
  }

  /** @param {number} now */
  frame(now) {
    if (this.isPlaying) this.playUntil(now);
    this.isFrameRequested = false;
    if (this.isPlaying) this.requestFrame();
    if (!this.isStale) return;
    this.isStale = false;
    const followed = this.isFollowing && this.selectedActor();
    if (followed) this.camera.centreOn(followed);
    for (const mapView of this.mapViews) mapView.draw();
    this.seekBar.moveHead(this.tick);
    this.controls.update();
    // During playback the text updates only five times a second, so that it can be read.
    if (!this.isPlaying || (now - this.panelUpdatedAt > 200 && !this.isPressed)) {
      this.panel.update();
      this.log.update();
      for (const mapView of this.mapViews) mapView.updateFeed();
      this.panelUpdatedAt = now;
    }
    // Browsers limit how often the address may change.
    clearTimeout(this.linkTimer);
    if (!this.isPlaying) this.linkTimer = setTimeout(() => saveAddress(this), 200);
  }
}

/** @param {ViewerData} data */
async function showViewer(data) {
  const viewer = new Viewer(data);
  Object.assign(window, { viewer }); // for tests, and for the browser's console
  await viewer.start();
}
