// The hash table of Map and Set. It keeps its entries in the order of their addition.
import { sameValueZero } from "./convert";
import { allocate } from "./object";
import { hashOf } from "./text";

const ENTRY_WORDS = 3;
const VALUE = 1;
/** Serial numbers rise from 1. That of an entry that has been removed is negated. */
const SERIAL = 2;

export function newTable(shape: Shape): Table {
  return allocate(shape);
}

export function entryKey(table: Table, entry: int): Value {
  return __getWord(table.$entries, __times(entry, ENTRY_WORDS));
}

export function entryValue(table: Table, entry: int): Value {
  return __getWord(table.$entries, __times(entry, ENTRY_WORDS) + VALUE);
}

function serialOf(table: Table, entry: int): int {
  return __getInt(table.$entries, __times(entry, ENTRY_WORDS) + SERIAL);
}

function firstBucket(table: Table, key: Value): int {
  let hash = __addressOf(key) | 0; // nothing moves
  if (typeof key === "string") hash = hashOf(key) | 0;
  if (typeof key === "number") hash = key === key && key !== 0 ? __highBits(key) ^ __imul(__lowBits(key), 0x85ebca6b) : 0;
  hash = __imul(hash ^ (hash >>> 15), 0x9e3779b1);
  return (hash ^ (hash >>> 15)) & maskOf(table);
}

function maskOf(table: Table): int {
  return table.$limit + table.$limit - 1;
}

/** Returns the entry that has a key, or -1. */
export function lookUp(table: Table, key: Value): int {
  __outOfLine();
  if (table.$size === 0) return -1;
  for (let bucket = firstBucket(table, key); ; bucket = (bucket + 1) & maskOf(table)) {
    const entry = __getInt32(table.$buckets, bucket) - 1;
    if (entry < 0) return -1;
    if (sameValueZero(entryKey(table, entry), key) && serialOf(table, entry) > 0) return entry;
  }
}

function enter(table: Table, key: Value, value: Value, serial: int): void {
  const entry = table.$used++;
  const at = __times(entry, ENTRY_WORDS);
  __setWord(table.$entries, at, key);
  __setWord(table.$entries, at + VALUE, value);
  __setInt(table.$entries, at + SERIAL, serial);
  // The bucket of a removed entry is taken over, so that adding and removing one key does not make a long run.
  let bucket = firstBucket(table, key);
  while (__getInt32(table.$buckets, bucket) !== 0 && serialOf(table, __getInt32(table.$buckets, bucket) - 1) > 0) {
    bucket = (bucket + 1) & maskOf(table);
  }
  __setInt32(table.$buckets, bucket, entry + 1);
}

/** Moves the entries that are in use to storage that suits their number. */
function rebuild(table: Table): void {
  __outOfLine();
  const old = table.$entries;
  const end = __times(table.$used, ENTRY_WORDS);
  table.$limit = 1 << (32 - __clz32((table.$size + (table.$size >> 1)) | 3));
  table.$entries = __allocateWords(__times(table.$limit, ENTRY_WORDS));
  table.$buckets = __allocateInt32s(table.$limit + table.$limit);
  table.$used = table.$first = 0;
  table.$moves++;
  for (let at = 0; at < end; at += ENTRY_WORDS) {
    const serial = __getInt(old, at + SERIAL);
    if (serial > 0) enter(table, __getWord(old, at), __getWord(old, at + VALUE), serial);
  }
}

export function put(table: Table, key: Value, value: Value): void {
  __outOfLine();
  const entry = lookUp(table, key);
  if (entry >= 0) return __setWord(table.$entries, __times(entry, ENTRY_WORDS) + VALUE, value);
  if (table.$used === table.$limit) rebuild(table);
  enter(table, withoutSign(key), value, ++table.$added);
  table.$size++;
}

/** A key of -0 is kept as 0. */
export function withoutSign(key: Value): Value {
  return typeof key === "number" && key === 0 ? 0 : key;
}

export function remove(table: Table, key: Value): boolean {
  const entry = lookUp(table, key);
  if (entry < 0) return false;
  const at = __times(entry, ENTRY_WORDS);
  __setWord(table.$entries, at, undefined);
  __setWord(table.$entries, at + VALUE, undefined);
  __setInt(table.$entries, at + SERIAL, 0 - serialOf(table, entry));
  while (table.$first < table.$used && serialOf(table, table.$first) < 0) table.$first++;
  if (--table.$size < table.$limit >> 3) rebuild(table);
  return true;
}

export function clear(table: Table): void {
  table.$size = table.$used = 0;
  rebuild(table);
}

/** Returns a cursor's next entry, or -1. If entries have moved, their serial numbers show where it was. */
export function advanceInTable(table: Table, cursor: Cursor): int {
  let entry = cursor.$position;
  if (cursor.$epoch !== table.$moves) {
    cursor.$epoch = table.$moves;
    entry = 0;
    for (let end = table.$used; entry < end; ) {
      const middle = (entry + end) >>> 1;
      if (__abs(serialOf(table, middle)) > cursor.$serial) end = middle;
      else entry = middle + 1;
    }
  }
  if (entry < table.$first) entry = table.$first;
  while (entry < table.$used && serialOf(table, entry) < 0) entry++;
  if (entry >= table.$used) return -1;
  cursor.$position = entry + 1;
  cursor.$serial = serialOf(table, entry);
  return entry;
}
