// What the peers share: reading a level, and Recast's build of it.

#pragma once

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <istream>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// RecastDemo's defaults.
constexpr float longest_edge_in_radii = 20.0F;
constexpr float edge_error_in_cells = 1.3F;
constexpr int least_region_side = 8;
constexpr int merged_region_side = 20;
constexpr float detail_spacing_in_cells = 6.0F;

constexpr int printed_digits = 9;
constexpr unsigned char painted_area = 1;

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
    std::vector<float> coordinates;
    std::vector<int> corners;
    // The corners of the boxes whose floor has `painted_area`.
    std::vector<Segment> painted;
};

inline void require(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(std::string("cannot ") + what);
    }
}

template <typename T>
Owned<T> own(T* made, void (*release)(T*)) {
    require(made != nullptr, "allocate");
    return {made, release};
}

// The job

inline std::vector<Point> read_points(std::istream& input) {
    std::size_t count = 0;
    input >> count;
    std::vector<Point> points(count);
    for (Point& point : points) {
        input >> point[0] >> point[1] >> point[2];
    }
    return points;
}

inline std::vector<Segment> read_segments(std::istream& input) {
    const std::vector<Point> ends = read_points(input);
    std::vector<Segment> segments;
    for (std::size_t end = 1; end < ends.size(); end += 2) {
        segments.push_back({ends[end - 1], ends[end]});
    }
    return segments;
}

inline Job read_job(std::istream& input) {
    Job job;
    input >> job.agent.radius >> job.agent.height >> job.agent.step >> job.agent.slope;
    input >> job.cell_width >> job.cell_height;
    for (const Point& corner : read_points(input)) {
        job.coordinates.insert(job.coordinates.end(), corner.begin(), corner.end());
    }
    job.corners.resize(job.coordinates.size() / 3);
    std::iota(job.corners.begin(), job.corners.end(), 0);
    require(!input.fail(), "read the job");
    require(!job.corners.empty(), "build from no triangles");
    require(job.cell_width > 0 && job.cell_height > 0, "build with cells of no size");
    return job;
}

// Recast

struct Built {
    std::unique_ptr<void, void (*)(void*)> data{nullptr, dtFree};
    int bytes = 0;
    int polygons = 0;
};

inline rcConfig configure(const Job& job) {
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

inline Owned<rcHeightfield> rasterise(rcContext* context, const rcConfig& config, const Job& job) {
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

inline Owned<rcCompactHeightfield> erode(rcContext* context, const rcConfig& config,
                                         Owned<rcHeightfield> solid) {
    auto open = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require(rcBuildCompactHeightfield(context, config.walkableHeight, config.walkableClimb, *solid,
                                      *open),
            "compact the heightfield");
    solid.reset();
    require(rcErodeWalkableArea(context, config.walkableRadius, *open), "erode");
    return open;
}

inline Owned<rcCompactHeightfield> partition(rcContext* context, const rcConfig& config,
                                             Owned<rcHeightfield> solid,
                                             const std::vector<Segment>& painted) {
    auto open = erode(context, config, std::move(solid));
    for (const auto& [low, high] : painted) {
        rcMarkBoxArea(context, low.data(), high.data(), painted_area, *open);
    }
    require(rcBuildDistanceField(context, *open), "make the distance field");
    require(rcBuildRegions(context, *open, 0, config.minRegionArea, config.mergeRegionArea),
            "make regions");
    return open;
}

inline Owned<rcPolyMesh> polygonise(rcContext* context, const rcConfig& config,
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

inline Built pack(const Agent& agent, const rcPolyMesh& mesh, const rcPolyMeshDetail& detail) {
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

inline Built build(const Job& job) {
    rcContext context(false);
    const rcConfig config = configure(job);
    const auto open = partition(&context, config, rasterise(&context, config, job), job.painted);
    const auto mesh = polygonise(&context, config, *open);
    const auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildPolyMeshDetail(&context, *mesh, *open, config.detailSampleDist,
                                  config.detailSampleMaxError, *detail),
            "make the detail mesh");
    return pack(job.agent, *mesh, *detail);
}

// The mesh borrows the data, which must outlive it.
inline void load(dtNavMesh& mesh, const Built& built) {
    auto* data = static_cast<unsigned char*>(built.data.get());
    require(dtStatusSucceed(mesh.init(data, built.bytes, 0)), "load Detour's data");
}
