// Times DetourCrowd, Detour's tile cache, or routes on a mesh that has changed. Reads a job from
// standard input and prints a report as JSON. README.md gives the method and the reasons for it.

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourStatus.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <deque>
#include <exception>
#include <iostream>
#include <memory>
#include <memory_resource>
#include <string>
#include <utility>
#include <vector>

#include "detour.h"
#include "mesh.h"

namespace {

// RecastDemo's defaults.
constexpr int tile_side = 48;
constexpr int border_beyond_radius = 3;
constexpr int reference_bits = 22;
constexpr int most_obstacles = 128;
constexpr float neighbour_range_in_radii = 12.0F;
constexpr float shortcut_range_in_radii = 30.0F;
constexpr float velocity_bias = 0.5F;
constexpr unsigned char sampled_directions = 7;

constexpr std::size_t arena_bytes = std::size_t{1} << 20U;

template <typename Work>
double seconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void print_list(const std::vector<double>& numbers) {
    const char* separator = "";
    std::cout << '[';
    for (const double number : numbers) {
        std::cout << std::exchange(separator, ",") << number;
    }
    std::cout << ']';
}

// The crowd

struct Shuttles {
    float speed = 0;
    float acceleration = 0;
    float near = 0;
    float tick = 0;
    int updates = 0;
    std::vector<Segment> ends;
};

Shuttles read_shuttles(std::istream& input) {
    Shuttles asked;
    input >> asked.speed >> asked.acceleration >> asked.near >> asked.tick >> asked.updates;
    asked.ends = read_segments(input);
    require(!input.fail() && !asked.ends.empty(), "read the agents");
    return asked;
}

void enlist(dtCrowd& crowd, const Agent& agent, const Shuttles& asked) {
    dtObstacleAvoidanceParams high = *crowd.getObstacleAvoidanceParams(0);
    high.velBias = velocity_bias;
    high.adaptiveDivs = sampled_directions;
    high.adaptiveRings = 3;
    high.adaptiveDepth = 3;
    crowd.setObstacleAvoidanceParams(0, &high);
    dtCrowdAgentParams params{};
    params.radius = agent.radius;
    params.height = agent.height;
    params.maxAcceleration = asked.acceleration;
    params.maxSpeed = asked.speed;
    params.collisionQueryRange = neighbour_range_in_radii * agent.radius;
    params.pathOptimizationRange = shortcut_range_in_radii * agent.radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                         DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    for (const Segment& ends : asked.ends) {
        require(crowd.addAgent(ends[0].data(), &params) >= 0, "add an agent");
    }
}

void send(dtCrowd& crowd, int agent, const Point& goal) {
    dtPolyRef polygon = 0;
    Point nearest{};
    crowd.getNavMeshQuery()->findNearestPoly(goal.data(), crowd.getQueryHalfExtents(),
                                             crowd.getFilter(0), &polygon, nearest.data());
    crowd.requestMoveTarget(agent, polygon, nearest.data());
}

// Pairs of round agents that are in each other by more than a tenth of their width.
int overlaps(dtCrowd& crowd, const Agent& agent) {
    const float least = 1.8F * agent.radius;
    int pairs = 0;
    for (int first = 0; first < crowd.getAgentCount(); ++first) {
        const dtCrowdAgent& one = *crowd.getAgent(first);
        for (int second = 0; second < first; ++second) {
            const dtCrowdAgent& other = *crowd.getAgent(second);
            pairs += static_cast<int>(std::abs(one.npos[1] - other.npos[1]) < agent.height &&
                                      dtVdist2D(one.npos, other.npos) < least);
        }
    }
    return pairs;
}

void report_crowd(const Job& job, Shuttles asked) {
    const Built built = build(job);
    dtNavMesh mesh;
    load(mesh, built);
    const auto crowd = own(dtAllocCrowd(), dtFreeCrowd);
    require(crowd->init(static_cast<int>(asked.ends.size()), job.agent.radius, &mesh),
            "make a crowd");
    enlist(*crowd, job.agent, asked);
    int arrivals = 0;
    std::vector<double> seconds;
    seconds.reserve(static_cast<std::size_t>(asked.updates));
    for (int update = 0; update < asked.updates; ++update) {
        seconds.push_back(seconds_of([&] {
            int agent = 0;
            for (Segment& ends : asked.ends) {
                if (dtVdist(crowd->getAgent(agent)->npos, ends[1].data()) < asked.near) {
                    std::swap(ends[0], ends[1]);
                    ++arrivals;
                    send(*crowd, agent, ends[1]);
                } else if (update == 0) {
                    send(*crowd, agent, ends[1]);
                }
                ++agent;
            }
            crowd->update(asked.tick, nullptr);
        }));
    }
    std::cout << R"({"seconds":)";
    print_list(seconds);
    std::cout << R"(,"arrivals":)" << arrivals << R"(,"overlaps":)" << overlaps(*crowd, job.agent)
              << "}\n";
}

// The tile cache

struct Uncompressed : dtTileCacheCompressor {
    int maxCompressedSize(int size) override { return size; }

