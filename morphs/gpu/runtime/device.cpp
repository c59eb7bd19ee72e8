// Running kernels on a device.
#include "device.h"

#include <algorithm>
#include <utility>

#include "morph/runtime.h"

namespace morph::gpu {
namespace {

constexpr size_t kMostSpare = size_t{256} << 20;

// A queue keeps the buffers of its commands alive, so the host may run only so far ahead.
constexpr size_t kMostQueued = size_t{256} << 20;
constexpr size_t kLeastPerCommand = size_t{256} << 10;

// Fused multiplication would round otherwise than the CPU does.
constexpr const char* kPrelude = "#pragma OPENCL FP_CONTRACT OFF\n";

}  // namespace

void fail(const std::string& message) { raise("GpuError", ("gpu: " + message).c_str()); }

void check(const char* call, cl_int status) {
  if (status != CL_SUCCESS) fail(std::string(call) + " failed (" + std::to_string(status) + ")");
}

cl_command_queue Device::queue() {
  check("clFinish", std::exchange(failed_wait_, CL_SUCCESS));
  cl_int status;
  if (!context_) {
    context_ = clCreateContext(nullptr, 1, &id_, nullptr, nullptr, &status);
    check("clCreateContext", status);
  }
  if (!queue_) {
    queue_ = clCreateCommandQueue(context_, id_, 0, &status);
    check("clCreateCommandQueue", status);
  }
  return queue_;
}

const Program& Device::program(const std::string& source) {
  if (const auto built = programs_.find(source); built != programs_.end()) return built->second;
  queue();
  const char* parts[] = {kPrelude, source.c_str()};
  cl_int created, kernel_status;
  const cl_program whole = clCreateProgramWithSource(context_, 2, parts, nullptr, &created);
  check("clCreateProgramWithSource", created);
  const cl_int built = clBuildProgram(whole, 1, &id_, "", nullptr, nullptr);
  Program program{clCreateKernel(whole, "run", &kernel_status), 0};
  clReleaseProgram(whole);  // the kernel keeps it
  check("clBuildProgram", built);
  check("clCreateKernel", kernel_status);
  check("clGetKernelWorkGroupInfo",
        clGetKernelWorkGroupInfo(program.kernel, id_, CL_KERNEL_WORK_GROUP_SIZE,
                                 sizeof program.largest_group, &program.largest_group, nullptr));
  return programs_[source] = program;
}

cl_mem Device::take_buffer(size_t bytes) {
  if (const auto spare = spares_.find(bytes); spare != spares_.end()) {
    spare_bytes_ -= bytes;
    return spares_.extract(spare).mapped();
  }
  if (spare_bytes_ > kMostSpare) drop_spares();
  queue();
  cl_int status;
  const cl_mem buffer = clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  check("clCreateBuffer", status);
  return buffer;
}

void Device::give_back(cl_mem buffer, size_t bytes) {
  spares_.emplace(bytes, buffer);
  spare_bytes_ += bytes;
}

void Device::drop_spares() {
  for (const auto& [bytes, buffer] : spares_) clReleaseMemObject(buffer);
  spares_.clear();
  spare_bytes_ = 0;
}

void Device::write(cl_mem buffer, const void* from, size_t bytes) {
  check("clEnqueueWriteBuffer",
        clEnqueueWriteBuffer(queue(), buffer, CL_TRUE, 0, bytes, from, 0, nullptr, nullptr));
  metrics.uploads++;
}

void Device::read(cl_mem buffer, void* to, size_t bytes) {
  check("clEnqueueReadBuffer",
        clEnqueueReadBuffer(queue(), buffer, CL_TRUE, 0, bytes, to, 0, nullptr, nullptr));
  metrics.readbacks++;
}

void Device::run(const Call& call, cl_uint dimensions, const size_t* global, const size_t* local,
                 size_t bytes) {
  check("clEnqueueNDRangeKernel",
        clEnqueueNDRangeKernel(queue(), call.kernel(), dimensions, nullptr, global, local, 0,
                               nullptr, nullptr));
  metrics.dispatches++;
  queued_bytes_ += std::max(bytes, kLeastPerCommand);
  if (queued_bytes_ > kMostQueued) wait();
}

void Device::wait() {
  if (queue_ && failed_wait_ == CL_SUCCESS) failed_wait_ = clFinish(queue_);
  queued_bytes_ = 0;
}

void Device::settle() {
  wait();
  drop_spares();
}

}  // namespace morph::gpu
