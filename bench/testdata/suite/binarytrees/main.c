// Many short-lived trees beside one long-lived tree: malloc and free.
#include <stdio.h>
#include <stdlib.h>

typedef struct Node {
  struct Node *left, *right;
} Node;

static Node* grow(int depth) {
  Node* node = malloc(sizeof(Node));
  node->left = depth ? grow(depth - 1) : NULL;
  node->right = depth ? grow(depth - 1) : NULL;
  return node;
}

static long size(const Node* node) {
  return node->left ? 1 + size(node->left) + size(node->right) : 1;
}

static void release(Node* node) {
  if (node->left) {
    release(node->left);
    release(node->right);
  }
  free(node);
}

int main(void) {
  enum { kTop = 16 };
  Node* kept = grow(kTop);
  for (int depth = 4; depth <= kTop; depth += 3) {
    long count = 1L << (kTop - depth + 4), total = 0;
    for (long i = 0; i < count; i++) {
      Node* tree = grow(depth);
      total += size(tree);
      release(tree);
    }
    printf("%d %ld %ld\n", depth, count, total);
  }
  printf("%ld\n", size(kept));
}
