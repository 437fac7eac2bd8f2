// Unpacks what sim/ops/viewer/viewer_tracks.cpp writes, and looks up the state of a scene after any tick.
// A track is the history of one field of one actor: a list of points, each a tick and the field's new value.

/**
 * A track's points are at the indexes `start` to `end` of its scene's arrays. `value` caches the last look-up, and is
 * valid from the tick `from` to just before `until`. In a list such as hate, `key` says which entry the track is for.
 * @typedef {{key: number, start: number, end: number, value: number, from: number, until: number}} Track
 */
/**
 * One actor's tracks, by the field's full name, such as "actor.hp". `role` is an index into an epoch's roles.
 * @typedef {{id: number, role: number, tracks: Record<string, Track[] | undefined>}} ActorTracks
 */
/**
 * An item, which lies on the ground from the tick `from` to just before `until`.
 * @typedef {{from: number, until: number, x: number, y: number, name: number, count: number}} Item
 */
/**
 * An actor's state at one tick.
 * @typedef {object} Actor
 * @property {number} id
 * @property {ActorTracks} actorTracks
 * @property {Role} role with the changes that statuses make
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
 * The meaning of `code`, `a`, `b`, `c` and `d` depends on the kind of event:
 * - a change of state has a reason, the old state and the new state;
 * - a spawn, death, shell, warm-up or area has a name number, x and y;
 * - a fizzle has a name number and a reason;
 * - a blast or a cone has a name number, x, y, and the `amount` and `extra` that sim/world/event.hpp describes;
 * - any other event has a name number, an amount, a flag, and its `detail` and `extra`.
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
    c: await readColumn(events[7], new Uint32Array(count)),
    d: await readColumn(events[8], new Uint32Array(count)),
  };
}

/**
 * Unpacks the list of a scene's actors. Each track is its field's id, its key and its number of points.
 * @param {SceneTracksData} data
 */
async function readDirectory(data) {
  const reader = new NumberReader(await unpack(data.directory));
  let id = 0;
  return reader.list(() => ({
    id: (id += reader.next()),
    role: reader.next(),
    tracks: reader.list(() => [reader.next(), reader.next(), reader.next()]),
  }));
}

/** @param {SceneTracksData} data @returns {Promise<Item[]>} */
async function readItems(data) {
  const reader = new NumberReader(await unpack(data.items));
  let from = 0;
  return reader.list(() => {
    const [step, ticks, x, y, name, count] = Array.from({ length: 6 }, () => reader.next());
    return { from: (from += step), until: from + ticks, x, y, name, count };
  });
}

/**
 * Ids that are derived from a row's name are long, and within a group only their last digits differ.
 * @param {number} id
 */
function idText(id) {
  return id < 1e7 ? String(id) : `…${String(id).slice(-4)}`;
}

/** The tracks and events of one scene of one run. */
class SceneTracks {
  /** @type {Map<number, ActorTracks>} */
  tracksByActor = new Map();
  /** @type {Item[]} */
  items = [];
  /** The last result of `eventsOf`, so that playback does not search in every frame. */
  lastAsked = { id: -1, indexes: /** @type {number[]} */ ([]) };

  /** @param {ViewerData} page @param {RunData} run @param {SceneTracksData} data */
  static async of(page, run, data) {
    const sceneTracks = new SceneTracks(page, run, data, await Terrain.of(data.terrain), await readEvents(data));
    const columns = await Promise.all([data.ticks, data.values].map(unpack));
    sceneTracks.readTracks(
      await readDirectory(data),
      columns.map((bytes) => new NumberReader(bytes)),
    );
    sceneTracks.items = await readItems(data);
    return sceneTracks;
  }

  /**
   * @param {ViewerData} page @param {RunData} run @param {SceneTracksData} data @param {Terrain} terrain
   * @param {Awaited<ReturnType<typeof readEvents>>} events
   */
  constructor(page, run, data, terrain, events) {
    this.first = page.first;
    this.tickMs = page.tick_ms;
    this.run = run;
    this.terrain = terrain;
    this.events = events;
    this.names = new Map(run.names);
    this.kind = Object.fromEntries(run.event_kinds.map((name, index) => [name, index]));
    this.skills = new Map(run.epochs.map((epoch) => [epoch, new Map(epoch.skills.map((one) => [one.id, one]))]));
    /** The most ticks from the release of a blast to its landing. */
    this.longestFlight = events.d.reduce(
      (most, d, i) => (d > most && events.kind[i] === this.kind.blast ? d : most),
      0,
    );
    this.ticks = new Uint32Array(data.points);
    this.values = new Float64Array(data.points);
  }

