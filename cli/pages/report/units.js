// Names, units and rounding for the metrics and settings that a report shows.

/** Metrics whose names do not say whose doing they count. */
const metricMeanings = new Map(
  Object.entries({
    kills: "NPCs killed by players",
    damage_dealt: "damage by players",
    damage_taken: "damage to players",
    damage_between_npcs: "damage by NPCs to NPCs",
    healing: "healing by players",
    npc_healing: "healing by NPCs",
    npc_deaths: "NPC deaths",
    win_rate: "share of runs won",
    loss_rate: "share of runs lost",
    timeout_rate: "share of runs timed out",
  }),
);

/**
 * A metric in words, such as "damage by players per second" or "time to kill, npc.7".
 * @param {string} metric
 */
function metricTitle(metric) {
  const [stem, ...subject] = metric.split(".");
  const [total, period] = stem.split("_per_");
  const words = metricMeanings.get(total) ?? total.replace(/_ms$/, "").replaceAll("_", " ");
  return (
    words + (period ? ` per ${period.replaceAll("_", " ")}` : "") + (subject.length > 0 ? `, ${subject.join(".")}` : "")
  );
}

/**
 * Rounds numbers for reading, but keeps as many digits as it takes to tell different numbers apart.
 * @param {number[]} numbers
 */
function distinctTexts(numbers) {
  const count = new Set(numbers).size;
  let texts = numbers.map(numberText);
  for (let digits = 4; new Set(texts).size < count && digits <= 15; ++digits)
    texts = numbers.map((one) => one.toLocaleString("en", { maximumSignificantDigits: digits }).replace("-", "−"));
  return texts;
}

/** One unit for a set of values. A time in milliseconds gets the unit that suits the largest, and others get none. */
class Unit {
  /** @param {boolean} isTime @param {(number | null | undefined)[]} values */
  constructor(isTime, values) {
    const most = values.reduce((/** @type {number} */ sofar, one) => Math.max(sofar, Math.abs(one ?? 0)), 0);
    const [size, name] = isTime ? timeUnitFor(most) : [1, ""];
    this.size = size;
    this.name = name;
    /** What follows a number. The space does not break. */
    this.suffix = this.name && `\u00a0${this.name}`;
  }

  /** @param {string} metric @param {(number | null | undefined)[]} values */
  static of(metric, ...values) {
    return new Unit(/_ms(\.|$)/.test(metric) && !metric.includes("_per_"), values);
  }

  /** @param {number | null | undefined} value */
  scaled(value) {
    return typeof value === "number" ? value / this.size : null;
  }

  /** @param {number | null | undefined} value */
  text(value) {
    return numberText(this.scaled(value)) + (typeof value === "number" ? this.suffix : "");
  }

  /** @param {MetricValue} value */
  signed(value) {
    return (value !== null && value > 0 ? "+" : "") + this.text(value);
  }

  /** @param {{low: MetricValue, high: MetricValue}} [estimate] */
  interval(estimate) {
    const { low = null, high = null } = estimate ?? {};
    if (low === null || high === null) return "–";
    return distinctTexts([low / this.size, high / this.size]).join(" to ") + this.suffix;
  }

  /**
   * The Chart.js options of an axis whose values have been through `scaled`.
   * @param {string} title @param {number} room the pixels along the axis
   */
  axis(title, room, { beginAtZero = false, areWhole = false } = {}) {
    /** @param {number} _ @param {number} index @param {{value: number}[]} ticks */
    const callback = (_, index, ticks) => distinctTexts(ticks.map((tick) => tick.value))[index] + this.suffix;
    const ticks = { maxTicksLimit: 6, includeBounds: false, callback, ...(areWhole && { precision: 0 }) };
    return { type: "linear", beginAtZero, title: axisTitle(title, room), ticks };
  }
}

const plainUnit = new Unit(false, []);

/**
 * The Chart.js options of an axis's title. Chart.js would cut a long title, so the title is broken into lines.
 * @param {string} title @param {number} room in pixels
 */
function axisTitle(title, room) {
  const letters = Math.floor(room / (/[^\0-\u2e7f]/.test(title) ? 12 : 7));
  const lines = printable(title).match(new RegExp(`.{1,${letters}}(?: |$)|.{1,${letters}}\\.|.{${letters}}`, "gu"));
  return { display: true, text: lines?.map((line) => line.trim()) };
}

/**
 * "12%", or "0.4%" for a small share. A share is never rounded to all or to nothing.
 * @param {number} share
 */
function percentText(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 0.999 && share < 1) return ">99.9%";
  return `${Number((100 * share).toFixed(share < 0.1 || share > 0.99 ? 1 : 0))}%`;
}

/** @param {number | undefined} missing */
function missingNote(missing, noun = "run") {
  return Boolean(missing) && el("span", { class: "caveat" }, `no value in ${counted(missing ?? 0, noun)}`);
}

/**
 * The name of an NPC type or a player group, from a key such as "npc.7".
 * @param {ReportData} data @param {string} key
 */
function nameOfSubject({ labels }, key) {
  return labels.find((label) => label.key === key)?.name ?? key;
}

/**
 * The same name, followed by the key.
 * @param {ReportData} data @param {string} key
 */
function subjectName(data, key) {
  const name = nameOfSubject(data, key);
  return el("span", {}, name, name !== key && el("span", { class: "soft" }, ` ${key}`));
}
