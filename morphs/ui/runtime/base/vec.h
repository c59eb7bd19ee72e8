// Containers on the collected heap. Everything in this runtime lives there, because nodes and
// signals hold the program's values. So nothing has a destructor, and nothing dangles.
#pragma once

#include <cstdint>
#include <cstring>

#include "morph/runtime.h"

namespace morph::ui {

template <class T, class... Args>
T* make(Args... args) {
  return new (allocate(sizeof(T))) T{args...};
}

// Vec is a growing array. Like a Go slice, a copy shares the elements.
template <class T>
class Vec {
 public:
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  T& operator[](int i) const { return items_[i]; }
  T& back() const { return items_[size_ - 1]; }

  void reserve(int count) {
    if (count <= capacity_) return;
    T* items = static_cast<T*>(allocate(sizeof(T) * count));
    for (int i = 0; i < size_; i++) items[i] = items_[i];
    items_ = items;
    capacity_ = count;
  }

  T& push(T item) {
    if (size_ == capacity_) reserve(size_ ? 2 * size_ : 1);
    return items_[size_++] = item;
  }

  // What is dropped is wiped, or the collector would keep it.
  void truncate(int count) {
    while (size_ > count) items_[--size_] = T{};
  }
  void clear() { truncate(0); }

  T pop() {
    const T last = back();
    truncate(size_ - 1);
    return last;
  }

  int index_of(const T& item) const {
    for (int i = 0; i < size_; i++) {
      if (items_[i] == item) return i;
    }
    return -1;
  }

  template <class Test>
  void remove_if(Test doomed) {
    int kept = 0;
    for (int i = 0; i < size_; i++) {
      if (!doomed(items_[i])) items_[kept++] = items_[i];
    }
    truncate(kept);
  }

  // take leaves this empty, and returns what it held.
  Vec take() {
    const Vec all = *this;
    *this = {};
    return all;
  }

  // sort is stable, and linear on what is in order already.
  template <class Less>
  void sort(Less less) {
    Vec left;
    for (int width = 1; width < size_; width *= 2) {
      for (int middle = width; middle < size_; middle += 2 * width) {
        if (!less(items_[middle], items_[middle - 1])) continue;
        left.clear();
        for (int i = middle - width; i < middle; i++) left.push(items_[i]);
        for (int a = 0, b = middle, to = middle - width; a < width; to++) {
          const bool right = b < size_ && b < middle + width && less(items_[b], left[a]);
          items_[to] = right ? items_[b++] : left[a++];
        }
      }
    }
  }

 private:
  T* items_ = nullptr;
  int size_ = 0, capacity_ = 0;
};

// mix folds a word into a hash.
inline uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 29;
}

// mix_bytes folds a value that has no padding into a hash.
template <class T>
uint64_t mix_bytes(uint64_t hash, const T& value) {
  uint32_t words[sizeof value / 4];
  std::memcpy(words, &value, sizeof words);
  for (const uint32_t word : words) hash = mix(hash, word);
  return hash;
}

// HashSet finds objects by a hash and a test that the caller gives. It never removes one.
template <class T>
class HashSet {
 public:
  template <class Test>
  T* find(uint64_t hash, Test wanted) const {
    if (count_ == 0) return nullptr;
    for (uint64_t i = hash; slots_[i & mask_].item; i++) {
      const Slot& slot = slots_[i & mask_];
      if (slot.hash == hash && wanted(*slot.item)) return slot.item;
    }
    return nullptr;
  }

  void add(uint64_t hash, T* item) {
    if (2 * ++count_ > mask_) grow();
    place({hash, item});
  }

 private:
  struct Slot {
    uint64_t hash;
    T* item;
  };

  void place(Slot slot) {
    uint64_t i = slot.hash;
    while (slots_[i & mask_].item) i++;
    slots_[i & mask_] = slot;
  }

  void grow() {
    const Slot* old = slots_;
    const uint64_t old_mask = mask_;
    mask_ = old ? 4 * mask_ + 3 : 15;
    slots_ = static_cast<Slot*>(allocate(sizeof(Slot) * (mask_ + 1)));
    for (uint64_t i = 0; old && i <= old_mask; i++) {
      if (old[i].item) place(old[i]);
    }
  }

  Slot* slots_ = nullptr;
  uint64_t mask_ = 0, count_ = 0;
};

}  // namespace morph::ui
