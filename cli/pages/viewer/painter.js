// Draws one tick of one scene on a canvas: the terrain, the actors, their ranges and the recent events.

const playerStateGroups = [
  { name: "player", colour: "sky", states: [] },
  { name: "fighting", colour: "blue", states: ["fight", "told_to_attack", "told_to_cast", "told_to_cast_at_cell"] },
  { name: "healing or resting", colour: "green", states: ["heal", "rest", "told_to_aid"] },
];
// How long a shell, a hit and a death stay visible on the map.
const shellMs = 700;
const hitMs = 200;
const deathMs = 3000;

/**
 * Actors that are drawn as one shape, because they share a cell or the view is zoomed far out. The shape is that of the
 * `front` actor.
 * @typedef {{front: Actor, members: Actor[]}} Stack
 */

/** @param {Actor} actor */
function isOnMap(actor) {
  return actor.hp > 0 && actor.state !== "offline";
}

/** @param {Actor} actor */
function colourOf(actor) {
  return groupOfState(actor.role.kind === "player" ? playerStateGroups : npcStateGroups, actor.state).colour;
}

/**
 * The actor with the highest priority is drawn at the front of its stack.
 * @param {Actor} actor @param {number} selected
 */
function drawPriority(actor, selected) {
  if (actor.id === selected) return 4;
  return actor.role.boss ? 3 : actor.role.kind === "player" ? 2 : actor.target >= 0 ? 1 : 0;
}

/** @param {Map<number, Actor>} actors @param {Camera} camera @param {number} selected */
function stacksOf(actors, camera, selected) {
  const cells = Math.ceil(4 / camera.scale);
  /** @type {Map<number, Stack>} */
  const stacks = new Map();
  for (const actor of actors.values()) {
    if (!isOnMap(actor) || actor.role.kind === "area" || !camera.shows(actor, 60)) continue;
    const key = Math.floor(actor.y / cells) * 16384 + Math.floor(actor.x / cells);
    const stack = stacks.get(key) ?? { front: actor, members: [] };
    if (stack.members.push(actor) === 1) stacks.set(key, stack);
    if (drawPriority(actor, selected) > drawPriority(stack.front, selected)) stack.front = actor;
  }
  return [...stacks.values()].sort((a, b) => drawPriority(a.front, selected) - drawPriority(b.front, selected));
}

/**
 * Reserves a box for a label, and returns false if another label is in the way. Here x and y are the box's centre.
 * @param {Box[]} taken @param {Box} box
 */
function reserveLabel(taken, box) {
  const [x, y, width, height] = box;
  const isFree = taken.every((one) => Math.abs(one[0] - x) >= (one[2] + width) / 2 || Math.abs(one[1] - y) >= height);
  if (isFree) taken.push(box);
  return isFree;
}

class Painter {
  /** @type {Box[]} */
  nameTags = [];

  /**
   * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {SceneTracks} sceneTracks
   * @param {number} tick @param {number} tickMs
   */
  constructor(context, camera, sceneTracks, tick, tickMs) {
    this.context = context;
    this.camera = camera;
    this.sceneTracks = sceneTracks;
    this.tick = tick;
    this.tickMs = tickMs;
  }

  /** @param {Map<number, Actor>} actors @param {Stack[]} stacks @param {Actor | undefined} selected */
  paint(actors, stacks, selected) {
    const { context, camera } = this;
    this.sceneTracks.terrain.draw(context, camera.screenX(-0.5), camera.screenY(-0.5), camera.scale);
    this.drawGridLines();
    for (const actor of actors.values()) this.drawHazard(actor);
    if (selected) this.drawRanges(selected);
    this.drawTargets(actors, selected);
    this.drawRecentEvents(actors);
    for (const stack of stacks) this.drawBody(stack);
    this.drawDifferences(actors, stacks);
    if (selected) this.drawSelection(selected);
    for (const stack of stacks) this.drawHealth(stack.front);
    this.drawCounts(stacks);
    if (selected) this.drawNameTag(selected);
    for (const { front } of stacks) if (front.role.boss && front !== selected) this.drawNameTag(front);
  }

  /** @param {string} name @param {number} width @param {number[]} dashes */
  stroke(name, width, alpha = 1, dashes = []) {
    Object.assign(this.context, { strokeStyle: colour(name), lineWidth: width, globalAlpha: alpha });
    this.context.setLineDash(dashes);
    this.context.stroke();
    this.context.setLineDash([]);
    this.context.globalAlpha = 1;
  }

