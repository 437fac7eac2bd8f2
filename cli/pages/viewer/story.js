// Events in words.

/** These are listed apart, since they would crowd out the decisions. */
const blowKinds = ["attack", "heal", "shell"];

/**
 * As one actor sees it.
 * @param {Reel} reel @param {number} place @param {number} id
 */
function eventText(reel, place, id) {
  const { events, film } = reel;
  const [word, a, b] = [events.word[place], events.a[place], events.b[place]];
  const isOwn = events.id[place] === id;
  const other = reel.nameOf(isOwn ? events.other[place] - 1 : events.id[place]);
  const name = reel.names.get(word) ?? "";
  const means = name && ` with ${name}`;
  const kind = film.event_kinds[events.kind[place]];
  switch (kind) {
    case "state":
      return `${film.states[a]} → ${film.states[b]}: ${film.reasons[word]?.replaceAll("_", " ")}`;
    case "spawn":
      return `is born at (${a}, ${b})`;
    case "attack":
      if (!b) return `${isOwn ? "misses" : "is missed by"} ${other}${means}`;
      return `${isOwn ? "hits" : "is hit by"} ${other} for ${numberText(a)}${means}`;
    case "heal":
      return `${isOwn ? "heals" : "is healed by"} ${other} for ${numberText(a)}${means}`;
    case "shell":
      return `shells (${a}, ${b})${means}`;
    case "death":
      return `${isOwn ? "is killed by" : "kills"} ${other}`;
    case "drop":
      return `drops ${a} × ${name}`;
    case "status":
      return isOwn ? `is under ${name} from ${other}` : `puts ${other} under ${name}`;
    case "warmup":
      return isOwn ? `warms up ${name} at (${a}, ${b})` : `is aimed at by ${other}`;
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

/** One actor's events, found once, so that playing need not search for them. */
class Story {
  /** @param {Reel} reel @param {number} id */
  constructor(reel, id) {
    const { events } = reel;
    const blows = blowKinds.map((name) => reel.kind[name]);
    this.reel = reel;
    this.id = id;
    /** @type {number[]} */
    this.decisions = [];
    /** @type {number[]} */
    this.blows = [];
    for (let i = 0; i < events.id.length; ++i) {
      if (events.id[i] !== id && events.other[i] !== id + 1) continue;
      // The steps of the death cycle are nobody's decision.
      if (events.kind[i] === reel.kind.state && reel.film.reasons[events.word[i]] === "next_step") continue;
      (blows.includes(events.kind[i]) ? this.blows : this.decisions).push(i);
    }
  }

  /**
   * The newest first.
   * @param {number[]} places @param {number} tick @param {number} count
   */
  latest(places, tick, count) {
    const end = placeOfTick(places, 0, places.length, this.reel.lastEventBy(tick)) + 1;
    const shown = places.slice(Math.max(end - count, 0), end).reverse();
    return shown.map((i) => ({ tick: this.reel.events.tick[i], text: eventText(this.reel, i, this.id) }));
  }

  /**
   * With the changes of its target and of a player's state, which are no events.
   * @param {number} tick @param {number} count
   */
  latestDecisions(tick, count) {
    const { reel } = this;
    const strand = reel.strands.get(this.id);
    /** @param {number} field @param {(value: number) => string} text */
    const changes = (field, text) => {
      const track = strand?.tracks[field]?.[0];
      const found = [];
      // A track's first point may only be how things stood when the page's part began.
      for (let i = track ? placeOfTick(reel.ticks, track.start, track.end, tick) : 0; track && i >= track.start; --i) {
        if (found.length === count || reel.ticks[i] < reel.events.tick[0]) break;
        if (reel.values[i] !== 0) found.push({ tick: reel.ticks[i], text: text(reel.values[i]) });
      }
      return found;
    };
    const isPlayer = reel.roleOf(this.id)?.kind === "player";
    const states = isPlayer ? changes(reel.field.state, (state) => `→ ${reel.film.states[state]}`) : [];
    const targets = changes(reel.field.target, (target) => `targets ${reel.nameOf(target - 1)}`);
    return [...states, ...targets, ...this.latest(this.decisions, tick, count)]
      .sort((a, b) => b.tick - a.tick)
      .slice(0, count);
  }
}
