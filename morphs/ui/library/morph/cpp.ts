// The program's side of an app's own C++. The other side is in interop/.
import { ObjectClass } from "../builtin/object";
import { ownKeys } from "../property";

export function exportKeys(): void {
  __export("morph_ui_js_keys", keysOf);
}

export function connectCpp(): void {
  exportKeys();
  morph_ui_cpp_open();
}

/** Returns the keys of a plain object, true for a typed array, and otherwise undefined. */
function keysOf(value: Value): Value {
  if (__is(value, "typed")) return true;
  return __is(value, "ordinary") && __same(value.$shape.$prototype, __shapeOf(ObjectClass).$prototype) ? ownKeys(value) : undefined;
}

/** Each function that is imported from C++ is a call of this. */
export function callCpp(key: string, args: Value[]): Value {
  return morph_ui_cpp_call(key, args);
}

/** Lets C++ call an exported function. */
export function expose(key: string, fn: Value): void {
  morph_ui_cpp_expose(key, fn);
}