  /** @param {string} name */
  fill(name, alpha = 1) {
    Object.assign(this.context, { fillStyle: colour(name), globalAlpha: alpha });
    this.context.fill();
    this.context.globalAlpha = 1;
  }

  /** @param {{x: number, y: number}} cell @param {number} pixels */
  circle(cell, pixels) {
    this.context.beginPath();
    this.context.arc(this.camera.screenX(cell.x), this.camera.screenY(cell.y), pixels, 0, 2 * Math.PI);
  }

  /**
   * Traces the circle around the cells within a radius. Distances round down, so the circle is wider than the radius.
   * @param {{x: number, y: number}} cell @param {number} radius
   */
  radiusCircle(cell, radius) {
    this.circle(cell, (radius + 0.75) * this.camera.scale);
  }

  /** @param {{x: number, y: number}} from @param {{x: number, y: number}} to */
  line(from, to) {
    this.context.moveTo(this.camera.screenX(from.x), this.camera.screenY(from.y));
    this.context.lineTo(this.camera.screenX(to.x), this.camera.screenY(to.y));
  }

  /** @param {string} text @param {number} x @param {number} y */
  label(text, x, y, name = "ink", size = 11) {
    const { context } = this;
    Object.assign(context, { font: `600 ${size}px ${colour("font")}`, textAlign: "center", textBaseline: "middle" });
    Object.assign(context, { strokeStyle: colour("floor"), lineWidth: 3, lineJoin: "round", fillStyle: colour(name) });
    context.strokeText(printable(text), x, y);
    context.fillText(printable(text), x, y);
  }

  /**
   * The radius of an actor's shape, in pixels.
   * @param {Actor} actor
   */
  sizeOf({ role }) {
    const usual = Math.max(this.camera.scale * (0.4 + (role.size ?? 0)), 2.6);
    return role.boss ? Math.max(usual, this.camera.scale * 0.62, 6) : usual;
  }

  drawGridLines() {
    const { camera } = this;
    const { width, height } = this.sceneTracks.terrain.data;
    if (camera.scale < 12) return;
    this.context.beginPath();
    const [across, down] = [camera.width / camera.scale / 2, camera.height / camera.scale / 2];
    for (let x = Math.max(Math.ceil(camera.x - across), 1); x < Math.min(camera.x + across, width); ++x)
      this.line({ x: x - 0.5, y: -0.5 }, { x: x - 0.5, y: height - 0.5 });
    for (let y = Math.max(Math.ceil(camera.y - down), 1); y < Math.min(camera.y + down, height); ++y)
      this.line({ x: -0.5, y: y - 0.5 }, { x: width - 0.5, y: y - 0.5 });
    this.stroke("wall", 1, 0.2);
  }

  /**
   * Draws an area effect, or the circle that a skill will hit when its warm-up ends.
   * @param {Actor} actor
   */
  drawHazard(actor) {
    const { sceneTracks, tick } = this;
    if (!isOnMap(actor)) return;
    if (actor.role.kind === "area") {
      this.radiusCircle(actor, actor.role.radius ?? 0);
      this.fill("pink", 0.3);
      return this.stroke("pink", 1.5);
    }
    const skill = sceneTracks.value(actor.actorTracks, sceneTracks.field.warmup_skill, tick);
    if (skill === 0) return;
    const [x, y, began, lands] = ["x", "y", "began", "lands"].map((name) =>
      sceneTracks.value(actor.actorTracks, sceneTracks.field[`warmup_${name}`], tick),
    );
    const pixels = (sceneTracks.radiusOf(skill, tick) + 0.75) * this.camera.scale;
    this.circle({ x, y }, pixels);
    this.stroke("pink", 1.5, 1, [4, 3]);
    this.circle({ x, y }, pixels * Math.min(Math.max((tick - began) / Math.max(lands - began, 1), 0), 1));
    this.fill("pink", 0.2);
  }

