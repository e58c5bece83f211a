// @ts-check
// Watches which files the builder reads, and what it writes and connects to.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { Socket } = require("node:net");
const { resolve } = require("node:path");
const { fileURLToPath } = require("node:url");
const { files, attempts } = require("./notes.cjs");

/** Shows the arguments of a function to an observer, ahead of each call.
 * @param {any} owner @param {string} name @param {(...args: any[]) => unknown} observe */
const spy = (owner, name, observe) => {
  const real = owner[name];
  if (!real) return;
  /** @this {unknown} @param {unknown[]} args */
  owner[name] = function (...args) {
    observe(...args);
    return real.apply(this, args);
  };
};
/** @param {string} name @param {(...args: any[]) => unknown} observe */
const spyOnFiles = (name, observe) => {
  spy(fs, name, observe);
  spy(fs, `${name}Sync`, observe);
  spy(fs.promises, name, observe);
};
/** @param {unknown} path @returns {string} it is empty for a descriptor */
const pathOf = (path) => (typeof path === "string" ? resolve(path) : path instanceof URL && path.protocol === "file:" ? fileURLToPath(path) : "");
/** @param {unknown} path */
const writes = (path) => pathOf(path) && attempts.push({ write: pathOf(path) });
for (const name of ["readFile", "readdir", "opendir"]) spyOnFiles(name, (path) => files.add(pathOf(path)));
spy(fs, "createReadStream", (path) => files.add(pathOf(path)));
spyOnFiles("open", (path, flags) => typeof flags === "string" && /[wa+]/.test(flags) && writes(path));
spyOnFiles("mkdir", (path) => fs.existsSync(path) || writes(path));
spyOnFiles("rename", (from, to) => [from, to].forEach(writes));
for (const name of ["writeFile", "appendFile", "truncate", "mkdtemp"]) spyOnFiles(name, writes);
for (const name of ["rm", "rmdir", "unlink"]) spyOnFiles(name, (path) => fs.existsSync(path) && writes(path));
for (const name of ["copyFile", "cp", "link", "symlink"]) spyOnFiles(name, (_, to) => writes(to));
spy(Socket.prototype, "connect", (...args) => {
  const [to, host] = args.flat();
  const address = typeof to === "object" ? to : typeof to === "number" ? { port: to, host } : { path: to };
  attempts.push({ connect: address.path || `${typeof address.host === "string" ? address.host : "localhost"}:${address.port}` });
});
syncBuiltinESMExports();
