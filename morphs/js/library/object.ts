// Shapes, and the named properties that an object has of its own.
//
// Objects that got the same keys in the same order share a shape, which never changes, so a cache
// can recognize them by it. One that serves as a dictionary gets a shape of its own instead.
import { throwTypeError } from "./errors";
import { hashOf, sameText } from "./text";

// The attributes of a property. The compiler has the same numbers.
export const HIDDEN = 1;
export const READ_ONLY = 2;
export const ACCESSOR = 4;
export const FIXED = 8;

const MOST_SEARCHED = 8;
const MOST_SHARED_KEYS = 32;
const MOST_CHILDREN = 64;
/** Shared shapes are never freed, so a program that makes up keys must not go on adding them. */
let shapesLeft = 10000;

export function allocate(shape: Shape): Value {
  const object = __allocateWords(shape.$words + shape.$inline);
  object.$shape = shape;
  return object;
}

export function isPrivate(key: string): boolean {
  return key.$hash < 0;
}

export function keyAt(shape: Shape, at: int): string | undefined {
  const key = __getWord(shape.$keys, at);
  return key === undefined ? undefined : __asText(key);
}

export function attributesAt(shape: Shape, at: int): int {
  return __getInt(shape.$attributes, at);
}

export function valueAt(object: Cell, at: int): Value {
  const shape = object.$shape;
  return at < shape.$inline ? __getWord(object, shape.$words + at) : __getWord(object.$extra, at - shape.$inline);
}

export function setValueAt(object: Cell, at: int, value: Value): void {
  const shape = object.$shape;
  if (at < shape.$inline) __setWord(object, shape.$words + at, value);
  else __setWord(object.$extra, at - shape.$inline, value);
}

function hasKeyAt(shape: Shape, at: int, key: string): boolean {
  const other = keyAt(shape, at);
  return other !== undefined && other.$hash === key.$hash && sameText(other, __asText(key));
}

/** Returns the position of a key, or -1. */
export function find(shape: Shape, key: string): int {
  __outOfLine();
  const hash = hashOf(key);
  if (shape.$count <= MOST_SEARCHED) {
    for (let at = 0; at < shape.$count; at++) if (hasKeyAt(shape, at, key)) return at;
    return -1;
  }
  if (shape.$index === undefined) buildIndex(shape);
  for (let bucket = hash & shape.$mask; ; bucket = (bucket + 1) & shape.$mask) {
    const at = __getInt32(shape.$index, bucket) - 1;
    if (at < 0 || hasKeyAt(shape, at, key)) return at;
  }
}

function buildIndex(shape: Shape): void {
  __cold();
  const size = 2 << (32 - __clz32(shape.$count));
  shape.$index = __allocateInt32s(size);
  shape.$mask = size - 1;
  for (let at = 0; at < shape.$count; at++) enterInIndex(shape, at);
}

function enterInIndex(shape: Shape, at: int): void {
  const key = keyAt(shape, at);
  if (key === undefined) return;
  let bucket = key.$hash & shape.$mask;
  while (__getInt32(shape.$index, bucket) !== 0) bucket = (bucket + 1) & shape.$mask;
  __setInt32(shape.$index, bucket, at + 1);
}

/** Returns a shape like this one, with room for that many keys. */
export function copyShape(shape: Shape, room: int): Shape {
  __outOfLine();
  const copy: Shape = __allocateWords(__wordsIn("Shape"));
  copy.$kind = shape.$kind;
  copy.$brand = shape.$brand;
  copy.$prototype = shape.$prototype;
  copy.$name = shape.$name;
  copy.$words = shape.$words;
  copy.$inline = shape.$inline;
  copy.$count = shape.$count;
  copy.$sealed = shape.$sealed;
  copy.$deleted = shape.$deleted;
  copy.$keys = __allocateWords(room);
  copy.$attributes = __allocateInts(room);
  __copyWords(copy.$keys, 0, shape.$keys, 0, shape.$count);
  __copyInts(copy.$attributes, 0, shape.$attributes, 0, shape.$count);
  return copy;
}

/** Gives an object a shape of its own, with room for another key. */
export function ownShape(object: Cell): Shape {
  __outOfLine();
  const shape = object.$shape;
  if (shape.$count < shape.$room) return shape;
  const room = shape.$count + shape.$count + 4;
  object.$shape = copyShape(shape, room);
  object.$shape.$room = room;
  return object.$shape;
}

