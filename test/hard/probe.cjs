// Loaded before a command and its threads. It records peak memory, and plays the fault that a file's name asks for.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { basename } = require('node:path');
const { isMainThread } = require('node:worker_threads');

const { PROBE_FOLDER, PROBE_FULL_DISK } = process.env;
const { openSync, readSync, readFileSync, writeFileSync } = fs;

/** In kilobytes. On Linux, maxRSS starts from the size of the parent process. */
function peak() {
  if (process.platform !== 'linux') return `${process.resourceUsage().maxRSS}`;
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

if (isMainThread) process.on('exit', () => writeFileSync(`${PROBE_FOLDER}/peak`, peak()));

const FAULTS = {
  exit: () => process.exit(0),
  throw(file) {
    queueMicrotask(() => {
      throw new Error(file);
    });
  },
  hang() {
    writeFileSync(`${PROBE_FOLDER}/hanging`, '');
    for (;;);
  },
  grow: (file) => writeFileSync(file, 'more', { flag: 'a' }),
  shrink: (file) => fs.truncateSync(file, 1),
  overwrite(file) {
    const { atime, mtime } = fs.statSync(file);
    writeFileSync(file, 'Orvo', { flag: 'r+' });
    fs.utimesSync(file, atime, mtime);
  },
};

const faultOf = (file) => FAULTS[/^fault-([a-z]+)/.exec(basename(String(file)))?.[1]];
const opened = new Map();

if (!isMainThread) {
  fs.openSync = (file, ...rest) => {
    const descriptor = openSync(file, ...rest);
    opened.set(descriptor, file);
    return descriptor;
  };
  fs.readSync = (descriptor, ...rest) => {
    const size = readSync(descriptor, ...rest);
    const file = opened.get(descriptor);
    opened.delete(descriptor);
    faultOf(file)?.(file);
    return size;
  };
  fs.readFileSync = (file, ...rest) => {
    faultOf(file)?.(file);
    return readFileSync(file, ...rest);
  };
}

if (PROBE_FULL_DISK) {
  fs.writeFileSync = (file, content, options) => {
    writeFileSync(file, content.slice(0, 10), options);
    throw Object.assign(new Error(`no space left on device: ${file}`), { code: 'ENOSPC' });
  };
}

syncBuiltinESMExports();
