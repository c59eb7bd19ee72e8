function risky(kind: number): string {
  if (kind === 0) throw new RangeError("range");
  if (kind === 1) throw "text";
  if (kind === 2) throw { code: 7 };
  if (kind === 3) throw undefined;
  return "fine";
}
for (let kind = 0; kind < 5; kind++) {
  try { console.log(risky(kind)); } catch (e) { console.log(e instanceof Error ? e.message : e); }
}
try { risky(2); } catch ({ code }: any) { console.log(code); }
try { try { risky(1); } catch (e) { throw new Error(`wrapped ${e}`, { cause: e }); } } catch (e: any) { console.log(e.message, e.cause); }
let progress = 0;
try { progress = 1; risky(0); progress = 2; } catch { console.log(progress); }
try { [1, 2].forEach((x) => { if (x > 1) risky(1); }); } catch (e) { console.log("through a callback", e); }
