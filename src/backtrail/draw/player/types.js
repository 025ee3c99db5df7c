// The recording, as page.py writes it. Step 0 is the start; each column has an entry for each step.

/** @typedef {[name: string, value: string][]} Variables */
/** @typedef {Record<string, string>} Translated */

/**
 * @typedef {object} Recording
 * @property {[style: string, text: string][][]} source
 * @property {number} firstLine
 * @property {number[]} kinds
 * @property {number[]} lines
 * @property {number[]} labels a call's function or a return's value, in labelTable
 * @property {number[]} states variables, in stateTable
 * @property {string[]} labelTable
 * @property {Variables[]} stateTable
 * @property {[step: number, text: string][]} printed
 * @property {Translated | null} ending why the run failed or was cut short
 * @property {TowersData | null} towers
 * @property {GridData | null} grid
 * @property {Record<string, Translated>} words
 */

/**
 * @typedef {object} TowersData
 * @property {string[]} pegs
 * @property {number} discs
 * @property {[step: number, source: number, target: number][]} moves
 * @property {number} legalMoves
 * @property {string[]} roles the arguments that hold the source, the spare and the target
 * @property {string | null} size the argument that holds the number of discs
 * @property {Translated} verdict
 */

/**
 * @typedef {object} GridData
 * @property {number} rows
 * @property {number} cols
 * @property {string[]} values
 * @property {string[]} roles each value's, or "" if it has none
 * @property {number[]} cells
 * @property {[step: number, cell: number, value: number][]} changes
 * @property {string[]} cursor the variables that hold the current cell
 * @property {[cell: number, role: string][]} ends
 */

/**
 * @typedef {object} Board
 * @property {number[]} changeSteps
 * @property {number | null} faultStep
 * @property {(step: number, duration: number) => void} show
 * @property {(step: number) => string | null} explain only for the step that is shown
 */

export {};
