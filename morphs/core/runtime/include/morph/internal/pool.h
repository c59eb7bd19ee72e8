// Tasks, on the pool of threads that also serves parallel loops.
#pragma once

namespace morph::internal {

// A Task is collected memory.
struct Task;

// start_task has code(arg) run soon, whatever other tasks are waiting for. It must not throw.
Task* start_task(void (*code)(void*), void* arg);

// join_task returns when the task has ended. If it has not begun, the caller runs it.
void join_task(Task* task);

}  // namespace morph::internal