  /** @param {Actor} actor */
  drawRanges(actor) {
    const { sceneTracks, camera, context } = this;
    const { alert, leash, region } = actor.role;
    /** @param {string} field */
    const value = (field) => sceneTracks.value(actor.actorTracks, sceneTracks.field[field], this.tick);
    if (alert !== undefined) {
      this.radiusCircle(actor, alert);
      this.fill("yellow", 0.05);
      this.stroke("yellow", 1.5);
      this.label(`alert ${alert}`, camera.screenX(actor.x), camera.screenY(actor.y - alert - 0.75));
    }
    if (region) {
      const [x, y, width, height] = region;
      context.beginPath();
      context.rect(camera.screenX(x - 0.5), camera.screenY(y - 0.5), width * camera.scale, height * camera.scale);
      this.stroke("soft", 1.5, 1, [7, 5]);
      this.label("leash region", camera.screenX(x + width / 2 - 0.5), camera.screenY(y + height - 0.5));
    }
    if (leash === undefined) return;
    const centre = value("anchored") ? "anchor" : "home";
    const home = { x: value(`${centre}_x`), y: value(`${centre}_y`) };
    this.circle(home, leash * camera.scale);
    this.stroke("soft", 1.5, 1, [7, 5]);
    context.beginPath();
    this.line(home, actor);
    this.stroke("soft", 1, 0.8, [2, 3]);
    this.label("⌂", camera.screenX(home.x), camera.screenY(home.y), "soft", 15);
    this.label(`leash ${leash}`, camera.screenX(home.x), camera.screenY(home.y + leash));
  }

  /** @param {Map<number, Actor>} actors @param {Actor | undefined} selected */
  drawTargets(actors, selected) {
    const drawn = new Set(); // a crowd on one cell needs one line
    for (const ofPlayers of [false, true]) {
      this.context.beginPath();
      for (const actor of actors.values()) {
        const target = actors.get(actor.target);
        if (!target || (actor.role.kind === "player") !== ofPlayers || !isOnMap(actor)) continue;
        const key = ((actor.x * 8192 + actor.y) * 8192 + target.x) * 8192 + target.y;
        if (!drawn.has(key) && (this.camera.shows(actor) || this.camera.shows(target))) this.line(actor, target);
        drawn.add(key);
      }
      this.stroke(ofPlayers ? "blue" : "red", 1, drawn.size > 150 ? 0.22 : 0.45);
    }
    const target = selected && actors.get(selected.target);
    if (!selected || !target) return;
    this.context.beginPath();
    this.line(selected, target);
    this.stroke("ink", 2);
  }

  /**
   * Draws the shells, hits and deaths of the last moments.
   * @param {Map<number, Actor>} actors
   */
  drawRecentEvents(actors) {
    const { sceneTracks, tick, context, camera } = this;
    const { events, kind } = sceneTracks;
    const hits = [];
    const shells = [];
    const deathCells = new Set();
    context.beginPath();
    for (let i = sceneTracks.lastEventBy(tick); i >= 0 && (tick - events.tick[i]) * this.tickMs < deathMs; --i) {
      const ms = (tick - events.tick[i]) * this.tickMs;
      if (events.kind[i] === kind.shell && ms < shellMs) shells.push(i);
      if (events.kind[i] === kind.attack && ms < hitMs && hits.length < 200) hits.push(i);
      if (events.kind[i] !== kind.death || sceneTracks.roleOf(events.id[i])?.kind === "area") continue;
      const [x, y, half] = [events.a[i], events.b[i], Math.max(0.28, 2 / camera.scale)];
      if (deathCells.size === deathCells.add(y * 16384 + x).size) continue;
      for (const side of [half, -half]) this.line({ x: x - half, y: y - side }, { x: x + half, y: y + side });
    }
    this.stroke("soft", 1.5, 0.8);
    for (const i of hits) {
      const [from, to] = [actors.get(events.id[i]), actors.get(events.other[i] - 1)];
      if (!from || !to || from.role.kind === "gun") continue;
      context.beginPath();
      this.line(from, to);
      this.stroke(from.role.kind === "player" ? "blue" : "red", 2, 0.75);
    }
    for (const i of shells) {
      const cell = { x: events.a[i], y: events.b[i] };
      const strength = 1 - ((tick - events.tick[i]) * this.tickMs) / shellMs;
      this.radiusCircle(cell, sceneTracks.radiusOf(events.code[i], tick));
      this.fill("red", 0.35 * strength);
      this.stroke("red", 2, strength);
      context.beginPath();
      this.line(actors.get(events.id[i]) ?? cell, cell);
      this.stroke("red", 1.5, strength, [2, 4]);
    }
  }

