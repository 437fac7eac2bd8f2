// Formats numbers and times as text.

const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const smallNumbers = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/**
 * "12,345", "0.432", or a dash for none.
 * @param {number | null | undefined} number
 */
function numberText(number) {
  if (number === null || number === undefined) return "–";
  return (Math.abs(number) >= 1000 ? wholeNumbers : smallNumbers).format(number || 0).replace("-", "−");
}

/**
 * "1 run", "2 runs".
 * @param {number} number @param {string} noun
 */
function counted(number, noun) {
  return `${numberText(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * "250 ms", "45 s", "12.5 min" or "2 h".
 * @param {number} ms
 */
function durationText(ms) {
  const [size, unit] = timeUnitFor(ms);
  return `${numberText(ms / size)} ${unit}`;
}

/**
 * The unit in which a time reads best: its size in milliseconds, and its name.
 * @param {number} ms @returns {[number, string]}
 */
function timeUnitFor(ms) {
  const length = Math.abs(ms);
  return length >= 3 * 3600000
    ? [3600000, "h"]
    : length >= 600000
      ? [60000, "min"]
      : length >= 1000
        ? [1000, "s"]
        : [1, "ms"];
}

/**
 * "1:05", "2:01:05", or with decimals "1:05.25".
 * @param {number} ms
 */
function clockText(ms, decimals = 0) {
  /** @param {number} part */
  const two = (part) => String(Math.floor(part)).padStart(2, "0");
  const minutes = ms >= 3600000 ? `${Math.floor(ms / 3600000)}:${two((ms / 60000) % 60)}` : Math.floor(ms / 60000);
  const fraction =
    decimals > 0
      ? "." +
        String(Math.floor(ms % 1000))
          .padStart(3, "0")
          .slice(0, decimals)
      : "";
  return `${minutes}:${two((ms / 1000) % 60)}${fraction}`;
}

/**
 * Picks a round interval for the labels of a time axis, so that `ms` holds at most `parts` intervals.
 * @param {number} ms @param {number} parts
 */
function roundInterval(ms, parts) {
  const seconds = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600].find((one) => one * 1000 * parts >= ms);
  return seconds ? seconds * 1000 : Math.ceil(ms / parts / 3600000) * 3600000;
}
