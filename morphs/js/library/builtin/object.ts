import { ERROR, hasBrand, MAP, SET, CURSOR } from "../brands";
import { inherits } from "../call";
import { sameValue } from "../convert";
import { describeValue, requireObject, throwTypeError } from "../errors";
import { allocate, defineProperty, freeze } from "../object";
import { getProperty, hasOwn, isEnumerable, ownKeys, setProperty } from "../property";

function tagOf(value: Value): string {
  if (value == null) return value === null ? "Null" : "Undefined";
  if (typeof value === "number") return "Number";
  if (typeof value === "boolean") return "Boolean";
  if (!__is(value, "ordinary") || hasBrand(value, CURSOR)) return value.$shape.$name;
  return hasBrand(value, ERROR) ? "Error" : hasBrand(value, MAP) ? "Map" : hasBrand(value, SET) ? "Set" : "Object";
}

export class ObjectClass {
  static $new(this: Value, value: Value): Value {
    if (this !== undefined && !__same(this.$instances, __shapeOf(ObjectClass))) return allocate(this.$instances);
    if (value == null) return {};
    return __is(value, "reference") ? value : throwTypeError("An object that wraps a primitive value is not supported");
  }
  static keys(object: Value): string[] {
    __fresh();
    requireObject(object);
    const keys: string[] = [];
    for (const key of ownKeys(object)) __append(keys, __asText(key));
    return keys;
  }
  static values(object: Value): Value[] {
    requireObject(object);
    const values: Value[] = [];
    for (const key of ownKeys(object)) if (hasOwn(object, key)) __append(values, getProperty(object, key));
    return values;
  }
  static entries(object: Value): Value[] {
    requireObject(object);
    const entries: Value[] = [];
    for (const key of ownKeys(object)) if (hasOwn(object, key)) __append(entries, [key, getProperty(object, key)]);
    return entries;
  }
  static assign(target: Value, ...sources: Value[]): Value {
    requireObject(target);
    for (const source of sources) {
      for (const key of ownKeys(source)) if (hasOwn(source, key)) setProperty(target, key, getProperty(source, key));
    }
    return target;
  }
  static fromEntries(entries: Value): Value {
    const object: Value = {};
    for (const entry of entries) {
      requireEntry(entry);
      const key = entry[0];
      const value = entry[1];
      defineProperty(object, `${key}`, value, 0);
    }
    return object;
  }
  static is(a: Value, b: Value): boolean {
    __specialize();
    return sameValue(a, b);
  }
  static freeze(value: Value): Value {
    if (__is(value, "typed") && value.length > 0) throwTypeError("Cannot freeze array buffer views with elements");
    if (__is(value, "reference")) freeze(value);
    return value;
  }
  static isFrozen(value: Value): boolean {
    return !__is(value, "reference") || value.$shape.$sealed;
  }
  static hasOwn(object: Value, key: Value): boolean {
    requireObject(object);
    return hasOwn(object, `${key}`);
  }

  hasOwnProperty(key: Value): boolean {
    return ObjectClass.hasOwn(this, key);
  }
  propertyIsEnumerable(key: Value): boolean {
    requireObject(this);
    return isEnumerable(this, `${key}`);
  }
  isPrototypeOf(this: Value, value: Value): boolean {
    return inherits(value, this);
  }
  toString(): string {
    return `[object ${tagOf(this)}]`;
  }
  valueOf(): Value {
    requireObject(this);
    return this;
  }
}

export function requireEntry(entry: Value): void {
  if (!__is(entry, "reference")) throwTypeError(`Iterator value ${describeValue(entry)} is not an entry object`);
}