  /**
   * Draws a stack. The shape shows the front actor's kind, and the colour shows its state.
   * @param {Stack} stack
   */
  drawBody({ front, members }) {
    const { context } = this;
    const [x, y] = [this.camera.screenX(front.x), this.camera.screenY(front.y)];
    const size = this.sizeOf(front) + Math.max(Math.log2(members.length) - 3, 0) * 1.3;
    /** @param {number} corners @param {number} radius @param {number} turn */
    const polygon = (corners, radius, turn) => {
      context.beginPath();
      for (let i = 0; i < corners; ++i) {
        const angle = 2 * Math.PI * (i / corners + turn);
        context.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
      }
      context.closePath();
    };
    if (front.role.kind === "player") polygon(4, size * 1.3, 0);
    else if (front.role.kind === "gun") polygon(3, size * 1.45, 0);
    else if (front.role.kind === "monster") this.circle(front, size);
    else polygon(4, size * 1.25, 1 / 8);
    const tint = colourOf(front);
    this.fill(tint);
    if (front.role.boss || size > 4) this.stroke(front.role.boss ? "ink" : "floor", front.role.boss ? 2 : 1);
    // To a red-green colour-blind reader, pink and green look like the grey of "at peace", so both get a dot.
    if (tint !== "pink" && tint !== "green") return;
    this.circle(front, size * (tint === "pink" ? 0.55 : 0.4));
    this.fill(tint === "pink" ? "floor" : "ink");
  }

  /** @param {Actor} actor */
  drawHealth(actor) {
    if (actor.hp >= actor.role.hp || (this.camera.scale < 6 && !actor.role.boss)) return;
    const size = this.sizeOf(actor);
    const [width, height] = [Math.max(size * 2.2, 8), size > 5 ? 3 : 2];
    const [left, top] = [
      this.camera.screenX(actor.x) - width / 2,
      this.camera.screenY(actor.y) - size * 1.3 - height - 3,
    ];
    this.context.fillStyle = colour("faint");
    this.context.fillRect(left, top, width, height);
    this.context.fillStyle = colour("ink");
    this.context.fillRect(left, top, Math.max((width * actor.hp) / actor.role.hp, 1), height);
  }

  /** @param {Map<number, Actor>} actors @param {Stack[]} stacks */
  drawDifferences(actors, stacks) {
    const differing = stacks.filter(({ members }) => members.some((actor) => actor.differs));
    const areFew = [...actors.values()].filter((actor) => actor.differs).length <= 20;
    this.context.beginPath();
    for (const { front } of differing) {
      const half = this.sizeOf(front) * 1.2 + (areFew ? 5 : 1);
      this.context.rect(this.camera.screenX(front.x) - half, this.camera.screenY(front.y) - half, 2 * half, 2 * half);
    }
    this.stroke("pink", areFew ? 2 : 1);
  }

  /**
   * Labels each stack with its number of actors. Where labels would overlap, the larger stack gets its label.
   * @param {Stack[]} stacks
   */
  drawCounts(stacks) {
    const { camera } = this;
    /** @type {Box[]} */
    const taken = [];
    const crowded = stacks
      .filter(({ members }) => members.length > 1)
      .sort((a, b) => b.members.length - a.members.length);
    for (const { front, members } of crowded.slice(0, 400)) {
      const text = String(members.length);
      const offset = this.sizeOf(front) * 0.8;
      const [x, y, width] = [camera.screenX(front.x) + offset, camera.screenY(front.y) + offset, text.length * 6.5 + 4];
      if (reserveLabel(taken, [x, y, width, 12])) this.label(text, x, y, "ink", 10);
    }
  }

  /** @param {Actor} actor */
  drawNameTag(actor) {
    const name = actor.role.name.slice(0, 40);
    const [x, y] = [this.camera.screenX(actor.x), this.camera.screenY(actor.y) - this.sizeOf(actor) * 1.3 - 16];
    if (reserveLabel(this.nameTags, [x, y, name.length * 8, 14])) this.label(name, x, y, "ink", 12);
  }

  /** @param {Actor} actor */
  drawSelection(actor) {
    this.circle(actor, this.sizeOf(actor) * 1.3 + 1);
    this.stroke("floor", 4);
    this.stroke("ink", 2, 1, isOnMap(actor) ? [] : [3, 3]);
  }
}
