// Turns an actor's events into the lines of text that the side panel lists.

/** Events of these kinds have their own list, because they would crowd out the decisions. */
const hitKinds = ["attack", "heal", "shell"];

/**
 * Describes an event from the point of view of the actor `id`.
 * @param {SceneTracks} sceneTracks @param {number} index @param {number} id
 */
function eventText(sceneTracks, index, id) {
  const { events, run } = sceneTracks;
  const [code, a, b] = [events.code[index], events.a[index], events.b[index]];
  const isOwn = events.id[index] === id;
  const other = sceneTracks.nameOf(isOwn ? events.other[index] - 1 : events.id[index]);
  const name = sceneTracks.names.get(code) ?? "";
  const withSkill = name && ` with ${name}`;
  const kind = run.event_kinds[events.kind[index]];
  switch (kind) {
    case "state":
      return `${run.states[a]} → ${run.states[b]}: ${run.reasons[code]?.replaceAll("_", " ")}`;
    case "spawn":
      return `is born at (${a}, ${b})`;
    case "attack":
      if (!b) return `${isOwn ? "misses" : "is missed by"} ${other}${withSkill}`;
      return `${isOwn ? "hits" : "is hit by"} ${other} for ${numberText(a)}${withSkill}`;
    case "heal":
      return `${isOwn ? "heals" : "is healed by"} ${other} for ${numberText(a)}${withSkill}`;
    case "shell":
      return `shells (${a}, ${b})${withSkill}`;
    case "death":
      return `${isOwn ? "is killed by" : "kills"} ${other}`;
    case "drop":
      return `drops ${a} × ${name}`;
    case "status":
      return isOwn ? `is under ${name} from ${other}` : `puts ${other} under ${name}`;
    case "warmup":
      return isOwn ? `warms up ${name} at (${a}, ${b})` : `is aimed at by ${other}`;
    case "fizzle":
      return `${isOwn ? "" : `is spared as ${other} `}fizzles${withSkill}: ${run.reasons[a]?.replaceAll("_", " ")}`;
    case "area":
      return isOwn ? `leaves ${name} at (${a}, ${b})` : `is left by ${other}`;
    case "summon":
      return `${isOwn ? "summons" : "is summoned by"} ${other}`;
    case "visit":
      return `${isOwn ? "visits" : "is visited by"} ${other}`;
    case "gather":
      return `${isOwn ? "harvests" : "is harvested by"} ${other}`;
    case "recycle":
      return "leaves the scene";
    case "announce":
      return "is announced";
    case "trigger":
      return `the trigger ${name} fires`;
    case "wave":
      return `wave ${a} begins`;
    default:
      return kind;
  }
}

/** The indexes of one actor's events. They are collected once, so that playback does not search in every frame. */
class ActorLog {
  /** @param {SceneTracks} sceneTracks @param {number} id */
  constructor(sceneTracks, id) {
    const { events } = sceneTracks;
    const hits = hitKinds.map((name) => sceneTracks.kind[name]);
    this.sceneTracks = sceneTracks;
    this.id = id;
    /** @type {number[]} */
    this.decisions = [];
    /** @type {number[]} */
    this.hits = [];
    for (let i = 0; i < events.id.length; ++i) {
      if (events.id[i] !== id && events.other[i] !== id + 1) continue;
      // The steps of the death cycle are nobody's decision.
      if (events.kind[i] === sceneTracks.kind.state && sceneTracks.run.reasons[events.code[i]] === "next_step")
        continue;
      (hits.includes(events.kind[i]) ? this.hits : this.decisions).push(i);
    }
  }

  /**
   * Describes the last `count` of these events up to a tick, newest first.
   * @param {number[]} indexes @param {number} tick @param {number} count
   */
  latest(indexes, tick, count) {
    const end = indexOfTick(indexes, 0, indexes.length, this.sceneTracks.lastEventBy(tick)) + 1;
    const shown = indexes.slice(Math.max(end - count, 0), end).reverse();
    return shown.map((i) => ({ tick: this.sceneTracks.events.tick[i], text: eventText(this.sceneTracks, i, this.id) }));
  }

  /**
   * The actor's last decisions. Changes of target and of a player's state are not events, so they come from the tracks.
   * @param {number} tick @param {number} count
   */
  latestDecisions(tick, count) {
    const { sceneTracks } = this;
    const actorTracks = sceneTracks.tracksByActor.get(this.id);
    /** @param {number} field @param {(value: number) => string} text */
    const changes = (field, text) => {
      const track = actorTracks?.tracks[field]?.[0];
      const found = [];
      // A track's first point may be no change at all, but only the value at the start of the page's time span.
      for (
        let i = track ? indexOfTick(sceneTracks.ticks, track.start, track.end, tick) : 0;
        track && i >= track.start;
        --i
      ) {
        if (found.length === count || sceneTracks.ticks[i] < sceneTracks.events.tick[0]) break;
        if (sceneTracks.values[i] !== 0) found.push({ tick: sceneTracks.ticks[i], text: text(sceneTracks.values[i]) });
      }
      return found;
    };
    const isPlayer = sceneTracks.roleOf(this.id)?.kind === "player";
    const states = isPlayer ? changes(sceneTracks.field.state, (state) => `→ ${sceneTracks.run.states[state]}`) : [];
    const targets = changes(sceneTracks.field.target, (target) => `targets ${sceneTracks.nameOf(target - 1)}`);
    return [...states, ...targets, ...this.latest(this.decisions, tick, count)]
      .sort((a, b) => b.tick - a.tick)
      .slice(0, count);
  }
}
