// Reads an actor's statuses and resources from its tracks, and the stats that the statuses change.

/**
 * The statuses that are active after this tick. A status that has run out may still be recorded. `since` is the
 * tick of the latest application, so that a refresh fills the status's bar again.
 * @param {SceneTracks} sceneTracks @param {ActorTracks} actorTracks @param {number} tick
 */
function statusesOf(sceneTracks, actorTracks, tick) {
  const active = actorTracks.tracks["status.until"]?.filter((track) => sceneTracks.valueIn(track, tick) > tick) ?? [];
  if (active.length === 0) return [];
  const [stacks, number, source, absorb] = ["stacks", "number", "source", "absorb"].map((name) =>
    sceneTracks.entries(actorTracks, `status.${name}`, tick),
  );
  return active.map(({ key, value: until, from: since }) => {
    // If each source has its own instance, the key is the status's name plus the instance's number.
    const name = key - (number.get(key) ?? 0);
    return {
      key,
      name: sceneTracks.names.get(name),
      until,
      since,
      stacks: stacks.get(key) ?? 1,
      source: (source.get(key) ?? 0) - 1,
      absorb: absorb.get(key) ?? 0,
      isPassive: until === 2 ** 32 - 1,
      isHarmful: sceneTracks.epoch(tick).harmful.includes(name),
    };
  });
}

/**
 * The keys and stats that differ from those of the actor's type, by name. A stat with `values` has a word.
 * @param {SceneTracks} sceneTracks @param {ActorTracks} actorTracks @param {number} tick
 */
function modifiedStats(sceneTracks, actorTracks, tick) {
  const { names } = sceneTracks;
  const [modified, value, millionths, word] = ["modified", "value", "millionths", "word"].map((name) =>
    sceneTracks.entries(actorTracks, `stat.${name}`, tick),
  );
  return new Map(
    [...modified.keys()].map((key) => [
      names.get(key) ?? "",
      names.get(word.get(key) ?? 0) ?? (value.get(key) ?? 0) + (millionths.get(key) ?? 0) / 1e6,
    ]),
  );
}

/**
 * A role, with the sizes and ranges that the actor has under its statuses.
 * @param {SceneTracks} sceneTracks @param {ActorTracks} actorTracks @param {number} tick @param {Role} role
 * @returns {Role}
 */
function modifiedRole(sceneTracks, actorTracks, tick, role) {
  const stats = modifiedStats(sceneTracks, actorTracks, tick);
  /** @param {string} name @param {number} usual */
  const stat = (name, usual) => Number(stats.get(name) ?? usual);
  return {
    ...role,
    hp: stat("hp", role.hp),
    size: stat("size", role.size ?? 0),
    alert: role.alert === undefined ? undefined : stat("alert_radius", role.alert),
    leash: role.leash === undefined ? undefined : stat("pursue_radius", role.leash),
    pools: role.pools?.map(({ name, max }) => ({ name, max: stat(`max_${sceneTracks.names.get(name)}`, max) })),
  };
}

const poolColours = ["blue", "yellow", "sky", "red"];

/**
 * An actor's resources after this tick. An actor whose `max` is 0 does not have that resource at the moment.
 * @param {SceneTracks} sceneTracks @param {ActorTracks} actorTracks @param {Role} role @param {number} tick
 */
function poolsOf(sceneTracks, actorTracks, { pools = [] }, tick) {
  return pools.map(({ name, max }, place) => {
    const track = actorTracks.tracks["resource.amount"]?.find(({ key }) => key === name);
    const colour = poolColours[place % poolColours.length];
    return { name: sceneTracks.names.get(name) ?? "", colour, track, max, amount: sceneTracks.valueIn(track, tick) };
  });
}
