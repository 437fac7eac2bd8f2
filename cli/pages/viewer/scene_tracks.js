// Unpacks what sim/ops/viewer/viewer_tracks.cpp writes, and looks up the state of a scene after any tick.
// A track is the history of one field of one actor: a list of points, each a tick and the field's new value.

/**
 * A track's points are at the indexes `start` to `end` of its scene's arrays. `value` caches the last look-up, and is
 * valid from the tick `from` to just before `until`. In a list such as hate, `key` says which entry the track is for.
 * @typedef {{key: number, start: number, end: number, value: number, from: number, until: number}} Track
 */
/**
 * One actor's tracks, by field. `role` is an index into an epoch's roles.
 * @typedef {{id: number, role: number, tracks: Track[][]}} ActorTracks
 */
/**
 * An actor's state at one tick.
 * @typedef {object} Actor
 * @property {number} id
 * @property {ActorTracks} actorTracks
 * @property {Role} role
 * @property {string} state
 * @property {number} x
 * @property {number} y
 * @property {number} hp
 * @property {number} target -1 for none
 * @property {boolean} differs whether the actor with the same id in the other run has a different state
 */

/**
 * Finds the index of the last of the sorted `ticks` that is not after `tick`. Returns `start - 1` if there is none.
 * @param {ArrayLike<number>} ticks @param {number} start @param {number} end @param {number} tick
 */
function indexOfTick(ticks, start, end, tick) {
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (ticks[middle] <= tick) start = middle + 1;
    else end = middle;
  }
  return start - 1;
}

/**
 * @template {Uint8Array | Uint32Array | Float64Array} Column
 * @param {Packed} text @param {Column} column @param {boolean} isDeltaEncoded
 */
async function readColumn(text, column, isDeltaEncoded = false) {
  const reader = new NumberReader(await unpack(text));
  for (let i = 0, last = 0; i < column.length; ++i) column[i] = last = reader.next() + (isDeltaEncoded ? last : 0);
  return column;
}

/**
 * Unpacks a scene's events into one array for each column. `other` is an actor's id plus 1, or 0 for nobody.
 * The meaning of `code`, `a` and `b` depends on the kind of event:
 * - a change of state has a reason, the old state and the new state;
 * - a spawn, death, shell, warm-up or area has a name number, x and y;
 * - a fizzle has a name number and a reason;
 * - any other event has a name number, an amount and a flag.
 * @param {SceneTracksData} data
 */
async function readEvents({ events, event_count: count }) {
  return {
    tick: await readColumn(events[0], new Uint32Array(count), true),
    kind: await readColumn(events[1], new Uint8Array(count)),
    id: await readColumn(events[2], new Uint32Array(count), true),
    other: await readColumn(events[3], new Uint32Array(count)),
    code: await readColumn(events[4], new Uint32Array(count)),
    a: await readColumn(events[5], new Float64Array(count)),
    b: await readColumn(events[6], new Uint32Array(count)),
  };
}

/** The tracks and events of one scene of one run. */
class SceneTracks {
  /** @param {RunData} run @param {SceneTracksData} data */
  static async of(run, data) {
    const sceneTracks = new SceneTracks(run, data, await Terrain.of(data.terrain), await readEvents(data));
    const columns = await Promise.all([data.directory, data.ticks, data.values].map(unpack));
    sceneTracks.readTracks(columns.map((bytes) => new NumberReader(bytes)));
    return sceneTracks;
  }

  /**
   * @param {RunData} run @param {SceneTracksData} data @param {Terrain} terrain
   * @param {Awaited<ReturnType<typeof readEvents>>} events
   */
  constructor(run, data, terrain, events) {
    this.run = run;
    this.terrain = terrain;
    this.events = events;
    this.names = new Map(run.names);
    this.field = Object.fromEntries(run.fields.map((name, index) => [name.replace(/.*\./, ""), index]));
    this.kind = Object.fromEntries(run.event_kinds.map((name, index) => [name, index]));
    this.ticks = new Uint32Array(data.points);
    this.values = new Float64Array(data.points);
    /** @type {Map<number, ActorTracks>} */
    this.tracksByActor = new Map();
  }