  /** @param {Awaited<ReturnType<typeof readDirectory>>} directory @param {NumberReader[]} readers */
  readTracks(directory, [ticks, values]) {
    const fields = Object.fromEntries(this.run.fields.map(({ id, record, name }) => [id, `${record}.${name}`]));
    let end = 0;
    for (const { id, role, tracks } of directory) {
      /** @type {ActorTracks} */
      const actorTracks = { id, role, tracks: {} };
      for (const [field, key, length] of tracks) {
        const track = { key, start: end, end: (end += length), value: 0, from: 0, until: 0 };
        for (let i = track.start, tick = 0, value = 0; i < end; ++i) {
          this.ticks[i] = tick += ticks.next();
          this.values[i] = value += values.next();
        }
        (actorTracks.tracks[fields[field]] ??= []).push(track);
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

  /** @param {ActorTracks} actorTracks @param {string} field @param {number} tick */
  value(actorTracks, field, tick) {
    return this.valueIn(actorTracks.tracks[field]?.[0], tick);
  }

  /**
   * The entries of a list such as hate at this tick: each key whose value is not 0.
   * @param {ActorTracks} actorTracks @param {string} field @param {number} tick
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
   * A skill, by its name or its id, under the settings in force at this tick. The basic attack and a status are no skill.
   * @param {number} name @param {number} tick
   */
  skill(name, tick) {
    return this.skills.get(this.epoch(tick))?.get(name);
  }

  /** @param {number} id */
  roleOf(id, tick = 0) {
    const actorTracks = this.tracksByActor.get(id);
    return actorTracks && this.roleIn(this.epoch(tick), actorTracks, tick);
  }

  /** @param {Epoch} epoch @param {ActorTracks} actorTracks @param {number} tick */
  roleIn({ roles }, actorTracks, tick) {
    return roles[(this.valueIn(actorTracks.tracks["viewer.role"]?.[0], tick) || actorTracks.role + 1) - 1];
  }

  /**
   * An actor's name and id, such as "Wolf 100".
   * @param {number} id
   */
  nameOf(id) {
    return `${this.roleOf(id)?.name ?? "actor"} ${idText(id)}`;
  }

  /**
   * An actor's cell after this tick, or null if the actor is not in the scene then.
   * @param {number} id @param {number} tick
   */
  cellOf(id, tick) {
    const actorTracks = this.tracksByActor.get(id);
    if (!actorTracks || !this.value(actorTracks, "actor.state", tick)) return null;
    return { x: this.value(actorTracks, "actor.x", tick), y: this.value(actorTracks, "actor.y", tick) };
  }

  /**
   * The first tick of the page at which an actor is in the scene.
   * @param {number} id
   */
  firstTickOf(id) {
    const track = this.tracksByActor.get(id)?.tracks["actor.state"]?.[0];
    if (!track) return undefined;
    let i = Math.max(indexOfTick(this.ticks, track.start, track.end, this.first), track.start);
    while (i + 1 < track.end && !this.values[i]) ++i;
    return this.ticks[i];
  }

  /**
   * The actors that are in the scene after this tick, dead or alive.
   * @param {number} tick
   */
  actorsAt(tick) {
    const epoch = this.epoch(tick);
    /** @type {Map<number, Actor>} */
    const actors = new Map();
    // This runs for every actor in every frame, and a look-up by a constant name is much faster than `value`.
    const valueOf = (/** @type {Track[] | undefined} */ field) => this.valueIn(field?.[0], tick);
    for (const actorTracks of this.tracksByActor.values()) {
      const { tracks } = actorTracks;
      const state = valueOf(tracks["actor.state"]);
      if (state === 0) continue;
      const role = this.roleIn(epoch, actorTracks, tick);
      actors.set(actorTracks.id, {
        id: actorTracks.id,
        actorTracks,
        role: tracks["stat.modified"] ? modifiedRole(this, actorTracks, tick, role) : role,
        state: valueOf(tracks["actor.offline"]) ? "offline" : this.run.states[state],
        x: valueOf(tracks["actor.x"]),
        y: valueOf(tracks["actor.y"]),
        hp: valueOf(tracks["actor.hp"]),
        target: valueOf(tracks["actor.target"]) - 1,
        differs: valueOf(tracks["viewer.differs"]) !== 0,
      });
    }
    return actors;
  }

  /**
   * The indexes of the events that name an actor on either side.
   * @param {number} id
   */
  eventsOf(id) {
    if (id === this.lastAsked.id) return this.lastAsked.indexes;
    const { events } = this;
    const indexes = [];
    for (let i = 0; i < events.id.length; ++i) if (events.id[i] === id || events.other[i] === id + 1) indexes.push(i);
    this.lastAsked = { id, indexes };
    return indexes;
  }

  /**
   * The index of the last event up to this tick.
   * @param {number} tick
   */
  lastEventBy(tick) {
    return indexOfTick(this.events.tick, 0, this.events.tick.length, tick);
  }
}
