#ifndef TRAINER_SERVICE_METRICS_H_
#define TRAINER_SERVICE_METRICS_H_

#include <string>

#include "trainer/service/hub.h"

namespace twinzero {

// The trainer's figures in Prometheus' text format. It never waits for the disk, and gives nothing
// that a client wrote.
std::string FormatMetrics(Hub& hub);

}  // namespace twinzero

#endif  // TRAINER_SERVICE_METRICS_H_
