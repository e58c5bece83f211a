// @ts-check
// The worker behind --builder for TypeScript and JavaScript. Its first line of input is the
// set-up, which has the project's code as one module.
const { createInterface } = require("node:readline");
const { build, takesOneByName } = require("./call.cjs");
const { load } = require("./load.cjs");
const { evaluated, files, absent, copied, attempts } = require("./notes.cjs");
const { encode } = require("./result.cjs");
require("./observe.cjs");

/** @typedef {import("./call.cjs").Setup} Setup */

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);
// A builder that also works as a script must not take itself for the main one. It may look that file up.
process.argv[1] = process.execPath;

/** @param {...string} lines */
const send = (...lines) => write(lines.map((line) => `\x1epromptscope\x1e${line}\n`).join(""));

/** @param {Setup} setup @param {any} error @returns {string} the answer that tells of it */
const failure = (setup, error) => {
  const stack = String(error?.stack ?? "").split("\n");
  const frames = stack.filter((line) => /^\s+at /.test(line) && !/node:|\[eval|node_modules/.test(line));
  const said = error instanceof Error || typeof error === "string" ? String(error) : JSON.stringify(error);
  const message = [said ?? "it threw undefined", ...frames].join("\n");
  return JSON.stringify({ error: message.replace(/data:text\/javascript[^\s'")]*/g, setup.file) });
};

/** @param {Setup} setup @param {Record<string, any>} exported @param {string} name @param {string} line @param {boolean} watch
 * @returns {Promise<string>} */
const answerTo = async (setup, exported, name, line, watch) => {
  try {
    return await encode(await build(setup, exported, name, JSON.parse(line), watch), setup.file);
  } catch (error) {
    const answer = failure(setup, error);
    const failedOnProxy = watch && answer.includes("DataCloneError");
    return failedOnProxy ? answerTo(setup, exported, name, line, false) : answer;
  }
};

/** @param {Setup} setup @param {Record<string, any>} exported @param {string} entry
 * @returns {{name: string}[]} the params that it may take by name */
const signatureOf = (setup, exported, entry) => {
  const takers = [`${entry.split(".")[0]}.constructor`, entry].map((key) => setup.signatures[key]?.names ?? []);
  const takesOne = entry.includes(".") || takesOneByName(setup, exported, entry);
  return takers.filter((names) => names.length > 1 || takesOne).flat().map((name) => ({ name }));
};

const main = async () => {
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const setUpLine = await lines.next();
  if (setUpLine.done) return;
  /** @type {Setup} */
  const setup = JSON.parse(setUpLine.value);
  const loaded = await load(setup).catch((error) => failure(setup, error));
  const atLoad = attempts.splice(0);
  send("loaded");
  /** @type {{answer: string, strings: number} | undefined} */
  let first;
  for await (const line of { [Symbol.asyncIterator]: () => lines }) {
    const isBroken = typeof loaded === "string";
    const answer = isBroken ? loaded : await answerTo(setup, loaded[0], loaded[1], line, setup.explore);
    const entry = first || isBroken ? undefined : loaded[1];
    const notes = {
      entry,
      broken: isBroken,
      signature: entry && !isBroken && setup.explore ? signatureOf(setup, loaded[0], entry) : undefined,
      repeats: answer === first?.answer && evaluated.size < first.strings,
      absent: absent.splice(0),
      copied: copied.splice(0),
      files: [...files],
      evaluated: [...evaluated].join(" "),
      attempts: isBroken ? atLoad : attempts.splice(0),
      attemptsAtLoad: isBroken ? [] : atLoad,
    };
    first ??= { answer, strings: evaluated.size };
    send(`notes ${JSON.stringify(notes)}`, answer);
    evaluated.clear();
    files.clear();
  }
  write("", () => process.exit(0)); // the builder's timers must not keep it alive
};

void main();
