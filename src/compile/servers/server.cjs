// Runs a program in a new context for each request. The protocol is in process/resident.rs.
//
// A context has its own globals and prototypes, but Node's modules are shared. So the program gets stand-ins, new
// for each run, for the few things that solutions use. When it reaches for anything else, the server quits.
"use strict";
const { Console } = require("console");
const { EventEmitter } = require("events");
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const { Writable } = require("stream");
const vm = require("vm");

const [STDIN, STDOUT, STDERR, REQUESTS, REPLIES] = [0, 1, 2, 3, 4];
const CHUNK = 4096;
const NEWLINE = 10;
const FAILED = 1;
/** Unwinds the stack of a program that has called `process.exit`. */
const EXIT = Symbol("exit");
/** Later runs need standard input, so destroying its stream leaves it open. */
const NEVER_CLOSING = { read: fs.read, close: (/** @type {number} */ _, /** @type {() => void} */ done) => done() };

const filename = process.argv[2];
const source = fs.readFileSync(filename, "utf8");
const bareGlobals = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
const nodeGlobals = Object.getOwnPropertyNames(globalThis).filter((name) => !bareGlobals.has(name));
/** Where Node has it, this makes globals as quick as they ordinarily are. */
const plainGlobal = Reflect.get(vm.constants ?? {}, "DONT_CONTEXTIFY");

/** @returns {never} */
function quit() {
  process.exit(FAILED);
}

/**
 * Quits at any use of a member that only the real thing has.
 * @template {object} T
 * @param {object} real
 * @param {T} members
 * @returns {T}
 */
function standIn(real, members) {
  /** @param {string | symbol} name */
  const check = (name) => name in members || !(name in real) || quit();
  return new Proxy(members, {
    get: (_, name) => check(name) && Reflect.get(members, name),
    set: (_, name, value) => check(name) && Reflect.set(members, name, value),
    has: (_, name) => check(name) && name in members,
  });
}

/** A function that returns what `make` returned the first time. @template T @param {() => T} make */
function once(make) {
  /** @type {T | undefined} */
  let made;
  return () => (made ??= make());
}

class Run {
  /** Once it has one, the program is over. Whatever of it still runs can have no effect. @type {number | undefined} */
  exitCode;
  isExiting = false;
  context = vm.createContext(plainGlobal);

  /** @param {string[]} parameters */
  constructor(parameters) {
    // These are the kinds of stream that Node makes for files.
    const stdin = once(() => fs.createReadStream("", { fd: STDIN, autoClose: false, fs: NEVER_CLOSING }));
    const [stdout, stderr] = [STDOUT, STDERR].map((fd) => once(() => this.output(fd)));
    const members = Object.assign(new EventEmitter(), {
      argv: [process.argv[0], filename, ...parameters],
      env: { ...process.env },
      platform: process.platform,
      /** @type {unknown} */
      exitCode: undefined,
      exit: (/** @type {unknown} */ code) => {
        this.exit(code ?? members.exitCode);
        throw EXIT;
      },
      nextTick: process.nextTick,
      cwd: process.cwd,
    });
    members.on("newListener", (event) => event === "exit" || quit());
    Object.defineProperties(members, { stdin: { get: stdin }, stdout: { get: stdout }, stderr: { get: stderr } });
    this.process = members;
    this.modules = this.standInModules();
    this.defineGlobals(once(() => new Console(stdout(), stderr())));
  }

  /** @param {number} fd */
  output(fd) {
    const write = this.unlessOver(fs.writeSync);
    const stream = new Writable({
      write(chunk, _, done) {
        write(fd, chunk);
        done();
      },
      final: quit,
      destroy: quit,
    });
    return Object.assign(stream, { fd });
  }

  /**
   * @template {Function} F
   * @param {F} effect
   */
  unlessOver(effect) {
    return (/** @type {unknown[]} */ ...all) => {
      if (this.exitCode !== undefined) throw EXIT;
      return effect(...all);
    };
  }

  /** @returns {Record<string, object>} */
  standInModules() {
    const { readFileSync, readSync, existsSync, writeSync, writeFileSync, appendFileSync } = fs;
    const files = Object.entries({ readFileSync, readSync, existsSync, writeSync, writeFileSync, appendFileSync });
    /** @type {typeof vm.compileFunction} */
    const compileFunction = (code, names, options) =>
      vm.compileFunction(code, names, { ...options, parsingContext: this.context });
    return {
      fs: standIn(fs, Object.fromEntries(files.map(([name, real]) => [name, this.unlessOver(real)]))),
      path: standIn(path, { join: path.join, resolve: path.resolve }),
      process: standIn(process, this.process),
      readline: standIn(readline, { createInterface: readline.createInterface }),
      vm: standIn(vm, { compileFunction }),
    };
  }

  /** @param {() => object} console */
  defineGlobals(console) {
    const global = vm.runInContext("globalThis", this.context);
    // Without its prototype, where a change would last.
    const { alloc, allocUnsafe, byteLength, concat, from, isBuffer } = Buffer;
    const buffers = standIn(Buffer, Object.assign(() => quit(), { alloc, allocUnsafe, byteLength, concat, from, isBuffer }));
    // Timers are left out: they race with the reading of input, which is quicker here.
    /** @type {Record<string, unknown>} */
    const given = { global, process: this.modules.process, Buffer: buffers, TextDecoder, queueMicrotask };
    for (const name of [...nodeGlobals, "console"]) {
      /** @param {unknown} value */
      const set = (value) => Object.defineProperty(global, name, { value, writable: true, configurable: true });
      if (name in given) set(given[name]);
      else Object.defineProperty(global, name, { get: name === "console" ? console : quit, set, configurable: true });
    }
  }

  start() {
    const exports = vm.runInContext("({})", this.context);
    const own = standIn(module, { exports, parent: null });
    /** @param {string} name */
    const load = (name) => this.modules[name.replace(/^node:/, "")] ?? quit();
    const names = ["exports", "require", "module", "__filename", "__dirname"];
    const main = vm.compileFunction(source, names, { filename, parsingContext: this.context });
    main.call(exports, exports, standIn(require, Object.assign(load, { main: own })), own, filename, path.dirname(filename));
  }

  /** @param {unknown} code */
  exit(code) {
    if (this.exitCode !== undefined) return;
    this.process.exitCode = code;
    if (!this.isExiting) {
      this.isExiting = true;
      this.process.emit("exit", code ?? 0);
    }
    this.exitCode ??= (this.process.exitCode ?? 0) === 0 ? 0 : FAILED;
  }
}

function awaitRequest() {
  const chunk = Buffer.allocUnsafe(CHUNK);
  let line = Buffer.alloc(0);
  while (line.at(-1) !== NEWLINE) {
    line = Buffer.concat([line, chunk.subarray(0, fs.readSync(REQUESTS, chunk) || quit())]);
  }
  return line.toString().split("\0").slice(0, -1);
}

/** @type {Run | undefined} */
let run;

function fail() {
  if (run === undefined) quit();
  run.exitCode ??= FAILED;
}

process.on("uncaughtException", fail);
// Nothing is left to wait for, which is when an ordinary run ends.
process.on("beforeExit", () => {
  try {
    run?.exit(run.process.exitCode);
  } catch {
    fail();
  }
  // What an exit handler has queued must not run into the next input.
  setImmediate(() => {
    if (process.getActiveResourcesInfo().some((kind) => kind !== "Immediate")) quit();
    fs.writeSync(REPLIES, `${run?.exitCode ?? 0} 0\n`);
    run = undefined;
    run = new Run(awaitRequest());
    run.start();
  });
});
