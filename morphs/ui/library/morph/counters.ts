// The variables of modules that only count up. They hand out the ids that carried state holds, so
// if a reload started them again, the next item of a list would get a key that is taken.
import { carry } from "./carry";

const KEY = 0;
const GET = 1;
const SET = 2;
const START = 3;

/** Each has those four items. Its start is the value that it had once the modules had run. */
const counters: Value[] = [];

export function noteCounter(key: string, get: Value, set: Value): void {
  __append(counters, [key, get, set, undefined]);
}

/** Returns the key and the value, in turn, of each that has counted since the modules ran. */
export function counts(): Value {
  const all: Value[] = [];
  for (let i = 0; i < counters.length; i++) {
    const counter = __asArray(counters[i]);
    const get = counter[GET];
    const value = get();
    if (typeof value !== "number" || value === counter[START]) continue;
    __append(all, counter[KEY]);
    __append(all, value);
  }
  return all;
}

/** Goes on from the counts of the last version, if there was one. */
export function resumeCounting(old: Value): void {
  const before: Value[] = old === undefined ? [] : __asArray(__asArray(carry(old))[0]);
  for (let i = 0; i < counters.length; i++) {
    const counter = __asArray(counters[i]);
    const get = counter[GET];
    const set = counter[SET];
    const start = get();
    counter[START] = start;
    for (let at = 0; at < before.length; at += 2) {
      if (before[at] === counter[KEY] && typeof start === "number" && __asNumber(before[at + 1]) > start) set(before[at + 1]);
    }
  }
}
