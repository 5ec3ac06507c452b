#ifndef TRAINER_PUBLISHER_H_
#define TRAINER_PUBLISHER_H_

#include "trainer/checkpointer.h"
#include "trainer/mailbox.h"
#include "trainer/run.h"

namespace twinzero {

// Publishes the learner's weights as generations, so that the learning loop need not wait for the
// disk. Any thread may call Offer, but only one at a time may call Flush. The run must outlive the
// publisher.
class Publisher {
 public:
  explicit Publisher(Run& run) : run_(run) {}

  // Queues the weights for publishing, in place of any that are still waiting.
  void Offer(NetworkWeights weights, const GenerationFacts& facts) {
    offers_.Put({std::move(weights), facts});
  }

  // Publishes the waiting weights, if there are any. On failure they stay queued, and the error is
  // also recorded in the run's WriteFaults.
  absl::Status Flush() {
    return offers_.Deliver([&](const auto& offer) {
      return run_.faults().Note("networks", run_.Publish(offer.first, offer.second));
    });
  }

  // Publishes the weights as they are offered, until `stop` is requested.
  void Serve(const std::stop_token& stop) {
    while (offers_.arrival().Wait(
        stop, Flush().ok() ? absl::InfiniteDuration() : Checkpointer::kInterval)) {
    }
  }

 private:
  Run& run_;
  Mailbox<std::pair<NetworkWeights, GenerationFacts>> offers_;
};

}  // namespace twinzero

#endif  // TRAINER_PUBLISHER_H_
