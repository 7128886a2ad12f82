#include "api/c/Handles.h"

using namespace hunch;
using namespace hunch::api::c;

// NOLINTNEXTLINE(readability-identifier-naming): the C API names it.
struct hunch_bench {
  const BenchRequest request;
  const TextPairs parameters{request.parameters};
  const hunch_bench_request view{request.method.c_str(), request.setup.c_str(), parameters.firsts.data(),
                                 parameters.seconds.data(), request.parameters.size()};
};

hunch_error* hunch_bench_from_environment(hunch_bench** bench) {
  return attempt([&] {
    hunch_bench*& place = required(bench);
    const std::optional<BenchRequest> request = BenchRequest::fromEnvironment();
    place = request ? new hunch_bench{*request} : nullptr;
  });
}

const hunch_bench_request* hunch_bench_request_of(const hunch_bench* bench) { return &bench->view; }

hunch_error* hunch_bench_repeat(const hunch_bench* bench, hunch_host_function call, void* data) {
  return attempt([&] { required(bench).request.repeat([&] { return callHost(&required(call), data, {}); }); });
}

void hunch_bench_free(hunch_bench* bench) { delete bench; }
