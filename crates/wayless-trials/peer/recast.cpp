// Times Recast and Detour. Reads a job from standard input and prints a report as JSON.
// README.md gives the method and the reasons for it.

#include <DetourNavMesh.h>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <iostream>
#include <utility>
#include <vector>

#include "detour.h"
#include "mesh.h"

namespace {

struct Queries {
    int repeats = 0;
    int samples = 0;
    std::vector<Point> locates;
    std::vector<Segment> routes;
    std::vector<Segment> probes;
};

Queries read_queries(std::istream& input) {
    Queries asked;
    input >> asked.repeats >> asked.samples;
    asked.locates = read_points(input);
    asked.routes = read_segments(input);
    asked.probes = read_segments(input);
    require(!input.fail(), "read the queries");
    require(asked.repeats > 0, "time no repeats");
    return asked;
}

void report_locates(const Detour& detour, const Queries& asked) {
    std::ptrdiff_t found = 0;
    const double seconds = best_seconds(asked.repeats, [&] {
        found = std::count_if(asked.locates.begin(), asked.locates.end(), [&](const Point& point) {
            return detour.locate(point).polygon != 0;
        });
    });
    std::cout << R"(,"locates":{"seconds":)" << seconds << R"(,"found":)" << found << '}';
}

void report_probes(const Detour& detour, const Queries& asked) {
    std::vector<std::pair<Location, Point>> rays;
    for (const Segment& ends : asked.probes) {
        const Location start = detour.locate(ends[0]);
        if (start.polygon != 0) {
            rays.emplace_back(start, ends[1]);
        }
    }
    std::ptrdiff_t stopped = 0;
    const double seconds = best_seconds(asked.repeats, [&] {
        stopped = std::count_if(rays.begin(), rays.end(), [&](const auto& ray) {
            return detour.is_stopped(ray.first, ray.second);
        });
    });
    std::cout << R"(,"probes":{"seconds":)" << seconds << R"(,"cast":)" << rays.size()
              << R"(,"stopped":)" << stopped << '}';
}

void report_samples(Detour& detour, const Queries& asked) {
    std::cout << R"(,"samples":[)";
    for (int count = 0; count < asked.samples; ++count) {
        const auto [polygon, point] = detour.sample();
        std::cout << (count == 0 ? "" : ",") << R"({"feet":[)" << point[0] << ',' << point[1] << ','
                  << point[2] << R"(],"island":)" << detour.island(polygon) << '}';
    }
    std::cout << ']';
}

void report(const Job& job, const Queries& asked) {
    Built built;
    const double seconds = best_seconds(asked.repeats, [&] { built = build(job); });
    dtNavMesh mesh;
    load(mesh, built);
    Detour detour(mesh, job.agent);
    std::cout.precision(printed_digits);
    std::cout << std::boolalpha << R"({"seconds":)" << seconds << R"(,"polygons":)"
              << built.polygons << R"(,"bytes":)" << built.bytes;
    report_locates(detour, asked);
    std::cout << R"(,"routes":)";
    report_routes(detour, asked.routes, asked.repeats);
    report_probes(detour, asked);
    report_samples(detour, asked);
    std::cout << "}\n";
}

}  // namespace

int main() {
    try {
        const Job job = read_job(std::cin);
        report(job, read_queries(std::cin));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
