// Draws one tick of one scene on a canvas: the terrain, the actors, their ranges and the recent events.

const playerStateGroups = [
  { name: "player", colour: "sky", states: [] },
  { name: "fighting", colour: "blue", states: ["fight", "told_to_attack", "told_to_cast", "told_to_cast_at_cell"] },
  { name: "healing or resting", colour: "green", states: ["heal", "rest", "told_to_aid"] },
];

/**
 * Actors that are drawn as one shape, because they share a cell or the view is zoomed far out. The shape is that of the
 * `front` actor.
 * @typedef {{front: Actor, members: Actor[]}} Stack
 */

/** @param {Actor} actor */
function isOnMap(actor) {
  return actor.hp > 0 && actor.state !== "offline";
}

/**
 * A gun is recorded as idle, though it never stops firing.
 * @param {Actor} actor
 */
function stateText({ role, state }) {
  return role.kind === "gun" && state === "idle" ? "firing" : state;
}

/** @param {Actor} actor */
function colourOf(actor) {
  if (stateText(actor) === "firing") return "red";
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

class Painter {
  /** @param {Brush} brush @param {MapView} mapView @param {SceneTracks} sceneTracks @param {number} selected */
  constructor(brush, { actors, stacks, effects, tick }, sceneTracks, selected) {
    this.brush = brush;
    this.camera = brush.camera;
    this.sceneTracks = sceneTracks;
    this.actors = actors;
    this.stacks = stacks;
    this.effects = effects;
    this.tick = tick;
    this.selected = actors.get(selected);
    const own = effects.blasts.filter((blast) => blast.id === selected);
    /** While the selected actor has a blast, other attacks stay faint and unmarked, so that it can be told from them. */
    this.isFocused = own.length > 0;
    this.mainBlasts = this.isFocused ? own : effects.blasts;
    /**
     * Labels are written last, so that no shape covers one.
     * @type {Parameters<Brush["label"]>[]}
     */
    this.labels = [];
  }

  paint() {
    const { brush, camera, selected, stacks, effects } = this;
    this.sceneTracks.terrain.draw(brush.context, camera.screenX(-0.5), camera.screenY(-0.5), camera.scale);
    this.drawGridLines();
    if (selected) this.addNameTag(selected);
    this.drawAreas();
    for (const blast of effects.blasts) this.drawBlast(blast);
    if (selected && isOnMap(selected)) this.drawRanges(selected);
    this.drawItems();
    this.drawDeaths();
    this.drawTargets();
    this.drawHits();
    for (const stack of stacks) this.drawStack(stack);
    this.drawVictims();
    for (const blast of this.mainBlasts) this.drawAim(blast);
    this.drawDifferences();
    if (selected) this.drawSelection(selected);
    this.drawBars();
    for (const { front } of stacks) if (front.role.boss && front !== selected) this.addNameTag(front);
    this.addCounts();
    for (const label of this.labels) brush.label(...label);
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
    const { brush, camera } = this;
    const { width, height } = brush.map;
    if (camera.scale < 12) return;
    brush.context.beginPath();
    const [across, down] = [camera.width / camera.scale / 2, camera.height / camera.scale / 2];
    for (let x = Math.max(Math.ceil(camera.x - across), 1); x < Math.min(camera.x + across, width); ++x)
      brush.line({ x: x - 0.5, y: -0.5 }, { x: x - 0.5, y: height - 0.5 });
    for (let y = Math.max(Math.ceil(camera.y - down), 1); y < Math.min(camera.y + down, height); ++y)
      brush.line({ x: -0.5, y: y - 0.5 }, { x: width - 0.5, y: y - 0.5 });
    brush.stroke("wall", 1, 0.2);
  }

  /** Draws the cells of each area, and the cells that each warm-up or channel is about to cover. */
  drawAreas() {
    const { brush } = this;
    for (const actor of this.actors.values()) {
      if (actor.role.kind !== "area" || !isOnMap(actor)) continue;
      const extraRadius = this.sceneTracks.value(actor.actorTracks, "warmup.warmup_radius", this.tick);
      brush.shade({ cell: actor, radius: (actor.role.radius ?? 0) + extraRadius }, "pink", 0.3);
    }
    for (const cast of this.effects.casts) {
      const { caster, skill } = cast;
      // A skill without a radius follows its target, so it threatens no cell.
      const isAtCell = cast.radius || skill?.leaves_area || skill?.target === "ground" || caster.role.kind === "gun";
      if (!skill || !isAtCell) continue;
      brush.shade(cast, skill.supports ? "green" : "pink", 0.2 * (cast.isChannel ? 1 : cast.share), 1, [4, 3]);
    }
  }

  /** @param {Blast} blast */
  strengthOf(blast) {
    if (this.isFocused && blast.id !== this.selected?.id) return 0.2;
    return 1 - (0.8 * (this.tick - blast.tick) * this.sceneTracks.tickMs) / blastMs;
  }

  /** @param {Blast} blast */
  drawBlast(blast) {
    const { cell, radius, skill } = blast;
    this.brush.shade(blast, skill?.supports ? "green" : "red", 0.2 * this.strengthOf(blast), this.strengthOf(blast));
    if (this.camera.scale < 6 || this.mainBlasts.length > 12 || !this.mainBlasts.includes(blast)) return;
    // The label goes below the blast, unless that is off the screen.
    const below = { x: cell.x, y: Math.min(cell.y + radius, this.brush.map.height - 1) + 0.5 };
    this.labels.push([
      blastText(blast),
      this.camera.shows(below, -20) ? below : { x: cell.x, y: cell.y + 1.5 },
      { down: 9 },
    ]);
  }

  /**
   * Draws cross hairs on the cell that a blast was aimed at, and a line from the attacker. A cone shows its own aim.
   * @param {Blast} blast
   */
  drawAim(blast) {
    const { brush } = this;
    const { cell } = blast;
    if (blast.cone || blast.skill?.target === "self") return;
    brush.context.beginPath();
    brush.line(this.actors.get(blast.id) ?? cell, cell);
    brush.stroke("red", 1.5, this.strengthOf(blast), [2, 4]);
    const arm = Math.max(0.75, 6 / this.camera.scale);
    brush.context.beginPath();
    brush.line({ x: cell.x - arm, y: cell.y }, { x: cell.x + arm, y: cell.y });
    brush.line({ x: cell.x, y: cell.y - arm }, { x: cell.x, y: cell.y + arm });
    brush.stroke("floor", 4, this.strengthOf(blast));
    brush.stroke("ink", 1.5, this.strengthOf(blast));
  }

  /** @param {Actor} actor */
  drawRanges(actor) {
    const { sceneTracks, brush } = this;
    const { alert, leash, region, ranges = [] } = actor.role;
    /** @param {string} field */
    const value = (field) => sceneTracks.value(actor.actorTracks, field, this.tick);
    const post = value("tactics.anchored") ? "tactics.anchor" : "actor.home";
    const home = { x: value(`${post}_x`), y: value(`${post}_y`) };
    /** @param {string} text @param {Box} box @param {string} name */
    const drawBox = (text, box, name) => {
      brush.context.beginPath();
      brush.box(box);
      brush.stroke(name, 1.5, 1, [7, 5]);
      this.labels.push([text, { x: box[0] + box[2] / 2 - 0.5, y: box[1] + box[3] - 0.5 }]);
    };
    if (alert !== undefined) {
      brush.cellsWithin(actor, alert);
      brush.fill("yellow", 0.05);
      brush.stroke("yellow", 1.5);
      this.labels.push([`alert ${alert}`, { x: actor.x, y: Math.max(actor.y - alert, 0) - 0.5 }]);
    }
    // A gun aims anywhere in a square round its home.
    for (const [skill, range] of ranges) {
      const [left, top] = [Math.max(home.x - range, 0), Math.max(home.y - range, 0)];
      const [right, bottom] = [
        Math.min(home.x + range + 1, brush.map.width),
        Math.min(home.y + range + 1, brush.map.height),
      ];
      drawBox(
        `${sceneTracks.names.get(skill) ?? "shell"} range ${range}`,
        [left, top, right - left, bottom - top],
        "red",
      );
    }
    if (region) drawBox("leash region", region, "soft");
    if (leash === undefined) return;
    brush.circle(home, leash * this.camera.scale);
    brush.stroke("soft", 1.5, 1, [7, 5]);
    brush.context.beginPath();
    brush.line(home, actor);
    brush.stroke("soft", 1, 0.8, [2, 3]);
    if (!isSameCell(home, actor)) this.labels.push(["⌂", home, { name: "soft", size: 15 }]);
    this.labels.push([`leash ${leash}`, { x: home.x, y: home.y + leash }]);
  }

  /** An item is a small square in a corner of its cell, where an actor on that cell does not hide it. */
  drawItems() {
    const { brush, camera } = this;
    const side = Math.max(0.3, 3 / camera.scale);
    const cells = new Map(this.effects.items.map((item) => [item.y * 16384 + item.x, item]));
    brush.context.beginPath();
    for (const item of cells.values()) if (camera.shows(item, 20)) brush.box([item.x, item.y + 1 - side, side, side]);
    brush.fill("yellow");
    brush.stroke("ink", 0.75);
  }

  drawDeaths() {
    const { brush } = this;
    const { events } = this.sceneTracks;
    const half = Math.max(0.28, 2 / this.camera.scale);
    const cells = new Map(this.effects.deaths.map((i) => [events.b[i] * 16384 + events.a[i], i]));
    brush.context.beginPath();
    for (const i of cells.values()) {
      const [x, y] = [events.a[i], events.b[i]];
      for (const side of [half, -half]) brush.line({ x: x - half, y: y - side }, { x: x + half, y: y + side });
    }
    brush.stroke("soft", 1.5, 0.8);
  }

  /**
   * Draws lines between pairs of actors. A crowd on one cell needs only one line.
   * @param {(Actor | undefined)[][]} pairs @param {string} name @param {number} width @param {number} alpha
   */
  drawLines(pairs, name, width, alpha) {
    const drawn = new Set();
    this.brush.context.beginPath();
    for (const [from, to] of pairs) {
      if (!from || !to || !(this.camera.shows(from) || this.camera.shows(to))) continue;
      if (drawn.size < drawn.add(((from.x * 8192 + from.y) * 8192 + to.x) * 8192 + to.y).size)
        this.brush.line(from, to);
    }
    this.brush.stroke(name, width, drawn.size > 100 ? alpha / 2 : alpha);
  }

  drawTargets() {
    const { actors, selected } = this;
    const fighting = [...actors.values()].filter((actor) => actor.target >= 0 && isOnMap(actor));
    for (const ofPlayers of [false, true]) {
      const side = fighting.filter((actor) => (actor.role.kind === "player") === ofPlayers);
      this.drawLines(
        side.map((actor) => [actor, actors.get(actor.target)]),
        ofPlayers ? "blue" : "red",
        1,
        0.4,
      );
    }
    if (selected) this.drawLines([[selected, actors.get(selected.target)]], "ink", 2, 1);
  }

  /** An area or a status works wherever its source is, so its hits and heals get no line. */
  drawHits() {
    const { actors, sceneTracks } = this;
    const { events, kind } = sceneTracks;
    /** @type {Record<string, (Actor | undefined)[][]>} */
    const byColour = { red: [], blue: [], green: [] };
    for (const i of this.effects.hits) {
      const [from, to] = [actors.get(events.id[i]), actors.get(events.other[i] - 1)];
      const skill = sceneTracks.skill(events.code[i], events.tick[i]);
      if (skill ? skill.leaves_area : events.code[i]) continue;
      byColour[events.kind[i] === kind.heal ? "green" : from?.role.kind === "player" ? "blue" : "red"].push([from, to]);
    }
    for (const [name, pairs] of Object.entries(byColour)) this.drawLines(pairs, name, 2, 0.75);
  }

  /** Rings the actors that were just hit or missed. */
  drawVictims() {
    const { brush, effects, mainBlasts: blasts } = this;
    const { events, kind } = this.sceneTracks;
    const [hit, missed] = [new Set(blasts.flatMap((one) => one.hit)), new Set(blasts.flatMap((one) => one.missed))];
    for (const i of this.isFocused ? [] : effects.hits)
      if (events.kind[i] === kind.attack) (events.b[i] ? hit : missed).add(events.other[i] - 1);
    for (const { front, members } of this.stacks) {
      const isHit = members.some((actor) => hit.has(actor.id));
      if (isHit) {
        brush.circle(front, this.sizeOf(front) * 1.3);
        brush.stroke("red", Math.min(2, this.camera.scale / 5));
      }
      if (!members.some((actor) => missed.has(actor.id))) continue;
      brush.circle(front, this.sizeOf(front) * 1.3 + (isHit ? 3 : 0));
      brush.stroke("ink", 1.2, 1, [2, 2]);
    }
  }

  /**
   * Draws a stack. The shape shows the front actor's kind, and the colour shows its state. A gun in a crowd is drawn
   * larger, behind the front actor.
   * @param {Stack} stack
   */
  drawStack({ front, members }) {
    const size = this.sizeOf(front) + Math.max(Math.log2(members.length) - 3, 0) * 1.3;
    const gun = members.find((actor) => actor.role.kind === "gun");
    if (gun && front.role.kind !== "gun") this.drawBody(gun, size * 1.6);
    this.drawBody(front, size);
  }

  /** @param {Actor} actor @param {number} size */
  drawBody(actor, size) {
    const { brush } = this;
    const { kind, boss } = actor.role;
    if (kind === "player") brush.polygon(actor, 4, size * 1.3);
    else if (kind === "gun") brush.polygon(actor, 3, size * 1.45);
    else if (kind === "monster") brush.circle(actor, size);
    else brush.polygon(actor, 4, size * 1.25, 1 / 8);
    const tint = colourOf(actor);
    brush.fill(tint);
    if (boss || size > 4) brush.stroke(boss ? "ink" : "floor", boss ? 2 : 1);
    // To a red-green colour-blind reader, pink and green look like the grey of "at peace", so both get a dot.
    if (tint !== "pink" && tint !== "green") return;
    brush.circle(actor, size * (tint === "pink" ? 0.55 : 0.4));
    brush.fill(tint === "pink" ? "floor" : "ink");
  }

  /**
   * Draws an actor's hit points and resources above it, unless all are full, and a mark beside it for each status.
   * @param {Actor} actor
   */
  drawGauges(actor) {
    const { brush, camera, sceneTracks, tick } = this;
    const { role, actorTracks } = actor;
    const size = this.sizeOf(actor);
    const pools = poolsOf(sceneTracks, actorTracks, role, tick).filter(({ max }) => max > 0);
    const bars = [{ amount: actor.hp, max: role.hp, colour: "ink" }, ...pools];
    if (bars.some(({ amount, max }) => amount < max)) {
      const top = camera.screenY(actor.y) - size * 1.3 - 1 - 4 * bars.length;
      bars.forEach(({ amount, max, colour }, i) =>
        brush.bar(actor, top + 4 * i, Math.max(size * 2.2, 8), amount / max, colour),
      );
    }
    const statuses =
      camera.scale < 10 ? [] : statusesOf(sceneTracks, actorTracks, tick).filter((one) => !one.isPassive);
    statuses.slice(0, 4).forEach(({ isHarmful }, i) => {
      const place = { x: actor.x - (size * 1.3 + 4) / camera.scale, y: actor.y + (8 * i - size / 2) / camera.scale };
      brush.polygon(place, 3, 4.5, isHarmful ? 0.5 : 0);
      brush.fill(isHarmful ? "red" : "green");
      brush.stroke("floor", 1);
    });
  }

  /** Draws the gauges of the actor at the front of each stack, and a cast bar below each caster. */
  drawBars() {
    const { brush, camera } = this;
    for (const { front } of this.stacks) if (camera.scale >= 6 || front.role.boss) this.drawGauges(front);
    for (const { caster, name, share } of this.effects.casts) {
      const size = this.sizeOf(caster);
      brush.bar(caster, camera.screenY(caster.y) + size * 1.3 + 2, Math.max(size * 3, 12), share, "pink");
      if (caster.role.boss || caster === this.selected) this.labels.push([name, caster, { down: size * 1.3 + 14 }]);
    }
  }

  drawDifferences() {
    const { context } = this.brush;
    const differing = this.stacks.filter(({ members }) => members.some((actor) => actor.differs));
    const areFew = [...this.actors.values()].filter((actor) => actor.differs).length <= 20;
    context.beginPath();
    for (const { front } of differing) {
      const half = this.sizeOf(front) * 1.2 + (areFew ? 5 : 1);
      context.rect(this.camera.screenX(front.x) - half, this.camera.screenY(front.y) - half, 2 * half, 2 * half);
    }
    this.brush.stroke("pink", areFew ? 2 : 1);
  }

  /** Labels each stack with its number of actors. Where labels would overlap, the larger stack gets its label. */
  addCounts() {
    const crowded = this.stacks.filter(({ members }) => members.length > 1);
    for (const { front, members } of crowded.sort((a, b) => b.members.length - a.members.length).slice(0, 400)) {
      const offset = this.sizeOf(front) * 0.8;
      this.labels.push([String(members.length), front, { right: offset, down: offset, size: 10 }]);
    }
  }

  /** @param {Actor} actor */
  addNameTag(actor) {
    const down = -this.sizeOf(actor) * 1.3 - 16 - 4 * (actor.role.pools?.length ?? 0);
    this.labels.push([actor.role.name.slice(0, 40), actor, { down, size: 12 }]);
  }

  /** @param {Actor} actor */
  drawSelection(actor) {
    this.brush.circle(actor, this.sizeOf(actor) * 1.3 + 2);
    this.brush.stroke("floor", 4);
    this.brush.stroke("ink", 2, 1, isOnMap(actor) ? [] : [3, 3]);
  }
}
