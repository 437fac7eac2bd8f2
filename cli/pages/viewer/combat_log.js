// The combat log: every event of the scene, as a list that can be filtered and scrolled.

/** The choices of the log's menu, each with the wordings that it shows. The last choice shows all. */
const logChoices = Object.entries({
  Combat: "attack miss heal shell death status warmup aim channel interrupt fizzle area summon trigger wave win lose",
  Deaths: "death",
  Damage: "attack miss shell death",
  Healing: "heal overheal",
  "Casts and statuses": "status status_end cast warmup aim channel interrupt fizzle area summon",
  Decisions: "state",
  Loot: "drop pickup gather",
  Everything: "",
});

/**
 * Makes a test of whether an event's line has a word. A number has to be an actor's id. The test builds no text, since
 * a scene may have millions of events.
 * @param {SceneTracks} sceneTracks @param {string} word in lower case
 * @returns {(index: number, wording: string) => boolean}
 */
function wordTest(sceneTracks, word) {
  const { events, run } = sceneTracks;
  const isId = /^…?\d+$/.test(word);
  /** @param {string} text */
  const has = (text) => text.toLowerCase().replaceAll("_", " ").includes(word.replaceAll("_", " "));
  /** @template Key @param {Iterable<[Key, string]>} entries */
  const keysWithWord = (entries) => new Set([...entries].flatMap(([key, text]) => (has(text) ? [key] : [])));
  const ids = new Set(
    [...sceneTracks.tracksByActor.keys()].filter((id) =>
      isId ? isIdWord(id, word) || sceneTracks.nameOf(id).split(" ").includes(word) : has(sceneTracks.nameOf(id)),
    ),
  );
  const [names, states, reasons] = [sceneTracks.names, run.states.entries(), run.reasons.entries()].map(keysWithWord);
  const wordings = keysWithWord([...eventWords].map(([key, words]) => [key, words.replace(/{\w+}/g, "")]));
  const isAbsorbed = has("absorbed");
  return (i, wording) => {
    if (ids.has(events.id[i]) || ids.has(events.other[i] - 1)) return true;
    if (wording === "state") return reasons.has(events.code[i]) || states.has(events.a[i]) || states.has(events.b[i]);
    if (wording === "attack" && events.d[i] > 0 && isAbsorbed) return true;
    return wordings.has(wording) || names.has(events.code[i]) || (wording !== "drop" && names.has(events.c[i]));
  };
}

/**
 * The indexes of the events that pass a filter.
 * @param {SceneTracks} sceneTracks @param {string} wordings @param {string} text @param {number} id or -1 for everybody
 */
function filterEvents(sceneTracks, wordings, text, id) {
  const wanted = new Set(wordings.split(" "));
  const tests = wordsOf(text).map((word) => wordTest(sceneTracks, word));
  const all = id < 0 ? null : sceneTracks.eventsOf(id);
  const found = [];
  for (let n = 0; n < (all ?? sceneTracks.events.kind).length; ++n) {
    const index = all ? all[n] : n;
    const wording = wordingOf(sceneTracks, index);
    if (wording && (!wordings || wanted.has(wording)) && tests.every((test) => test(index, wording))) found.push(index);
  }
  return found;
}

/** One run's lines. Only a window of them is in the page, and the window moves as the list is scrolled. */
class LogList {
  static windowLength = 160;

  /** @type {number[]} */
  indexes = [];
  /** The place in `indexes` of the window's first line. */
  start = 0;
  /** The places of the first and the last line of the latest tick that has been played. */
  current = [-1, -1];

  /** @param {MapView} mapView */
  constructor(mapView) {
    this.mapView = mapView;
    this.element = el("ol", { class: "log", tabindex: "0", "aria-label": `The combat log of ${mapView.run.file}` });
    this.element.addEventListener("scroll", () => {
      const { scrollTop, scrollHeight, clientHeight } = this.element;
      if (scrollTop < 200) this.moveWindow(this.start - LogList.windowLength / 4);
      else if (scrollHeight - clientHeight - scrollTop < 200) this.moveWindow(this.start + LogList.windowLength / 4);
    });
  }

  /** @param {number} place @returns {HTMLElement | undefined} */
  lineAt(place) {
    return /** @type {HTMLElement} */ (this.element.children[place - this.start]);
  }

  /** @param {number[]} indexes */
  fill(indexes) {
    Object.assign(this, { indexes, start: 0, current: [-1, -1] });
    setChildren(this.element);
  }

