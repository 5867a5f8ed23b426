// Times Recast and Detour. Reads a job from standard input and prints a report as JSON.
// README.md gives the method and the reasons for it.

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <DetourStatus.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <exception>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <random>
#include <stdexcept>
#include <utility>
#include <vector>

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

template <typename Work>
double best_seconds(int repeats, const Work& work) {
    double best = std::numeric_limits<double>::max();
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const auto start = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        best = std::min(best, taken.count());
    }
    return best;
}

// Detour

struct Location {
    dtPolyRef polygon = 0;
    Point point{};
};

struct Route {
    bool complete = false;
    std::size_t corners = 0;
};

class Detour {
public:
    // Borrows the data, which must outlive it.
    Detour(const Built& built, const Agent& agent)
        : reach_{2 * agent.radius, agent.height / 2, 2 * agent.radius},
          room_(built.polygons + 2),
          corridor_(static_cast<std::size_t>(room_)),
          corners_(3 * corridor_.size()) {
        auto* data = static_cast<unsigned char*>(built.data.get());
        require(dtStatusSucceed(mesh_.init(data, built.bytes, 0)), "load Detour's data");
        const int nodes = std::clamp<int>(room_, 4, std::numeric_limits<unsigned short>::max());
        require(dtStatusSucceed(query_.init(&mesh_, nodes)), "make a query");
    }

    [[nodiscard]] Location locate(const Point& point) const {
        Location near;
        query_.findNearestPoly(point.data(), reach_.data(), &filter_, &near.polygon,
                               near.point.data());
        return near;
    }

    Route route(const Segment& ends) {
        const Location start = locate(ends[0]);
        const Location goal = locate(ends[1]);
        if (start.polygon == 0 || goal.polygon == 0) {
            return {};
        }
        int polygons = 0;
        const dtStatus found =
            query_.findPath(start.polygon, goal.polygon, start.point.data(), goal.point.data(),
                            &filter_, corridor_.data(), &polygons, room_);
        int corners = 0;
        const dtStatus pulled =
            query_.findStraightPath(start.point.data(), goal.point.data(), corridor_.data(),
                                    polygons, corners_.data(), nullptr, nullptr, &corners, room_);
        return {found == DT_SUCCESS && pulled == DT_SUCCESS, static_cast<std::size_t>(corners)};
    }

    // Only the latest route still has its corners.
    [[nodiscard]] float length(const Route& latest) const {
        float sum = 0;
        for (std::size_t corner = 1; corner < latest.corners; ++corner) {
            sum += dtVdist(&corners_[3 * (corner - 1)], &corners_[3 * corner]);
        }
        return sum;
    }

    [[nodiscard]] bool is_stopped(const Location& start, const Point& end) const {
        dtRaycastHit hit{};
        query_.raycast(start.polygon, start.point.data(), end.data(), &filter_, 0, &hit);
        return hit.t <= 1;
    }

    // Each point of the mesh is as likely as any other.
    [[nodiscard]] Location sample() const {
        const auto draw = [] {
            // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): every run must draw the same points.
            static std::minstd_rand numbers;
            return std::uniform_real_distribution<float>()(numbers);
        };
        // Detour finds no height for a point that rounding has left outside its polygon.
        constexpr int tries = 100;
        for (int count = 0; count < tries; ++count) {
            Location drawn;
            if (dtStatusSucceed(
                    query_.findRandomPoint(&filter_, draw, &drawn.polygon, drawn.point.data()))) {
                return drawn;
            }
        }
        throw std::runtime_error("cannot draw a point");
    }

    // The same number for all the polygons that links join.
    std::size_t island(dtPolyRef first) {
        const std::size_t fresh = islands_.size();
        for (std::vector<dtPolyRef> open{first}; !open.empty();) {
            const dtPolyRef next = open.back();
            open.pop_back();
            if (!islands_.emplace(next, fresh).second) {
                continue;
            }
            const dtMeshTile* tile = nullptr;
            const dtPoly* polygon = nullptr;
            mesh_.getTileAndPolyByRefUnsafe(next, &tile, &polygon);
            for (auto link = polygon->firstLink; link != DT_NULL_LINK;) {
                const dtLink& own = *std::next(tile->links, link);
                open.push_back(own.ref);
                link = own.next;
            }
        }
        return islands_.at(first);
    }

private:
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    Point reach_;
    int room_;
    std::vector<dtPolyRef> corridor_;
    std::vector<float> corners_;
    std::map<dtPolyRef, std::size_t> islands_;
};

// The report

void report_locates(const Detour& detour, const Queries& asked) {
    std::ptrdiff_t found = 0;
    const double seconds = best_seconds(asked.repeats, [&] {
        found = std::count_if(asked.locates.begin(), asked.locates.end(), [&](const Point& point) {
            return detour.locate(point).polygon != 0;
        });
    });
    std::cout << R"(,"locates":{"seconds":)" << seconds << R"(,"found":)" << found << '}';
}

double time_routes(Detour& detour, const std::vector<Segment>& routes, int repeats) {
    return best_seconds(repeats, [&] {
        for (const Segment& ends : routes) {
            detour.route(ends);
        }
    });
}

void report_routes(Detour& detour, const Queries& asked) {
    std::vector<Segment> complete;
    const char* separator = "";
    std::cout << R"(,"routes":{"answers":[)";
    for (const Segment& ends : asked.routes) {
        const Route route = detour.route(ends);
        if (route.complete) {
            complete.push_back(ends);
        }
        std::cout << std::exchange(separator, ",") << R"({"complete":)" << route.complete
                  << R"(,"length":)" << detour.length(route) << '}';
    }
    const double seconds = time_routes(detour, asked.routes, asked.repeats);
    const double complete_seconds = time_routes(detour, complete, asked.repeats);
    std::cout << R"(],"seconds":)" << seconds << R"(,"complete_seconds":)" << complete_seconds
              << '}';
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
    Detour detour(built, job.agent);
    std::cout.precision(printed_digits);
    std::cout << std::boolalpha << R"({"seconds":)" << seconds << R"(,"polygons":)"
              << built.polygons << R"(,"bytes":)" << built.bytes;
    report_locates(detour, asked);
    report_routes(detour, asked);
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
