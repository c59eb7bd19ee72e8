// Scopes, and the accelerator that the tensor runtime sees.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "kernels.h"
#include "morph/runtime.h"

namespace morph::gpu {
namespace {

thread_local std::vector<Choice> scopes;

// on_device runs work on the device of this thread's innermost scope, and reports if it has one.
template <class Work>
bool on_device(Work work) {
  if (scopes.empty()) return false;
  const Choice choice = scopes.back();
  if (choice.problem) fail(choice.problem);
  if (!choice.device) return false;
  const Locked locked(mutex);
  work(*choice.device);
  return true;
}

template <void (*function)(Tensor*)>
void with_lock(Tensor* tensor) {
  const Locked locked(mutex);
  function(tensor);
}

// It takes no lock: the thread that holds that may be waiting for a device.
void report_metrics() {
  std::fprintf(stderr, "gpu: device=%s scopes=%ld dispatches=%ld uploads=%ld readbacks=%ld\n",
               metrics.device ? metrics.device->name().c_str() : "cpu", metrics.scopes,
               metrics.dispatches, metrics.uploads, metrics.readbacks);
}

}  // namespace

extern "C" void morph_gpu_scope_begin(Policy policy, Kind kind) {
  const Locked locked(mutex);
  scopes.push_back(choose(policy, kind));
  if (scopes.back().device) metrics.device = scopes.back().device;
  metrics.scopes++;
}

extern "C" void morph_gpu_scope_end() {
  Device* device = scopes.back().device;
  scopes.pop_back();
  if (!device) return;
  const Locked locked(mutex);
  drop_mirrors();
  device->settle();
}

extern "C" bool morph_gpu_elementwise(const tensor::ElementwiseWork* work) {
  return on_device([=](Device& device) { run_elementwise(device, *work); });
}

extern "C" bool morph_gpu_matmul(Tensor* left, Tensor* right, Tensor* result) {
  return on_device([=](Device& device) { run_matmul(device, left, right, result); });
}

namespace {

constexpr tensor::Accelerator kOpenCL{morph_gpu_elementwise, morph_gpu_matmul, with_lock<read_back>,
                                      with_lock<discard>};

[[gnu::constructor]] void plug_in() {
  tensor::accelerator = &kOpenCL;
  const char* wanted = std::getenv("MORPH_GPU_SCOPE_METRICS");
  if (wanted && std::strcmp(wanted, "1") == 0) at_exit(report_metrics);
}

}  // namespace
}  // namespace morph::gpu
