// The report's last section: the commands that reproduce the result, and those that record and view one run.

/** @param {string} command */
function commandBox(command) {
  return el(
    "div",
    { class: "command" },
    el("pre", {}, command),
    copyButton("Copy", () => command),
  );
}

/**
 * The commands that record one seed and write its viewer. Their files are named so that none replaces this page,
 * whatever the page is called now, or a file that the commands read.
 * @param {Watch} watch
 */
function watchCommands({ seed, command, baseline }) {
  const taken = `${location.pathname.split("/").at(-1)} ${command} ${baseline}`.toLowerCase();
  let name = `seed-${seed}`;
  for (let copy = 2; [".html", ".npcr", "-baseline.npcr"].some((ending) => taken.includes(name + ending)); ++copy)
    name = `seed-${seed}-${copy}`;
  const runs = [...(baseline ? [[baseline, `${name}-baseline.npcr`]] : []), [command, `${name}.npcr`]];
  const view = `npcsim view ${runs.map(([, file]) => file).join(" ")} -o ${name}.html`;
  return commandBox([...runs.map(([run, file]) => `${run} --record ${file}`), view].join("\n"));
}

/** @param {ReportData} data */
function commandsSection({ command, watch }) {
  const labels = watch.map((one) => one.label);
  return section(
    "Reproduce it",
    "From the folder where it was run.",
    commandBox(command),
    watch.length > 0 && el("h3", {}, "Watch a run"),
    watch.length > 0 && withMenu("Run", labels, (index) => [watchCommands(watch[index])]),
  );
}
