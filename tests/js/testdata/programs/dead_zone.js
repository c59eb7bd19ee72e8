const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.message); } };
attempt(() => late);
attempt(() => { late = 2; });
attempt(() => typeof late);
attempt(() => new Later());
let late = 1;
class Later {}
attempt(() => late);
attempt(() => { const f = () => inner; f(); const inner = 1; });
attempt(() => ((a = b, b = 1) => a)());
attempt(() => { switch (1) { case 0: let z = 1; case 1: return z; } });
attempt(() => { const c = 1; c = 2; });
attempt(() => { for (let i = 0; i < 2; i++) { if (i) return x; let x = 5; } });
attempt(() => { class A extends A {} });
