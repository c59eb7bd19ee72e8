// OpenCL devices: finding one, and running kernels on it.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>

namespace morph::gpu {

// One lock guards all that this family keeps. A thread that holds it may allocate, and so run a
// finalizer that takes it again.
using Locked = std::lock_guard<std::recursive_mutex>;
inline std::recursive_mutex mutex;

// The compiler knows both by these numbers. A device of kind kAny is no GPU.
enum class Policy : int32_t { kPrefer, kForce };
enum class Kind : int32_t { kAny, kDiscrete, kIntegrated };

// fail raises a GpuError, and check does if an OpenCL call has failed.
[[noreturn]] void fail(const std::string& message);
void check(const char* call, cl_int status);

// Program is a built kernel, with the most work-items that a group of it can have.
struct Program {
  cl_kernel kernel;
  size_t largest_group;
};

// Call sets the arguments of a kernel in order.
class Call {
 public:
  explicit Call(const Program& program) : kernel_(program.kernel) {}

  template <class T>
  Call& pass(const T& value) {
    check("clSetKernelArg", clSetKernelArg(kernel_, count_++, sizeof value, &value));
    return *this;
  }
  cl_kernel kernel() const { return kernel_; }

 private:
  cl_kernel kernel_;
  cl_uint count_ = 0;
};

// Device has one queue, which runs its commands in order. It opens on first use, and never closes.
class Device {
 public:
  Device(cl_device_id id, Kind kind, std::string name)
      : id_(id), kind_(kind), name_(std::move(name)) {}

  Kind kind() const { return kind_; }
  const std::string& name() const { return name_; }

  // program returns the kernel `run` of a source, which is built once.
  const Program& program(const std::string& source);

  // A buffer that is given back may still be in the queue, ahead of any command that reuses it.
  cl_mem take_buffer(size_t bytes);
  void give_back(cl_mem buffer, size_t bytes);

  void write(cl_mem buffer, const void* from, size_t bytes);
  void read(cl_mem buffer, void* to, size_t bytes);

  // run queues a kernel, which writes that many bytes, in one or two dimensions.
  void run(const Call& call, cl_uint dimensions, const size_t* global, const size_t* local,
           size_t bytes);

  // settle waits for the queue and frees the spare buffers. It cannot raise: the next use does.
  void settle();

 private:
  cl_command_queue queue();
  void wait();
  void drop_spares();

  const cl_device_id id_;
  const Kind kind_;
  const std::string name_;
  cl_context context_ = nullptr;
  cl_command_queue queue_ = nullptr;
  cl_int failed_wait_ = CL_SUCCESS;
  std::unordered_map<std::string, Program> programs_;
  std::multimap<size_t, cl_mem> spares_;
  size_t spare_bytes_ = 0;
  size_t queued_bytes_ = 0;
};

// Choice is the answer to a selector. With neither part, the CPU does the work.
struct Choice {
  Device* device;
  const char* problem;  // for the first dispatch to raise
};

// choose raises only for Policy::kForce.
Choice choose(Policy policy, Kind kind);

// Metrics counts what MORPH_GPU_SCOPE_METRICS reports.
struct Metrics {
  const Device* device;  // the latest that a scope chose
  long scopes, dispatches, uploads, readbacks;
};
inline Metrics metrics;

}  // namespace morph::gpu
