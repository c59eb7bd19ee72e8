interface Named { name: string }
type Result<T> = { ok: true; value: T } | { ok: false; error: string };
function first<T extends Named>(list: readonly T[]): Result<T> { return list.length ? { ok: true, value: list[0]! } : { ok: false, error: "empty" }; }
function twice(x: number): number;
function twice(x: string): string;
function twice(x: any) { return x + x; }
declare const absent: number;
const settings = { level: 1 } as const satisfies object;
const wrong: number = "text" as unknown as number;
console.log(first([{ name: "a" }]), first([]), twice(2), twice("2"), <number>settings.level, wrong + 1);
