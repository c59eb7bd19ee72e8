<div class="min-h-screen bg-gray-100 p-4 font-sans">
  <div class="mx-auto max-w-2xl rounded-xl bg-white p-5 shadow-lg">
    <nav class="-mx-5 mb-3 flex border-b border-gray-200 px-5 text-sm font-medium"><span class="-mb-px border-b-2 border-indigo-600 px-3 pb-2 text-indigo-600">Profile</span><span class="px-3 pb-2 font-light uppercase tracking-wider">Billing</span><span class="ml-auto font-mono text-xs leading-none">v2.4</span></nav>
    <fieldset class="flex flex-wrap gap-x-4 gap-y-2">
      <label class="flex-1 text-sm">First name<sup class="text-red-500">*</sup><input class="mt-1 block w-full rounded-md"/></label>
      <label class="flex basis-1/2 flex-col text-sm">Password<input type="password" class="mt-1 rounded-md border-red-400"/><small class="text-red-600">At least 12 characters</small></label>
    </fieldset>
    <p><label>Nickname <input/></label> <button>Check</button> <span class="relative inline-block h-6 w-11 rounded-full bg-indigo-600 align-middle"><span class="absolute right-0.5 top-0.5 size-5 rounded-full bg-white shadow"></span></span> <span class="relative font-serif">Public<span class="absolute bottom-full left-1/2 mb-1 -translate-x-1/2 whitespace-nowrap rounded bg-black/80 px-2 py-1 text-xs text-white">Anyone can see it</span></span></p>
    <div class="flex gap-3">
      <a class="flex-1 rounded-lg border border-gray-300 p-3 text-center no-underline"><h3 class="mt-0">Free</h3><span class="text-3xl font-extrabold">$0</span><span class="text-gray-500">/mo</span></a>
      <div class="relative flex flex-1 flex-col rounded-lg border-2 border-indigo-600 p-3"><span class="absolute -top-3 right-3 rotate-3 rounded-full bg-indigo-600 px-2 text-xs leading-5 text-white">Popular</span><ul class="m-0 flex-1 pl-4 text-sm"><li>✓ Ten projects</li><li>✓ E-mail support</li><li><s>Phone</s></li></ul><button class="mt-2 w-full">Choose</button></div>
      <figure class="m-0 w-1/4"><img src="picture.png" class="max-w-full"/><figcaption class="text-xs capitalize italic">your picture, 40×20&nbsp;px</figcaption></figure>
    </div>
    <table class="mt-3 text-sm"><tbody><tr class="flex odd:bg-gray-50"><th class="w-1/3 text-left">Plan</th><td class="w-2/3 text-right">Free</td></tr><tr class="flex odd:bg-gray-50"><th class="w-1/3 text-left">Since</th><td class="w-2/3 text-right">2024-03-01</td></tr></tbody></table>
    <p class="text-justify text-sm leading-relaxed">Press <kbd class="rounded border border-gray-400 px-1 py-0.5">Ctrl + S</kbd> to save. <mark class="px-1">Changes reach every device within a minute or so</mark>, and <em>older <b>sessions</b></em> are signed out.<br/>日本語 😀 Ελληνικά</p>
  </div>
  <div class="fixed inset-0 z-10 flex items-end justify-center bg-black/20 p-4">
    <dialog class="flex max-h-[25vh] w-full max-w-sm flex-col overflow-hidden rounded-lg bg-white shadow-2xl"><b class="p-3">Discard changes?</b><div class="overflow-y-auto px-3 text-sm">What you typed is lost. This cannot be undone, and nobody at the help desk can bring it back for you, however nicely you ask.</div><footer class="flex flex-row-reverse gap-2 bg-gray-50 p-2"><button class="rounded">Discard</button><button class="rounded outline outline-2 outline-offset-1 outline-blue-500">Keep</button></footer></dialog>
  </div>
</div>
