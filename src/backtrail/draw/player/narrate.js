import { CALL, LINE, RAISE } from "./run.js";
import { language, say, shorten } from "./words.js";

/**
 * One sentence for a step: how the run ended, what the board makes of it, or what the code did.
 * @param {import("./run.js").Run} run
 * @param {import("./types.js").Board | null} board
 * @param {number} step
 */
export function narrate(run, board, step) {
  const { ending, kinds, lines } = run.data;
  if (step === run.last && ending) return ending[language()];
  if (!step) return say("ready");
  const sentence = board?.explain(step);
  if (sentence) return sentence;

  const call = run.callAt[step];
  const outermost = call.depth === 1;
  const fields = {
    call: run.heading(call),
    caller: call.parent && !outermost ? run.heading(call.parent) : "",
    result: run.result(call),
    line: String(lines[step]),
    code: codeAt(run, lines[step]).trim(),
    text: shorten(run.printedAt(step).trim(), 60),
  };
  if (kinds[step] === CALL) return say(outermost ? "first_call" : "inner_call", fields);
  if (kinds[step] === LINE)
    return fields.text
      ? say("prints", fields)
      : (explainTest(run, step) ?? say("runs_line", fields));
  if (kinds[step] === RAISE) return say("raises", fields);
  if (outermost) return say(fields.result ? "last_result" : "last_return", fields);
  return say(fields.result ? "inner_result" : "inner_return", fields);
}

/**
 * @param {import("./run.js").Run} run
 * @param {number} line
 */
function codeAt({ data }, line) {
  const tokens = data.source[line - data.firstLine] ?? [];
  return tokens.map(([style, text]) => (style === "comment" ? "" : text)).join("");
}

/**
 * An `if` that opens a block was true if the very next step is inside that block.
 * @param {import("./run.js").Run} run
 * @param {number} step
 */
function explainTest(run, step) {
  const [line, next] = run.data.lines.slice(step, step + 2);
  const code = codeAt(run, line);
  const found = /^\s*(?:} *else if|else if|elif|if)(?: +(.*):| *\((.*)\) *\{)\s*$/.exec(code);
  if (!found || run.callAt[step + 1] !== run.callAt[step]) return null;
  let holds = next > line;
  for (let at = line + 1; at <= next; at++) {
    const indent = codeAt(run, at).search(/\S/);
    holds &&= indent < 0 || indent > code.search(/\S/);
  }
  return say(holds ? "test_holds" : "test_fails", {
    line: String(line),
    test: found[1] ?? found[2],
  });
}