    dtStatus compress(const unsigned char* from, int size, unsigned char* into, int /*room*/,
                      int* written) override {
        std::copy_n(from, size, into);
        *written = size;
        return DT_SUCCESS;
    }

    dtStatus decompress(const unsigned char* from, int size, unsigned char* into, int room,
                        int* written) override {
        return compress(from, size, into, room, written);
    }
};

// Spares the tile cache the heap, as RecastDemo does.
class Arena : public dtTileCacheAlloc {
public:
    void reset() override { memory_.release(); }
    void* alloc(size_t size) override { return memory_.allocate(size); }
    void free(void* /*block*/) override {}

private:
    std::vector<std::byte> bytes_{arena_bytes};
    std::pmr::monotonic_buffer_resource memory_{bytes_.data(), bytes_.size()};
};

struct Flagger : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* params, unsigned char* /*areas*/,
                 unsigned short* flags) override {
        std::fill_n(flags, params->polyCount, 1);
    }
};

struct Tile {
    int column = 0;
    int row = 0;
};

struct Layer {
    Tile tile;
    Built built;
};

Built pack_layer(const rcHeightfieldLayer& layer, Tile tile, int index) {
    dtTileCacheLayerHeader header{};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = tile.column;
    header.ty = tile.row;
    header.tlayer = index;
    dtVcopy(header.bmin, layer.bmin);
    dtVcopy(header.bmax, layer.bmax);
    header.width = static_cast<unsigned char>(layer.width);
    header.height = static_cast<unsigned char>(layer.height);
    header.minx = static_cast<unsigned char>(layer.minx);
    header.maxx = static_cast<unsigned char>(layer.maxx);
    header.miny = static_cast<unsigned char>(layer.miny);
    header.maxy = static_cast<unsigned char>(layer.maxy);
    header.hmin = static_cast<unsigned short>(layer.hmin);
    header.hmax = static_cast<unsigned short>(layer.hmax);
    Uncompressed compressor;
    unsigned char* data = nullptr;
    int bytes = 0;
    require(dtStatusSucceed(dtBuildTileCacheLayer(&compressor, &header, layer.heights, layer.areas,
                                                  layer.cons, &data, &bytes)),
            "pack a layer");
    return {{data, dtFree}, bytes, 0};
}

