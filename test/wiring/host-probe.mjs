// Uses the library on default settings, and prints what that changed in this process.
import { cachedDataVersionTag } from 'node:v8';

const [library, documents, site, ...registries] = process.argv.slice(2);

/** The value or getter of each property of the globals, of their prototypes and of `process`, by its path. */
function snapshot() {
  const state = new Map();
  const note = (label, object) => {
    for (const key of Reflect.ownKeys(object)) {
      const { value, get } = Object.getOwnPropertyDescriptor(object, key);
      state.set(`${label}.${String(key)}`, value ?? get);
    }
  };
  // Reading a global makes Node load it, so that is done first.
  const globals = Object.getOwnPropertyNames(globalThis).map((name) => [name, globalThis[name]]);
  for (const [name, value] of globals) {
    if (Object(value) !== value || value === globalThis) continue;
    note(name, value);
    if (value.prototype) note(`${name}.prototype`, value.prototype);
  }
  note('globalThis', globalThis);
  note('process.env', process.env);
  for (const event of process.eventNames()) state.set(`listeners of ${String(event)}`, process.listenerCount(event));
  // Node's own count of listeners.
  state.delete('process._eventsCount');
  // The tag is a digest of V8's version and flags.
  return state.set('V8 flags', cachedDataVersionTag());
}

const before = snapshot();
const { checkSite, inspect, renderReport, scan } = await import(library);
const report = await scan({ paths: [documents], rules: { files: registries } });
await renderReport(report, 'html');
const { names } = await inspect({ paths: [documents] });
const { verdict } = await checkSite({ site, claims: false });
const after = snapshot();

const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
  (key) => !Object.is(before.get(key), after.get(key)),
);
console.log(JSON.stringify({ changed, findings: report.findings.length, names: names.length, verdict }));
