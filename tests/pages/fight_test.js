// Tests the viewer's combat log, death recap and drawing against the events that `--events` writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { goToLink, pageTest, recordAndView, rotations, scenario, settled } from "./browser.js";

const effectsOf = (page, name) =>
  page.evaluate((name) => viewer.mapViews[0].effects[name].map(({ caster, ...rest }) => rest), name);
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);

/** The cells in a square round `centre` that the painter tints for areas, warm-ups and the selected actor's blasts. */
function tintedCells(page, centre, reach) {
  return page.evaluate(
    ([centre, reach]) => {
      const {
        camera,
        mapViews: [{ sceneTracks, effects, tick }],
      } = viewer;
      Object.assign(camera, { scale: 20 }).centreOn(centre);
      const canvas = el("canvas", { width: camera.width, height: camera.height });
      const context = canvas.getContext("2d");
      const only = { ...effects, blasts: effects.blasts.filter((blast) => blast.id === viewer.selected) };
      const painter = new Painter(
        new Brush(context, camera, sceneTracks.terrain.data),
        { actors: new Map(), stacks: [], effects: only, tick },
        sceneTracks,
        -1,
      );
      painter.drawAreas();
      for (const blast of only.blasts) painter.drawBlast(blast);
      const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
      const cells = [];
      for (let y = centre.y - reach; y <= centre.y + reach; ++y) {
        for (let x = centre.x - reach; x <= centre.x + reach; ++x)
          if (data[4 * (Math.round(camera.screenY(y)) * canvas.width + Math.round(camera.screenX(x))) + 3] > 0)
            cells.push([x, y]);
      }
      return cells;
    },
    [centre, reach],
  );
}

/** The cells whose distance from `centre`, rounded down, is at most `radius`. */
function cellsWithin({ x, y }, radius) {
  const steps = Array.from({ length: 2 * radius + 1 }, (_, i) => i - radius);
  return steps.flatMap((dy) =>
    steps.filter((dx) => Math.floor(Math.hypot(dx, dy)) <= radius).map((dx) => [x + dx, y + dy]),
  );
}

pageTest("every death's recap marks the killer's hit, and stepping to a death says who died", async (sandbox) => {
  const events = recordAndView(sandbox, scenario("classic/classic.toml"), "--duration", "12s");
  const deaths = events.filter((event) => event.event === "death" && event.id <= 200);
  assert(deaths.length > 20);
  const page = await sandbox.open("a.html");
  await page.keyboard.press("]");
  await settled(page);
  const first = events.find((event) => event.event === "death");
  assert.deepEqual(await page.evaluate(() => [viewer.tick, viewer.selected]), [first.tick, first.id]);
  assert.match(await page.innerText(".feed"), new RegExp(` ${first.id} is killed by .* ${first.killer}`));

  const recaps = await page.evaluate(
    (deaths) =>
      deaths.map(({ tick, id }) => {
        viewer.seek(tick);
        viewer.select(id);
        const card = actorCard(viewer, viewer.mapViews[0]);
        return [
          card.querySelector(".recap .tag").parentElement.textContent,
          card.querySelector(".recap p.soft").textContent,
        ];
      }),
    deaths,
  );
  deaths.forEach(({ tick, id, killer }, i) => {
    const born = events.findLast((event) => event.event === "spawn" && event.id === id && event.tick <= tick).tick;
    const hits = events.filter(
      (one) =>
        one.event === "attack" && one.target === id && one.tick <= tick && one.tick >= Math.max(born, tick - 200),
    );
    const { damage } = hits.find((hit) => hit.id === killer && hit.tick === tick);
    assert.match(recaps[i][0], new RegExp(` ${killer} hits +for ${damage}( with shell)? killing hit$`));
    assert(recaps[i][1].includes(`took ${hits.reduce((sum, hit) => sum + hit.damage, 0).toLocaleString("en")} damage`));
  });
});

