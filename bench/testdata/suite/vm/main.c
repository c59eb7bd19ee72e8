// One bytecode program, run by a loop around a switch and again as a table of closures.
#include <stdio.h>
#include <stdlib.h>

typedef enum {
  kConst,
  kLoad,
  kStore,
  kAdd,
  kMul,
  kAnd,
  kShr,
  kLess,
  kJumpZero,
  kJump,
  kHalt
} Opcode;

typedef struct {
  Opcode op;
  long arg;
} Instr;

typedef struct {
  long* stack;
  size_t depth, room;
  long vars[4];
} Machine;

static void push(Machine* m, long x) {
  if (m->depth == m->room) {
    m->room = m->room ? m->room * 2 : 4;
    m->stack = realloc(m->stack, m->room * sizeof(long));
  }
  m->stack[m->depth++] = x;
}

static long pop(Machine* m) { return m->stack[--m->depth]; }

static void interpret(Machine* m, const Instr* code) {
  for (long pc = 0;;) {
    Instr instr = code[pc++];
    switch (instr.op) {
      case kConst:
        push(m, instr.arg);
        break;
      case kLoad:
        push(m, m->vars[instr.arg]);
        break;
      case kStore:
        m->vars[instr.arg] = pop(m);
        break;
      case kAdd:
        push(m, pop(m) + pop(m));
        break;
      case kMul:
        push(m, pop(m) * pop(m));
        break;
      case kAnd:
        push(m, pop(m) & pop(m));
        break;
      case kShr:
        push(m, pop(m) >> instr.arg);
        break;
      case kLess: {
        long right = pop(m);
        push(m, pop(m) < right);
        break;
      }
      case kJumpZero:
        if (pop(m) == 0) pc = instr.arg;
        break;
      case kJump:
        pc = instr.arg;
        break;
      case kHalt:
        return;
    }
  }
}

// A handler does one instruction, and returns the next position or -1.
typedef struct Handler {
  long (*run)(const struct Handler*, Machine*);
  long arg, next;
  long (*combine)(long, long);
} Handler;

static long run_const(const Handler* h, Machine* m) {
  push(m, h->arg);
  return h->next;
}
static long run_load(const Handler* h, Machine* m) {
  push(m, m->vars[h->arg]);
  return h->next;
}
static long run_store(const Handler* h, Machine* m) {
  m->vars[h->arg] = pop(m);
  return h->next;
}
static long run_shr(const Handler* h, Machine* m) {
  push(m, pop(m) >> h->arg);
  return h->next;
}
static long run_jump_zero(const Handler* h, Machine* m) { return pop(m) == 0 ? h->arg : h->next; }
static long run_jump(const Handler* h, Machine* m) {
  (void)m;
  return h->arg;
}

static long run_binary(const Handler* h, Machine* m) {
  long right = pop(m);
  push(m, h->combine(pop(m), right));
  return h->next;
}

static long sum(long a, long b) { return a + b; }
static long product(long a, long b) { return a * b; }
static long both(long a, long b) { return a & b; }
static long is_less(long a, long b) { return a < b; }

static Handler translate(Instr instr, long next) {
  switch (instr.op) {
    case kConst:
      return (Handler){run_const, instr.arg, next, NULL};
    case kLoad:
      return (Handler){run_load, instr.arg, next, NULL};
    case kStore:
      return (Handler){run_store, instr.arg, next, NULL};
    case kAdd:
      return (Handler){run_binary, 0, next, sum};
    case kMul:
      return (Handler){run_binary, 0, next, product};
    case kAnd:
      return (Handler){run_binary, 0, next, both};
    case kLess:
      return (Handler){run_binary, 0, next, is_less};
    case kShr:
      return (Handler){run_shr, instr.arg, next, NULL};
    case kJumpZero:
      return (Handler){run_jump_zero, instr.arg, next, NULL};
    case kJump:
      return (Handler){run_jump, instr.arg, next, NULL};
    case kHalt:
      break;
  }
  return (Handler){run_jump, -1, next, NULL};
}

// The code sums the lengths of the Collatz sequences below 45,000 into variable 2.
static const Instr kCode[] = {
    {kLoad, 0},  {kConst, 1},     {kAdd, 0},   {kStore, 0}, {kLoad, 0},      {kConst, 45000},
    {kLess, 0},  {kJumpZero, 33}, {kLoad, 0},  {kStore, 1}, {kConst, 1},     {kLoad, 1},
    {kLess, 0},  {kJumpZero, 0},  {kLoad, 2},  {kConst, 1}, {kAdd, 0},       {kStore, 2},
    {kLoad, 1},  {kLoad, 1},      {kConst, 1}, {kAnd, 0},   {kJumpZero, 29}, {kConst, 3},
    {kMul, 0},   {kConst, 1},     {kAdd, 0},   {kStore, 1}, {kJump, 10},     {kShr, 1},
    {kStore, 1}, {kJump, 10},     {kHalt, 0},  {kHalt, 0},
};

static void print_vars(const Machine* m, char after) {
  printf("[%ld %ld %ld %ld]%c", m->vars[0], m->vars[1], m->vars[2], m->vars[3], after);
}

int main(void) {
  enum { kLength = sizeof kCode / sizeof *kCode };
  Machine first = {0}, second = {0};
  interpret(&first, kCode);
  Handler table[kLength];
  for (int i = 0; i < kLength; i++) table[i] = translate(kCode[i], i + 1);
  for (long pc = 0; pc >= 0;) pc = table[pc].run(&table[pc], &second);
  print_vars(&first, ' ');
  print_vars(&second, '\n');
}
