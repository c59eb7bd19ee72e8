import { allocate } from "../object";

/** What JSX evaluates to: a template of the plan, with a closure or a value for each of its slots. */
export class View {
  static $layout = "View";
}

export function makeView(kind: int, key: Value, slots: Value[]): Value {
  const view = __asOrdinary(allocate(__shapeOf(View)));
  view.$viewKind = kind;
  view.$viewKey = key;
  view.$viewSlots = slots;
  return view;
}

export function isView(value: Value): boolean {
  return __is(value, "ordinary") && __same(value.$shape, __shapeOf(View));
}