pageTest("a shell shows its aim, its cells and every victim, and items lie where they fell", async (sandbox) => {
  const events = recordAndView(sandbox, scenario("siege/siege.toml"), "--duration", "20s");
  const page = await sandbox.open("a.html", { link: "#tick=61&id=3001" });
  const attacks = events.filter((event) => event.event === "attack" && event.tick === 61 && event.id === 3001);
  const victims = (hit) => sorted(attacks.filter((attack) => attack.hit === hit).map((attack) => attack.target));
  const blast = (await effectsOf(page, "blasts")).find(({ id }) => id === 3001);
  assert.deepEqual(
    [blast.cell, sorted(blast.hit), sorted(blast.missed)],
    [{ x: 19, y: 14 }, victims(true), victims(false)],
  );
  assert.equal(await page.locator("#log .now").count(), 1 + 43);
  assert.equal(await page.textContent("[data-fact=Ranges]"), "shell 18, grapeshot 10");
  assert.equal(await page.textContent("[data-fact=State]"), "firing");

  const grapeshot = events.find((event) => event.skill === "grapeshot" && event.event === "shell" && event.id === 3002);
  await goToLink(page, `#tick=${grapeshot.tick}&id=3002`);
  assert.deepEqual(await tintedCells(page, grapeshot, 6), cellsWithin(grapeshot, 4));

  const place = ({ x, y, count }) => `${count} at ${x}, ${y}`;
  let seen = 0;
  for (const { tick } of [...events.filter((event) => event.event === "drop").slice(0, 2), { tick: 400 }]) {
    await goToLink(page, `#tick=${tick}`);
    const { items } = sandbox.json("inspect", "a.npcr", "--tick", tick);
    assert.deepEqual((await effectsOf(page, "items")).map(place).sort(), items.map(place).sort());
    seen += items.length;
  }
  assert(seen > 0);
});

pageTest("a warm-up is drawn only until it lands", async (sandbox) => {
  const events = recordAndView(sandbox, scenario("boss/boss.toml"), "--duration", "15s");
  const warmup = events.find((event) => event.event === "warmup");
  const page = await sandbox.open("a.html", { link: `#tick=${warmup.tick + 10}&id=100` });
  assert.equal(await page.textContent("[data-fact=Casting]"), "fumes500 ms");
  assert.deepEqual(await tintedCells(page, warmup, 4), cellsWithin(warmup, 2));
  for (const tick of [warmup.tick + 20, 250]) {
    await goToLink(page, `#tick=${tick}&id=100`);
    assert.deepEqual(await tintedCells(page, warmup, 4), []);
    assert.equal(await page.locator("[data-fact=Casting]").count(), 0);
  }
});

