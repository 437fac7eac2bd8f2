// Reads what cli/pictures/film.cpp writes, and says how things stand after any tick.

/**
 * Where a track's points are in its reel, and the value last looked up, with the ticks that it holds for.
 * @typedef {{key: number, start: number, end: number, value: number, from: number, until: number}} Track
 */
/**
 * All of one actor: its role's place, and its tracks by field.
 * @typedef {{id: number, role: number, tracks: Track[][]}} Strand
 */
/**
 * @typedef {object} Actor
 * @property {number} id
 * @property {Strand} strand
 * @property {Role} role
 * @property {string} state
 * @property {number} x
 * @property {number} y
 * @property {number} hp
 * @property {number} target -1 for none
 * @property {boolean} differs from its twin in the other recording
 */

/**
 * The place of the last of these ticks that is not after `tick`, or `start - 1`.
 * @param {ArrayLike<number>} ticks @param {number} start @param {number} end @param {number} tick
 */
function placeOfTick(ticks, start, end, tick) {
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (ticks[middle] <= tick) start = middle + 1;
    else end = middle;
  }
  return start - 1;
}

/**
 * @template {Uint8Array | Uint32Array | Float64Array} Column
 * @param {Packed} text @param {Column} column @param {boolean} inSteps
 */
async function readColumn(text, column, inSteps = false) {
  const reader = new NumberReader(await unpack(text));
  for (let i = 0, last = 0; i < column.length; ++i) column[i] = last = reader.next() + (inSteps ? last : 0);
  return column;
}

/**
 * What `word`, `a` and `b` hold depends on the kind: a reason and two states; a skill and a cell; or else a name, an
 * amount and a flag. `other` is an id plus 1.
 * @param {ReelData} data
 */
async function readEvents({ events, event_count: count }) {
  return {
    tick: await readColumn(events[0], new Uint32Array(count), true),
    kind: await readColumn(events[1], new Uint8Array(count)),
    id: await readColumn(events[2], new Uint32Array(count), true),
    other: await readColumn(events[3], new Uint32Array(count)),
    word: await readColumn(events[4], new Uint32Array(count)),
    a: await readColumn(events[5], new Float64Array(count)),
    b: await readColumn(events[6], new Uint32Array(count)),
  };
}

/** One scene of one recording. */
class Reel {
  /** @param {FilmData} film @param {ReelData} data */
  static async of(film, data) {
    const reel = new Reel(film, data, await Terrain.of(data.ground), await readEvents(data));
    const columns = await Promise.all([data.index, data.ticks, data.values].map(unpack));
    reel.readTracks(columns.map((bytes) => new NumberReader(bytes)));
    return reel;
  }

  /**
   * @param {FilmData} film @param {ReelData} data @param {Terrain} terrain
   * @param {Awaited<ReturnType<typeof readEvents>>} events
   */
  constructor(film, data, terrain, events) {
    this.film = film;
    this.terrain = terrain;
    this.events = events;
    this.names = new Map(film.names);
    this.field = Object.fromEntries(film.fields.map((name, place) => [name.replace(/.*\./, ""), place]));
    this.kind = Object.fromEntries(film.event_kinds.map((name, place) => [name, place]));
    this.ticks = new Uint32Array(data.points);
    this.values = new Float64Array(data.points);
    /** @type {Map<number, Strand>} */
    this.strands = new Map();
  }

  /** @param {NumberReader[]} readers */
  readTracks([index, ticks, values]) {
    for (let actors = index.next(), id = 0, end = 0; actors > 0; --actors) {
      id += index.next();
      /** @type {Strand} */
      const strand = { id, role: index.next(), tracks: [] };
      for (let tracks = index.next(); tracks > 0; --tracks) {
        const field = index.next();
        const track = { key: index.next(), start: end, end: (end += index.next()), value: 0, from: 0, until: 0 };
        for (let i = track.start, tick = 0, value = 0; i < end; ++i) {
          this.ticks[i] = tick += ticks.next();
          this.values[i] = value += values.next();
        }
        (strand.tracks[field] ??= []).push(track);
      }
      this.strands.set(id, strand);
    }
  }

  /** @param {Track | undefined} track @param {number} tick */
  valueIn(track, tick) {
    if (!track) return 0;
    if (tick >= track.from && tick < track.until) return track.value;
    const place = placeOfTick(this.ticks, track.start, track.end, tick);
    track.from = place < track.start ? 0 : this.ticks[place];
    track.until = place + 1 < track.end ? this.ticks[place + 1] : this.film.last + 1;
    return (track.value = place < track.start ? 0 : this.values[place]);
  }

  /** @param {Strand} strand @param {number} field @param {number} tick */
  value(strand, field, tick) {
    return this.valueIn(strand.tracks[field]?.[0], tick);
  }

  /**
   * Of a list such as hate: each key whose value is not 0.
   * @param {Strand} strand @param {number} field @param {number} tick
   */
  entries(strand, field, tick) {
    const all = (strand.tracks[field] ?? []).map(
      (track) => /** @type {const} */ ([track.key, this.valueIn(track, tick)]),
    );
    return new Map(all.filter(([, value]) => value !== 0));
  }

  /** @param {number} tick */
  era(tick) {
    return this.film.eras.find((era) => tick <= era.until) ?? this.film.eras[0];
  }

  /**
   * How far a skill spreads.
   * @param {number} skill @param {number} tick
   */
  radiusOf(skill, tick) {
    return this.era(tick).radii.find(([name]) => name === skill)?.[1] ?? 0;
  }

  /** @param {number} id */
  roleOf(id, tick = 0) {
    const strand = this.strands.get(id);
    return strand && this.era(tick).roles[strand.role];
  }

  /**
   * "Wolf 100".
   * @param {number} id
   */
  nameOf(id) {
    // Ids that come from a row's name are long, and those of a group differ only at the end.
    const number = id < 1e7 ? id : `…${String(id).slice(-4)}`;
    return id < 0 ? "the system" : `${this.roleOf(id)?.name ?? "actor"} ${number}`;
  }

  /**
   * Those who are in the scene after this tick, dead or alive.
   * @param {number} tick
   */
  actorsAt(tick) {
    const { field } = this;
    const { roles } = this.era(tick);
    /** @type {Map<number, Actor>} */
    const actors = new Map();
    for (const strand of this.strands.values()) {
      const state = this.value(strand, field.state, tick);
      if (state === 0) continue;
      actors.set(strand.id, {
        id: strand.id,
        strand,
        role: roles[strand.role],
        state: this.value(strand, field.offline, tick) ? "offline" : this.film.states[state],
        x: this.value(strand, field.x, tick),
        y: this.value(strand, field.y, tick),
        hp: this.value(strand, field.hp, tick),
        target: this.value(strand, field.target, tick) - 1,
        differs: this.value(strand, field.differs, tick) !== 0,
      });
    }
    return actors;
  }

  /**
   * The place of the last event up to this tick.
   * @param {number} tick
   */
  lastEventBy(tick) {
    return placeOfTick(this.events.tick, 0, this.events.tick.length, tick);
  }
}
