// The seek bar below the map, which the legend calls the timeline. It shows deaths and milestones, and moves the
// viewer to the tick under the pointer.

/**
 * A boss's spawn or death, a trigger, or the start of a wave.
 * @typedef {{tick: number, sign: string, text: string, id: number}} Milestone
 */

/**
 * Collects the marks of one lane: the ticks of a scene's deaths, and the scene's milestones.
 * @param {SceneTracks} sceneTracks
 */
function marksOf(sceneTracks) {
  const { events, kind } = sceneTracks;
  /** @type {{npcDeaths: number[], playerDeaths: number[], milestones: Milestone[]}} */
  const marks = { npcDeaths: [], playerDeaths: [], milestones: [] };
  for (let i = 0; i < events.kind.length; ++i) {
    const [what, tick] = [events.kind[i], events.tick[i]];
    if (what === kind.trigger || what === kind.wave)
      marks.milestones.push({ tick, sign: "⚑", text: el("p", {}, ...eventParts(sceneTracks, i)).innerText, id: -1 });
    if (what !== kind.death && what !== kind.spawn) continue;
    const role = sceneTracks.roleOf(events.id[i]);
    const dies = what === kind.death;
    if (role?.boss)
      marks.milestones.push({
        tick,
        sign: dies ? "★" : "☆",
        text: `${role.name} ${dies ? "dies" : "appears"}`,
        id: events.id[i],
      });
    if (dies && role?.kind !== "area") (role?.kind === "player" ? marks.playerDeaths : marks.npcDeaths).push(tick);
  }
  return marks;
}

/** Each run has a lane. NPC deaths are bars above the lane's line, and player deaths are bars below the line. */
class SeekBar {
  static margin = 22;

