import { hasBrand, MAP, SET } from "../brands";
import { requireFunction, throwTypeError, throwWrongReceiver } from "../errors";
import { advance, ENTRIES, entriesOf, iterate, KEYS, VALUES } from "../iterate";
import { advanceInTable, clear, entryKey, entryValue, lookUp, newTable, put, remove, withoutSign } from "../table";
import { requireEntry } from "./object";

function asTable(value: Value, brand: int): Table {
  if (!hasBrand(value, brand)) throwWrongReceiver(brand === MAP ? "of Map" : "of Set");
  return __asOrdinary(value);
}

function construct(newTarget: Value, name: string): Value {
  if (newTarget === undefined) throwTypeError(`Constructor ${name} requires 'new'`);
  return newTable(newTarget.$instances);
}

function forEach(table: Table, visit: Value, self: Value): void {
  requireFunction(visit);
  const cursor = entriesOf(table, VALUES);
  for (let entry = advanceInTable(table, cursor); entry >= 0; entry = advanceInTable(table, cursor)) {
    __call(visit, self, entryValue(table, entry), entryKey(table, entry), table);
  }
}

export class MapClass {
  static $brand = MAP;
  static $layout = "Table";

  static $new(this: Value, entries: Value = undefined): Table {
    const map = construct(this, "Map");
    if (entries == null) return map;
    for (const cursor = iterate(entries, ""); advance(cursor); ) {
      const entry: Value = cursor.$current;
      requireEntry(entry);
      map.set(entry[0], entry[1]);
    }
    return map;
  }
  get size(): int {
    return asTable(this, MAP).$size;
  }
  get(key: Value): Value {
    const table = asTable(this, MAP);
    const entry = lookUp(table, key);
    return entry < 0 ? undefined : entryValue(table, entry);
  }
  set(key: Value, value: Value): this {
    put(asTable(this, MAP), key, value);
    return this;
  }
  has(key: Value): boolean {
    return lookUp(asTable(this, MAP), key) >= 0;
  }
  delete(key: Value): boolean {
    return remove(asTable(this, MAP), key);
  }
  clear(): void {
    clear(asTable(this, MAP));
  }
  forEach(visit: Value, self: Value): void {
    forEach(asTable(this, MAP), visit, self);
  }
  keys(): Cursor {
    return entriesOf(asTable(this, MAP), KEYS);
  }
  values(): Cursor {
    return entriesOf(asTable(this, MAP), VALUES);
  }
  entries(): Cursor {
    return entriesOf(asTable(this, MAP), ENTRIES);
  }
}

export class SetClass {
  static $brand = SET;
  static $layout = "Table";

  static $new(this: Value, items: Value = undefined): Table {
    const set = construct(this, "Set");
    if (items != null) for (const cursor = iterate(items, ""); advance(cursor); ) set.add(cursor.$current);
    return set;
  }
  get size(): int {
    return asTable(this, SET).$size;
  }
  add(item: Value): this {
    put(asTable(this, SET), item, withoutSign(item));
    return this;
  }
  has(item: Value): boolean {
    return lookUp(asTable(this, SET), item) >= 0;
  }
  delete(item: Value): boolean {
    return remove(asTable(this, SET), item);
  }
  clear(): void {
    clear(asTable(this, SET));
  }
  forEach(visit: Value, self: Value): void {
    forEach(asTable(this, SET), visit, self);
  }
  keys(): Cursor {
    return entriesOf(asTable(this, SET), KEYS);
  }
  values(): Cursor {
    return entriesOf(asTable(this, SET), VALUES);
  }
  entries(): Cursor {
    return entriesOf(asTable(this, SET), ENTRIES);
  }
}
