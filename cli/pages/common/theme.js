// Light and dark. The colours are in common.css; canvases look them up here.

/** @type {Map<string, string>} */
const knownColours = new Map();
/** @type {(() => void)[]} */
const themeListeners = [];

/** @param {string} name */
function colour(name) {
  const value =
    knownColours.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  knownColours.set(name, value);
  return value;
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  knownColours.clear();
  for (const listener of themeListeners) listener();
}

/** Follows the system, until the button that this returns is pressed. */
function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", () => setTheme(system.matches));
  setTheme(system.matches);
  const flip = () => setTheme(document.documentElement.dataset.theme !== "dark");
  return button("◐", flip, { title: "Light or dark", "aria-label": "Light or dark" });
}

/** The states of NPCs, in as many groups as colours can tell apart. The first takes all that no other names. */
const npcMoods = [
  { name: "at peace", colour: "grey", states: [] },
  { name: "chasing", colour: "yellow", states: ["chase", "detour", "wait"] },
  { name: "attacking", colour: "red", states: ["attack"] },
  { name: "fleeing", colour: "pink", states: ["flee"] },
  { name: "returning", colour: "green", states: ["return"] },
  { name: "dead", colour: "faint", states: ["death_action", "drop", "check_recycle", "recycle", "wait_relive"] },
];

/** @template {{states: string[]}} Mood @param {Mood[]} moods @param {string} state */
function moodOf(moods, state) {
  return moods.find((mood) => mood.states.includes(state)) ?? moods[0];
}