pageTest(
  "the log can be filtered and scrolled to its end, and stepping keeps the place and the focus",
  async (sandbox) => {
    const events = recordAndView(sandbox, scenario("siege/siege.toml"), "--duration", "32s");
    const page = await sandbox.open("a.html");
    const expectLines = async (accepts) => {
      await settled(page);
      const { length } = events.filter(accepts);
      assert.equal(await page.textContent(".line-count"), `${length.toLocaleString("en")} lines`);
    };
    await page.getByLabel("Kinds of event").selectOption("Deaths");
    await expectLines((event) => event.event === "death");
    await page.getByLabel("Kinds of event").selectOption("Damage");
    await page.getByLabel("Filter the log").fill("Mortar 3001 misses");
    await expectLines((event) => event.event === "attack" && event.id === 3001 && !event.hit);
    await page.getByLabel("Filter the log").fill("mortar 3002");
    const isMortars = (event) =>
      ["attack", "shell", "death"].includes(event.event) && [event.id, event.target, event.killer].includes(3002);
    await expectLines(isMortars);

    const scrolledThrough = await page.locator("#log .log").evaluate(async (list) => {
      const lines = new Set();
      for (let before = -1; lines.size > before;) {
        before = lines.size;
        for (const line of list.children) lines.add(line);
        list.scrollTop = list.scrollHeight;
        for (let frame = 0; frame < 2; ++frame) await new Promise(requestAnimationFrame);
      }
      return lines.size;
    });
    const lines = events.filter(isMortars);
    assert(lines.length > 300);
    assert.equal(scrolledThrough, lines.length);
    const scrollTops = () =>
      page.locator("#log .log, aside, .hate").evaluateAll((all) => all.map((one) => one.scrollTop));
    const before = await scrollTops();
    await page.getByLabel("Filter the log").blur();
    for (let step = 0; step < 4; ++step) await page.keyboard.press("Shift+ArrowRight");
    await settled(page);
    assert.deepEqual(await scrollTops(), before);

    await page.locator("#log li").last().getByRole("link").last().click();
    await page.waitForFunction(() => viewer.selected >= 0);
    assert.deepEqual(await page.evaluate(() => [viewer.tick, viewer.selected]), [
      lines.at(-1).tick,
      lines.at(-1).target ?? lines.at(-1).killer ?? lines.at(-1).id,
    ]);
    await page.goBack();
    await page.waitForFunction(() => viewer.tick === 81 && viewer.selected === -1);

    const { actors } = sandbox.json("inspect", "a.npcr", "--tick", 634);
    const hated = actors.find(
      (actor) => actor.hp > 200 && Object.keys(actor).filter((field) => /^hate.*order/.test(field)).length > 11,
    );
    await goToLink(page, `#tick=634&id=${hated.id}`);
    const link = await page.locator(".hate a").nth(1).elementHandle();
    await link.focus();
    await page.locator("aside, .hate").evaluateAll((all) => all.forEach((one) => (one.scrollTop = 15)));
    await page.keyboard.press("ArrowRight");
    await settled(page);
    assert.deepEqual((await scrollTops()).slice(0, 2), [15, 15]);
    assert(await link.evaluate((one) => one === document.activeElement));
  },
);

const changes = `duration = "8s"
[scene.yard]
size = [20, 20]
[npc.1]
name = "Ogre"
hp = 9000
attack_min = 10
attack_max = 10
wander_radius = 0
attack_ms = 60000
skills = ["stomp"]
[skill.stomp]
radius = 3
status = "dazed"
[status.dazed]
effect = "slow"
percent = 90
duration_ms = 1000
[spawn.ogre]
id = 100
npc = 1
at = [10, 10]
[players.hero]
id = 1
behavior = "stand"
at = [11, 10]
hp = 5000
[trigger.dig_in]
when = [{ condition = "time", time = "6s" }]
then = [{ action = "set_kind", id = 100, kind = "gun" }]
`;

pageTest("a skill's blast, a status's end and a change of kind are drawn when they happen", async (sandbox) => {
  writeFileSync(sandbox.path("world.toml"), changes);
  const { tick } = recordAndView(sandbox, "world.toml").find((event) => event.event === "status");
  const page = await sandbox.open("a.html", { link: `#tick=${tick}&id=100` });
  assert.deepEqual(await tintedCells(page, { x: 11, y: 10 }, 5), cellsWithin({ x: 11, y: 10 }, 3));
  assert.match(await page.textContent("[data-fact=Ranges]"), /leash/);
  await goToLink(page, `#tick=${tick + 19}&id=1`);
  assert.equal(await page.textContent("[data-fact=Statuses]"), "dazed from Ogre 10050 ms");
  assert.equal(await page.locator(".statuses .bar div").evaluate((bar) => bar.style.width), "5%");
  await goToLink(page, `#tick=${tick + 20}&id=1`);
  assert.equal(await page.locator("[data-fact=Statuses]").count(), 0);
  await goToLink(page, "#tick=160&id=100");
  assert.equal(await page.textContent("[data-fact=Ranges]"), "stomp 0");
});

