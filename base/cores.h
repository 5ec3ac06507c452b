#ifndef BASE_CORES_H_
#define BASE_CORES_H_

#include <sched.h>

#include <algorithm>
#include <thread>

namespace twinzero {

// Those that this process may run on.
inline int AvailableCores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return CPU_COUNT(&cores);
  return std::max<int>(std::thread::hardware_concurrency(), 1);
}

}  // namespace twinzero

#endif  // BASE_CORES_H_
