// The built-in classes whose instances have raw members, or print in a way of their own.
export const ERROR = 1;
export const MAP = 2;
export const SET = 3;
export const CURSOR = 4;
export const TIMER = 5;

export function hasBrand(value: Value, brand: int): boolean {
  return __is(value, "ordinary") && value.$shape.$brand === brand;
}
