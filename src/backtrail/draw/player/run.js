export const CALL = 1;
export const LINE = 2;
export const RETURN = 3;
export const RAISE = 4;

/**
 * @typedef {object} Call
 * @property {Call | null} parent null only for the root, which stands for the whole program
 * @property {Call[]} children
 * @property {number} number calls count from 1, in the order that they begin
 * @property {number} size how many calls it led to
 * @property {number} depth
 * @property {number} start its first step
 * @property {number} end its last step, or Infinity if it never returned
 * @property {number} calledAt the caller's step that waits for it
 */

/**
 * How many of the sorted `steps` are at or before `step`.
 * @param {number[]} steps
 * @param {number} step
 */
export function countUpTo(steps, step) {
  let low = 0;
  let high = steps.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (steps[middle] <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The recording with its calls worked out. Every view is a function of this and a step. */
export class Run {
  /** @param {import("./types.js").Recording} data */
  constructor(data) {
    this.data = data;
    this.last = data.kinds.length - 1;
    /** @type {Call} */
    this.root = {
      parent: null,
      children: [],
      number: 0,
      size: 0,
      depth: 0,
      start: 0,
      end: Infinity,
      calledAt: 0,
    };
    /** Each step's call. */
    this.callAt = [this.root];
    /** @type {number[]} */
    this.callStarts = [];
    /** @type {number[]} the steps that are calls or returns */
    this.callSteps = [];
    this.#gatherCalls();
    this.printSteps = data.printed.map(([step]) => step);
  }

  #gatherCalls() {
    const { kinds, states } = this.data;
    let call = this.root;
    let latest = 0;
    for (let step = 1; step <= this.last; step++) {
      if (kinds[step] === CALL) {
        const number = this.callStarts.push(step);
        const depth = call.depth + 1;
        const child = {
          parent: call,
          children: [],
          number,
          size: 0,
          depth,
          start: step,
          end: Infinity,
          calledAt: latest,
        };
        call.children.push(child);
        call = child;
      } else if (kinds[step] !== LINE) {
        states[step] ||= states[latest];
      }
      this.callAt.push(call);
      latest = step;
      if (kinds[step] !== LINE) this.callSteps.push(step);
      if (kinds[step] >= RETURN) {
        call.end = step;
        call.size = this.callStarts.length - call.number;
        latest = call.calledAt;
        call = call.parent ?? this.root;
      }
    }
  }

  /** @param {number} step */
  variables(step) {
    return this.data.stateTable[this.data.states[step]];
  }

  /**
   * @param {number} step
   * @param {string | null} name
   */
  variable(step, name) {
    return this.variables(step).find(([each]) => each === name)?.[1];
  }

  /** @param {Call} call */
  name(call) {
    return this.data.labelTable[this.data.labels[call.start]];
  }

  /** @param {Call} call */
  heading(call) {
    const values = this.variables(call.start).filter(([name]) => name !== "self");
    return `${this.name(call)}(${values.map(([, value]) => value).join(", ")})`;
  }

  /**
   * What the call returned, or "" if nothing.
   * @param {Call} call
   */
  result(call) {
    return this.data.labelTable[this.data.labels[call.end]] ?? "";
  }

  /** @param {Call} call */
  failed(call) {
    return this.result(call).toLowerCase() === "false";
  }

  /** @param {number} step */
  printedAt(step) {
    const [at, text] = this.data.printed[countUpTo(this.printSteps, step) - 1] ?? [];
    return at === step ? text : "";
  }
}
