constexpr int kAnswer = 42;

// Macros of the app's own that have the names of its stores must not break the generated headers.
#define label 1 +
