// Reaching a tensor's elements on the host.
#pragma once

#include "errors.h"
#include "morph/tensor/accelerator.h"

namespace morph::tensor {

// Held is an operand for the length of a call. It refuses null, and keeps the tensor in the
// collector's sight while only its elements are in use, which may lie outside the heap.
class Held {
 public:
  explicit Held(Tensor* tensor) : tensor_(tensor) {
    if (!tensor) raise(Problem::null());
  }
  ~Held() { asm volatile("" : : "r"(tensor_) : "memory"); }
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;

  Tensor* operator->() const { return tensor_; }
  Tensor* get() const { return tensor_; }

  template <class T>
  const T* read() const {
    if (!tensor_->host_current) accelerator->read_back(tensor_);
    return static_cast<const T*>(tensor_->data);
  }

  template <class T>
  T* write() const {
    read<T>();
    if (tensor_->device_copy) accelerator->discard(tensor_);
    return static_cast<T*>(tensor_->data);
  }

 private:
  Tensor* const tensor_;
};

// to_fill returns the host's room for the elements of a new tensor, which the caller must all set.
template <class T>
T* to_fill(Tensor* tensor) {
  reserve_host(tensor);
  tensor->host_current.store(true, std::memory_order_relaxed);
  return static_cast<T*>(tensor->data);
}

// with_floating and with_type call `body` with a zero of the element's type.
template <class Body>
auto with_floating(Element element, Body body) {
  return element == Element::kFloat ? body(float{}) : body(double{});
}

template <class Body>
auto with_type(Element element, Body body) {
  return element == Element::kInt ? body(int64_t{}) : with_floating(element, body);
}

}  // namespace morph::tensor
