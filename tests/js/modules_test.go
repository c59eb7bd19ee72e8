package js

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestModules(t *testing.T) {
	t.Parallel()
	path := folderOf(t,
		"main.ts", `import greet, { count, bump as increment, type Shape, Level } from "./counter";
			import * as all from "./parts/all";
			import anonymous from "./parts/anonymous.js";
			import { even } from "./even";
			import type { Erased } from "./types";
			console.log("main", greet(), greet.name, count, increment(), count, Level.High, Level[0]);
			console.log(all.renamed, all.count, all["own"], all.nested.count, anonymous.name, new anonymous(), even(10));`,
		"counter.ts", `console.log("counter");
			export let count = 0;
			export const bump = () => ++count;
			export interface Shape { sides: number }
			export enum Level { Low, High }
			export default function () { return "hello"; }`,
		"parts/all.ts", `export * from "../counter";
			export * as nested from "../counter";
			export { default as renamed } from "./value";
			const [own] = ["own"];
			export { own };
			console.log("all");`,
		"parts/value.js", `console.log("value"); export default 6 * 7;`,
		"parts/anonymous.ts", `export default class { field = 1; }`,
		"types.ts", `console.log("never runs"); export type Erased = 1;`,
		"even.ts", `import { odd } from "./odd";
			export function even(n: number): boolean { return n === 0 || odd(n - 1); }
			export const late = "late";
			export var hoisted = 1;`,
		"odd.ts", `import { even, late, hoisted } from "./even";
			export const odd = (n: number): boolean => n !== 0 && even(n - 1);
			console.log("odd", odd(3), hoisted);
			try { console.log(late); } catch (e: any) { console.log(e.name, e.message); }`)
	wantSame(t, inNode(t, path, false), run(t, cppOptimized.build(t, path)))
}

func TestExamples(t *testing.T) {
	const examples = "../../examples/typescript/"
	for name, w := range map[string]way{"sums.ts": llvmOptimized, "countdown.ts": cppQuick, "ledger/main.ts": llvmPlain} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			executable := w.build(t, examples+name)
			wantSame(t, inNode(t, examples+name, false), run(t, executable))
			if name == "sums.ts" {
				for _, args := range [][]string{{"3", "4.5"}, {"1", "zwölf😀"}} {
					wantSame(t, inNode(t, examples+name, true, args...), run(t, executable, args...))
				}
			}
		})
	}
}

func TestEndings(t *testing.T) {
	t.Parallel()
	path := folderOf(t, "main.ts", "\ufeffimport { read } from './lib';\r\n"+strings.Join([]string{
		`console.log("before");`,
		`switch (process.argv[2]) {`,
		`case "throw": throw new RangeError("too far");`,
		`case "null": read(null); break;`,
		`case "library": "é".repeat(-1); break;`,
		`case "finally": try { throw "text"; } finally {`,
		`  try { read(null); } catch {} }`,
		`case "timer": setTimeout(() => { throw { code: 7 }; }); setTimeout(() => console.log("never"), 5); break;`,
		`case "overflow": (function again(): number { return again() + 1; })(); break;`,
		`case "exit": setTimeout(() => console.log("never")); try { process.exit(3); } finally { console.log("never"); }`,
		`case "code": process.exitCode = 4; setTimeout(() => console.log("never"), 1e6).unref(); process.stdout.write("partial");`,
		`}`,
	}, "\r\n"), "lib.ts", "export function read(o: any) {\n  return o\n    .field;\n}\n")
	executable := llvmOptimized.build(t, path)
	uncaught := func(what, where string) outcome {
		return outcome{"before\n", "Uncaught " + what + "\n    at " + filepath.Join(filepath.Dir(path), where) + "\n", 1}
	}
	for argument, want := range map[string]outcome{
		"throw":    uncaught("RangeError: too far", "main.ts:4"),
		"null":     uncaught("TypeError: Cannot read properties of null (reading 'field')", "lib.ts:3"),
		"library":  uncaught("RangeError: Invalid count value: -1", "main.ts:6"),
		"finally":  uncaught("text", "main.ts:7"),
		"timer":    uncaught("{ code: 7 }", "main.ts:9"),
		"overflow": uncaught("RangeError: Maximum call stack size exceeded", "main.ts:10"),
		"exit":     {"before\n", "", 3},
		"code":     {"before\npartial", "", 4},
	} {
		wantSame(t, want, run(t, executable, argument))
	}
}
