#include "engine/search/alphabeta/transposition_table.h"

#include <algorithm>

namespace twinzero::alphabeta {

void TranspositionTable::NewSearch() {
  if (++search_ <= kLastSearch) return;
  std::ranges::fill(buckets_, Bucket());
  search_ = first_search_ = 1;
}

void TranspositionTable::Clear() {
  NewSearch();
  first_search_ = search_;
}

int TranspositionTable::UsedPermille() const {
  int used = 0;
  for (Bucket& bucket : buckets_.first(250)) {
    for (Slot& slot : bucket.slots) used += SearchOf(Load(slot)) == search_;
  }
  return used;
}

}  // namespace twinzero::alphabeta
