// Keeps the report of `--watch --open` up to date. A page that was opened from a file may not fetch other files, but it
// may load them as scripts. So npcsim writes its status as a script, which sends the event "npcsim-status".

/** @param {number} version The number of the report that this page shows. */
function followWatch(version) {
  const banner = document.createElement("div");
  banner.setAttribute("role", "status");
  banner.hidden = true;
  banner.style.cssText =
    "position: sticky; top: 0; z-index: 100; max-height: 40vh; overflow: auto; padding: 10px 20px; white-space: pre-wrap;" +
    "background: var(--highlight); color: var(--ink); border-bottom: 1px solid var(--line)";
  document.body.prepend(banner);

  /** @param {string} notice */
  const show = (notice) => {
    if (banner.textContent !== notice) banner.textContent = notice;
    banner.hidden = notice === "";
  };

  let misses = 0;
  addEventListener("npcsim-status", (event) => {
    const status = /** @type {CustomEvent<{version: number, notice: string}>} */ (event).detail;
    misses = 0;
    if (status.version > version) location.reload();
    else show(status.notice);
  });

  const poll = () => {
    const script = document.createElement("script");
    script.src = `status.js?${Date.now()}`;
    script.onload = script.onerror = () => {
      script.remove();
      // npcsim removes the status file when it stops.
      if (++misses > 5) show("npcsim has stopped watching. This is its last report.");
      setTimeout(poll, 300);
    };
    document.head.append(script);
  };
  poll();
}
