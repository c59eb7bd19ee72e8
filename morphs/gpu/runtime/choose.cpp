// Finding the devices, and choosing one for a selector.
#include <cstdlib>
#include <deque>
#include <vector>

#include "device.h"

namespace morph::gpu {
namespace {

// What the loader answers when no driver is installed.
constexpr cl_int kNoPlatform = -1001;

// Machine is the devices that MORPH_GPU_FORCE_BACKEND allows.
class Machine {
 public:
  Machine() {
    const char* variable = std::getenv("MORPH_GPU_FORCE_BACKEND");
    const std::string backend = variable && *variable ? variable : "auto";
    if (backend == "auto") {
      search(CL_DEVICE_TYPE_GPU);
    } else if (backend == "opencl") {
      search(CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU);
      if (problem_.empty()) problem_ = "no OpenCL device";
    } else if (backend != "cpu") {
      problem_ = "MORPH_GPU_FORCE_BACKEND is '" + backend + "', not auto, cpu or opencl";
    }
  }

  Device* first(Kind kind) {
    for (Device& device : devices_) {
      if (device.kind() == kind) return &device;
    }
    return nullptr;
  }

  // problem says why having no device is an error, or is null if it is not.
  const char* problem() const { return problem_.empty() ? nullptr : problem_.c_str(); }

 private:
  // A driver that cannot list or describe its devices has none: another may work.
  void search(cl_device_type types) {
    cl_uint count = 0;
    const cl_int status = clGetPlatformIDs(0, nullptr, &count);
    if (status != CL_SUCCESS && status != kNoPlatform) {
      problem_ = "clGetPlatformIDs failed (" + std::to_string(status) + ")";
    }
    std::vector<cl_platform_id> platforms(count);
    if (count == 0 || clGetPlatformIDs(count, platforms.data(), nullptr) != CL_SUCCESS) return;
    for (const cl_platform_id platform : platforms) {
      if (clGetDeviceIDs(platform, types, 0, nullptr, &count) != CL_SUCCESS) continue;
      std::vector<cl_device_id> ids(count);
      if (clGetDeviceIDs(platform, types, count, ids.data(), nullptr) != CL_SUCCESS) continue;
      for (const cl_device_id id : ids) add(id);
    }
  }

  void add(cl_device_id id) {
    const auto ask = [id](cl_device_info what, auto& answer) {
      return clGetDeviceInfo(id, what, sizeof answer, &answer, nullptr) == CL_SUCCESS;
    };
    cl_device_type type;
    cl_bool unified;
    char name[1024];
    if (!ask(CL_DEVICE_TYPE, type) || !ask(CL_DEVICE_HOST_UNIFIED_MEMORY, unified) ||
        !ask(CL_DEVICE_NAME, name)) {
      return;
    }
    const Kind gpu = unified ? Kind::kIntegrated : Kind::kDiscrete;
    devices_.emplace_back(id, type & CL_DEVICE_TYPE_GPU ? gpu : Kind::kAny, name);
  }

  std::deque<Device> devices_;
  std::string problem_;
};

}  // namespace

Choice choose(Policy policy, Kind kind) {
  static Machine machine;
  if (kind != Kind::kAny) {
    if (Device* device = machine.first(kind)) return {device, nullptr};
    if (policy == Policy::kForce) {
      fail(kind == Kind::kDiscrete ? "no discrete device" : "no integrated device");
    }
  }
  for (const Kind next : {Kind::kDiscrete, Kind::kIntegrated, Kind::kAny}) {
    if (Device* device = machine.first(next)) return {device, nullptr};
  }
  return {nullptr, machine.problem()};
}

}  // namespace morph::gpu
