// Times Recast and Detour. Reads a job from standard input and prints a report as JSON.
// README.md gives the method and the reasons for it.

#include <DetourAlloc.h>
#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourStatus.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <exception>
#include <iostream>
#include <limits>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace {

// RecastDemo's defaults.
constexpr float longest_edge_in_radii = 20.0F;
constexpr float edge_error_in_cells = 1.3F;
constexpr int least_region_side = 8;
constexpr int merged_region_side = 20;
constexpr float detail_spacing_in_cells = 6.0F;

constexpr int printed_digits = 9;

using Point = std::array<float, 3>;
using Segment = std::array<Point, 2>;
template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Agent {
    float radius = 0;
    float height = 0;
    float step = 0;
    float slope = 0;
};

struct Job {
    Agent agent;
    float cell_width = 0;
    float cell_height = 0;
    int repeats = 0;
    std::vector<float> coordinates;
    std::vector<int> corners;
    std::vector<Point> locates;
    std::vector<Segment> routes;
    std::vector<Segment> probes;
};

void require(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(std::string("cannot ") + what);
    }
}

template <typename T>
Owned<T> own(T* made, void (*release)(T*)) {
    require(made != nullptr, "allocate");
    return {made, release};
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

// The job

std::vector<Point> read_points(std::istream& input) {
    std::size_t count = 0;
    input >> count;
    std::vector<Point> points(count);
    for (Point& point : points) {
        input >> point[0] >> point[1] >> point[2];
    }
    return points;
}

std::vector<Segment> read_segments(std::istream& input) {
    const std::vector<Point> ends = read_points(input);
    std::vector<Segment> segments;
    for (std::size_t end = 1; end < ends.size(); end += 2) {
        segments.push_back({ends[end - 1], ends[end]});
    }
    return segments;
}

Job read_job(std::istream& input) {
    Job job;
    input >> job.agent.radius >> job.agent.height >> job.agent.step >> job.agent.slope;
    input >> job.cell_width >> job.cell_height >> job.repeats;
    for (const Point& corner : read_points(input)) {
        job.coordinates.insert(job.coordinates.end(), corner.begin(), corner.end());
    }
    job.corners.resize(job.coordinates.size() / 3);
    std::iota(job.corners.begin(), job.corners.end(), 0);
    job.locates = read_points(input);
    job.routes = read_segments(input);
    job.probes = read_segments(input);
    require(!input.fail(), "read the job");
    require(!job.corners.empty(), "build from no triangles");
    require(job.cell_width > 0 && job.cell_height > 0, "build with cells of no size");
    require(job.repeats > 0, "time no repeats");
    return job;
}

// Recast

struct Built {
    std::unique_ptr<void, void (*)(void*)> data{nullptr, dtFree};
    int bytes = 0;
    int polygons = 0;
};

rcConfig configure(const Job& job) {
    rcConfig config{};
    config.cs = job.cell_width;
    config.ch = job.cell_height;
    config.walkableSlopeAngle = job.agent.slope;
    config.walkableHeight = static_cast<int>(std::ceil(job.agent.height / config.ch));
    config.walkableClimb = static_cast<int>(std::floor(job.agent.step / config.ch));
    config.walkableRadius = static_cast<int>(std::ceil(job.agent.radius / config.cs));
    config.maxEdgeLen = static_cast<int>(longest_edge_in_radii * job.agent.radius / config.cs);
    config.maxSimplificationError = edge_error_in_cells;
    config.minRegionArea = rcSqr(least_region_side);
    config.mergeRegionArea = rcSqr(merged_region_side);
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = detail_spacing_in_cells * config.cs;
    config.detailSampleMaxError = config.ch;
    const int corners = static_cast<int>(job.corners.size());
    rcCalcBounds(job.coordinates.data(), corners, config.bmin, config.bmax);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

Owned<rcHeightfield> rasterise(rcContext* context, const rcConfig& config, const Job& job) {
    auto solid = own(rcAllocHeightfield(), rcFreeHeightField);
    require(rcCreateHeightfield(context, *solid, config.width, config.height, config.bmin,
                                config.bmax, config.cs, config.ch),
            "make the heightfield");
    const int corners = static_cast<int>(job.corners.size());
    std::vector<unsigned char> areas(job.corners.size() / 3);
    rcMarkWalkableTriangles(context, config.walkableSlopeAngle, job.coordinates.data(), corners,
                            job.corners.data(), corners / 3, areas.data());
    require(rcRasterizeTriangles(context, job.coordinates.data(), corners, job.corners.data(),
                                 areas.data(), corners / 3, *solid, config.walkableClimb),
            "rasterise");
    rcFilterLowHangingWalkableObstacles(context, config.walkableClimb, *solid);
    rcFilterLedgeSpans(context, config.walkableHeight, config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(context, config.walkableHeight, *solid);
    return solid;
}

Owned<rcCompactHeightfield> partition(rcContext* context, const rcConfig& config,
                                      Owned<rcHeightfield> solid) {
    auto open = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require(rcBuildCompactHeightfield(context, config.walkableHeight, config.walkableClimb, *solid,
                                      *open),
            "compact the heightfield");
    solid.reset();
    require(rcErodeWalkableArea(context, config.walkableRadius, *open), "erode");
    require(rcBuildDistanceField(context, *open), "make the distance field");
    require(rcBuildRegions(context, *open, 0, config.minRegionArea, config.mergeRegionArea),
            "make regions");
    return open;
}

Owned<rcPolyMesh> polygonise(rcContext* context, const rcConfig& config,
                             rcCompactHeightfield& open) {
    auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(context, open, config.maxSimplificationError, config.maxEdgeLen,
                            *contours),
            "trace contours");
    auto mesh = own(rcAllocPolyMesh(), rcFreePolyMesh);
    require(rcBuildPolyMesh(context, *contours, config.maxVertsPerPoly, *mesh), "make polygons");
    require(mesh->npolys > 0, "find any floor");
    // Detour's default filter passes only polygons that have a flag.
    std::fill_n(mesh->flags, mesh->npolys, 1);
    return mesh;
}

Built pack(const Agent& agent, const rcPolyMesh& mesh, const rcPolyMeshDetail& detail) {
    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyAreas = mesh.areas;
    params.polyFlags = mesh.flags;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = agent.height;
    params.walkableRadius = agent.radius;
    params.walkableClimb = agent.step;
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    params.cs = mesh.cs;
    params.ch = mesh.ch;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int bytes = 0;
    require(dtCreateNavMeshData(&params, &data, &bytes), "make Detour's data");
    return {{data, dtFree}, bytes, mesh.npolys};
}

Built build(const Job& job) {
    rcContext context(false);
    const rcConfig config = configure(job);
    const auto open = partition(&context, config, rasterise(&context, config, job));
    const auto mesh = polygonise(&context, config, *open);
    const auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildPolyMeshDetail(&context, *mesh, *open, config.detailSampleDist,
                                  config.detailSampleMaxError, *detail),
            "make the detail mesh");
    return pack(job.agent, *mesh, *detail);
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

private:
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    Point reach_;
    int room_;
    std::vector<dtPolyRef> corridor_;
    std::vector<float> corners_;
};

// The report

void report_locates(const Detour& detour, const Job& job) {
    std::ptrdiff_t found = 0;
    const double seconds = best_seconds(job.repeats, [&] {
        found = std::count_if(job.locates.begin(), job.locates.end(),
                              [&](const Point& point) { return detour.locate(point).polygon != 0; });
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

void report_routes(Detour& detour, const Job& job) {
    std::vector<Segment> complete;
    const char* separator = "";
    std::cout << R"(,"routes":{"answers":[)";
    for (const Segment& ends : job.routes) {
        const Route route = detour.route(ends);
        if (route.complete) {
            complete.push_back(ends);
        }
        std::cout << std::exchange(separator, ",") << R"({"complete":)" << route.complete
                  << R"(,"length":)" << detour.length(route) << '}';
    }
    const double seconds = time_routes(detour, job.routes, job.repeats);
    const double complete_seconds = time_routes(detour, complete, job.repeats);
    std::cout << R"(],"seconds":)" << seconds << R"(,"complete_seconds":)" << complete_seconds
              << '}';
}

void report_probes(const Detour& detour, const Job& job) {
    std::vector<std::pair<Location, Point>> rays;
    for (const Segment& ends : job.probes) {
        const Location start = detour.locate(ends[0]);
        if (start.polygon != 0) {
            rays.emplace_back(start, ends[1]);
        }
    }
    std::ptrdiff_t stopped = 0;
    const double seconds = best_seconds(job.repeats, [&] {
        stopped = std::count_if(rays.begin(), rays.end(), [&](const auto& ray) {
            return detour.is_stopped(ray.first, ray.second);
        });
    });
    std::cout << R"(,"probes":{"seconds":)" << seconds << R"(,"cast":)" << rays.size()
              << R"(,"stopped":)" << stopped << '}';
}

void report(const Job& job) {
    Built built;
    const double seconds = best_seconds(job.repeats, [&] { built = build(job); });
    Detour detour(built, job.agent);
    std::cout.precision(printed_digits);
    std::cout << std::boolalpha << R"({"seconds":)" << seconds << R"(,"polygons":)"
              << built.polygons << R"(,"bytes":)" << built.bytes;
    report_locates(detour, job);
    report_routes(detour, job);
    report_probes(detour, job);
    std::cout << "}\n";
}

}  // namespace

int main() {
    try {
        report(read_job(std::cin));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
