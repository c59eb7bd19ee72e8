// The copies of tensors that devices hold.
#include "copy.h"

#include <unordered_set>

#include "morph/runtime.h"

namespace morph::gpu {
namespace {

// Copy is a handle that only its tensor refers to. It is current while it has a buffer.
struct Copy {
  ~Copy() {
    const Locked locked(mutex);
    release();
  }
  void release();

  Device* device;
  size_t bytes;
  cl_mem buffer = nullptr;
};

// The copies whose tensors are current on the host too. The collector does not see into the set,
// so it keeps none alive. It is made on first use, and outlives every finalizer.
std::unordered_set<Copy*>& mirrors() {
  static auto* const set = new std::unordered_set<Copy*>;
  return *set;
}

void Copy::release() {
  if (buffer) device->give_back(buffer, bytes);
  buffer = nullptr;
  mirrors().erase(this);
}

Copy* copy_of(const Tensor* tensor) { return static_cast<Copy*>(tensor->device_copy.load()); }

Copy* current_copy(const Device& device, const Tensor* tensor) {
  Copy* copy = copy_of(tensor);
  return copy && copy->buffer && copy->device == &device ? copy : nullptr;
}

// The handle comes first: making it may collect dead copies, whose buffers can then be taken.
Copy* new_copy(Device& device, const Tensor* tensor) {
  Copy* copy = make_handle<Copy>(tensor->bytes(), &device, tensor->bytes());
  copy->buffer = device.take_buffer(copy->bytes);
  return copy;
}

}  // namespace

cl_mem to_read(Device& device, Tensor* tensor) {
  if (const Copy* copy = current_copy(device, tensor)) return copy->buffer;
  read_back(tensor);  // from another device
  discard(tensor);
  Copy* copy = new_copy(device, tensor);
  device.write(copy->buffer, tensor->data, copy->bytes);
  tensor->device_copy = copy;
  mirrors().insert(copy);
  return copy->buffer;
}

cl_mem to_overwrite(Device& device, Tensor* tensor) {
  if (!current_copy(device, tensor)) tensor->device_copy = new_copy(device, tensor);
  mirrors().erase(copy_of(tensor));
  tensor->host_current = false;
  return copy_of(tensor)->buffer;
}

void read_back(Tensor* tensor) {
  if (tensor->host_current) return;
  Copy* copy = copy_of(tensor);
  reserve_host(tensor);
  copy->device->read(copy->buffer, tensor->data, copy->bytes);
  mirrors().insert(copy);
  tensor->host_current = true;
}

void discard(Tensor* tensor) {
  if (void* copy = tensor->device_copy.exchange(nullptr)) finalize_now(copy);
}

void drop_mirrors() {
  while (!mirrors().empty()) (*mirrors().begin())->release();
}

}  // namespace morph::gpu
