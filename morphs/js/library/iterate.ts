// Iteration. There are no symbols, so all that can be iterated is built in.
import { CURSOR, hasBrand, MAP, SET } from "./brands";
import { throwNotIterable, throwWrongReceiver } from "./errors";
import { allocate } from "./object";
import { hasProperty, ownKeys } from "./property";
import { advanceInTable, entryKey, entryValue, newTable } from "./table";
import { codePointIn, flatten, slice } from "./text";

// What a cursor goes through.
const DONE = 0;
const OVER_ITEMS = 1;
const OVER_TEXT = 2;
const OVER_TABLE = 3;
const OVER_KEYS = 4;

// What it gives.
export const VALUES = 0;
export const KEYS = 1;
export const ENTRIES = 2;

class IteratorClass {
  static $brand = CURSOR;
  static $layout = "Cursor";

  next(this: Value): IteratorResult<Value> {
    if (!hasBrand(this, CURSOR)) throwWrongReceiver("Iterator.prototype.next");
    const more = advance(this);
    return { value: more ? this.$current : undefined, done: !more };
  }
}

class Array$IteratorClass extends IteratorClass {}
class Map$IteratorClass extends IteratorClass {}
class Set$IteratorClass extends IteratorClass {}

function newCursor(shape: Shape, source: Value, mode: int, yields: int): Cursor {
  const cursor: Cursor = allocate(shape);
  cursor.$source = source;
  cursor.$mode = mode;
  cursor.$yields = yields;
  return cursor;
}

export function itemsOf(sequence: Sequence, yields: int): Cursor {
  return newCursor(__shapeOf(Array$IteratorClass), sequence, OVER_ITEMS, yields);
}

export function entriesOf(table: Table, yields: int): Cursor {
  return newCursor(table.$shape.$brand === MAP ? __shapeOf(Map$IteratorClass) : __shapeOf(Set$IteratorClass), table, OVER_TABLE, yields);
}

export function isIterable(value: Value): boolean {
  return typeof value === "string" || __is(value, "sequence") || hasBrand(value, MAP) || hasBrand(value, SET) || hasBrand(value, CURSOR);
}

export function iterate(value: Value, name: string): Cursor {
  if (__is(value, "sequence")) return itemsOf(value, VALUES);
  if (typeof value === "string") return newCursor(__shapeOf(Array$IteratorClass), value, OVER_TEXT, VALUES);
  if (!isIterable(value)) throwNotIterable(value, name);
  return hasBrand(value, CURSOR) ? __asOrdinary(value) : entriesOf(value, hasBrand(value, MAP) ? ENTRIES : VALUES);
}

export function iterateKeys(value: Value): Cursor {
  const keys = ownKeys(value);
  if (typeof value === "function") {
    // Only classes inherit enumerable properties: static fields.
    for (let base = value.$shape.$prototype; typeof base === "function"; base = base.$shape.$prototype) {
      for (const key of ownKeys(base)) if (!keys.includes(key)) __append(keys, key);
    }
  }
  const cursor = newCursor(__shapeOf(Array$IteratorClass), keys.slice(), OVER_KEYS, VALUES);
  cursor.$owner = value;
  return cursor;
}

function give(cursor: Cursor, key: Value, value: Value): boolean {
  cursor.$current = cursor.$yields === VALUES ? value : cursor.$yields === KEYS ? key : [key, value];
  return true;
}

/** Puts the next value in $current, or returns false from then on. */
export function advance(cursor: Cursor): boolean {
  const source: Value = cursor.$source;
  const at = cursor.$position;
  if (cursor.$mode === OVER_ITEMS && at < source.$length) {
    cursor.$position++;
    return give(cursor, at, __item(__asSequence(source), at));
  }
  if (cursor.$mode === OVER_TEXT && at < source.$length) {
    const text = __asText(source);
    flatten(text);
    cursor.$position += codePointIn(text, at) > 0xffff ? 2 : 1;
    return give(cursor, at, slice(text, at, cursor.$position));
  }
  if (__uses(newTable) && cursor.$mode === OVER_TABLE) {
    const entry = advanceInTable(source, cursor);
    if (entry >= 0) return give(cursor, entryKey(source, entry), entryValue(source, entry));
  }
  while (cursor.$mode === OVER_KEYS && cursor.$position < source.$length) {
    const key = __asText(__getWord(source.$data, cursor.$position++));
    if (typeof cursor.$owner === "string" || hasProperty(cursor.$owner, key)) return give(cursor, at, key);
  }
  cursor.$mode = DONE;
  cursor.$source = cursor.$current = undefined;
  return false;
}

/** Returns what a cursor has yet to give, and leaves it as it is. */
export function remaining(cursor: Cursor): Value[] {
  const copy = allocate(cursor.$shape);
  __copyWords(copy, 0, cursor, 0, __wordsIn("Cursor"));
  return [...copy];
}
