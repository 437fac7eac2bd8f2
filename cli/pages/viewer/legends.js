// The legends of the map and the timeline, and the list of keys.

/** @param {Child} sign @param {string} name @param {string} text */
function legendEntry(sign, name, text) {
  return el("li", {}, el("span", { class: "sign", style: `color: var(--${name})` }, sign), text);
}

/**
 * A small copy of the shape that the map draws for an actor.
 * @param {boolean} isPlayer @param {string} name of the colour
 */
function actorIcon(isPlayer, name) {
  return el("span", {
    class: `actor-icon ${name} ${isPlayer ? "player" : ""}`,
    style: `background-color: var(--${name})`,
  });
}

/** @param {boolean} isPair */
function legends(isPair) {
  const keys = [
    ["Space", "play or pause"],
    ["← →", "step; with Shift, a second"],
    ["↑ ↓", "faster, slower"],
    ["[ ]", "previous, next death or mark"],
    ["Home End", "start, end"],
    ["+ − 0", "zoom in, out, whole map"],
    ["W A S D", "pan"],
    ["N P", "next, previous actor"],
    ["F", "follow the selected"],
    ["Esc", "select nobody"],
    ...(isPair ? [["V", "first divergence"]] : []),
  ];
  return [
    el(
      "details",
      { open: "" },
      el("summary", {}, "On the map"),
      el(
        "ul",
        { class: "legend" },
        ...npcStateGroups.slice(0, -1).map((group) => legendEntry(actorIcon(false, group.colour), "ink", group.name)),
        legendEntry("×", "soft", "just died"),
        ...playerStateGroups.map((group) => legendEntry(actorIcon(true, group.colour), "ink", group.name)),
        legendEntry("▲", "red", "gun"),
        legendEntry("■", "grey", "service, gather"),
        legendEntry("+", "ink", "aim point"),
        legendEntry("▒", "red", "blast"),
        legendEntry("○", "red", "hit"),
        legendEntry("◌", "ink", "missed"),
        legendEntry("▒", "pink", "area"),
        legendEntry("⬚", "pink", "about to be hit"),
        legendEntry("▬", "pink", "cast bar"),
        legendEntry("▬", "ink", "hit points"),
        legendEntry("▬", "blue", "resource"),
        legendEntry("▴", "green", "helpful status"),
        legendEntry("▾", "red", "harmful status"),
        legendEntry("▪", "yellow", "item"),
        legendEntry("3", "ink", "stacked"),
        legendEntry("╱", "red", "target"),
        legendEntry("╱", "green", "heal"),
        isPair && legendEntry("□", "pink", "differs"),
      ),
    ),
    el(
      "details",
      { open: "" },
      el("summary", {}, "On the timeline"),
      el(
        "ul",
        { class: "legend" },
        legendEntry("╹", "red", "NPC deaths"),
        legendEntry("╻", "blue", "player deaths"),
        legendEntry("☆", "ink", "boss appears"),
        legendEntry("★", "ink", "boss dies"),
        legendEntry("⚑", "ink", "trigger, wave"),
      ),
    ),
    el(
      "details",
      {},
      el("summary", {}, "Keyboard"),
      el("dl", {}, ...keys.flatMap(([key, does]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, does)])),
    ),
  ];
}
