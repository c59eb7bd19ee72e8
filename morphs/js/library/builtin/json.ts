import { parse } from "../parse";
import { deleteProperty, getProperty, ownKeys, setProperty } from "../property";
import { rootOf, stringify } from "../stringify";

function revive(holder: Value, key: string, reviver: Function): Value {
  const value = getProperty(holder, key);
  for (const name of __is(value, "reference") ? ownKeys(value) : []) {
    const revived = revive(value, __asText(name), reviver);
    if (revived === undefined) deleteProperty(value, name);
    else setProperty(value, name, revived);
  }
  return __call(reviver, holder, key, value);
}

export class JSONClass {
  static parse(text: Value, reviver: Value): Value {
    const value = parse(`${text}`);
    return typeof reviver === "function" ? revive(rootOf(value), "", reviver) : value;
  }
  static stringify(value: Value, replacer: Value, space: Value): string | undefined {
    return stringify(value, replacer, space);
  }
}