void add_layers(const Job& job, rcConfig config, Tile tile, std::vector<Layer>& layers) {
    rcContext context(false);
    const int border = config.walkableRadius + border_beyond_radius;
    config.width = config.height = tile_side + 2 * border;
    config.bmin[0] += static_cast<float>(tile.column * tile_side - border) * config.cs;
    config.bmin[2] += static_cast<float>(tile.row * tile_side - border) * config.cs;
    config.bmax[0] = config.bmin[0] + static_cast<float>(config.width) * config.cs;
    config.bmax[2] = config.bmin[2] + static_cast<float>(config.height) * config.cs;
    const auto open = erode(&context, config, rasterise(&context, config, job));
    const auto set = own(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
    require(rcBuildHeightfieldLayers(&context, *open, border, config.walkableHeight, *set),
            "make layers");
    int index = 0;
    std::for_each_n(set->layers, set->nlayers, [&](const rcHeightfieldLayer& layer) {
        layers.push_back({tile, pack_layer(layer, tile, index++)});
    });
}

struct Crate {
    Point feet{};
    float radians = 0;
};

class TileCache {
public:
    TileCache(const Job& job, float crate_side)
        : half_{crate_side / 2 + job.agent.radius, crate_side / 2 + job.agent.step,
                crate_side / 2 + job.agent.radius},
          rise_(crate_side / 2) {
        const rcConfig config = configure(job);
        for (int row = 0; row * tile_side < config.height; ++row) {
            for (int column = 0; column * tile_side < config.width; ++column) {
                add_layers(job, config, {column, row}, layers_);
            }
        }
        start(config, job.agent);
        for (const Layer& layer : layers_) {
            auto* data = static_cast<unsigned char*>(layer.built.data.get());
            dtCompressedTileRef added = 0;
            require(dtStatusSucceed(cache_.addTile(data, layer.built.bytes, 0, &added)) &&
                        dtStatusSucceed(cache_.buildNavMeshTile(added, &mesh_)),
                    "build a tile");
        }
    }

    dtObstacleRef add(const Crate& crate) {
        const Point centre{crate.feet[0], crate.feet[1] + rise_, crate.feet[2]};
        dtObstacleRef added = 0;
        require(dtStatusSucceed(
                    cache_.addBoxObstacle(centre.data(), half_.data(), crate.radians, &added)),
                "add an obstacle");
        return added;
    }

    void remove(dtObstacleRef obstacle) {
        require(dtStatusSucceed(cache_.removeObstacle(obstacle)), "remove an obstacle");
    }

    [[nodiscard]] const dtNavMesh& mesh() const { return mesh_; }

    void catch_up() {
        bool is_up_to_date = false;
        while (!is_up_to_date) {
            require(dtStatusSucceed(cache_.update(0, &mesh_, &is_up_to_date)), "rebuild a tile");
        }
    }

private:
    void start(const rcConfig& config, const Agent& agent) {
        dtTileCacheParams params{};
        dtVcopy(params.orig, config.bmin);
        params.cs = config.cs;
        params.ch = config.ch;
        params.width = params.height = tile_side;
        params.walkableHeight = agent.height;
        params.walkableRadius = agent.radius;
        params.walkableClimb = agent.step;
        params.maxSimplificationError = config.maxSimplificationError;
        params.maxTiles = static_cast<int>(dtNextPow2(static_cast<unsigned>(layers_.size())));
        params.maxObstacles = most_obstacles;
        require(dtStatusSucceed(cache_.init(&params, &arena_, &compressor_, &flagger_)),
                "make a tile cache");
        dtNavMeshParams tiles{};
        dtVcopy(tiles.orig, config.bmin);
        tiles.tileWidth = tiles.tileHeight = tile_side * config.cs;
        tiles.maxTiles = params.maxTiles;
        tiles.maxPolys = (1 << reference_bits) / params.maxTiles;
        require(dtStatusSucceed(mesh_.init(&tiles)), "make a tiled mesh");
    }

    // The tile cache does not grow an obstacle by the agent, so the box is given grown.
    Point half_;
    float rise_;
    std::vector<Layer> layers_;
    Arena arena_;
    Uncompressed compressor_;
    Flagger flagger_;
    dtNavMesh mesh_;
    dtTileCache cache_;
};

// Each crate is added at its first stop and moved to the others, and then the oldest goes.
void report_crates(const Job& job, std::istream& input) {
    float side = 0;
    std::size_t present = 0;
    std::size_t crates = 0;
    input >> side >> present >> crates;
    TileCache cache(job, side);
    std::deque<dtObstacleRef> standing;
    std::cout << '[';
    for (std::size_t crate = 0; crate < crates; ++crate) {
        float radians = 0;
        input >> radians;
        dtObstacleRef obstacle = 0;
        std::vector<double> seconds;
        for (const Point& feet : read_points(input)) {
            seconds.push_back(seconds_of([&] {
                if (obstacle != 0) {
                    cache.remove(obstacle);
                }
                obstacle = cache.add({feet, radians});
                cache.catch_up();
            }));
        }
        require(!input.fail(), "read the crates");
        standing.push_back(obstacle);
        if (standing.size() > present) {
            cache.remove(standing.front());
            standing.pop_front();
            cache.catch_up();
        }
        std::cout << (crate == 0 ? "" : ",");
        print_list(seconds);
    }
    std::cout << "]\n";
}

// Routes

void report_routes_on(Detour& detour, std::istream& input) {
    int repeats = 0;
    input >> repeats;
    const std::vector<Segment> routes = read_segments(input);
    require(!input.fail() && repeats > 0, "read the routes");
    report_routes(detour, routes, repeats);
}

void report_painted(Job job, std::istream& input) {
    float cost = 0;
    input >> cost;
    job.painted = read_segments(input);
    for (auto& [low, high] : job.painted) {
        const Point first = low;
        dtVmin(low.data(), high.data());
        dtVmax(high.data(), first.data());
    }
    const Built built = build(job);
    dtNavMesh mesh;
    load(mesh, built);
    Detour detour(mesh, job.agent);
    detour.set_cost(painted_area, cost);
    report_routes_on(detour, input);
}

void report_obstructed(const Job& job, std::istream& input) {
    float side = 0;
    input >> side;
    TileCache cache(job, side);
    for (const Point& feet : read_points(input)) {
        float radians = 0;
        input >> radians;
        cache.add({feet, radians});
        cache.catch_up();
    }
    Detour detour(cache.mesh(), job.agent);
    report_routes_on(detour, input);
}

}  // namespace

int main() {
    try {
        const Job job = read_job(std::cin);
        std::string trial;
        std::cin >> trial;
        std::cout.precision(printed_digits);
        std::cout << std::boolalpha;
        if (trial == "crowd") {
            report_crowd(job, read_shuttles(std::cin));
        } else if (trial == "painted") {
            report_painted(job, std::cin);
        } else if (trial == "obstructed") {
            report_obstructed(job, std::cin);
        } else {
            require(trial == "crates", "tell which trial to run");
            report_crates(job, std::cin);
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
