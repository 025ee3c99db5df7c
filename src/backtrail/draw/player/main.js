import { codeView } from "./code.js";
import { Controls } from "./controls.js";
import { byId } from "./dom.js";
import { gridBoard } from "./grid.js";
import { narrate } from "./narrate.js";
import { outputView } from "./output.js";
import { Run } from "./run.js";
import { stackView } from "./stack.js";
import { towersBoard } from "./towers.js";
import { treeView } from "./tree.js";
import { learnWords, translatePage } from "./words.js";

/** @returns {Promise<import("./types.js").Recording>} */
function unpack() {
  const text = atob(byId("recording").textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

/** @param {import("./types.js").Recording} data */
function startPlayer(data) {
  learnWords(data.words);
  const run = new Run(data);
  /** @param {number} step */
  const goTo = (step) => controls.jump(step);
  const board = data.towers
    ? towersBoard(run, data.towers)
    : data.grid && gridBoard(run, data.grid, goTo);
  const views = [codeView(run), stackView(run, goTo), treeView(run, goTo), outputView(run)];
  const silent = Boolean(data.grid) && !data.printed.length;
  const layout = {
    plain: !board,
    grid: data.grid,
    silent,
    wide: (data.grid?.cols ?? 0) > 25,
    "one-call": run.callStarts.length === 1,
  };
  for (const [name, applies] of Object.entries(layout))
    byId("views").classList.toggle(name, Boolean(applies));
  byId("board-view").hidden = !board;
  byId("output-view").hidden = silent;

  const controls = new Controls(run, board, (step, duration) => {
    board?.show(step, duration);
    for (const view of views) view(step);
    byId("sentence").textContent = narrate(run, board, step);
    byId("sentence").classList.toggle("alarm", controls.faults.includes(step));
  });
  translatePage();
  controls.followAddress();
}

document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches
  ? "dark"
  : "light";
startPlayer(await unpack());
