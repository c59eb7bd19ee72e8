for (const Kind of [Error, TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError]) {
  const e = new Kind("m");
  console.log(e.name, e.message, `${e}`, e instanceof Error, e instanceof TypeError, e.constructor === Kind, Kind.name, Kind("called").message);
}
class Http extends Error { constructor(readonly status: number) { super(`status ${status}`); this.name = new.target.name; } }
class NotFound extends Http { constructor() { super(404); } }
class Bare extends RangeError {}
const e = new NotFound();
console.log(String(e), e.status, e instanceof Http, Object.keys(e), JSON.stringify(e), typeof e.stack, `${new Bare("b")}`);
console.log(`${new Error()}`, new Error().message === "", new Error("a").stack!.split("\n")[0], "cause" in new Error("x"));
const quiet = new Error("no frames");
quiet.stack = "";
console.log([quiet], Object.assign(quiet, { code: 1 }));
e.message += "!";
console.log(e.stack!.split("\n")[0], (e.message = "too late"), e.stack!.split("\n")[0]);
