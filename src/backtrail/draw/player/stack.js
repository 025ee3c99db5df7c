import { byId, element } from "./dom.js";
import { say } from "./words.js";

const FRAMES_SHOWN = 30;

/**
 * @param {import("./run.js").Run} run
 * @param {(step: number) => void} goTo
 */
export function stackView(run, goTo) {
  /**
   * @param {import("./run.js").Call} call
   * @param {number} step the frame's own latest step
   * @param {string} where
   */
  function frame(call, step, where) {
    const given = run.variables(call.start);
    const shown = given
      .filter(([name]) => name !== "self")
      .map(([name, value]) => `${name}=${value}`);
    const locals = run
      .variables(step)
      .filter(([name, value]) => !given.some((each) => each[0] === name && each[1] === value));
    const item = element(
      "li",
      "",
      element("span", "call", `${run.name(call)}(${shown.join(", ")})`),
      element("small", "", say(where, { line: String(run.data.lines[step]) })),
    );
    if (locals.length)
      item.append(element("span", "locals", locals.map((each) => each.join("=")).join(", ")));
    item.onclick = () => goTo(step);
    return item;
  }

  /** @param {number} step */
  return (step) => {
    const frames = [];
    let call = run.callAt[step];
    byId("depth").textContent = say("depth", { depth: call.depth });
    for (let at = step; call.parent && frames.length < FRAMES_SHOWN; call = call.parent) {
      frames.push(frame(call, at, at === step ? "at_line" : "waits_at"));
      at = call.calledAt;
    }
    if (call.depth) frames.push(element("li", "gap", say("more_frames", { count: call.depth })));
    byId("stack").replaceChildren(...frames);
  };
}
