// The storage of arrays.
import { throwRangeError, throwTypeError } from "./errors";
import { addProperty, checkExtensible, defineProperty, find, freeze, HIDDEN, setValueAt, valueAt } from "./object";
import { MAX_INDEX, throwReadOnly } from "./property";

function throwInvalidLength(): never {
  __cold();
  throwRangeError("Invalid array length");
}

/** Makes room for that many items. */
export function reserve(array: List, wanted: int): void {
  if (wanted <= array.$capacity) return;
  if (wanted > MAX_INDEX + 1) throwInvalidLength();
  const usual = array.$length + (array.$length >>> 1) + 3;
  const capacity = wanted > usual || usual > MAX_INDEX ? wanted : usual;
  const data = __allocateWords(capacity);
  __copyWords(data, 0, array.$data, 0, array.$length);
  array.$data = data;
  array.$capacity = capacity;
}

/** Appends words from..to. */
export function appendWords(array: List, words: Memory | undefined, from: int, to: int): void {
  if (to <= from) return;
  reserve(array, array.$length + to - from);
  __copyWords(array.$data, array.$length, words, from, to - from);
  array.$length += to - from;
}

export function setLength(array: List, value: Value): void {
  const length = +value;
  if (length >>> 0 !== length) throwInvalidLength();
  if (array.$shape.$sealed) throwReadOnly(array, "length");
  replaceRange(array, length < array.$length ? __int(length) : array.$length, array.$length, __int(length < array.$length ? 0 : length - array.$length));
}

/** Puts count items, which the caller must then set, in place of those from..to. */
export function replaceRange(array: List, from: int, to: int, count: int): void {
  __outOfLine();
  const before = array.$length;
  const after = before - (to - from) + count;
  if (from === 0 && after < before) {
    // Giving up the front of the storage keeps a queue cheap.
    __clearWords(array.$data, 0, before - after);
    array.$data = __skipWords(array.$data, before - after);
    array.$capacity -= before - after;
  } else {
    reserve(array, after);
    __copyWords(array.$data, from + count, array.$data, to, before - to);
    if (after < before) __clearWords(array.$data, after, before - after);
  }
  array.$length = after;
}

/** Throws what a method that adds, removes or changes items does to a frozen array. */
export function throwFrozen(array: List, growth: int, first: int): never {
  __cold();
  if (growth < 0 && first + 1 >= array.$length) throwTypeError(`Cannot delete property '${array.$length - 1}' of [object Array]`);
  if (growth > 0 && first >= array.$length) checkExtensible(array, `${array.$length}`, "add");
  throwReadOnly(array, first < array.$length ? `${first}` : "length");
}

/** Reads array[key] for a number, or undefined, that is no index in bounds. */
export function getOddItem(array: List, key: Value): Value {
  __cold();
  const at = array.$shape.$count === 0 ? -1 : find(array.$shape, `${key}`);
  return at < 0 ? undefined : valueAt(array, at);
}

/** Sets array[key] for any number, or undefined. */
export function setOddItem(array: List, key: Value, value: Value): void {
  if (typeof key === "number" && key >= 0 && key <= MAX_INDEX && __int(key) === key) {
    const index = __int(key);
    if (array.$shape.$sealed) throwFrozenItem(array, index);
    if (index >= array.$length) {
      reserve(array, index + 1);
      array.$length = index + 1;
    }
    return __setWord(array.$data, index, value);
  }
  const name = `${key}`;
  const at = find(array.$shape, name);
  if (at < 0) {
    checkExtensible(array, name, "add");
    addProperty(array, name, value, 0);
  } else if (array.$shape.$sealed) {
    throwReadOnly(array, name);
  } else {
    setValueAt(array, at, value);
  }
}

function throwFrozenItem(array: List, index: int): never {
  __cold();
  if (index >= array.$length) checkExtensible(array, `${index}`, "add");
  throwReadOnly(array, `${index}`);
}

export function templateTexts(cooked: string[], raw: string[]): string[] {
  freeze(raw);
  defineProperty(cooked, "raw", raw, HIDDEN);
  freeze(cooked);
  return cooked;
}
