#include "selfplay/uploader.h"

#include <iostream>

#include "absl/time/clock.h"
#include "base/random.h"
#include "base/status_macros.h"
#include "common/config.h"
#include "protos/trainer.pb.h"

namespace twinzero {

Uploader::Uploader(TrainerClient& client, Spool& spool)
    : client_(client), spool_(spool), thread_([this](const std::stop_token& stop) { Run(stop); }) {}

Uploader::~Uploader() {
  thread_.request_stop();
  client_.Cancel();
}

std::shared_ptr<const Orders> Uploader::orders() const {
  const absl::MutexLock lock(mutex_);
  return orders_;
}

absl::Status Uploader::status() const {
  const absl::MutexLock lock(mutex_);
  return status_;
}

absl::Status Uploader::FetchNewest() {
  ASSIGN_OR_RETURN(FetchedNetwork network, client_.FetchNetwork(std::nullopt));
  const int64_t positions = PositionsBehind(*network.network);
  auto orders = std::make_shared<const Orders>(SelfPlayAt(config_, positions), std::move(network));
  const absl::MutexLock lock(mutex_);
  orders_ = std::move(orders);
  return absl::OkStatus();
}

absl::Status Uploader::Connect() {
  ASSIGN_OR_RETURN(const RunInfo run, client_.Hello());
  config_ = run.config.self_play();
  return FetchNewest();
}

absl::Status Uploader::Send(const std::string& bytes) {
  proto::GameBatch batch;
  if (!batch.ParseFromString(bytes)) {
    std::cerr << "Skipped an unreadable batch in " << spool_.folder().string() << '\n';
    spool_.Pop();
    return absl::OkStatus();
  }
  proto::Acknowledgement reply;
  RETURN_IF_ERROR(client_.Upload(batch, reply));
  if (reply.rejected() > 0 && rejected_games_.fetch_add(reply.rejected()) == 0) {
    std::cerr << "The trainer rejected a game: " << reply.complaint() << '\n';
  }
  spool_.Pop();
  return reply.newest_generation() == orders()->network.generation ? absl::OkStatus()
                                                                   : FetchNewest();
}

void Uploader::Run(const std::stop_token& stop) {
  Random jitter(FreshSeed());
  bool complained = false;
  while (!stop.stop_requested()) {
    const absl::StatusOr<std::optional<std::string>> batch = spool_.Front();
    if (batch.ok() && connected_ && !*batch) {
      absl::SleepFor(absl::Milliseconds(20));
      continue;
    }
    const absl::Status status = !batch.ok()  ? batch.status()
                                : connected_ ? Send(**batch)
                                             : Connect();
    if (!batch.ok() || TrainerClient::IsRefusal(status)) {
      const absl::MutexLock lock(mutex_);
      status_ = status;
      return;
    }
    if (status.ok()) {
      if (connected_ && std::exchange(complained, false)) std::cerr << "The trainer is back.\n";
    } else if (!stop.stop_requested()) {
      if (!std::exchange(complained, true)) {
        std::cerr << "Spooling games until the trainer at " << client_.address()
                  << " takes them: " << status.message() << '\n';
      }
      connected_ = false;
      absl::SleepFor(absl::Milliseconds(100 + jitter.Below(200)));
    }
    connected_ = status.ok();
  }
}

}  // namespace twinzero
