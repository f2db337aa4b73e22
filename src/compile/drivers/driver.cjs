// Calls a solution's function with the JSON arguments on standard input.
"use strict";
const fs = require("fs");
const path = require("path");
const vm = require("vm");

/**
 * Integers that a Number would round arrive as BigInt.
 * @param {string} text
 * @returns {unknown[]}
 */
function parse(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(/"(?:[^"\\]|\\.)*"|-?[\d.][\d.eE+-]*/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `{"$bigint":"${token}"}` : token,
  );
  return JSON.parse(marked, (_, value) => (value && value.$bigint ? BigInt(value.$bigint) : value));
}

/**
 * Unlike JSON.stringify, this keeps large integers exact and does not pass NaN off as null.
 * @param {unknown} value
 * @returns {string}
 */
function stringify(value) {
  if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value)) return BigInt(value).toString();
  if (typeof value === "string") return JSON.stringify(value);
  if (value === null || typeof value !== "object") return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(/** @type {ArrayLike<unknown>} */ (value), stringify).join(",")}]`;
  }
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${stringify(item)}`)}}`;
}

const [file, name] = process.argv.slice(2);
const filename = path.join(__dirname, file);
const resultPath = path.resolve("judge-result.json");
const parameters = parse(fs.readFileSync(0, "utf8"));
const lookup = `
;return typeof ${name} === "function" ? ${name}
  : typeof Solution === "function" ? (...all) => (Solution.${name} ? Solution : new Solution()).${name}(...all)
  : module.exports.${name};`;
// Blanks keep the columns of an `export function`, which a script may not hold.
const source = fs.readFileSync(filename, "utf8").replace(/^#!.*|^export (default )?/gm, (words) => " ".repeat(words.length));
const own = { exports: {} };
const load = vm.compileFunction(source + lookup, ["require", "module", "exports"], { filename });
const result = load(require, own, own.exports)(...parameters);
Promise.resolve(result).then((value) => fs.writeFileSync(resultPath, stringify(value)));
