#include "server/monitoring/metrics.hpp"

#include <prometheus/text_serializer.h>

#include <limits>

// The library's own histograms take a lock for each observation, so the game thread keeps plain
// counters, and they become the library's values only here.
namespace inarow::server {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

/// Usable as a counter or a gauge.
ClientMetric sample(std::int64_t value, std::vector<ClientMetric::Label> labels = {}) {
  const auto number = static_cast<double>(value);
  return {.label = std::move(labels), .counter = {number}, .gauge = {number}};
}

ClientMetric sample(const Latencies& latencies) {
  ClientMetric metric;
  ClientMetric::Histogram& histogram = metric.histogram;
  for (std::size_t i = 0; i < latencies.buckets.size(); ++i) {
    histogram.sample_count += latencies.buckets[i].get();
    const double bound = i < Latencies::bounds_us.size()
                             ? static_cast<double>(Latencies::bounds_us[i]) / 1e6
                             : std::numeric_limits<double>::infinity();
    histogram.bucket.push_back({histogram.sample_count, bound});
  }
  histogram.sample_sum = static_cast<double>(latencies.sum_ns.get()) / 1e9;
  return metric;
}

std::vector<ClientMetric> by_reason(const Counters& counters) {
  std::vector<ClientMetric> samples;
  samples.reserve(reason_names.size());
  for (std::size_t i = 0; i < reason_names.size(); ++i) {
    samples.push_back(
        sample(counters.games_finished[i].get(), {{"reason", std::string(reason_names[i])}}));
  }
  return samples;
}

// Every code is there from the start, or Prometheus would not see its first refusal as a rise.
std::vector<ClientMetric> by_code(const Counters& counters) {
  std::vector<ClientMetric> samples;
  for (int code = 1; code < v1::ErrorCode_ARRAYSIZE; ++code) {
    if (!v1::ErrorCode_IsValid(code)) continue;
    samples.push_back(sample(counters.refusals[code].get(),
                             {{"code", code_name(static_cast<v1::ErrorCode>(code))}}));
  }
  return samples;
}

}  // namespace

std::string prometheus_text(const Counters& counters, Instant real) {
  std::vector<MetricFamily> families;
  const auto add = [&families](const char* name, MetricType type, const char* help,
                               std::vector<ClientMetric> samples) {
    families.push_back({std::string("inarow_") + name, help, type, std::move(samples)});
  };
  using enum MetricType;
  add("build_info", Gauge, "The server's version.", {sample(1, {{"version", INAROW_VERSION}})});
  add("healthy", Gauge, "1 while /healthz succeeds.", {sample(counters.health(real) ? 1 : 0)});
  add("standing_by", Gauge, "1 while another server serves, and this one is ready to take over.",
      {sample(counters.role.get() == Role::standby ? 1 : 0)});
  add("connections", Gauge, "Open connections.", {sample(counters.connections.get())});
  add("connections_opened_total", Counter, "Connections, those turned away included.",
      {sample(counters.connections_opened.get())});
  add("games_in_play", Gauge, "Unfinished games.", {sample(counters.games_in_play.get())});
  add("games_finished_total", Counter, "Games that have ended, by reason.", by_reason(counters));
  add("moves_total", Counter, "Moves played.", {sample(counters.moves.get())});
  add("refusals_total", Counter, "Requests refused and connections dismissed, by code.",
      by_code(counters));
  add("commit_duration_seconds", Histogram, "Time to commit a batch of writes.",
      {sample(counters.commit_time)});
  add("move_duration_seconds", Histogram,
      "Time from a move's arrival until its release to the players.", {sample(counters.move_time)});
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace inarow::server
