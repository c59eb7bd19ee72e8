// Getting and setting the properties of any value: items, inheritance, accessors and caches.
import { BooleanClass, NumberClass } from "./builtin/number";
import { integerToText } from "./digits";
import { describeValue, requireObject, throwCannotRead, throwCannotSet, throwTypeError } from "./errors";
import { setLength, setOddItem } from "./list";
import {
  ACCESSOR, FIXED, HIDDEN, READ_ONLY,
  addProperty, attributesAt, checkExtensible, defineProperty, find, isPrivate, keyAt, removeAt, setValueAt, valueAt,
} from "./object";
import { characterAt, unitAt } from "./text";

export const MAX_INDEX = 4294967294;

/** Returns the array index that a key spells, or -1. */
function indexIn(key: string): int {
  if (key.length === 0 || key.length > 10) return -1;
  let index = 0;
  for (let i = 0; i < key.length; i++) {
    const digit = unitAt(key, i) - 0x30;
    if (digit < 0 || digit > 9 || (i > 0 && index === 0)) return -1;
    index = __times(index, 10) + digit;
  }
  return index <= MAX_INDEX ? index : -1;
}

function hasItems(value: Value): boolean {
  return typeof value === "string" || __is(value, "sequence");
}

/** Whether the key is the length or one of the items of a string or an array. */
function isBuiltIn(value: Value, key: string): boolean {
  __outOfLine();
  if (!hasItems(value)) return false;
  const index = indexIn(key);
  return index < 0 ? key === "length" : index < value.$length;
}

function getBuiltIn(value: Value, key: string): Value {
  const index = indexIn(key);
  if (index < 0) return value.$length;
  return typeof value === "string" ? characterAt(value, index) : __item(__asSequence(value), index);
}

/** Returns the first object to search for a property. */
function start(value: Value): Cell | undefined {
  if (typeof value === "number") return __shapeOf(NumberClass).$prototype;
  return typeof value === "boolean" ? __shapeOf(BooleanClass).$prototype : value;
}

/** The position at which `holderOf` found its key. */
let found = 0;

function holderOf(first: Cell | undefined, key: string): Cell | undefined {
  __outOfLine();
  for (let holder = first; holder !== undefined; holder = holder.$shape.$prototype) {
    found = find(holder.$shape, key);
    if (found >= 0) return holder;
  }
  return undefined;
}

function read(holder: Cell | undefined, at: int, key: string, receiver: Value): Value {
  if (holder === undefined) {
    if (isPrivate(key)) throwTypeError(`Cannot read private member ${key} from an object whose class did not declare it`);
    return undefined;
  }
  const value = valueAt(holder, at);
  if ((attributesAt(holder.$shape, at) & ACCESSOR) === 0) return value;
  return value.$getter === undefined ? undefined : __call(value.$getter, receiver);
}

export function getProperty(value: Value, key: string): Value {
  __outOfLine();
  if (value == null) throwCannotRead(value, key);
  if (isBuiltIn(value, key)) return getBuiltIn(value, key);
  const holder = holderOf(start(value), key);
  return read(holder, found, key, value);
}

export function getSuper(home: Cell, key: string, receiver: Value): Value {
  const holder = holderOf(home.$shape.$prototype, key);
  return read(holder, found, key, receiver);
}

const MOST_KEPT_KEYS = 65536;
/** The keys of small integers, with their hashes, for objects that serve as tables. */
const keptKeys: (string | undefined)[] = [];

function toKey(key: Value): string {
  if (typeof key !== "number" || !(key >= 0 && key < MOST_KEPT_KEYS) || __int(key) !== key) return `${key}`;
  return (keptKeys[__int(key)] ??= integerToText(__int(key)));
}

export function getKeyed(value: Value, key: Value): Value {
  if (value == null) throwCannotRead(value, key);
  if (typeof key === "number" && __is(value, "sequence") && key >= 0 && key < value.$length && __int(key) === key) {
    return __item(value, __int(key));
  }
  return getProperty(value, toKey(key));
}

const SHARED_CACHES = 512;

/** Returns a cache that all accesses share, for those that see many shapes. The word after it has its key. */
function sharedCache(shape: Shape, key: string): Cache {
  const bucket = ((__addressOf(shape) >> 4) ^ key.$hash) & (SHARED_CACHES - 1);
  return __skipWords(__static(2560), __times(bucket, __wordsIn("Cache") + 1));
}

