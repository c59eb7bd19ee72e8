// Word statistics: a growing hash table, strings and qsort.
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long below(long n) {
  static uint64_t state = 88172645463325252;
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return state % n;
}

static char* make_text(long words) {
  static const char* syllables[] = {"ka", "Lo", "mi", "nu", "Pe", "ra", "si", "to",
                                    "vu", "we", "xa", "yo", "zi", "ba", "Do", "fe"};
  char *text = malloc(words * 9 + 1), *end = text;
  for (long i = 0; i < words; i++) {
    for (long k = 1 + below(4); k > 0; k--) end = stpcpy(end, syllables[below(16)]);
    *end++ = ' ';
  }
  *end = '\0';
  return text;
}

typedef struct {
  const char* word;
  long count;
} Item;

// Open addressing, at most half full.
typedef struct {
  Item* slots;
  size_t size, used;
} Table;

static Item* find(const Table* table, const char* word) {
  uint64_t hash = 14695981039346656037u;
  for (const char* c = word; *c; c++) hash = (hash ^ (uint8_t)*c) * 1099511628211;
  for (;; hash++) {
    Item* slot = &table->slots[hash & (table->size - 1)];
    if (!slot->word || strcmp(slot->word, word) == 0) return slot;
  }
}

static void count_word(Table* table, const char* word) {
  if (table->used * 2 >= table->size) {
    Table old = *table;
    table->size = old.size ? old.size * 2 : 16;
    table->slots = calloc(table->size, sizeof(Item));
    for (size_t i = 0; i < old.size; i++) {
      if (old.slots[i].word) *find(table, old.slots[i].word) = old.slots[i];
    }
    free(old.slots);
  }
  Item* slot = find(table, word);
  if (!slot->word) {
    slot->word = word;
    table->used++;
  }
  slot->count++;
}

static int compare(const void* left, const void* right) {
  const Item *a = left, *b = right;
  if (a->count != b->count) return a->count > b->count ? -1 : 1;
  return strcmp(a->word, b->word);
}

// Adds to the hash the words that have a count, joined by dashes.
static uint32_t hash_group(uint32_t hash, const Item* first, const Item* end) {
  for (const Item* item = first; item < end; item++) {
    if (item > first) hash = hash * 131 + '-';
    for (const char* c = item->word; *c; c++) hash = hash * 131 + *c;
  }
  return hash;
}

int main(void) {
  uint32_t hash = 0;
  for (int round = 0; round < 11; round++) {
    char* text = make_text(150000);
    for (char* c = text; *c; c++) *c = tolower(*c);
    Table table = {0};
    for (char* word = strtok(text, " "); word; word = strtok(NULL, " ")) count_word(&table, word);
    Item *items = malloc(table.used * sizeof(Item)), *end = items;
    for (size_t i = 0; i < table.size; i++) {
      if (table.slots[i].word) *end++ = table.slots[i];
    }
    qsort(items, table.used, sizeof(Item), compare);
    for (long count = 1; count < 50; count++) {
      Item* first = end;
      while (first > items && first[-1].count == count) first--;
      hash = hash_group(hash, first, end);
      end = first;
    }
    if (round % 5 == 0) printf("%zu %s %ld\n", table.used, items[0].word, items[0].count);
    free(items);
    free(table.slots);
    free(text);
  }
  printf("%u\n", hash);
}