  /**
   * Lines that stay in the window keep their elements and their places on the screen, and so keep the focus too.
   * @param {number} wanted
   */
  moveWindow(wanted) {
    const { element, indexes } = this;
    const { sceneTracks } = this.mapView;
    if (!sceneTracks) return;
    const start = Math.max(Math.min(wanted, indexes.length - LogList.windowLength), 0);
    const end = Math.min(start + LogList.windowLength, indexes.length);
    const keptEnd = Math.min(end, this.start + element.children.length);
    const keptStart = Math.max(start, this.start);
    const anchor = keptStart < keptEnd ? this.lineAt(keptStart) : undefined;
    const offset = (anchor?.offsetTop ?? 0) - element.scrollTop;
    [...element.children].forEach((line, i) => (this.start + i < start || this.start + i >= end) && line.remove());
    /** @param {number} from @param {number} to */
    const lines = (from, to) =>
      indexes.slice(from, to).map((index) => {
        const attributes = { "data-wording": wordingOf(sceneTracks, index) };
        return logLine(sceneTracks, sceneTracks.events.tick[index], eventParts(sceneTracks, index), attributes);
      });
    element.prepend(...lines(start, anchor ? keptStart : end));
    if (anchor) element.append(...lines(keptEnd, end));
    if (anchor && start !== this.start) element.scrollTop = anchor.offsetTop - offset;
    this.start = start;
    this.markTime();
  }

  markTime() {
    const { sceneTracks, tick } = this.mapView;
    [...this.element.children].forEach((line, i) => {
      const at = sceneTracks?.events.tick[this.indexes[this.start + i]] ?? 0;
      line.className = at > tick ? "later" : at === tick ? "now" : "";
    });
  }

  showsCurrent() {
    const { scrollTop, clientHeight, children } = this.element;
    const [first, last] = this.current;
    if (children.length === 0 || clientHeight === 0) return true;
    const top = this.lineAt(Math.max(first, this.start));
    const bottom = this.lineAt(Math.min(Math.max(last, 0), this.start + children.length - 1));
    if (!top || !bottom) return false;
    return top.offsetTop < scrollTop + clientHeight && bottom.offsetTop + bottom.offsetHeight > scrollTop;
  }

  /**
   * Marks the lines of the tick on screen. The list follows them unless the user has scrolled away from them.
   * @param {boolean} mustShow whether to bring them back into view even then
   */
  update(mustShow) {
    const { element, indexes } = this;
    const { sceneTracks, tick } = this.mapView;
    if (!sceneTracks || indexes.length === 0) return;
    /** @param {number} at */
    const placeBy = (at) => indexOfTick(indexes, 0, indexes.length, sceneTracks.lastEventBy(at));
    const last = placeBy(tick);
    const first = last < 0 ? 0 : placeBy(sceneTracks.events.tick[indexes[last]] - 1) + 1;
    const follows = mustShow || element.children.length === 0 || (last !== this.current[1] && this.showsCurrent());
    this.current = [first, last];
    if (!follows) return this.markTime();
    this.moveWindow(first - LogList.windowLength / 2);
    const top = this.lineAt(first)?.offsetTop ?? 0;
    const below = this.lineAt(last + 1) ?? this.lineAt(last);
    const bottom = below ? below.offsetTop + below.offsetHeight : Infinity;
    element.scrollTop = Math.min(Math.max(mustShow ? 0 : element.scrollTop, bottom - element.clientHeight), top);
  }
}

/** The log's filters, and a list for each run. */
class CombatLog {
  /**
   * The filters and the scenes that the lists were last filled for.
   * @type {unknown[]}
   */
  filledFor = [];
  mustShowCurrent = true;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.lists = viewer.mapViews.map((mapView) => new LogList(mapView));
    const names = logChoices.map(([name]) => name);
    this.choice = menu("Kinds of event", names, () => viewer.redraw());
    this.text = el("input", { type: "search", placeholder: "Name, id or skill", "aria-label": "Filter the log" });
    this.onlySelected = el("input", { type: "checkbox", checked: "" });
    this.selectedLabel = el("label", { title: "Only the lines of the selected actor" }, this.onlySelected, "Selected");
    this.count = el("span", { class: "soft line-count" });
    const now = button("Now", () => this.showCurrent(), { title: "Scroll to the tick on screen" });
    const filters = el("div", { class: "filters" }, this.choice, this.text, this.selectedLabel, this.count, now);
    filters.addEventListener("input", () => viewer.redraw());
    const lists = el("div", { class: "logs" }, ...this.lists.map((list) => list.element));
    this.element = el("section", { id: "log", "aria-label": "Combat log" }, filters, lists);
  }

  showCurrent() {
    this.mustShowCurrent = true;
    this.viewer.redraw();
  }

  update() {
    const { selected, mapViews } = this.viewer;
    const id = this.onlySelected.checked ? selected : -1;
    const [, wordings] = logChoices[this.choice.selectedIndex];
    const wanted = [id, wordings, this.text.value, ...mapViews.map((mapView) => mapView.sceneTracks)];
    if (wanted.some((part, i) => part !== this.filledFor[i])) {
      this.filledFor = wanted;
      const focused = this.lists.find((list) => list.element.contains(document.activeElement));
      for (const list of this.lists) {
        const { sceneTracks } = list.mapView;
        list.fill(sceneTracks ? filterEvents(sceneTracks, wordings, this.text.value, id) : []);
      }
      focused?.element.focus();
      const counts = this.lists.map(({ indexes, mapView }) => `${mapView.letter} ${counted(indexes.length, "line")}`);
      setChildren(this.count, counts.join(", ").trim());
    }
    this.selectedLabel.hidden = selected < 0;
    for (const list of this.lists) list.update(this.mustShowCurrent);
    this.mustShowCurrent = false;
  }
}
