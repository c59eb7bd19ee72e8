<div class="board">
  <header><h1>Sprint 9</h1><span class="faces"><i>A</i><i>B</i><i>+3</i></span><input placeholder="Filter"/></header>
  <main>
    <section><h2>To do <span>3</span></h2><div class="cards">
      <article><span class="tag">design</span> <span class="tag">needs a second look</span><p>Redraw the empty state</p><footer><small>Mar 3</small><button>→</button></footer></article>
      <article><img src="picture.png"/><p>Pick a cover</p></article>
      <article><blockquote>“It’s slow” — nearly everyone</blockquote><dl><dt>Owner</dt><dd>nobody</dd></dl></article>
      <article class="tall">Long one</article>
    </div></section>
    <section><h2>Doing</h2><div class="cards"><article class="blob">Egg</article><article class="relief">inset</article><div class="keys"><button>7</button><button>8</button><button>9</button><button class="wide">0</button><button>=</button></div></div></section>
    <section><h2>Done</h2><div class="cards"><p class="empty">Nothing yet</p><div class="spinner"></div></div></section>
    <section><h2>Later</h2></section>
  </main>
  <div class="toast">Saved <a>Undo</a></div>
</div>
