// The stacks of goroutines, and switching between them on one thread.
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>

#include "morph/internal/gc.h"
#include "morph/internal/thread.h"

#if !defined(__x86_64__) || !defined(__linux__)
#error "Go programs need linux/amd64"
#endif

// morph_go_swap pushes the registers that a call must keep, leaves its stack pointer in *save,
// and does the reverse from `load`.
extern "C" void morph_go_swap(char** save, char* load);
asm(R"(
  .pushsection .text
  .globl morph_go_swap
  .hidden morph_go_swap
  .type morph_go_swap, @function
morph_go_swap:
  pushq %rbp; pushq %rbx; pushq %r12; pushq %r13; pushq %r14; pushq %r15
  movq %rsp, (%rdi)
  movq %rsi, %rsp
  popq %r15; popq %r14; popq %r13; popq %r12; popq %rbx; popq %rbp
  ret
  .size morph_go_swap, . - morph_go_swap
  .popsection
)");

namespace {

constexpr int kSavedRegisters = 6;

// Stacks are reserved, and take memory only as they fill.
constexpr size_t kMainStack = size_t{1} << 30;
constexpr size_t kGuardedStack = size_t{64} << 20;
constexpr size_t kGuard = morph::internal::kStackGuard;

// Each guard costs two of the 65,530 mappings that Linux allows. Further stacks are cut from slabs,
// and overflow shows as a write to the canary, their lowest bytes.
constexpr int kMostGuardedStacks = 10000;
constexpr size_t kSlabStack = size_t{256} << 10;
constexpr size_t kStacksPerSlab = 256;
constexpr size_t kCanary = 512;

// A Stack describes itself at its own high end.
struct alignas(16) Stack {
  char* low;
  char* pointer;  // while it is stopped
  bool guarded;
  Stack *previous, *next;  // among those in use, or in a pool

  char* high() { return reinterpret_cast<char*>(this); }
};

// A Context is collected memory, which its goroutine keeps alive.
struct Context {
  void (*entry)();
  Stack* stack;
};

Stack* running;
Stack* in_use;
Stack* guarded_pool;
Stack* slab_pool;
int guarded_count;

char* reserve(size_t size) {
  void* low = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (low == MAP_FAILED) return nullptr;
  madvise(low, size, MADV_NOHUGEPAGE);
  return static_cast<char*>(low);
}

Stack* describe(char* low, size_t size, bool guarded) {
  return new (low + size - sizeof(Stack)) Stack{low, nullptr, guarded, nullptr, nullptr};
}

Stack* new_guarded_stack() {
  using morph::internal::stack_budget;
  const size_t size = guarded_count++ == 0 ? stack_budget(kMainStack, 8)
                                           : stack_budget(kGuardedStack, 4 * kMostGuardedStacks);
  char* guard = reserve(kGuard + size);
  if (guard && mprotect(guard, kGuard, PROT_NONE) == 0) return describe(guard + kGuard, size, true);
  guarded_count = kMostGuardedStacks;
  return nullptr;
}

Stack* new_slab_stack() {
  static char* slab;
  static size_t left;
  if (left == 0) {
    if (!(slab = reserve(kStacksPerSlab * kSlabStack))) morph::out_of_memory();
    left = kStacksPerSlab;
  }
  return describe(slab + --left * kSlabStack, kSlabStack, false);
}

Stack* pop(Stack*& pool) {
  Stack* stack = pool;
  if (stack) pool = stack->next;
  return stack;
}

Stack* take_stack() {
  Stack* stack = pop(guarded_pool);
  if (!stack && guarded_count < kMostGuardedStacks) stack = new_guarded_stack();
  if (!stack) stack = pop(slab_pool);
  if (!stack) stack = new_slab_stack();
  stack->previous = nullptr;
  if ((stack->next = in_use)) in_use->previous = stack;
  return in_use = stack;
}

void release(Stack* stack) {
  (stack->previous ? stack->previous->next : in_use) = stack->next;
  if (stack->next) stack->next->previous = stack->previous;
  Stack*& pool = stack->guarded ? guarded_pool : slab_pool;
  stack->next = pool;
  pool = stack;
}

// prepare makes the first switch to a context return into its entry, as if that had been called.
void prepare(Context* context) {
  context->stack = take_stack();
  constexpr size_t kWords = kSavedRegisters + 2;
  auto* frame = reinterpret_cast<uintptr_t*>(context->stack->high()) - kWords;
  std::memset(frame, 0, kWords * sizeof *frame);
  frame[kSavedRegisters] = reinterpret_cast<uintptr_t>(context->entry);
  context->stack->pointer = reinterpret_cast<char*>(frame);
}

[[noreturn]] void die(const char* message) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message, std::strlen(message));
  _exit(2);
}

[[noreturn]] void overflow() {
  die("runtime: goroutine stack exceeds its limit\nfatal error: stack overflow\n");
}

void check_canary(const Stack* stack) {
  static constexpr char kZeros[kCanary] = {};
  if (stack && !stack->guarded && std::memcmp(stack->low, kZeros, kCanary) != 0) overflow();
}

void resume(Stack* stack) {
  static char* first_stack;
  char** save = running ? &running->pointer : &first_stack;
  GC_stack_base base{};
  base.mem_base = stack->high();
  GC_set_stackbottom(nullptr, &base);
  running = stack;
  morph_go_swap(save, stack->pointer);
}

void on_fault(int, siginfo_t* info, void*) {
  const char* address = static_cast<char*>(info->si_addr);
  check_canary(running);
  if (running && address >= running->low - kGuard && address < running->high()) overflow();
  die("fatal error: unexpected memory fault\n");
}

GC_push_other_roots_proc push_running_stack;

void push_stacks() {
  for (Stack* stack = in_use; stack; stack = stack->next) {
    if (stack != running) GC_push_all_eager(stack->pointer, stack->high());
  }
  push_running_stack();
}

}  // namespace

extern "C" void morph_go_start() {
  morph::internal::open_heap();
  morph::prefer_small_heap();  // gc, too, collects once the heap has doubled
  push_running_stack = GC_get_push_other_roots();
  GC_set_push_other_roots(push_stacks);

  struct sigaction action = {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
  sigaction(SIGBUS, &action, nullptr);
  signal(SIGPIPE, SIG_IGN);  // package os decides which broken pipes end the program
}

extern "C" Context* morph_go_new_context(void (*entry)()) {
  return new (morph::allocate_bytes(sizeof(Context))) Context{entry, nullptr};
}

extern "C" void morph_go_switch(Context* to) {
  check_canary(running);
  if (!to->stack) prepare(to);
  resume(to->stack);
}

extern "C" void morph_go_leave(Context* to) {
  check_canary(running);
  if (!to->stack) prepare(to);  // first, since the running stack cannot be used again just yet
  release(running);
  resume(to->stack);
}
