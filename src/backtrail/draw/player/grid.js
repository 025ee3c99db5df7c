import { Cells } from "./cells.js";
import { byId, element } from "./dom.js";
import { paint } from "./paint.js";
import { CALL, countUpTo, RETURN } from "./run.js";
import { say } from "./words.js";

/** @type {Record<string, string>} */
const DIRECTIONS = { "1,0": "down", "0,1": "right", "-1,0": "up", "0,-1": "left" };
const LEGEND = { wall: "", seen: "•", route: "━", dead_end: "×" };
const LARGEST_DESCRIBED = 400;

/**
 * @param {import("./run.js").Run} run
 * @param {import("./types.js").GridData} data
 * @param {(step: number) => void} goTo
 * @returns {import("./types.js").Board}
 */
export function gridBoard(run, data, goTo) {
  const cells = new Cells(run, data);
  const canvas = byId("board").appendChild(document.createElement("canvas"));
  canvas.role = "img";
  /** @type {ReturnType<typeof paint>} */
  let place;
  let shown = 0;

  // Each click goes to the next time that the cell changed or was tried.
  canvas.onclick = ({ offsetX, offsetY }) => {
    const index = cells.indexOf([
      Math.floor((offsetY - place.top) / place.size),
      Math.floor((offsetX - place.left) / place.size),
    ]);
    if (index < 0) return;
    let steps = data.changes.filter(([, cell]) => cell === index).map(([step]) => step);
    if (!steps.length)
      steps = run.callStarts.filter((step) => cells.indexOf(cells.cursorAt(step)) === index);
    goTo(steps.find((step) => step > shown) ?? steps[0] ?? shown);
  };

  /** @param {number} step */
  function show(step) {
    shown = step;
    cells.goTo(step);
    canvas.ariaLabel = cells.values.length > LARGEST_DESCRIBED ? say("board") : asText();
    const used = Object.entries(LEGEND).filter(([role]) => data.roles.includes(role));
    byId("legend").replaceChildren(
      ...used.map(([role, symbol]) => {
        const swatch = element("i", "", symbol);
        swatch.dataset.role = role;
        return element("span", "", swatch, say(role));
      }),
    );
    place = paint(canvas, cells, cells.cursorAt(step));
    for (const swatch of byId("legend").querySelectorAll("i"))
      swatch.style.background = place.fill(swatch.dataset.role ?? "");
  }

  function asText() {
    const text = Array.from(cells.values, (value) => data.values[value]);
    return Array.from({ length: data.rows }, (_, row) =>
      text.slice(row * data.cols, (row + 1) * data.cols).join(" "),
    ).join("\n");
  }

  /** @param {number} step */
  function explain(step) {
    const call = run.callAt[step];
    const [here, before] = [cells.cursorAt(call.start), cells.cursorAt(call.parent?.start ?? 0)];
    const fields = { cell: `(${here})`, back: `(${before})`, result: run.result(call) };
    const changes = data.changes.slice(countUpTo(cells.steps, step - 1), cells.applied);
    if (changes.length) return explainChange(call, changes, before);
    if (!cells.isMaze || !here || !before) return null;
    if (run.data.kinds[step] === CALL) {
      const direction = DIRECTIONS[String([here[0] - before[0], here[1] - before[1]])];
      return direction ? say("try_way", { ...fields, direction: say(direction) }) : null;
    }
    return run.data.kinds[step] === RETURN
      ? explainReturn(call, cells.indexOf(here), fields)
      : null;
  }

  /**
   * @param {import("./run.js").Call} call
   * @param {typeof data.changes} changes
   * @param {import("./cells.js").Cell | null} before
   */
  function explainChange(call, changes, before) {
    const [, index, value] = changes[changes.length - 1];
    const role = cells.isMaze ? data.roles[value] : "";
    const fields = {
      cell: `(${cells.cellOf(index)})`,
      back: `(${before})`,
      value: data.values[value],
      count: changes.length,
    };
    if (changes.length > 1) return say(role === "route" ? "mark_whole_route" : "set_cells", fields);
    if (role !== "dead_end")
      return say(
        { route: "mark_route", seen: "mark_seen", floor: "unmark" }[role] ?? "set_cell",
        fields,
      );
    if (call.children.length !== 4) return say("mark_stuck", fields);
    return say(before ? "mark_dead_end" : "mark_dead_start", fields);
  }

  /**
   * @param {import("./run.js").Call} call
   * @param {number} index
   * @param {Record<string, string>} fields
   */
  function explainReturn(call, index, fields) {
    if (fields.result.toLowerCase() === "true") return say("found_way", fields);
    if (!run.failed(call)) return null;
    if (index < 0) return say("outside", fields);
    if (cells.roleOf(index) === "wall") return say("is_wall", fields);
    const markedAt = cells.steps[cells.latest[index]];
    return markedAt === undefined
      ? null
      : say(markedAt < call.start ? "was_tried" : "no_way", fields);
  }

  // A search that reports success straight after its last call failed has ignored that result.
  const ignoring = run.callStarts
    .map((step) => run.callAt[step])
    .filter((call) => cells.isMaze && run.result(call).toLowerCase() === "true")
    .filter((call) => call.children.length && call.children.every((child) => run.failed(child)));
  const faultStep = ignoring[0]?.end ?? null;

  return {
    changeSteps: cells.steps,
    faultStep,
    show,
    explain: (step) =>
      step === faultStep ? say("ignored", { result: run.result(run.callAt[step]) }) : explain(step),
  };
}
