// The findings of `batch --why lose`: the lost runs, grouped by who died first and to what.

/** @param {ReportData} data @param {LossGroup} group */
function lossName(data, { who, killer, skill }) {
  if (!who) return "Nobody died";
  return `${nameOfSubject(data, who)}${killer ? `, to ${nameOfSubject(data, killer)}` : ""}${skill ? `: ${skill}` : ""}`;
}

/**
 * A median, with the range of the middle 90% below it.
 * @param {Spread | null} spread @param {(value: number) => string} text
 */
function spreadFigure(spread, text) {
  if (!spread) return null;
  const [low, high] = [text(spread.p5), text(spread.p95)];
  return withNote(text(spread.p50), low !== high && `${low} to ${high}`);
}

/** @param {ReportData} data @param {Losses} losses */
function lossTable(data, { groups, timeouts }) {
  const latest = Math.max(...[...groups, ...(timeouts ? [timeouts] : [])].map((group) => group.time_ms.p95), 1);
  const hasBoss = groups.some((group) => group.boss_hp_percent) || Boolean(timeouts?.boss_hp_percent);
  /** @param {string} name @param {LossGroup} group @param {Child[]} cells the share's bar and its figure */
  const rowOf = (name, { runs, time_ms: time, boss_hp_percent: boss }, [bar, share]) => [
    name,
    bar,
    numberText(runs),
    share,
    whisker(time.p5 / latest, time.p50 / latest, time.p95 / latest, "higher"),
    spreadFigure(time, (ms) => clockText(ms + 500)),
    ...(hasBoss ? [spreadFigure(boss, (percent) => percentText(percent / 100))] : []),
  ];
  /** @param {LossGroup} group @param {string} whole */
  const shareFigure = ({ share, low, high }, whole) =>
    withNote(percentText(share) + whole, `${percentText(low ?? 0)} to ${percentText(high ?? 1)}`);
  const rows = groups.map((group) =>
    rowOf(lossName(data, group), group, [
      stackedBar([{ kind: "damage", share: group.share / groups[0].share }]),
      shareFigure(group, ""),
    ]),
  );
  if (timeouts) rows.push(rowOf("Time runs out", timeouts, ["", shareFigure(timeouts, " of all runs")]));
  const headings = ["First death", "", "Runs>", "Share of losses>", `0:00 to ${clockText(latest + 500)}`, "When>"];
  return longTable(hasBoss ? [...headings, "Boss HP left>"] : headings, rows);
}

/** @param {ReportData} data @param {LossGroup} group */
function lossDetails(data, group) {
  const { last_seconds: sources, healing_received: healing } = group;
  const most = Math.max(sources[0]?.damage ?? 0, healing);
  /** @param {string} name @param {string} kind @param {number} amount */
  const rowOf = (name, kind, amount) => [name, stackedBar([{ kind, share: amount / most }]), numberText(amount)];
  const rows = [
    ...sources.map(({ who, skill, damage }) => rowOf(`${nameOfSubject(data, who)}: ${skill}`, "damage", damage)),
    rowOf("Healing received", "healing", healing),
  ];
  const sentences = group.statuses.map(
    ({ on, status, share }) => `The ${on} was under ${status} in ${percentText(share)} of these runs.`,
  );
  const won = data.losses?.won ?? 0;
  if (group.who && won > 0)
    sentences.push(
      `Wins with this first death, at any time: ${numberText(group.wins_with_this_death)} of ${numberText(won)}.`,
    );
  return el(
    "div",
    { class: "loss" },
    el("h3", {}, `In ${counted(group.runs, "run")}, ${group.text}`),
    sources.length > 0 && longTable(["The victim's last 10 s", "", "Mean HP>"], rows),
    sentenceList([...sentences, ...group.apart.map(({ text }) => `Until then: ${text}`)]),
    el("p", { class: "soft" }, `To watch one such run, seed ${group.watch.seed}:`),
    watchCommands(group.watch),
  );
}

/** @param {ReportData} data */
function lossesSection(data) {
  if (!data.losses) return null;
  const { runs, lost, won, groups, lost_means: lostMeans } = data.losses;
  // Where nothing ends the run, it is no fault to last until the time limit.
  const timeouts = won > 0 || lostMeans === "outcome" ? data.losses.timeouts : null;
  const losses = { ...data.losses, timeouts };
  const isUnexplained = lost > 0 && [losses, ...groups].every(({ apart }) => apart.length === 0);
  const unexplained =
    lost === runs
      ? "Every run is lost, so there are no wins to compare them with."
      : "Nothing sets the losses clearly apart before their first death. More runs may show something.";
  const parts = Object.entries({ won, lost, undecided: runs - won - lost }).filter(([, count]) => count > 0);
  const all = timeouts ? [...groups, timeouts] : groups;
  const details = all.map((group) => lossDetails(data, group));
  const note = "Below a share is its 95% interval. Below a median is the range of the middle 90% of the runs.";
  return section(
    "Why runs are lost",
    all.length > 0 && note,
    el(
      "div",
      { class: "outcomes" },
      stackedBar(parts.map(([kind, count]) => ({ kind: `runs-${kind}`, share: count / runs }))),
    ),
    barLegend(
      parts.map(([kind, count]) => [
        `runs-${kind}`,
        `${numberText(count)} ${kind === "undecided" ? "ran to the time limit" : kind}`,
      ]),
    ),
    lost > 0 &&
      won > 0 &&
      sentenceList([`A player dies in ${numberText(losses.wins_with_a_death)} of ${counted(won, "win")}.`]),
    all.length > 0 && lossTable(data, losses),
    losses.apart.length > 0 && el("h3", {}, "All the losses, shortly before their first death"),
    isUnexplained && sentenceList([unexplained]),
    sentenceList(losses.apart.map(({ text }) => text)),
    ...details.slice(0, 3),
    details.length > 3 && folded(`${counted(details.length - 3, "more group")}`, ...details.slice(3)),
  );
}