/** The slow path of value.key. In a shared cache, a slot below 0 is one of the object's extra ones. */
export function getCached(value: Value, key: string, cache: Cache): Value {
  if (!__is(value, "cell")) return getProperty(value, key);
  const shape: Shape = value.$shape;
  const shared = sharedCache(shape, key);
  if (!__same(shared.$seen, shape) || !__same(__getWord(shared, __wordsIn("Cache")), key)) {
    if (shape.$room > 0 || isBuiltIn(value, key)) return getProperty(value, key);
    const holder = holderOf(value, key);
    // What a function inherits can change, but no other prototype does.
    const own = __same(holder, value);
    if (holder === undefined || (attributesAt(holder.$shape, found) & ACCESSOR) !== 0 || (!own && typeof value === "function")) {
      return read(holder, found, key, value);
    }
    shared.$seen = shape;
    shared.$holder = own ? undefined : holder.$extra;
    shared.$slot = !own ? found : found < shape.$inline ? shape.$words + found : shape.$inline - found - 1;
    __setWord(shared, __wordsIn("Cache"), key);
  }
  if (shared.$slot < 0) return __getWord(value.$extra, -1 - shared.$slot);
  cache.$seen = shape;
  cache.$holder = shared.$holder;
  cache.$slot = shared.$slot;
  return __getWord(shared.$holder ?? value, shared.$slot);
}

export function throwReadOnly(object: Value, key: string): never {
  __cold();
  throwTypeError(`Cannot assign to read only property '${key}' of ${typeof object} '${describeValue(object)}'`);
}

/** Returns whether it wrote, or added, a plain property of the receiver's own. */
function write(first: Cell | undefined, key: string, value: Value, receiver: Value): boolean {
  __outOfLine();
  const holder = holderOf(first, key);
  const at = found;
  const attributes = holder === undefined ? 0 : attributesAt(holder.$shape, at);
  if ((attributes & ACCESSOR) !== 0) {
    const setter = valueAt(holder!, at).$setter;
    if (setter === undefined) throwTypeError(`Cannot set property ${key} of ${describeValue(receiver)} which has only a getter`);
    __call(setter, receiver, value);
    return false;
  }
  if ((attributes & READ_ONLY) !== 0) throwReadOnly(receiver, key);
  const own = __same(holder, receiver);
  if (!own && isPrivate(key)) throwTypeError(`Cannot write private member ${key} to an object whose class did not declare it`);
  if (!__is(receiver, "reference")) {
    throwTypeError(`Cannot create property '${key}' on ${typeof receiver} '${describeValue(receiver)}'`);
  }
  if (own) {
    setValueAt(receiver, at, value);
  } else if (!__same(first, receiver)) {
    return write(receiver, key, value, receiver);
  } else {
    checkExtensible(receiver, key, "add");
    addProperty(receiver, key, value, 0);
  }
  return true;
}

export function setProperty(object: Value, key: string, value: Value): boolean {
  __outOfLine();
  if (object == null) throwCannotSet(object, key);
  if (!hasItems(object)) return write(start(object), key, value, object);
  const index = indexIn(key);
  if (__is(object, "sequence") && index >= 0) setKeyed(object, index, value);
  else if (__is(object, "array") && key === "length") setLength(object, value);
  else if (isBuiltIn(object, key)) throwReadOnly(object, key);
  else write(object, key, value, object);
  return false;
}

export function setSuper(home: Cell, key: string, value: Value, receiver: Value): void {
  const holder = holderOf(home.$shape.$prototype, key);
  if (holder !== undefined && (attributesAt(holder.$shape, found) & (ACCESSOR | READ_ONLY)) !== 0) write(holder, key, value, receiver);
  else defineProperty(receiver, key, value, 0);
}

export function setKeyed(object: Value, key: Value, value: Value): void {
  if (object == null) throwCannotSet(object, key);
  if (typeof key === "number" && __is(object, "array")) setOddItem(object, key, value);
  else if (typeof key === "number" && __is(object, "typed")) object[key] = value;
  else setProperty(object, toKey(key), value);
}

