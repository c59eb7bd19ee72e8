// The errors that the language itself throws, with V8's messages.
import { makeError, RangeErrorClass, ReferenceErrorClass, TypeErrorClass } from "./builtin/error";
import { integerToText, numberToText } from "./digits";
import { typeOf } from "./convert";

/** Unpacks what __line gives. */
export function lineText(line: int): string {
  const names = __moduleNames();
  return `${__item(names, __remainder(line, names.length))}:${integerToText(__quotient(line, names.length))}`;
}

/** Names a value without running any of the program's code. */
export function describeValue(value: Value): string {
  __outOfLine();
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberToText(value);
  if (typeof value === "boolean") return value ? "true" : "false";
  if (value == null) return value === null ? "null" : "undefined";
  return __is(value, "sequence") ? `[object ${value.$shape.$name}]` : `#<${value.$shape.$name}>`;
}

export function throwTypeError(message: string): never {
  __cold();
  throw makeError(__shapeOf(TypeErrorClass), "TypeError", message);
}

export function throwRangeError(message: string): never {
  __cold();
  throw makeError(__shapeOf(RangeErrorClass), "RangeError", message);
}

export function throwReferenceError(message: string): never {
  __cold();
  throw makeError(__shapeOf(ReferenceErrorClass), "ReferenceError", message);
}

export function throwStackOverflow(): never {
  __cold();
  const room = 65536; // to make the error in
  __moveStackLimit(0 - room);
  const error = makeError(__shapeOf(RangeErrorClass), "RangeError", "Maximum call stack size exceeded");
  __moveStackLimit(room);
  throw error;
}

export function throwCannotRead(object: Value, key: Value): never {
  __cold();
  throwTypeError(`Cannot read properties of ${describeValue(object)} (reading '${describeValue(key)}')`);
}

export function throwCannotSet(object: Value, key: Value): never {
  __cold();
  throwTypeError(`Cannot set properties of ${describeValue(object)} (setting '${describeValue(key)}')`);
}

/** In the next four, name is how the program wrote the value, or "" if it did not. */
export function throwNotFunction(value: Value, name: string): never {
  __cold();
  throwTypeError(`${name || describeValue(value)} is not a function`);
}

export function throwNotConstructor(value: Value, name: string): never {
  __cold();
  throwTypeError(`${name || describeValue(value)} is not a constructor`);
}

export function throwNotIterable(value: Value, name: string): never {
  __cold();
  if (name !== "") throwTypeError(`${name} is not iterable`);
  const shown = value === undefined || __is(value, "reference") ? "" : " " + describeValue(value);
  throwTypeError(`${typeOf(value)}${shown} is not iterable (cannot read property Symbol(Symbol.iterator))`);
}

export function throwCannotDestructure(value: Value, key: string | undefined, name: string): never {
  __cold();
  const property = key === undefined ? "" : `property '${key}' of `;
  throwTypeError(`Cannot destructure ${property}'${name || (value === null ? "object null" : "undefined")}' as it is ${describeValue(value)}.`);
}

export function throwNeedsNew(fn: Function): never {
  __cold();
  throwTypeError(`Class constructor ${fn.$code.$title} cannot be invoked without 'new'`);
}

export function throwWrongReceiver(method: string): never {
  __cold();
  throwTypeError(`Method ${method} called on incompatible receiver`);
}

export function requireFunction(value: Value): void {
  __specialize();
  if (typeof value !== "function") throwNotFunction(__borrow(value), "");
}

export function requireObject(value: Value): void {
  if (value == null) throwTypeError("Cannot convert undefined or null to object");
}
