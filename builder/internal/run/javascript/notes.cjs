// @ts-check
// What the worker notes of a run, beside its answer.

/** @type {Set<number>} */
const evaluated = new Set();
/** @type {Set<string>} */
const files = new Set();
/** @type {string[][]} */
const absent = [];
/** @type {string[][]} */
const copied = [];
/** @type {({write: string} | {connect: string})[]} */
const attempts = [];

module.exports = { evaluated, files, absent, copied, attempts };
