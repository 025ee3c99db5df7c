import { countUpTo } from "./run.js";

/** @typedef {[row: number, col: number]} Cell */

/** A grid's cells at any step. */
export class Cells {
  /**
   * @param {import("./run.js").Run} run
   * @param {import("./types.js").GridData} data
   */
  constructor(run, data) {
    this.run = run;
    this.data = data;
    this.isMaze =
      data.roles.includes("route") ||
      data.roles.includes("seen") ||
      data.roles.includes("dead_end");
    this.steps = data.changes.map(([step]) => step);
    this.values = Int32Array.from(data.cells);
    /** What each change overwrote, so that it can be undone. */
    this.overwritten = new Int32Array(this.steps.length);
    /** For each change, the cell of the call that led there, or -1. */
    this.cameFrom = new Int32Array(this.steps.length);
    /** Each cell's latest change, or -1. */
    this.latest = new Int32Array(this.values.length).fill(-1);
    this.earlier = new Int32Array(this.steps.length);
    this.applied = 0;
    data.changes.forEach(([step], index) => {
      this.cameFrom[index] = this.indexOf(this.cursorAt(run.callAt[step].calledAt));
    });
  }

  /** @param {number} step */
  goTo(step) {
    const wanted = countUpTo(this.steps, step);
    for (; this.applied < wanted; this.applied++) {
      const [, cell, value] = this.data.changes[this.applied];
      this.overwritten[this.applied] = this.values[cell];
      this.earlier[this.applied] = this.latest[cell];
      this.values[cell] = value;
      this.latest[cell] = this.applied;
    }
    while (this.applied > wanted) {
      const [, cell] = this.data.changes[--this.applied];
      this.values[cell] = this.overwritten[this.applied];
      this.latest[cell] = this.earlier[this.applied];
    }
  }

  /**
   * The cell that the program is working on, which may be outside the grid.
   * @param {number} step
   * @returns {Cell | null}
   */
  cursorAt(step) {
    const text = this.data.cursor.map((name) => this.run.variable(step, name)).join(",");
    const [row, col] = text.match(/-?\d+/g)?.map(Number) ?? [];
    return col === undefined ? null : [row, col];
  }

  /** @param {Cell | null} cell */
  indexOf(cell) {
    const { rows, cols } = this.data;
    return cell && cell[0] >= 0 && cell[0] < rows && cell[1] >= 0 && cell[1] < cols
      ? cell[0] * cols + cell[1]
      : -1;
  }

  /**
   * @param {number} index
   * @returns {Cell}
   */
  cellOf(index) {
    return [Math.floor(index / this.data.cols), index % this.data.cols];
  }

  /** @param {number} index */
  roleOf(index) {
    return this.data.roles[this.values[index]];
  }
}
