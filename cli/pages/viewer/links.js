// The page's address, which names a moment: a scene, a tick, an actor and a view. Every link in the page is one.

/** @param {string} scene @param {number} tick @param {number} id or -1 */
function addressOf(scene, tick, id) {
  return `#tick=${tick}${id < 0 ? "" : `&id=${id}`}&scene=${encodeURIComponent(scene)}`;
}

/**
 * Stores the viewer's state in the page's address, and returns the address.
 * @param {Viewer} viewer
 */
function saveAddress({ camera, scene, tick, selected, data }) {
  const address = addressOf(scene, tick, selected);
  const view = [camera.x, camera.y, camera.scale].map((number) => Number(number.toFixed(2)));
  const place = data.scenes.length > 1 || data.left_out ? address : address.replace(/&scene=.*/, "");
  history.replaceState(null, "", camera.framed ? place : `${place}&view=${view}`);
  return location.href;
}

/**
 * Goes to the moment that an address names, and says what part of it the page does not have.
 * @param {Viewer} viewer @param {string} address
 * @param {number} selected the actor to select if the address names none
 */
async function goToAddress(viewer, address, selected = -1) {
  const { first, last, scenes, tick_ms: tickMs } = viewer.data;
  const link = new URLSearchParams(address.slice(1));
  const tick = Number(link.get("tick") ?? first);
  const id = /^\d+$/.test(link.get("id") ?? "") ? Number(link.get("id")) : selected;
  const named = link.get("scene");
  const scene = named !== null && scenes.includes(named) ? named : await sceneOfActor(viewer, id, tick);
  await viewer.showScene(scene ?? (viewer.scene || scenes[0]));
  viewer.jump(tick);
  const [x, y, scale] = (link.get("view") ?? "").split(",").map(Number);
  if ([x, y, scale].every(Number.isFinite) && scale > 0) Object.assign(viewer.camera, { x, y, scale, framed: null });
  const hasActor = viewer.hasActor(id);
  viewer.select(hasActor ? id : -1, true);
  if (address === viewer.divergenceAddress) viewer.panel.element.scrollTop = 0;
  const span = `ticks ${numberText(first)} to ${numberText(last)} (${clockText(first * tickMs)} to ${clockText(last * tickMs)})`;
  const problems = [
    named !== null && named !== scene && `The link's scene, ${named}, is not in this page.`,
    !(tick >= first && tick <= last) && `The link's tick, ${link.get("tick")}, is not in this page, which has ${span}.`,
    link.has("id") && !hasActor && `The link's actor, ${link.get("id")}, is not in this ${scene ? "scene" : "page"}.`,
  ];
  viewer.notify(problems.filter(Boolean).join(" "));
}

/** @param {Viewer} viewer */
async function startLinks(viewer) {
  const isPlain = location.hash.length < 2;
  await goToAddress(viewer, isPlain ? viewer.divergenceAddress : location.hash);
  addEventListener("hashchange", () => goToAddress(viewer, location.hash));
  addEventListener("click", (event) => {
    const address = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The browser would ignore a link to the present address, which is stale during playback.
    event.preventDefault();
    saveAddress(viewer);
    history.pushState(null, "", address);
    goToAddress(viewer, address, viewer.selected);
  });
}