  /** @param {NumberReader[]} readers */
  readTracks([directory, ticks, values]) {
    for (let actors = directory.next(), id = 0, end = 0; actors > 0; --actors) {
      id += directory.next();
      /** @type {ActorTracks} */
      const actorTracks = { id, role: directory.next(), tracks: [] };
      for (let tracks = directory.next(); tracks > 0; --tracks) {
        const field = directory.next();
        const track = {
          key: directory.next(),
          start: end,
          end: (end += directory.next()),
          value: 0,
          from: 0,
          until: 0,
        };
        for (let i = track.start, tick = 0, value = 0; i < end; ++i) {
          this.ticks[i] = tick += ticks.next();
          this.values[i] = value += values.next();
        }
        (actorTracks.tracks[field] ??= []).push(track);
      }
      this.tracksByActor.set(id, actorTracks);
    }
  }

  /** @param {Track | undefined} track @param {number} tick */
  valueIn(track, tick) {
    if (!track) return 0;
    if (tick >= track.from && tick < track.until) return track.value;
    const index = indexOfTick(this.ticks, track.start, track.end, tick);
    track.from = index < track.start ? 0 : this.ticks[index];
    track.until = index + 1 < track.end ? this.ticks[index + 1] : this.run.last + 1;
    return (track.value = index < track.start ? 0 : this.values[index]);
  }

  /** @param {ActorTracks} actorTracks @param {number} field @param {number} tick */
  value(actorTracks, field, tick) {
    return this.valueIn(actorTracks.tracks[field]?.[0], tick);
  }

  /**
   * The entries of a list such as hate at this tick: each key whose value is not 0.
   * @param {ActorTracks} actorTracks @param {number} field @param {number} tick
   */
  entries(actorTracks, field, tick) {
    const all = (actorTracks.tracks[field] ?? []).map(
      (track) => /** @type {const} */ ([track.key, this.valueIn(track, tick)]),
    );
    return new Map(all.filter(([, value]) => value !== 0));
  }

  /** @param {number} tick */
  epoch(tick) {
    return this.run.epochs.find((epoch) => tick <= epoch.until) ?? this.run.epochs[0];
  }

  /**
   * The radius of a skill's effect, under the settings in force at this tick.
   * @param {number} skill @param {number} tick
   */
  radiusOf(skill, tick) {
    return this.epoch(tick).radii.find(([name]) => name === skill)?.[1] ?? 0;
  }

  /** @param {number} id */
  roleOf(id, tick = 0) {
    const actorTracks = this.tracksByActor.get(id);
    return actorTracks && this.epoch(tick).roles[actorTracks.role];
  }

  /**
   * An actor's name and id, such as "Wolf 100".
   * @param {number} id
   */
  nameOf(id) {
    // Ids that are derived from a row's name are long, and within a group only their last digits differ.
    const number = id < 1e7 ? id : `…${String(id).slice(-4)}`;
    return id < 0 ? "the system" : `${this.roleOf(id)?.name ?? "actor"} ${number}`;
  }

  /**
   * The actors that are in the scene after this tick, dead or alive.
   * @param {number} tick
   */
  actorsAt(tick) {
    const { field } = this;
    const { roles } = this.epoch(tick);
    /** @type {Map<number, Actor>} */
    const actors = new Map();
    for (const actorTracks of this.tracksByActor.values()) {
      const state = this.value(actorTracks, field.state, tick);
      if (state === 0) continue;
      actors.set(actorTracks.id, {
        id: actorTracks.id,
        actorTracks,
        role: roles[actorTracks.role],
        state: this.value(actorTracks, field.offline, tick) ? "offline" : this.run.states[state],
        x: this.value(actorTracks, field.x, tick),
        y: this.value(actorTracks, field.y, tick),
        hp: this.value(actorTracks, field.hp, tick),
        target: this.value(actorTracks, field.target, tick) - 1,
        differs: this.value(actorTracks, field.differs, tick) !== 0,
      });
    }
    return actors;
  }

  /**
   * The index of the last event up to this tick.
   * @param {number} tick
   */
  lastEventBy(tick) {
    return indexOfTick(this.events.tick, 0, this.events.tick.length, tick);
  }
}
