#ifndef BASE_ZEROED_MEMORY_H_
#define BASE_ZEROED_MEMORY_H_

#include <cstddef>
#include <memory>
#include <span>

#include "absl/status/statusor.h"

namespace twinzero {

// A large block for tables that are read at random. The system zeroes each page when it is first
// touched, so allocating takes no time whatever the size.
class ZeroedMemory {
 public:
  static absl::StatusOr<ZeroedMemory> Allocate(size_t bytes);

  size_t left() const { return block_.get_deleter().bytes - taken_; }

  // The next `bytes`, or a little less, as an array. They must be left, and T must not need more
  // alignment than the types taken before it.
  template <typename T>
  std::span<T> Take(size_t bytes) {
    const std::span<T> array(reinterpret_cast<T*>(block_.get() + taken_), bytes / sizeof(T));
    taken_ += array.size_bytes();
    return array;
  }

 private:
  struct Release {
    void operator()(std::byte* block) const;
    size_t bytes;
  };

  ZeroedMemory(std::byte* block, size_t bytes) : block_(block, Release{bytes}) {}

  std::unique_ptr<std::byte, Release> block_;
  size_t taken_ = 0;
};

}  // namespace twinzero

#endif  // BASE_ZEROED_MEMORY_H_
