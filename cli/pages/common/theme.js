// The light and dark themes, and the colours of NPC states. common.css defines the colours, and the code that draws on
// a canvas looks them up here.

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

/**
 * Makes the page follow the system's theme, and returns a button that switches the theme. Paper is always light. The
 * page is laid out for paper before it is printed, so that its canvases are drawn at the right size.
 */
function startTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @type {boolean | undefined} */
  let wantsDark;
  const apply = (medium = dataset.medium ?? "screen") => {
    const theme = medium === "screen" && (wantsDark ?? system.matches) ? "dark" : "light";
    if (theme === dataset.theme && medium === dataset.medium) return;
    Object.assign(dataset, { theme, medium });
    knownColours.clear();
    for (const listener of themeListeners) listener();
  };
  system.addEventListener("change", () => apply());
  addEventListener("beforeprint", () => apply("paper"));
  addEventListener("afterprint", () => apply("screen"));
  apply();
  const flip = () => {
    wantsDark = dataset.theme !== "dark";
    apply();
  };
  return button("◐", flip, { title: "Light or dark", "aria-label": "Light or dark" });
}

/** NPC states, grouped so that each group can have its own colour. Unlisted states belong to the first group. */
const npcStateGroups = [
  { name: "at peace", colour: "grey", states: [] },
  { name: "chasing", colour: "yellow", states: ["chase", "detour", "wait"] },
  { name: "attacking", colour: "red", states: ["attack", "firing"] },
  { name: "fleeing", colour: "pink", states: ["flee"] },
  { name: "returning", colour: "green", states: ["return"] },
  { name: "dead", colour: "faint", states: ["death_action", "drop", "check_recycle", "recycle", "wait_relive"] },
];

/** @template {{states: string[]}} Group @param {Group[]} groups @param {string} state */
function groupOfState(groups, state) {
  return groups.find((group) => group.states.includes(state)) ?? groups[0];
}