pageTest("resources, shields, modified stats, cones and channels are shown as they are", async (sandbox) => {
  const events = recordAndView(sandbox, rotations);
  const first = (kind, skill) => events.find((one) => one.event === kind && one.skill === skill);
  const page = await sandbox.open("a.html");
  const factsAt = async (tick, id, ...names) => {
    await goToLink(page, `#tick=${tick}&id=${id}`);
    return Promise.all(names.map((name) => page.textContent(`[data-fact=${name}]`)));
  };
  const ogre = { x: 10, y: 10 };
  const breath = first("warmup", "breath").tick;
  const quarter = cellsWithin(ogre, 5).filter(([x, y]) => x - 10 >= Math.abs(y - 10));
  assert.deepEqual(await factsAt(breath + 5, 100, "Casting"), ["breath750 ms"]);
  assert.deepEqual(await tintedCells(page, ogre, 7), quarter);
  assert.deepEqual(await factsAt(breath + 20, 100, "Blast"), ["breath at (10, 10): 2 hit"]);
  assert.deepEqual(await tintedCells(page, ogre, 7), quarter);
  assert.match(await page.innerText("#log .now"), /Ogre 100 hits mage 1 for 0 with breath \(crit, 100 absorbed\)/);

  const [hp, mana, statuses, stats] = await factsAt(breath + 20, 1, "HP", "mana", "Statuses", "Modified");
  assert.match(hp, / of 2,000$/);
  assert.deepEqual([mana, stats], ["380 of 600", "hp 2,000, mana_pool 600, max_mana 600"]);
  assert.match(statuses, /warded \(absorbs 30\)/);
  assert.deepEqual(await page.locator(".history span").allTextContents(), ["HP, 0 to 1,000", "mana, 0 to 500"]);

  const swipe = first("attack", "swipe").tick;
  await goToLink(page, `#tick=${swipe - 1}&id=100`);
  assert.deepEqual(await tintedCells(page, ogre, 7), [], "a blast in flight has not landed");
  assert.deepEqual(await factsAt(swipe, 100, "Blast"), ["swipe at (10, 10): 2 hit"]);
  assert.deepEqual(
    await tintedCells(page, ogre, 7),
    cellsWithin(ogre, 4).filter(([x]) => x >= 10),
  );

  const kick = first("interrupt", "doom").tick;
  assert.match((await factsAt(kick - 1, 100, "Casting"))[0], /^doom/);
  await goToLink(page, `#tick=${kick}&id=100`);
  assert.equal(await page.locator("[data-fact=Casting]").count(), 0);
  assert.deepEqual(await page.locator(".harmful").allTextContents(), ["bruised from mage 1", "bruised from mage 2"]);
  assert.match(await page.innerText("#log .now"), /mage 1 interrupts doom of Ogre 100 with kick/);

  const rain = first("warmup", "rain").tick;
  assert.deepEqual(await factsAt(rain + 10, 1, "Channelling", "mana"), ["rain1.5 s", "300 of 500"]);
  assert.deepEqual(await tintedCells(page, ogre, 4), cellsWithin(ogre, 2));
  await page.getByLabel("Kinds of event").selectOption("Casts and statuses");
  for (const [text, line] of [
    ["rain", /mage 1 begins to channel rain at \(10, 10\)$/],
    ["fortify", /mage 1 uses fortify$/],
    ["loses fortified", /mage 1 loses fortified$/],
  ]) {
    await page.getByLabel("Filter the log").fill(text);
    await settled(page);
    assert.match(await page.locator("#log li").textContent(), line);
  }
});

pageTest("a recap names the statuses of both parties, and what shields absorbed", async (sandbox) => {
  const changes = ["--set", "skill.doom.power_percent=5000", "--set", "skill.doom.interruptible=false"];
  const { tick, id } = recordAndView(sandbox, rotations, ...changes).find(({ event }) => event === "death");
  const page = await sandbox.open("a.html", { link: `#tick=${tick}&id=${id}` });
  assert.equal(
    await page.textContent(".recap p.soft"),
    "In its last 8 s it took 5,170 damage and got 0 healing. Shields absorbed 130 more. Its killer was under bruised.",
  );
});
