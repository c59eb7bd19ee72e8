// What the runtime asks of the program's values: the other side of runtime/logic/values.cpp.
import { describeValue, throwCannotRead, throwTypeError } from "../errors";
import { connectNative } from "../native";
import { getKeyed, ownKeys } from "../property";
import { slice, unitAt } from "../text";
import { advanceClock, nextDue, runNextTimer, schedule } from "../timers";
import { isView } from "./view";

export function connect(): void {
  connectNative();
  __export("morph_ui_js_kind", kindOf);
  __export("morph_ui_js_slots", slotsOf);
  __export("morph_ui_js_key", keyOf);
  __export("morph_ui_js_items", itemsOf);
  __export("morph_ui_js_deps", depsOf);
  __export("morph_ui_js_item_keys", keysOfItems);
  __export("morph_ui_js_view_keys", keysOfViews);
  __export("morph_ui_js_style", styleEntries);
  __export("morph_ui_js_attributes", attributeEntries);
  __export("morph_ui_js_component", callComponent);
  __export("morph_ui_js_handle", handle);
  __export("morph_ui_js_fail", fail);
  __export("morph_ui_js_next_timer", nextTimer);
  __export("morph_ui_js_run_timer", runTimer);
  __export("morph_ui_js_set_clock", setClock);
}

const NOTHING = -1;
const TEXT = -2;
const ARRAY = -3;

function kindOf(value: Value): int {
  if (typeof value === "string" || typeof value === "number") return TEXT;
  if (value == null || typeof value === "boolean") return NOTHING;
  if (isView(value)) return __asOrdinary(value).$viewKind;
  if (!__is(value, "array")) throwTypeError(`${describeValue(value)} cannot be shown in a view`);
  return ARRAY;
}

function slotsOf(view: Value): Value {
  return __asOrdinary(view).$viewSlots;
}

function keyOf(value: Value): Value {
  return isView(value) ? __asOrdinary(value).$viewKey : undefined;
}

function itemsOf(list: Value): Value[] {
  if (__is(list, "array")) return list;
  if (list == null) throwCannotRead(list, "map");
  const map = getKeyed(list, "map");
  if (typeof map !== "function") throwTypeError(`${describeValue(list)} has no method map`);
  return depsOf(__call(map, list, (item: Value) => item));
}

function depsOf(list: Value): Value[] {
  if (!__is(list, "array")) throwTypeError(`${describeValue(list)} is not an array`);
  return keysOfItems(list, (item: Value) => item);
}

function keysOfItems(list: Value, key: Value): Value[] {
  const items = __asArray(list);
  const keys: Value[] = [];
  for (let i = 0; i < items.length; i++) __append(keys, key === undefined ? undefined : key(items[i], i));
  return keys;
}

function keysOfViews(list: Value): Value[] {
  return keysOfItems(list, keyOf);
}

/** Returns an object's names and values in turn. Each capital becomes the mark and its small letter. */
function entriesOf(object: Value, mark: string): Value[] {
  const entries: Value[] = [];
  if (!__is(object, "reference")) return entries;
  for (const key of ownKeys(object)) {
    let name = "";
    for (let i = 0; i < key.length; i++) {
      const unit = unitAt(key, i);
      name += unit >= 0x41 && unit <= 0x5a ? mark + slice("abcdefghijklmnopqrstuvwxyz", unit - 0x41, unit - 0x40) : slice(key, i, i + 1);
    }
    __append(entries, key === "className" ? "class" : name);
    __append(entries, getKeyed(object, key));
  }
  return entries;
}

function styleEntries(object: Value): Value[] {
  return entriesOf(object, "-");
}

function attributeEntries(object: Value): Value[] {
  return entriesOf(object, "");
}

function callComponent(component: Value, props: Value): Value {
  if (typeof component !== "function") throwTypeError(`${describeValue(component)} is not a component`);
  return component(props);
}

/** Returns 1 if the handler stopped the event, plus 2 if it prevented the default. */
function handle(handler: Value, list: Value): int {
  const details = __asArray(list);
  let outcome = 0;
  handler({
    type: details[0],
    x: details[1],
    y: details[2],
    key: details[3],
    ctrlKey: details[4],
    shiftKey: details[5],
    altKey: details[6],
    value: details[7],
    target: { value: details[7], id: details[8] },
    stopPropagation: () => void (outcome |= 1),
    preventDefault: () => void (outcome |= 2),
  });
  return outcome;
}

function fail(message: Value): never {
  throw new Error(message);
}

function nextTimer(): number {
  return __uses(schedule) ? nextDue() : Infinity;
}

function runTimer(): void {
  if (__uses(schedule)) runNextTimer();
}

function setClock(now: Value): void {
  advanceClock(__asNumber(now));
}
