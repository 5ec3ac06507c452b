#ifndef ENGINE_SEARCH_ALPHABETA_POLICY_CACHE_H_
#define ENGINE_SEARCH_ALPHABETA_POLICY_CACHE_H_

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "engine/search/alphabeta/score.h"

namespace twinzero::alphabeta {

// The surprises of positions that were lately searched, since each iteration goes over the last
// one's nodes again. It changes the search's speed and nothing else. Thread-safe without a lock: an
// entry that is torn between writers fails its check.
class PolicyCache {
 public:
  static constexpr int kWords = 7;
  struct alignas(64) Entry {
    uint64_t check;
    std::array<uint64_t, kWords> words;
  };

  // The entries must outlive the cache.
  explicit PolicyCache(std::span<Entry> entries) : entries_(entries) {}

  void Prefetch(uint64_t key) const { __builtin_prefetch(&EntryOf(key)); }

  // Both take the position's number of moves. One with more than fit in an entry is never found.
  bool Find(uint64_t key, int moves, Surprises& surprises) const {
    if (moves > 8 * kWords) return false;
    Entry& entry = EntryOf(key);
    for (int index = 0; index < kWords; ++index) {
      const uint64_t word = std::atomic_ref(entry.words[index]).load(std::memory_order_relaxed);
      std::memcpy(&surprises[8 * index], &word, sizeof(word));
      key += std::rotl(word, 9 * index);
    }
    return key == std::atomic_ref(entry.check).load(std::memory_order_relaxed);
  }

  void Store(uint64_t key, int moves, const Surprises& surprises) {
    if (moves > 8 * kWords) return;
    Entry& entry = EntryOf(key);
    for (int index = 0; index < kWords; ++index) {
      uint64_t word = 0;
      std::memcpy(&word, &surprises[8 * index], sizeof(word));
      std::atomic_ref(entry.words[index]).store(word, std::memory_order_relaxed);
      key += std::rotl(word, 9 * index);
    }
    std::atomic_ref(entry.check).store(key, std::memory_order_relaxed);
  }

 private:
  Entry& EntryOf(uint64_t key) const { return entries_[(key >> 32) * entries_.size() >> 32]; }

  std::span<Entry> entries_;
};

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_POLICY_CACHE_H_
