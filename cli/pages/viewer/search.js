// Finds actors by the names and ids that the page prints, in all of the page's scenes.

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().split(/\s+/).filter(Boolean);
}

/** @param {number} id @param {string} word */
function isIdWord(id, word) {
  return word === String(id) || word === idText(id);
}

/**
 * Every actor of every scene, with the words that it can be found by. Only the scenes' directories are unpacked.
 * @param {ViewerData} data
 */
async function indexActors({ runs }) {
  const lists = runs.flatMap((run) => {
    const names = run.epochs[0].roles.map(({ name, key }) => printable(`${name} ${key}`).toLowerCase());
    return run.scenes.map(async (data) =>
      (await readDirectory(data)).map(({ id, role }) => ({ id, name: names[role], scene: data.terrain.name })),
    );
  });
  return (await Promise.all(lists)).flat();
}

/** @type {ReturnType<typeof indexActors> | undefined} */
let actorIndex;

/**
 * Every actor of the page, with those of the scene on screen first.
 * @param {Viewer} viewer
 */
async function allActors(viewer) {
  const actors = await (actorIndex ??= indexActors(viewer.data));
  return [true, false].flatMap((isHere) => actors.filter(({ scene }) => (scene === viewer.scene) === isHere));
}

/**
 * The scene that has an actor at a tick, or else any scene that ever has the actor.
 * @param {Viewer} viewer @param {number} id @param {number} tick
 */
async function sceneOfActor(viewer, id, tick) {
  if (id < 0) return undefined;
  const scenes = [...new Set((await allActors(viewer)).filter((one) => one.id === id).map((one) => one.scene))];
  for (const scene of scenes.length > 1 ? scenes : []) {
    for (const mapView of viewer.mapViews) if ((await mapView.load(scene))?.cellOf(id, tick)) return scene;
  }
  return scenes.at(0);
}

/**
 * Selects the actor that best matches a text. Each further search for the same text selects the next match. Returns
 * false if nobody matches.
 * @param {Viewer} viewer @param {string} text
 */
async function findActor(viewer, text) {
  const words = wordsOf(text);
  const actors = await allActors(viewer);
  /** @type {((name: string, id: number) => boolean)[]} */
  const testsFromBest = [
    (name, id) =>
      words.every((word) => isIdWord(id, word) || name.includes(word)) && words.some((w) => isIdWord(id, w)),
    (name) => words.every((word) => name.split(" ").includes(word)),
    (name, id) => words.every((word) => `${name} ${id}`.includes(word)),
  ];
  const matches = testsFromBest
    .map((test) => actors.filter(({ id, name }) => test(name, id)))
    .find((found) => found.length > 0);
  if (!matches || words.length === 0) return false;
  const ids = [...new Set(matches.map((one) => one.id))].sort((a, b) => a - b);
  const isHere = (/** @type {number} */ one) => viewer.mapViews.some((mapView) => mapView.actors.has(one));
  const id = ids.includes(viewer.selected)
    ? ids[(ids.indexOf(viewer.selected) + 1) % ids.length]
    : (ids.find(isHere) ?? matches[0].id);
  await viewer.showScene((await sceneOfActor(viewer, id, viewer.tick)) ?? viewer.scene);
  const tracks = viewer.mapViews.map(({ sceneTracks }) => sceneTracks?.firstTickOf(id) ?? Infinity);
  if (!isHere(id)) viewer.jump(Math.min(...tracks));
  viewer.select(id, true);
  return true;
}
