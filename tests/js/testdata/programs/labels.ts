outer: for (let i = 0; i < 4; i++) {
  inner: for (const j of [0, 1, 2]) {
    switch (i) { case 0: continue outer; case 1: if (j) break inner; continue; case 3: break outer; }
    console.log(i, j);
  }
  console.log("after", i);
}
block: { console.log("in"); if (Math.PI) break block; console.log("skipped"); }
a: b: while (true) { do { break a; } while (true); }
console.log("done");