function cacheStore(object: Cell, before: Shape, key: string, cache: Cache): void {
  const shape = object.$shape;
  if (shape.$room > 0) return;
  const at = find(shape, key);
  if (at >= shape.$inline) return;
  cache.$seen = before;
  cache.$becomes = shape;
  cache.$slot = shape.$words + at;
}

/** The slow path of object.key = value. */
export function setCached(object: Value, key: string, value: Value, cache: Cache): void {
  const before = __is(object, "ordinary") ? object.$shape : undefined;
  if (setProperty(object, key, value) && before !== undefined) cacheStore(object, before, key, cache);
}

/** The slow path of a field of a class. */
export function defineField(object: Cell, key: string, value: Value, cache: Cache): void {
  const before = object.$shape;
  defineProperty(object, key, value, 0);
  cacheStore(object, before, key, cache);
}

export function hasOwn(value: Value, key: string): boolean {
  return __is(value, "cell") && (isBuiltIn(value, key) || find(value.$shape, key) >= 0);
}

export function isEnumerable(value: Value, key: string): boolean {
  if (!__is(value, "cell")) return false;
  if (isBuiltIn(value, key)) return key !== "length";
  const at = find(value.$shape, key);
  return at >= 0 && (attributesAt(value.$shape, at) & HIDDEN) === 0;
}

export function hasProperty(object: Value, name: Value): boolean {
  if (!__is(object, "reference")) {
    throwTypeError(`Cannot use 'in' operator to search for '${describeValue(name)}' in ${describeValue(object)}`);
  }
  const key = `${name}`;
  return isBuiltIn(object, key) || holderOf(object, key) !== undefined;
}

export function deleteProperty(object: Value, key: string): boolean {
  requireObject(object);
  if (!__is(object, "cell")) return true;
  const at = find(object.$shape, key);
  const builtIn = isBuiltIn(object, key);
  if (builtIn && __is(object, "array") && key !== "length" && !object.$shape.$sealed) {
    __setWord(object.$data, indexIn(key), undefined);
  } else if (builtIn || (at >= 0 && (attributesAt(object.$shape, at) & FIXED) !== 0)) {
    throwTypeError(`Cannot delete property '${key}' of ${typeof object === "string" ? "[object String]" : describeValue(object)}`);
  } else if (at >= 0) {
    removeAt(object, at);
  }
  return true;
}

/** Adds the enumerable keys that are not items: first those that are indices, in rising order. */
export function addNamedKeys(keys: string[], shape: Shape): void {
  __outOfLine();
  const names: string[] = [];
  const indices = __allocateInts(shape.$count);
  let count = 0;
  for (let at = 0; at < shape.$count; at++) {
    const key = keyAt(shape, at);
    if (key === undefined || isPrivate(key) || (attributesAt(shape, at) & HIDDEN) !== 0) continue;
    const index = indexIn(key);
    if (index < 0) __append(names, key);
    else __setInt(indices, count++, index);
  }
  sortIntegers(indices, count);
  for (let i = 0; i < count; i++) __append(keys, integerToText(__getInt(indices, i)));
  for (const name of names) __append(keys, name);
}

// A heap sort, which is short enough for every program to carry.
function sortIntegers(list: Memory, count: int): void {
  for (let next = count >> 1, end = count; end > 1; ) {
    const from = next > 0 ? --next : --end;
    const sinking = __getInt(list, from);
    let at = from === end ? 0 : from;
    __setInt(list, from, __getInt(list, at));
    for (let child = at + at + 1; child < end; at = child, child = at + at + 1) {
      if (child + 1 < end && __getInt(list, child + 1) > __getInt(list, child)) child++;
      if (__getInt(list, child) <= sinking) break;
      __setInt(list, at, __getInt(list, child));
    }
    __setInt(list, at, sinking);
  }
}

export function ownKeys(value: Value): string[] {
  __outOfLine();
  const keys: string[] = [];
  if (hasItems(value)) for (let i = 0; i < value.$length; i++) __append(keys, integerToText(i));
  if (__is(value, "reference")) addNamedKeys(keys, value.$shape);
  return keys;
}

/** For spread and rest. */
export function copyProperties(target: Cell, source: Value, leftOut: string[] | undefined): void {
  for (const name of ownKeys(source)) {
    const key = __asText(name);
    if (leftOut !== undefined && leftOut.includes(key)) continue;
    if (hasOwn(source, key)) defineProperty(target, key, getProperty(source, key), 0);
  }
}
