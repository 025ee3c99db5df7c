import { byId, element } from "./dom.js";

/** @param {import("./run.js").Run} run */
export function codeView(run) {
  const { source, firstLine, lines } = run.data;
  const panel = byId("code");
  const rows = source.map((tokens, index) => {
    const row = element("div", "", ...tokens.map(([style, text]) => element("span", style, text)));
    row.dataset.line = String(firstLine + index);
    panel.append(row);
    return row;
  });

  /** @param {number} step */
  return (step) => {
    for (const row of panel.querySelectorAll(".current, .waiting")) row.className = "";
    const waiting = rows[lines[run.callAt[step].calledAt] - firstLine];
    if (waiting) waiting.className = "waiting";
    const row = rows[lines[step || 1] - firstLine];
    if (!row) return;
    if (step) row.className = "current";
    // Keep the function's heading in sight as long as the current line allows.
    const heading = rows[lines[run.callAt[step].start || 1] - firstLine] ?? row;
    const lowest = row.offsetTop + 2.5 * row.offsetHeight - panel.clientHeight;
    panel.scrollTop = Math.max(Math.min(heading.offsetTop - 4, row.offsetTop), lowest);
  };
}
