// The viewer's buttons, menus, search box and keyboard shortcuts.

const speeds = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];

/** @param {Viewer} viewer */
function searchBox(viewer) {
  const find = el("input", { type: "search", placeholder: "Find an id or name", "aria-label": "Find an actor" });
  find.addEventListener("input", () => find.setCustomValidity(""));
  find.addEventListener("keydown", async ({ key }) => {
    if (key !== "Enter") return;
    find.setCustomValidity((await findActor(viewer, find.value)) ? "" : "Nobody in this page has that id or name.");
    if (find.reportValidity()) find.blur();
  });
  return find;
}

/** The bars above and below the map. */
class Controls {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { data } = viewer;
    this.viewer = viewer;
    /** @param {string} label @param {string} name @param {string} key @param {() => void} act */
    const tool = (label, name, key, act) => button(label, act, { "aria-label": name, title: `${name} (${key})` });
    this.play = button("Play", () => viewer.setPlaying(!viewer.isPlaying), { class: "primary", title: "Space" });
    this.speed = menu(
      "Speed",
      speeds.map((speed) => `${speed}×`),
      (index) => viewer.setSpeed(index),
    );
    this.sceneNames = [...data.scenes].sort();
    this.scene = menu("Scene", this.sceneNames, (index) => viewer.showScene(this.sceneNames[index]));
    this.follow = tool("Follow", "Follow the selected actor", "F", () => viewer.toggleFollowing());
    this.clock = el("b", { class: "clock" });
    this.tick = el("input", {
      type: "number",
      min: String(data.first),
      max: String(data.last),
      "aria-label": "Go to tick",
    });
    this.tick.addEventListener("change", () => viewer.jump(Number(this.tick.value)));

    const seeds = [...new Set(data.runs.map((run) => run.seed))];
    this.top = el(
      "header",
      {},
      el("h1", {}, viewer.title),
      el("span", { class: "soft roomy" }, `seed ${seeds.join(" and ")}`),
      data.scenes.length > 1 && this.scene,
      el("span", { class: "gap roomy" }),
      searchBox(viewer),
      copyButton("Copy link", () => saveAddress(viewer)),
      startTheme(),
    );
    this.bottom = el(
      "div",
      { class: "controls" },
      this.play,
      tool("‹", "Step back", "←", () => viewer.step(-1)),
      tool("›", "Step forward", "→", () => viewer.step(1)),
      tool("‹×", "Previous death or mark", "[", () => viewer.stepToMark(-1)),
      tool("×›", "Next death or mark", "]", () => viewer.stepToMark(1)),
      this.speed,
      this.clock,
      el("label", { class: "soft roomy" }, "tick ", this.tick),
      viewer.divergenceAddress &&
        el(
          "span",
          { class: "roomy" },
          tool("First divergence", "First divergence", "V", () => viewer.showDivergence()),
        ),
    );
    this.overMap = el(
      "div",
      { class: "controls over-map" },
      this.follow,
      el(
        "span",
        { class: "roomy" },
        tool("−", "Zoom out", "−", () => viewer.zoom(1 / 1.5)),
      ),
      el(
        "span",
        { class: "roomy" },
        tool("+", "Zoom in", "+", () => viewer.zoom(1.5)),
      ),
      tool("Whole map", "Whole map", "0", () => viewer.showWholeMap()),
    );
    // A small screen has room for either the card or the log.
    const tabs = ["Card", "Log"].map((name) =>
      button(
        name,
        () => {
          document.body.dataset.tab = name;
          for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.textContent === name));
          viewer.log.showCurrent();
        },
        { "aria-pressed": String(name === "Card") },
      ),
    );
    this.tabs = el("div", { class: "tabs" }, ...tabs);
    addEventListener("keydown", (event) => this.press(event));
  }

  update() {
    const { viewer } = this;
    if (this.play.textContent !== (viewer.isPlaying ? "Pause" : "Play"))
      setChildren(this.play, viewer.isPlaying ? "Pause" : "Play");
    setChildren(this.clock, clockText(viewer.tick * viewer.data.tick_ms, 2));
    if (document.activeElement !== this.tick) this.tick.value = String(viewer.tick);
    if (document.activeElement !== this.speed || !viewer.isPlaying) this.speed.selectedIndex = viewer.speed;
    this.follow.setAttribute("aria-pressed", String(viewer.isFollowing));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { viewer } = this;
    const { target, key } = event;
    const isOwnKey =
      (target instanceof HTMLInputElement && (target.type !== "checkbox" || key === " ")) ||
      (target instanceof Element &&
        target.matches("select, #log .log:focus-visible") &&
        /^(Arrow(Up|Down)| )$/.test(key)) ||
      (key === " " && target instanceof HTMLElement && target.matches(":is(button, summary):focus-visible"));
    if (isOwnKey || event.ctrlKey || event.metaKey || event.altKey) return;
    const ticks = event.shiftKey ? Math.ceil(1000 / viewer.data.tick_ms) : 1;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const actions = {
      " ": () => viewer.setPlaying(!viewer.isPlaying),
      arrowleft: () => viewer.step(-ticks),
      arrowright: () => viewer.step(ticks),
      arrowup: () => viewer.setSpeed(viewer.speed + 1),
      arrowdown: () => viewer.setSpeed(viewer.speed - 1),
      home: () => viewer.jump(viewer.data.first),
      end: () => viewer.jump(viewer.data.last),
      "[": () => viewer.stepToMark(-1),
      "]": () => viewer.stepToMark(1),
      "+": () => viewer.zoom(1.5),
      "=": () => viewer.zoom(1.5),
      "-": () => viewer.zoom(1 / 1.5),
      0: () => viewer.showWholeMap(),
      w: () => viewer.camera.drag(0, 60),
      a: () => viewer.camera.drag(60, 0),
      s: () => viewer.camera.drag(0, -60),
      d: () => viewer.camera.drag(-60, 0),
      n: () => viewer.selectNext(1),
      p: () => viewer.selectNext(-1),
      f: () => viewer.toggleFollowing(),
      v: () => viewer.showDivergence(),
      escape: () => viewer.select(-1),
    };
    const action = actions[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
    viewer.redraw();
  }
}
