// Carrying state over a reload.
//
// Each version of the logic has its own shapes, prototypes and strings, with only the methods that
// it uses. So an old value is read as raw memory, whose layout all versions share, and made again.
import { ERROR, MAP, SET } from "../brands";
import { MapClass, SetClass } from "../builtin/collections";
import { ErrorClass, RangeErrorClass, SyntaxErrorClass, TypeErrorClass } from "../builtin/error";
import { ObjectClass } from "../builtin/object";
import { Float64ArrayClass, Int32ArrayClass, Uint8ArrayClass } from "../builtin/typed";
import { ACCESSOR, addProperty, allocate, attributesAt, find, freeze, isPrivate, keyAt, valueAt } from "../object";
import { advanceInTable, entryKey, entryValue, put } from "../table";
import { flatten, newText } from "../text";

/** The name and the constructor, in turn, of each class at the top of a module. */
const classes: Value[] = [];

export function noteClass(name: string, constructor: Value): void {
  __append(classes, name);
  __append(classes, constructor);
}

function refuse(what: string): never {
  __cold();
  throw what;
}

function copyText(old: string): string {
  const text = newText(old.$length);
  __copyUnits(text.$data, 0, flatten(old), 0, old.$length);
  return text;
}

/** Returns this version's shape for the instances of a class, if exactly one has that name. */
function shapeNamed(name: string): Shape {
  let shape: Shape | undefined;
  let count = 0;
  for (let i = 0; i < classes.length; i += 2) {
    if (__asText(classes[i]) !== name) continue;
    shape = __asFunction(classes[i + 1]).$instances;
    count++;
  }
  if (count === 1 && shape !== undefined) return shape;
  if (count > 0) refuse(`an instance of ${name}`);
  if (name === "Object") return __shapeOf(ObjectClass);
  if (name === "Error") return __shapeOf(ErrorClass);
  if (name === "TypeError") return __shapeOf(TypeErrorClass);
  if (name === "RangeError") return __shapeOf(RangeErrorClass);
  if (__uses(SyntaxErrorClass) && name === "SyntaxError") return __shapeOf(SyntaxErrorClass);
  if (__uses(MapClass) && name === "Map") return __shapeOf(MapClass);
  if (__uses(SetClass) && name === "Set") return __shapeOf(SetClass);
  if (__uses(Float64ArrayClass) && name === "Float64Array") return __shapeOf(Float64ArrayClass);
  if (__uses(Int32ArrayClass) && name === "Int32Array") return __shapeOf(Int32ArrayClass);
  if (__uses(Uint8ArrayClass) && name === "Uint8Array") return __shapeOf(Uint8ArrayClass);
  refuse(`an instance of ${name}`);
}

function blankLike(old: Value): Value {
  if (__is(old, "array")) return [];
  const name = copyText(old.$shape.$name);
  const shape = shapeNamed(name);
  if (shape.$brand !== old.$shape.$brand) refuse(`an instance of ${name}`);
  return allocate(shape);
}

function copyContents(old: Value, made: Value): void {
  const brand = old.$shape.$brand;
  if (__is(old, "array")) {
    for (let i = 0; i < old.$length; i++) __append(__asArray(made), copy(__getWord(old.$data, i)));
  } else if (__is(old, "typed")) {
    made.$data = old.$data; // bytes refer to nothing, and views of one buffer go on sharing it
    made.$length = old.$length;
  } else if (brand === MAP || brand === SET) {
    const cursor: Cursor = __allocateWords(__wordsIn("Cursor"));
    for (let at = advanceInTable(old, cursor); at >= 0; at = advanceInTable(old, cursor)) put(made, copy(entryKey(old, at)), copy(entryValue(old, at)));
  }
}

function copyProperties(old: Value, made: Value): void {
  const shape = old.$shape;
  for (let at = 0; at < shape.$count; at++) {
    const key = keyAt(shape, at);
    const attributes = attributesAt(shape, at);
    if (key === undefined || (shape.$brand === ERROR && (attributes & ACCESSOR) !== 0)) continue; // deleted, or a stack
    if (isPrivate(key)) refuse("an object with #private members");
    if ((attributes & ACCESSOR) !== 0) refuse("an object with a getter or setter");
    addProperty(made, copyText(key), copy(valueAt(old, at)), attributes);
  }
  if (shape.$sealed) freeze(made);
}

/** Objects that were one stay one, across all the state of a reload. */
function copy(old: Value): Value {
  if (typeof old === "string") return copyText(old);
  if (typeof old === "function") refuse("a function");
  if (!__is(old, "reference")) return old;
  const known = morph_ui_dev_copy_of(old);
  if (known !== undefined) return known;
  const made = morph_ui_dev_note_copy(old, blankLike(old));
  copyContents(old, made);
  copyProperties(old, made);
  return made;
}

/** Returns an array of the copy, or else a string that names what cannot be copied. */
export function carry(old: Value): Value {
  try {
    return [copy(old)];
  } catch (reason) {
    return typeof reason === "string" ? reason : "a value that is nested too deeply";
  }
}

const DEEPEST_COMPARED = 4;

/** Inside an object null fits anything, and so does an empty array, since their types do not show. */
function fits(fresh: Value, old: Value, depth: int): boolean {
  if (fresh == null || old == null) return depth > 0 || (fresh == null && old == null);
  if (typeof fresh !== typeof old) return false;
  if (!__is(fresh, "reference") || !__is(old, "reference") || depth === DEEPEST_COMPARED) return true;
  const shape = fresh.$shape;
  if (shape.$name !== old.$shape.$name) return false;
  if (__is(fresh, "array")) return fresh.$length === 0 || old.$length === 0 || fits(__getWord(fresh.$data, 0), __getWord(old.$data, 0), depth + 1);
  for (let at = 0; at < shape.$count; at++) {
    const key = keyAt(shape, at);
    if (key === undefined || isPrivate(key) || (attributesAt(shape, at) & ACCESSOR) !== 0) continue;
    const there = find(old.$shape, key);
    if (there < 0) return false;
    if ((attributesAt(old.$shape, there) & ACCESSOR) === 0 && !fits(valueAt(fresh, at), valueAt(old, there), depth + 1)) return false;
  }
  return true;
}

/** Returns whether an old value has the type of a new initial value: all its fields, with the same types. */
export function hasTypeOf(fresh: Value, old: Value): boolean {
  return fits(fresh, old, 0);
}

/** Is hasTypeOf for an initial value that comes from props, and so may be null or lack a field with no edit. */
export function mayHaveTypeOf(fresh: Value, old: Value): boolean {
  return fits(fresh, old, DEEPEST_COMPARED);
}
