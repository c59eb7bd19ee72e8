<div class="flex h-screen overflow-hidden bg-slate-50 text-sm text-slate-800">
  <aside class="flex w-44 shrink-0 flex-col gap-1 border-r border-slate-200 bg-white p-3">
    <h2 class="m-0 mb-2 flex items-center gap-2 text-lg"><img src="picture.png" class="h-6 w-6 rounded-full"/>Post</h2>
    <a class="flex items-center justify-between rounded-md bg-sky-100 px-2 py-1.5 font-semibold text-sky-800 no-underline">Inbox<span class="rounded-full bg-sky-600 px-2 text-xs text-white">12</span></a>
    <a class="rounded-md px-2 py-1.5 no-underline">Drafts</a>
    <a class="truncate rounded-md px-2 py-1.5 no-underline">Receipts and other old papers</a>
    <hr class="w-full"/>
    <div class="mt-auto text-xs text-slate-500">
      <div class="mb-1 h-1.5 overflow-hidden rounded bg-slate-200"><div class="h-full w-2/3 bg-emerald-500"></div></div>
      10 GB of 15 GB used
    </div>
  </aside>
  <section class="flex w-60 flex-col border-r border-slate-200">
    <div class="relative p-2"><input class="w-full rounded border border-slate-300 pl-7" placeholder="Search"/><span class="absolute left-4 top-1/2 -translate-y-1/2 text-slate-400">⌕</span></div>
    <ul class="m-0 min-h-0 flex-1 overflow-y-auto p-0">
      <li class="border-b border-slate-200 bg-white p-3"><div class="flex items-baseline justify-between gap-2"><b class="truncate">Harbour office, second floor</b><small class="whitespace-nowrap">9:41 am</small></div><p class="m-0 truncate text-slate-500">Your berth is confirmed for the whole of the summer</p></li>
      <li class="border-b border-dashed border-slate-200 p-3"><a class="no-underline"><div class="font-bold">Library</div><p class="my-1">Two books are due on Friday, and one cannot be renewed.</p></a></li>
      <li class="flex h-96 items-center justify-center italic text-slate-400">No more mail</li>
      <li class="h-40"></li>
    </ul>
  </section>
  <main class="flex min-w-0 flex-1 flex-col">
    <header class="flex flex-wrap items-center gap-2 bg-white p-3 shadow"><h1 class="m-0 grow text-xl">Berth 14</h1><button class="rounded">Reply</button><button class="inline-flex items-center gap-1 rounded border-0 bg-red-600 text-white"><span>✕</span>Delete</button></header>
    <div class="flex flex-1 flex-col-reverse gap-2 overflow-auto p-3">
      <p class="m-0 max-w-[75%] self-end rounded-2xl rounded-br-none bg-sky-600 px-3 py-2 text-white">Thanks! Is the <code class="rounded bg-sky-800 px-1">gate code</code> still 4471-B?</p>
      <p class="m-0 max-w-[75%] self-start rounded-2xl bg-white px-3 py-2 shadow-sm">Mooring is €120/month (incl. VAT) — see https://example.org/harbour/fees?year=next for details…</p>
      <pre class="m-0 shrink-0 overflow-x-auto rounded bg-slate-900 p-2 text-xs text-lime-300">length 9.5 m, draught 1.8 m, beam 3.2 m, mast 13 m, weight 4,200 kg</pre>
      <img src="picture.png" class="h-72 shrink-0 self-start rounded-lg"/>
    </div>
    <form class="flex gap-2 border-t border-slate-200 p-2"><input class="h-full flex-1" placeholder="Write back"/><button disabled>Send</button></form>
  </main>
</div>
