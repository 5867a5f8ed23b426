// Detour's queries on any mesh, and the timing of its routes.

#pragma once

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <DetourStatus.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <random>
#include <stdexcept>
#include <utility>
#include <vector>

#include "mesh.h"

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

struct Location {
    dtPolyRef polygon = 0;
    Point point{};
};

struct Route {
    bool complete = false;
    std::size_t corners = 0;
};

inline int count_polygons(const dtNavMesh& mesh) {
    int count = 0;
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        const dtMeshHeader* header = mesh.getTile(index)->header;
        count += header == nullptr ? 0 : header->polyCount;
    }
    return count;
}

class Detour {
public:
    // Borrows the mesh, which must outlive it.
    Detour(const dtNavMesh& mesh, const Agent& agent)
        : mesh_(&mesh),
          reach_{2 * agent.radius, agent.height / 2, 2 * agent.radius},
          room_(count_polygons(mesh) + 2),
          corridor_(static_cast<std::size_t>(room_)),
          corners_(3 * corridor_.size()) {
        const int nodes = std::clamp<int>(room_, 4, std::numeric_limits<unsigned short>::max());
        require(dtStatusSucceed(query_.init(mesh_, nodes)), "make a query");
    }

    void set_cost(int area, float cost) { filter_.setAreaCost(area, cost); }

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
            mesh_->getTileAndPolyByRefUnsafe(next, &tile, &polygon);
            for (auto link = polygon->firstLink; link != DT_NULL_LINK;) {
                const dtLink& own = *std::next(tile->links, link);
                open.push_back(own.ref);
                link = own.next;
            }
        }
        return islands_.at(first);
    }

private:
    const dtNavMesh* mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    Point reach_;
    int room_;
    std::vector<dtPolyRef> corridor_;
    std::vector<float> corners_;
    std::map<dtPolyRef, std::size_t> islands_;
};

inline double time_routes(Detour& detour, const std::vector<Segment>& routes, int repeats) {
    return best_seconds(repeats, [&] {
        for (const Segment& ends : routes) {
            detour.route(ends);
        }
    });
}

inline void report_routes(Detour& detour, const std::vector<Segment>& routes, int repeats) {
    std::vector<Segment> complete;
    const char* separator = "";
    std::cout << R"({"answers":[)";
    for (const Segment& ends : routes) {
        const Route route = detour.route(ends);
        if (route.complete) {
            complete.push_back(ends);
        }
        std::cout << std::exchange(separator, ",") << R"({"complete":)" << route.complete
                  << R"(,"length":)" << detour.length(route) << '}';
    }
    const double seconds = time_routes(detour, routes, repeats);
    const double complete_seconds = time_routes(detour, complete, repeats);
    std::cout << R"(],"seconds":)" << seconds << R"(,"complete_seconds":)" << complete_seconds
              << '}';
}
