// What morph/js/value.h calls. A package whose native code includes that header calls
// `connectNative` from its own library code.
import { call } from "./call";
import { sameValue } from "./convert";
import { throwRangeError, throwTypeError } from "./errors";
import { decode, encode } from "./output";
import { getKeyed, setKeyed } from "./property";

export function connectNative(): void {
  __export("morph_js_call", callFunction);
  __export("morph_js_get", getKeyed);
  __export("morph_js_set", setKeyed);
  __export("morph_js_is", sameValue);
  __export("morph_js_truthy", truthy);
  __export("morph_js_to_number", toNumber);
  __export("morph_js_to_string", toText);
  __export("morph_js_from_utf8", fromBytes);
  __export("morph_js_to_utf8", toBytes);
  __export("morph_js_new_object", newObject);
  __export("morph_js_new_array", newArray);
  __export("morph_js_throw", raise);
  __export("morph_js_throw_error", raiseError);
}

function callFunction(fn: Value, self: Value, count: number, args: Memory): Value {
  return call(fn, self, __int(__asNumber(count)), __asOrdinary(args), "");
}

function truthy(value: Value): boolean {
  return !!value;
}

function toNumber(value: Value): number {
  return +value;
}

function toText(value: Value): string {
  return `${value}`;
}

function fromBytes(bytes: Memory, size: number): string {
  return decode(__asOrdinary(bytes), __int(__asNumber(size)));
}

function toBytes(text: string, bytes: Memory): int {
  return encode(__asText(text), 0, text.$length, __asOrdinary(bytes));
}

function newObject(): object {
  return {};
}

function newArray(): Value[] {
  return [];
}

function raise(value: Value): never {
  throw value;
}

function raiseError(isRange: boolean, message: string): never {
  return isRange ? throwRangeError(__asText(message)) : throwTypeError(__asText(message));
}
