// Calling and constructing functions that are not known, and defining classes.
import { ObjectClass } from "./builtin/object";
import { describeValue, throwNotConstructor, throwNotFunction, throwTypeError } from "./errors";
import { addProperty, allocate, copyShape, defineProperty, HIDDEN, ownShape, READ_ONLY } from "./object";

// The roles of a function. The compiler has the same numbers.
const METHOD = 0;
const PLAIN = 1;
export const CLASS = 2;

const SPARE_SLOTS = 4;

export function call(fn: Value, self: Value, count: int, args: Memory | undefined, name: string): Value {
  __inline();
  if (typeof fn !== "function") throwNotFunction(fn, name);
  return __enter(fn.$code.$call, fn, self, count, args);
}

export function apply(fn: Value, self: Value, args: Value[]): Value {
  return call(fn, self, args.$length, args.$data, "");
}

function isConstructor(value: Value): boolean {
  return typeof value === "function" && value.$code.$role !== METHOD;
}

export function construct(fn: Value, target: Function, count: int, args: Memory | undefined, name: string): Value {
  if (!isConstructor(fn)) throwNotConstructor(fn, name);
  if (fn.$code.$role !== PLAIN) return __enter(fn.$code.$construct, fn, target, count, args);
  const object = newInstance(target);
  const result = __enter(fn.$code.$call, fn, object, count, args);
  return __is(result, "reference") ? result : object;
}

export function newInstance(target: Function): Value {
  return __asOrdinary(allocate(instancesOf(target)));
}

function instancesOf(fn: Function): Shape {
  return fn.$instances ?? makePrototype(fn, __shapeOf(ObjectClass), SPARE_SLOTS);
}

/** Gives a function a prototype, and returns the shape of its instances. They are laid out as those of base. */
function makePrototype(fn: Function, base: Shape, slots: int): Shape {
  __cold();
  const prototype = allocate(__shapeOf(ObjectClass));
  ownShape(prototype).$prototype = base.$prototype;
  addProperty(prototype, "constructor", fn, HIDDEN);
  const shape = copyShape(base, 0);
  shape.$prototype = prototype;
  shape.$inline += slots;
  if (fn.$code.$title !== "") shape.$name = fn.$code.$title;
  return (fn.$instances = shape);
}

export function defineClass(fn: Function, derives: boolean, parent: Value, stores: int): void {
  let base = __shapeOf(ObjectClass);
  if (derives) {
    if (!isConstructor(parent)) throwTypeError(`Class extends value ${describeValue(parent)} is not a constructor or null`);
    if (instancesOf(parent).$kind !== base.$kind) throwTypeError(`A class that extends ${parent.$code.$title} is not supported`);
    base = instancesOf(parent);
    ownShape(fn).$prototype = parent;
  }
  makePrototype(fn, base, stores);
}

/** Returns the object that a class keeps its static or its other methods in. */
export function homeOf(fn: Function, isStatic: boolean): Cell {
  return isStatic ? fn : fn.$instances!.$prototype!;
}

export function nameFunction(fn: Function, name: string): void {
  defineProperty(fn, "name", name, HIDDEN | READ_ONLY);
}

export function inherits(value: Value, prototype: Cell | undefined): boolean {
  if (!__is(value, "reference")) return false;
  for (let next = value.$shape.$prototype; next !== undefined; next = next.$shape.$prototype) {
    if (__same(next, prototype)) return true;
  }
  return false;
}

export function instanceOf(value: Value, target: Value): boolean {
  if (typeof target !== "function") {
    throwTypeError(`Right-hand side of 'instanceof' is not ${__is(target, "reference") ? "callable" : "an object"}`);
  }
  if (target.$code.$role === METHOD && __is(value, "reference")) {
    throwTypeError("Function has non-object prototype 'undefined' in instanceof check");
  }
  return target.$instances !== undefined && inherits(value, target.$instances.$prototype);
}