  /** @type {ReturnType<typeof marksOf>[]} */
  lanes = [];

  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { first, last, runs } = viewer.data;
    this.viewer = viewer;
    this.canvas = el("canvas");
    this.head = el("div", { class: "playhead" });
    const range = { "aria-valuemin": String(first), "aria-valuemax": String(last) };
    const slider = { class: "seek-bar", role: "slider", tabindex: "0", "aria-label": "Tick", ...range };
    this.element = el("div", slider, this.canvas, this.head);
    this.element.style.setProperty("--lanes", String(runs.length));
    this.canvas.addEventListener("pointerdown", (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      viewer.jump(this.milestonesAt(event.offsetX, event.offsetY)[0]?.tick ?? this.tickAt(event.offsetX));
    });
    this.canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
      if (this.canvas.hasPointerCapture(pointerId)) viewer.jump(this.tickAt(x));
      const near = this.milestonesAt(x, y)
        .slice(0, 8)
        .map((mark) => mark.text);
      this.canvas.title = printable([clockText(this.tickAt(x) * viewer.data.tick_ms), ...near].join("\n"));
    });
  }

  /** The style sheet sets the height, which is less on a phone. The labels of the time axis take 18 pixels. */
  get laneHeight() {
    return (this.canvas.clientHeight - 18) / this.viewer.mapViews.length;
  }

  /** @param {number} tick */
  xOf(tick) {
    const { first, last } = this.viewer.data;
    return (
      SeekBar.margin + ((tick - first) / Math.max(last - first, 1)) * (this.canvas.clientWidth - 2 * SeekBar.margin)
    );
  }

  /** @param {number} x */
  tickAt(x) {
    const { first, last } = this.viewer.data;
    const share = (x - SeekBar.margin) / (this.canvas.clientWidth - 2 * SeekBar.margin);
    return Math.round(first + Math.min(Math.max(share, 0), 1) * (last - first));
  }

  /** @param {number} x @param {number} y */
  milestonesAt(x, y) {
    const lane = y % this.laneHeight < this.laneHeight * 0.36 ? this.lanes[Math.floor(y / this.laneHeight)] : undefined;
    return lane?.milestones.filter((mark) => Math.abs(this.xOf(mark.tick) - x) < 6) ?? [];
  }

  /**
   * The tick of the next death or milestone, forwards or backwards.
   * @param {number} tick @param {1 | -1} direction
   */
  markAfter(tick, direction) {
    const all = this.lanes.flatMap((lane) =>
      lane.npcDeaths.concat(
        lane.playerDeaths,
        lane.milestones.map((mark) => mark.tick),
      ),
    );
    const away = all.reduce(
      (least, one) => ((one - tick) * direction > 0 ? Math.min(least, Math.abs(one - tick)) : least),
      Infinity,
    );
    return away === Infinity ? tick : tick + away * direction;
  }

  /**
   * The actor that the marks of a tick are about: a boss, or else a player that died, or else an NPC that died.
   * @param {number} tick
   */
  actorAt(tick) {
    const boss = this.lanes.flatMap((lane) => lane.milestones).find((mark) => mark.tick === tick && mark.id >= 0);
    const dead = this.viewer.mapViews.flatMap(({ sceneTracks }) => {
      const found = [];
      for (let i = sceneTracks?.lastEventBy(tick) ?? -1; sceneTracks?.events.tick[i] === tick; --i) {
        const id = sceneTracks.events.id[i];
        if (sceneTracks.events.kind[i] === sceneTracks.kind.death)
          found.unshift({ id, kind: sceneTracks.roleOf(id)?.kind });
      }
      return found.filter(({ kind }) => kind !== "area");
    });
    return (boss ?? dead.find(({ kind }) => kind === "player") ?? dead[0])?.id;
  }

  /** @param {number} tick */
  moveHead(tick) {
    this.head.style.transform = `translateX(${this.xOf(tick)}px)`;
    this.element.setAttribute("aria-valuenow", String(tick));
  }

  draw() {
    const { first, last, tick_ms: tickMs, divergence } = this.viewer.data;
    const context = clearedContext(this.canvas);
    const bottom = this.lanes.length * this.laneHeight;
    Object.assign(context, { font: `11px ${colour("font")}`, textAlign: "center", textBaseline: "middle" });
    if (divergence?.tick && divergence.tick <= last) {
      const x = this.xOf(Math.max(divergence.tick, first));
      Object.assign(context, { fillStyle: colour("pink"), globalAlpha: 0.1 });
      context.fillRect(x, 0, this.xOf(last) - x, bottom);
      context.globalAlpha = 1;
      if (divergence.tick >= first) context.fillRect(x - 1, 0, 2, bottom);
    }
    const step = roundInterval((last - first) * tickMs, this.canvas.clientWidth / 90);
    for (let ms = Math.ceil((first * tickMs) / step) * step; ms <= last * tickMs; ms += step) {
      const x = this.xOf(ms / tickMs);
      context.fillStyle = colour("line");
      context.fillRect(x, 0, 1, bottom + 3);
      context.fillStyle = colour("soft");
      context.fillText(clockText(ms), Math.min(Math.max(x, 14), this.canvas.clientWidth - 16), bottom + 11);
    }
    this.drawLanes(context);
  }

  /** @param {CanvasRenderingContext2D} context */
  drawLanes(context) {
    const barWidth = 4;
    /** @param {number[]} ticks */
    const bars = (ticks) => {
      /** @type {Map<number, number>} */
      const counts = new Map();
      const [start, perTick] = [this.xOf(0), this.xOf(1) - this.xOf(0)];
      for (const tick of ticks) {
        const x = Math.round((start + tick * perTick) / barWidth) * barWidth;
        counts.set(x, (counts.get(x) ?? 0) + 1);
      }
      return counts;
    };
    const all = this.lanes.map((lane) => [bars(lane.npcDeaths), bars(lane.playerDeaths)]);
    const most = Math.max(1, ...all.flat().map((counts) => Math.max(0, ...counts.values())));
    this.lanes.forEach((lane, index) => {
      const { first, last, runs } = this.viewer.data;
      const middle = (index + 0.68) * this.laneHeight;
      context.fillStyle = colour("faint");
      context.fillRect(
        this.xOf(first),
        middle - 1,
        Math.max(this.xOf(Math.min(last, runs[index].last)) - this.xOf(first), 0),
        2,
      );
      all[index].forEach((counts, ofPlayers) => {
        context.fillStyle = colour(ofPlayers ? "blue" : "red");
        for (const [x, count] of counts) {
          const height = 2 + (this.laneHeight / 4) * Math.sqrt(count / most);
          context.fillRect(x - 1.5, ofPlayers ? middle + 1 : middle - 1 - height, barWidth - 1, height);
        }
      });
      Object.assign(context, {
        font: `${this.laneHeight < 40 ? 10 : 14}px ${colour("font")}`,
        fillStyle: colour("ink"),
      });
      context.fillText(this.viewer.mapViews[index].letter, 6, middle);
      // Bosses are drawn first, so that a trigger at the same moment does not hide a boss.
      const taken = new Set();
      for (const mark of [...lane.milestones].sort((a, b) => a.sign.localeCompare(b.sign))) {
        const spot = Math.round(this.xOf(mark.tick) / 10);
        if (!taken.has(spot)) context.fillText(mark.sign, this.xOf(mark.tick), middle - this.laneHeight * 0.47);
        taken.add(spot);
      }
    });
  }
}
