#ifndef TOOLS_INSIGHT_RUN_RECORD_H_
#define TOOLS_INSIGHT_RUN_RECORD_H_

#include <cstdint>

#include "engine/notation/record.h"
#include "trainer/store/stored_games.h"

namespace twinzero {

// A self-play game with tags that say who played it, under which rules, and why it ended.
Record RunRecord(const StoredGame& game, int64_t round);

}  // namespace twinzero

#endif  // TOOLS_INSIGHT_RUN_RECORD_H_