function appendKey(shape: Shape, key: string, attributes: int): void {
  const at = shape.$count++;
  __setWord(shape.$keys, at, key);
  __setInt(shape.$attributes, at, attributes);
  if (at + at > shape.$mask) shape.$index = undefined;
  if (shape.$index !== undefined) enterInIndex(shape, at);
}

function sharedShapeWith(shape: Shape, key: string, attributes: int): Shape | undefined {
  if (shape.$room > 0 || shape.$count >= MOST_SHARED_KEYS) return undefined;
  let children = 0;
  for (let child = shape.$child; child !== undefined; child = child.$sibling, children++) {
    if (hasKeyAt(child, shape.$count, key) && attributesAt(child, shape.$count) === attributes) return child;
  }
  if (children >= MOST_CHILDREN || shapesLeft === 0) return undefined;
  shapesLeft--;
  const child = copyShape(shape, shape.$count + 1);
  appendKey(child, key, attributes);
  child.$sibling = shape.$child;
  return (shape.$child = child);
}

/** Adds a property that the object does not have. */
export function addProperty(object: Cell, key: string, value: Value, attributes: int): void {
  __outOfLine();
  const shape = object.$shape;
  hashOf(key);
  const at = shape.$count;
  const extra = at - shape.$inline;
  if (extra === 0 || (extra >= 4 && (extra & (extra - 1)) === 0)) {
    const grown = __allocateWords(extra === 0 ? 4 : extra + extra);
    __copyWords(grown, 0, object.$extra, 0, extra);
    object.$extra = grown;
  }
  const shared = sharedShapeWith(shape, key, attributes);
  if (shared !== undefined) object.$shape = shared;
  else appendKey(ownShape(object), key, attributes);
  setValueAt(object, at, value);
}

export function checkExtensible(object: Cell, key: string, verb: string): void {
  if (object.$shape.$sealed && !isPrivate(key)) throwTypeError(`Cannot ${verb} property ${key}, object is not extensible`);
}

export function defineProperty(object: Cell, key: string, value: Value, attributes: int): void {
  const at = find(object.$shape, key);
  if (at < 0) {
    checkExtensible(object, key, "define");
    return addProperty(object, key, value, attributes);
  }
  const before = attributesAt(object.$shape, at);
  if ((before & FIXED) !== 0) throwTypeError(`Cannot redefine property: ${key}`);
  if (before !== attributes) __setInt(ownShape(object).$attributes, at, attributes);
  setValueAt(object, at, value);
}

export function defineAccessor(object: Cell, key: string, fn: Function, isSetter: boolean, attributes: int): void {
  const at = find(object.$shape, key);
  const pairs = at >= 0 && (attributesAt(object.$shape, at) & ACCESSOR) !== 0;
  const pair: Accessor = pairs ? valueAt(object, at) : __allocateWords(__wordsIn("Accessor"));
  if (isSetter) pair.$setter = fn;
  else pair.$getter = fn;
  defineProperty(object, key, pair, attributes | ACCESSOR);
}

export function removeAt(object: Cell, at: int): void {
  const shape = ownShape(object);
  __setWord(shape.$keys, at, undefined);
  setValueAt(object, at, undefined);
  if (++shape.$deleted <= MOST_SEARCHED + (shape.$count >> 1)) return;
  let count = 0;
  for (let from = 0; from < shape.$count; from++) {
    const key = keyAt(shape, from);
    if (key === undefined) continue;
    const value = valueAt(object, from);
    __setWord(shape.$keys, from, undefined);
    setValueAt(object, from, undefined);
    __setWord(shape.$keys, count, key);
    __setInt(shape.$attributes, count, attributesAt(shape, from));
    setValueAt(object, count++, value);
  }
  shape.$count = count;
  shape.$deleted = 0;
  shape.$index = undefined;
}

export function freeze(object: Cell): void {
  const shape = object.$shape;
  if (shape.$sealed) return;
  let frozen = shape.$frozen;
  if (frozen === undefined) {
    frozen = shape.$room > 0 ? shape : (shape.$frozen = copyShape(shape, shape.$count));
    frozen.$sealed = true;
    for (let at = 0; at < shape.$count; at++) {
      const key = keyAt(shape, at);
      if (key !== undefined && !isPrivate(key)) __setInt(frozen.$attributes, at, attributesAt(shape, at) | READ_ONLY | FIXED);
    }
  }
  object.$shape = frozen;
}
