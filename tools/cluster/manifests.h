#ifndef TOOLS_CLUSTER_MANIFESTS_H_
#define TOOLS_CLUSTER_MANIFESTS_H_

#include <string>

#include "protos/security.pb.h"
#include "tools/cluster/plan.h"

namespace twinzero {

struct KubernetesSite {
  absl::Status Check() const;

  std::string name = "twinzero";  // The start of every object's.
  std::string image;
  std::string storage_class;  // Empty for the cluster's default.
  int volume_gigabytes = 30;
};

// YAML with no namespace, so that kubectl's is used.
std::string SecretManifests(const KubernetesSite& site, const proto::Identity& identity);
std::string VolumeManifest(const KubernetesSite& site);
std::string WorkloadManifests(const KubernetesSite& site, const ClusterPlan& plan);

}  // namespace twinzero

#endif  // TOOLS_CLUSTER_MANIFESTS_H_
