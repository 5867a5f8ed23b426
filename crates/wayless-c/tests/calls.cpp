// Every function of the header, called from C++ through the shared library.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include <wayless.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)
#define OK(call) EXPECT((call) == WAYLESS_STATUS_OK)
#define FAILS(status, words, call) EXPECT((call) == WAYLESS_STATUS_##status && says(words))

namespace {

void expect(bool holds, const char *what, int line) {
    if (!holds) {
        (void)std::fprintf(stderr, "line %d: %s\nlast error: %s\n", line, what, wayless_last_error());
        std::abort();
    }
}

bool says(const char *words) { return std::strstr(wayless_last_error(), words) != nullptr; }

bool near(double value, double expected, double slack = 0.02) { return std::abs(value - expected) < slack; }

WaylessTarget at(double x, double z) { return {{x, 0, z}, 0}; }

// A floor of 20 by 10 metres, from a file, for an agent half a metre in radius.
WaylessNav *yard() {
    std::ofstream("yard.obj") << "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n";
    WaylessProfile *profile = nullptr;
    WaylessNav *nav = nullptr;
    OK(wayless_profile_built_in("person", &profile));
    OK(wayless_profile_set_size(profile, 0.5, 2, 0.4, 45));
    FAILS(BAD_ARGUMENT, "", wayless_profile_set_size(profile, -1, 3, 0.4, 45));
    OK(wayless_profile_set_shape(profile, false, false));
    OK(wayless_nav_build_with("yard.obj", profile, 1, true, true, &nav));
    wayless_profile_free(profile);
    WaylessInfo info{};
    OK(wayless_nav_info(nav, &info));
    EXPECT(info.radius == 0.5 && info.height == 2 && info.sectors == 1);
    return nav;
}

void files(const WaylessNav *nav) {
    WaylessNav *copy = nullptr;
    OK(wayless_nav_save(nav, "yard.wnav"));
    OK(wayless_nav_load("yard.wnav", &copy));
    wayless_nav_free(copy);
    std::ifstream file("yard.wnav", std::ios::binary);
    const std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    OK(wayless_nav_from_bytes(bytes.data(), bytes.size(), &copy));
    wayless_nav_free(copy);
    FAILS(BAD_FILE, "", wayless_nav_from_bytes(bytes.data(), bytes.size() / 2, &copy));
    EXPECT(copy == nullptr);
    FAILS(BAD_FILE, "absent.wnav", wayless_nav_load("absent.wnav", &copy));
    FAILS(BAD_FILE, "absent.bsp", wayless_nav_build("absent.bsp", nullptr, 0, &copy));
    std::ofstream("notes.txt") << "by hand";
    FAILS(BAD_FILE, "notes.txt: this is not a .wnav", wayless_nav_save(nav, "notes.txt"));
    FAILS(BAD_FILE, "absent/yard.wnav", wayless_nav_save(nav, "absent/yard.wnav"));
}

// Two floors, with half a metre between them.
void extras() {
    const std::array<float, 24> vertices{0, 0, 0, 0, 0, 5, 5, 0, 5, 5, 0, 0, 5.5, 0, 0, 5.5, 0, 5, 11, 0, 5, 11, 0, 0};
    const std::array<uint32_t, 12> indices{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    WaylessNav *plain = nullptr;
    WaylessNav *whole = nullptr;
    WaylessQuery *query = nullptr;
    WaylessRoute route{};
    OK(wayless_nav_build_triangles(vertices.data(), 8, indices.data(), 4, nullptr, 1, &plain));
    OK(wayless_nav_build_triangles_with(vertices.data(), 8, indices.data(), 4, nullptr, 1, true, true, &whole));
    for (const WaylessNav *nav : {plain, whole}) {
        bool has_jumps = false;
        bool has_volumes = false;
        OK(wayless_nav_has_jumps(nav, &has_jumps));
        OK(wayless_nav_has_volumes(nav, &has_volumes));
        EXPECT(has_jumps == (nav == whole) && has_volumes == (nav == whole));
    }
    OK(wayless_query_new(&query));
    FAILS(UNREACHABLE, "without jumps", wayless_route(query, plain, at(2, 2), at(9, 2), nullptr, &route));
    OK(wayless_route(query, whole, at(2, 2), at(9, 2), nullptr, &route));
    wayless_query_free(query);
    wayless_nav_free(plain);
    wayless_nav_free(whole);
}

void corridors(const WaylessNav *nav) {
    WaylessQuery *query = nullptr;
    WaylessFilter *filter = nullptr;
    WaylessCorridor *corridor = nullptr;
    WaylessRoute route{};
    OK(wayless_query_new(&query));
    EXPECT(wayless_corridor_new(query, nav, &corridor) != WAYLESS_STATUS_OK);
    OK(wayless_filter_new(&filter));
    OK(wayless_filter_set_variety(filter, true, 1));
    OK(wayless_route(query, nav, at(2, 5), at(18, 5), filter, &route));
    EXPECT(route.leg_count > 1 && route.length < 16 * 1.15);
    OK(wayless_corridor_new(query, nav, &corridor));
    WaylessPassage passage{};
    size_t count = 0;
    OK(wayless_corridor_passages(corridor, &passage, 1, &count));
    EXPECT(count == 1 && !passage.overlaps && near(passage.to.x, 18));
    OK(wayless_corridor_corners(corridor, 0, false, nullptr, 0, &count));
    EXPECT(count == 4);
    OK(wayless_corridor_passage_at(corridor, {3, 0, 3}, &count));
    FAILS(NOT_FOUND, "not in the corridor", wayless_corridor_passage_at(corridor, {30, 0, 3}, &count));
    WaylessVec3 end{};
    OK(wayless_corridor_reach(corridor, {3, 0, 3}, {30, 0, 3}, &end));
    EXPECT(near(end.x, 20.5));
    WaylessRoom room{};
    OK(wayless_room(nav, {3, 0, 5}, false, &room));
    EXPECT(near(room.distance, 3.5) && room.volume == passage.volume);
    OK(wayless_volume_exits(nav, room.volume, nullptr, 0, &count));
    EXPECT(count == 0);
    wayless_corridor_free(corridor);
    wayless_filter_free(filter);
    wayless_query_free(query);
}

void misuse(const WaylessNav *nav) {
    WaylessNav *built = nullptr;
    WaylessProfile *profile = nullptr;
    WaylessLocation location{};
    const std::array<float, 9> vertices{0, 0, 0, 0, 0, 9, 9, 0, 9};
    const std::array<uint32_t, 3> indices{0, 1, 3};
    FAILS(BAD_ARGUMENT, "vertex 3", wayless_nav_build_triangles(vertices.data(), 3, indices.data(), 1, nullptr, 0, &built));
    FAILS(BAD_ARGUMENT, "null", wayless_nav_build_triangles(nullptr, 3, indices.data(), 1, nullptr, 0, &built));
    FAILS(BAD_ARGUMENT, "too large", wayless_nav_build_triangles(vertices.data(), SIZE_MAX, indices.data(), 1, nullptr, 0, &built));
    FAILS(BAD_ARGUMENT, "null", wayless_nav_load(nullptr, &built));
    FAILS(BAD_ARGUMENT, "null", wayless_locate(nullptr, {}, false, &location));
    FAILS(BAD_ARGUMENT, "null", wayless_locate(nav, {}, false, nullptr));
    FAILS(BAD_ARGUMENT, "not finite", wayless_locate(nav, {NAN, 0, 0}, false, &location));
    FAILS(BAD_ARGUMENT, "pinball", wayless_profile_built_in("pinball", &profile));
    FAILS(BAD_ARGUMENT, "UTF-8", wayless_profile_built_in("\xff", &profile));
    FAILS(BAD_ARGUMENT, "", wayless_profile_from_toml("name = ", &profile));
    wayless_nav_free(nullptr);
    EXPECT(wayless_world_nav(nullptr) == nullptr && std::strchr(wayless_version(), '.') != nullptr);
}

void local_moves(const WaylessNav *nav) {
    WaylessLocation location{};
    WaylessProbe probe{};
    WaylessVec3 spot{};
    OK(wayless_locate(nav, {5, 0, 5}, false, &location));
    EXPECT(location.has_sector && location.volume_count > 0);
    OK(wayless_locate(nav, {5, -1, 5}, false, &location));
    EXPECT(!location.has_sector && location.volume_count == 0);
    OK(wayless_probe(nav, {5, 0, 5}, false, {99, 0, 0}, &probe));
    EXPECT(probe.stop == WAYLESS_STOP_LEDGE && near(probe.end.x, 20.5));
    FAILS(OFF_MAP, "no floor", wayless_probe(nav, {-9, 0, 5}, false, {1, 0, 0}, &probe));
    OK(wayless_strafe(nav, {5, 0, 5}, false, {15, 0, 5}, 2, &probe));
    EXPECT(near(probe.end.x, 5) && near(std::abs(probe.end.z - 5), 2));
    OK(wayless_nearest(nav, {22, 0.5, 5}, 3, &spot));
    EXPECT(near(spot.x, 20.5));
    FAILS(OFF_MAP, "no safe floor", wayless_nearest(nav, {40, 0, 5}, 3, &spot));
    OK(wayless_random_position(nav, 1, &spot));
    EXPECT(std::abs(spot.x - 10) <= 10.5 && std::abs(spot.z - 5) <= 5.5);
    OK(wayless_random_position_near(nav, {5, 0, 5}, 1, 2, &spot));
    EXPECT(std::hypot(spot.x - 5, spot.z - 5) <= 1.01 && spot.x != 5);
}

bool has_drop(const WaylessRoute &route) {
    return std::any_of(route.legs, route.legs + route.leg_count, [](auto leg) { return leg.kind == WAYLESS_LEG_KIND_DROP && leg.traversal != UINT32_MAX; });
}

// One query serves two levels, turn about.
void routes(const WaylessNav *nav, const WaylessNav *demo) {
    WaylessQuery *query = nullptr;
    WaylessFilter *filter = nullptr;
    WaylessRoute route{};
    WaylessTarget from{};
    WaylessTarget to{};
    WaylessPlace place{};
    OK(wayless_query_new(&query));
    OK(wayless_escape(query, nav, {5, 0, 5}, {4, 0, 5}, 3, nullptr, &route));
    EXPECT(near(route.length, 2, 0.2));
    OK(wayless_nav_find_place(demo, "spawn:0", &from));
    OK(wayless_nav_find_place(demo, "spawn:1", &to));
    OK(wayless_nav_place(demo, to.place, &place));
    EXPECT(place.kind == WAYLESS_PLACE_KIND_SPAWN && place.target.position.x == 1280);
    EXPECT(std::string(place.name, place.name_length) == "info_player_deathmatch");
    FAILS(NOT_FOUND, "spawn:9", wayless_nav_find_place(demo, "spawn:9", &to));
    FAILS(NOT_FOUND, "no place 0", wayless_nav_place(demo, 0, &place));
    OK(wayless_route(query, demo, from, to, nullptr, &route));
    EXPECT(has_drop(route));
    OK(wayless_filter_new(&filter));
    OK(wayless_filter_allow(filter, WAYLESS_LEG_KIND_DROP, false));
    OK(wayless_filter_set_max_damage(filter, 0));
    OK(wayless_filter_set_margin(filter, 0.1));
    OK(wayless_filter_set_team(filter, 2));
    OK(wayless_filter_set_cost(filter, demo, "water", INFINITY));
    FAILS(NOT_FOUND, "mud", wayless_filter_set_cost(filter, demo, "mud", 2));
    FAILS(BAD_ARGUMENT, "no kind", wayless_filter_allow(filter, 99, false));
    OK(wayless_route(query, demo, from, to, filter, &route));
    EXPECT(!has_drop(route) && route.damage == 0);
    const double unladen = route.seconds;
    OK(wayless_filter_set_top_speed(filter, 300));
    FAILS(BAD_ARGUMENT, "no mover", wayless_filter_add_done(filter, demo, 9999));
    OK(wayless_route(query, demo, from, to, filter, &route));
    EXPECT(route.seconds > unladen);
    OK(wayless_route(query, nav, at(1, 1), at(4, 5), nullptr, &route));
    EXPECT(route.leg_count == 1 && near(route.length, 5));
    FAILS(OFF_MAP, "goal", wayless_route(query, nav, at(1, 1), at(-9, 5), nullptr, &route));
    wayless_filter_free(filter);
    wayless_query_free(query);
}

void obstacles(WaylessWorld *world) {
    WaylessQuery *query = nullptr;
    WaylessFilter *filter = nullptr;
    WaylessRoute route{};
    uint64_t wall = 0;
    const auto across = [&] { return wayless_route(query, wayless_world_nav(world), at(2, 5), at(18, 5), filter, &route); };
    OK(wayless_query_new(&query));
    OK(wayless_world_add_box(world, {14, 4, 1}, {10, 2, 5}, 90, &wall));
    FAILS(UNREACHABLE, "no way", across());
    OK(wayless_filter_new(&filter));
    OK(wayless_filter_set_mode(filter, true, true));
    OK(across());
    EXPECT(route.partial && near(route.length, 7));
    OK(wayless_world_move_obstacle(world, wall, {10, 2, 0}, 90));
    OK(across());
    EXPECT(!route.partial && route.leg_count == 3);
    OK(wayless_world_remove_obstacle(world, wall));
    FAILS(NOT_FOUND, "removed", wayless_world_remove_obstacle(world, wall));
    const std::array<WaylessVec3, 2> pole{{{0, 0, 0}, {0, 3, 0}}};
    OK(wayless_world_add_convex(world, pole.data(), pole.size(), {10, 0, 5}, 0, &wall));
    OK(across());
    EXPECT(route.length > 16.02 && route.length < 16.1);
    FAILS(BAD_ARGUMENT, "not a door", wayless_world_set_door(world, 0, 1));
    wayless_filter_free(filter);
    wayless_query_free(query);
}

std::string brush(WaylessVec3 low, WaylessVec3 high) {
    std::ostringstream text;
    const char *look = " ) stone 0 0 0 1 1\n";
    text << "{\n( " << low.x << " 0 0 ) ( " << low.x << " 1 0 ) ( " << low.x << " 0 1" << look;
    text << "( " << high.x << " 0 0 ) ( " << high.x << " 0 1 ) ( " << high.x << " 1 0" << look;
    text << "( 0 " << low.y << " 0 ) ( 0 " << low.y << " 1 ) ( 1 " << low.y << " 0" << look;
    text << "( 0 " << high.y << " 0 ) ( 1 " << high.y << " 0 ) ( 0 " << high.y << " 1" << look;
    text << "( 0 0 " << low.z << " ) ( 1 0 " << low.z << " ) ( 0 1 " << low.z << look;
    text << "( 0 0 " << high.z << " ) ( 0 1 " << high.z << " ) ( 1 0 " << high.z << look << "}\n";
    return text.str();
}

// A bridge with a gate across it, as a Quake editor saves it.
void doors() {
    std::ofstream("gate.map") << "{\n\"classname\" \"worldspawn\"\n" << brush({0, 0, -16}, {512, 64, 0}) << "}\n"
                              << "{\n\"classname\" \"func_door\"\n\"angle\" \"-1\"\n"
                              << brush({248, -256, 0}, {264, 320, 128}) << "}\n";
    WaylessNav *nav = nullptr;
    WaylessWorld *world = nullptr;
    WaylessQuery *query = nullptr;
    WaylessMover gate{};
    WaylessRoute route{};
    const auto across = [&] { return wayless_route(query, wayless_world_nav(world), {{32, 32, 24}, 0}, {{480, 32, 24}, 0}, nullptr, &route); };
    OK(wayless_nav_build("gate.map", nullptr, 1, &nav));
    OK(wayless_nav_mover(nav, 0, &gate));
    EXPECT(gate.model == 1 && near(gate.low.x, 248, 1) && near(gate.high.z, 128, 1));
    FAILS(NOT_FOUND, "no mover 1", wayless_nav_mover(nav, 1, &gate));
    OK(wayless_world_new(nav, &world));
    OK(wayless_query_new(&query));
    OK(across());
    OK(wayless_world_set_door(world, 0, 2));
    FAILS(UNREACHABLE, "no way", across());
    wayless_query_free(query);
    wayless_world_free(world);
    wayless_nav_free(nav);
}

// Uses the file that doors() writes.
void serving(const WaylessNav *demo) {
    WaylessNav *nav = nullptr;
    WaylessWorld *world = nullptr;
    WaylessFollower *follower = nullptr;
    WaylessFilter *filter = nullptr;
    WaylessTactics *tactics = nullptr;
    WaylessMoverKind kind{};
    WaylessKeys keys{};
    const WaylessObservation agent{{32, 32, 24}, {}, false};
    OK(wayless_nav_build("gate.map", nullptr, 1, &nav));
    OK(wayless_nav_mover_kind(nav, 0, &kind));
    EXPECT(kind == WAYLESS_MOVER_KIND_DOOR);
    OK(wayless_world_new(nav, &world));
    OK(wayless_follower_new(world, agent, &follower));
    OK(wayless_filter_new_for_hostages(&filter));
    OK(wayless_follower_go_to(follower, world, {{480, 32, 24}, 0}, filter));
    OK(wayless_follower_sight(follower, world, 0, {{0, 0, 120}, {}, {}, {}, 1, false}));
    FAILS(NOT_FOUND, "no mover 1", wayless_follower_sight(follower, world, 1, {}));
    // Looking along y, it goes along x by strafing to the right.
    OK(wayless_follower_keys(follower, world, agent, {{0, 1, 0}, 0, 80, 6, 200, false}, 0, &keys));
    EXPECT(near(keys.angles[1], 86) && near(keys.side, 200, 2) && keys.buttons == 1024);
    OK(wayless_follower_restart(follower, world, agent));
    OK(wayless_follower_keys(follower, world, agent, {}, 0, &keys));
    EXPECT(keys.progress == WAYLESS_PROGRESS_IDLE);

    WaylessZone zone{};
    WaylessTarget gun{};
    WaylessVec3 cover{};
    double share = 0;
    OK(wayless_nav_find_place(demo, "weapon_shotgun", &gun));
    OK(wayless_nav_zone(demo, gun.place, &zone));
    EXPECT(zone.team == 0 && near(zone.low.x, gun.position.x) && near(zone.high.y, gun.position.y));
    OK(wayless_tactics_new(demo, &tactics));
    OK(wayless_share_seen(demo, {96, 96, 24.2}, {300, 96, 24.2}, &share));
    EXPECT(share == 1);
    OK(wayless_tactics_cover(tactics, {300, 96, 24.2}, {96, 96, 24.2}, 5, &cover));
    OK(wayless_share_seen(demo, {96, 96, 24.2}, cover, &share));
    EXPECT(share == 0);
    wayless_tactics_free(tactics);
    wayless_filter_free(filter);
    wayless_follower_free(follower);
    wayless_world_free(world);
    wayless_nav_free(nav);
}

void following(const WaylessWorld *world) {
    WaylessFollower *follower = nullptr;
    WaylessCommand command{};
    const WaylessObservation agent{{5, 0, 2}, {}, false};
    OK(wayless_follower_new(world, agent, &follower));
    OK(wayless_follower_go_to(follower, world, at(9, 2), nullptr));
    OK(wayless_follower_move_goal(follower, world, at(1, 2)));
    OK(wayless_follower_steer(follower, world, agent, 0.02, &command));
    EXPECT(command.progress == WAYLESS_PROGRESS_GOING && command.wish.x < 0 && command.shoot == -1);
    wayless_follower_free(follower);
}

void crowds(const WaylessWorld *world) {
    WaylessCrowd *crowd = nullptr;
    WaylessMember member{};
    std::array<uint64_t, 2> ids{};
    OK(wayless_crowd_new(world, &crowd));
    OK(wayless_crowd_add(crowd, world, {9, 0, 9}, &ids.front()));
    OK(wayless_crowd_add(crowd, world, {18, 0, 2}, &ids.back()));
    OK(wayless_crowd_place(crowd, world, ids[0], {2, 0, 2}));
    OK(wayless_crowd_set_speed(crowd, ids[0], 3));
    OK(wayless_crowd_set_filter(crowd, ids[0], nullptr));
    OK(wayless_crowd_go_to(crowd, world, ids[0], at(18, 2)));
    OK(wayless_crowd_go_to(crowd, world, ids[1], at(2, 2)));
    for (int tick = 0; tick < 300; tick++) {
        OK(wayless_crowd_update(crowd, world, 1.0 / 30));
    }
    OK(wayless_crowd_member(crowd, ids[0], &member));
    EXPECT(member.progress == WAYLESS_PROGRESS_ARRIVED && near(member.position.x, 18, 0.5));
    OK(wayless_crowd_stop(crowd, ids[1]));
    OK(wayless_crowd_member(crowd, ids[1], &member));
    EXPECT(member.progress == WAYLESS_PROGRESS_IDLE && near(member.position.x, 2, 0.5));
    OK(wayless_crowd_remove(crowd, ids[1]));
    FAILS(NOT_FOUND, "not in the crowd", wayless_crowd_member(crowd, ids[1], &member));
    FAILS(NOT_FOUND, "not in the crowd", wayless_crowd_stop(crowd, UINT64_MAX));
    wayless_crowd_free(crowd);
}

void surroundings(const WaylessNav *nav) {
    WaylessRayHit hit{};
    OK(wayless_cast_ray(nav, {5, 3, 5}, {5, -1, 5}, &hit));
    EXPECT(hit.hit && near(hit.fraction, 0.75) && near(hit.normal.y, 1));
    OK(wayless_cast_ray(nav, {5, 3, 5}, {9, 3, 5}, &hit));
    EXPECT(!hit.hit && hit.position.x == 9);
    WaylessWall wall{};
    OK(wayless_nearest_wall(nav, {10, 0, 2}, false, 9, &wall));
    EXPECT(wall.stop == WAYLESS_STOP_LEDGE && near(wall.direction.z, -1) && near(wall.distance, 2, 0.6));
    OK(wayless_nearest_wall(nav, {10, 0, 5}, false, 1, &wall));
    EXPECT(wall.stop == WAYLESS_STOP_NONE);
    WaylessProbe probe{};
    WaylessVec3 normal{};
    OK(wayless_probe_normal(nav, {10, 0, 5}, false, {30, 0, 1}, &probe, &normal));
    EXPECT(near(normal.x, -1));
    double height = 9;
    OK(wayless_floor_height(nav, {10, 1, 5}, &height));
    EXPECT(near(height, 0));
    FAILS(OFF_MAP, "no floor", wayless_floor_height(nav, {99, 1, 5}, &height));

    uint64_t sector = UINT64_MAX;
    size_t count = 0;
    std::array<WaylessVec3, 2> corners{};
    OK(wayless_sectors_in(nav, {1, -1, 1}, {2, 1, 2}, nullptr, 0, &count));
    EXPECT(count == 1);
    FAILS(BAD_ARGUMENT, "null", wayless_sectors_in(nav, {1, -1, 1}, {2, 1, 2}, nullptr, 1, &count));
    OK(wayless_sectors_within(nav, {10, 0, 5}, 3, &sector, 1, &count));
    OK(wayless_sector_corners(nav, sector, corners.data(), corners.size(), &count));
    EXPECT(count == 4);
}

// Frees the drawing.
WaylessVec3 last_end(WaylessDrawing *drawing, size_t triangles) {
    WaylessShapes shapes{};
    OK(wayless_drawing_shapes(drawing, &shapes));
    EXPECT(shapes.triangle_count == triangles && shapes.line_count > 0);
    const WaylessVec3 end = shapes.lines[(2 * shapes.line_count) - 1];
    wayless_drawing_free(drawing);
    return end;
}

void drawings(const WaylessNav *nav) {
    WaylessDrawing *drawing = nullptr;
    WaylessQuery *query = nullptr;
    WaylessRoute route{};
    OK(wayless_draw_floor(nav, &drawing));
    EXPECT(near(last_end(drawing, 2).y, 0));
    OK(wayless_query_new(&query));
    OK(wayless_route(query, nav, at(2, 2), at(9, 3), nullptr, &route));
    OK(wayless_draw_route(query, nav, &drawing));
    EXPECT(near(last_end(drawing, 0).x, 9));
    wayless_query_free(query);
}

// The yard, with an ogre as well.
WaylessWorld *with_ogre(const WaylessNav *nav) {
    const std::array<float, 12> vertices{0, 0, 0, 0, 0, 10, 20, 0, 10, 20, 0, 0};
    const std::array<uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    WaylessProfile *ogre = nullptr;
    WaylessNav *plain = nullptr;
    WaylessNav *both = nullptr;
    OK(wayless_profile_built_in("person", &ogre));
    OK(wayless_profile_set_size(ogre, 1, 3, 0.4, 45));
    OK(wayless_nav_build_triangles(vertices.data(), 4, indices.data(), 2, nullptr, 1, &plain));
    OK(wayless_nav_add_hull_triangles(plain, vertices.data(), 4, indices.data(), 2, "ogre", ogre, 1, &both));
    wayless_nav_free(both);
    FAILS(NOT_BUILT, "another level", wayless_nav_add_hull(plain, "yard.obj", "ogre", ogre, 1, &both));
    wayless_nav_free(plain);
    OK(wayless_nav_add_hull(nav, "yard.obj", "ogre", ogre, 1, &both));
    wayless_profile_free(ogre);

    const WaylessNav *hull = nullptr;
    WaylessInfo info{};
    FAILS(NOT_FOUND, "troll", wayless_nav_hull(both, "troll", &hull));
    OK(wayless_nav_hull(both, "ogre", &hull));
    OK(wayless_nav_info(hull, &info));
    EXPECT(info.radius == 1);
    WaylessWorld *world = nullptr;
    OK(wayless_world_new(both, &world));
    wayless_nav_free(both);
    return world;
}

void manners(const WaylessWorld *world) {
    WaylessCrowd *crowd = nullptr;
    uint64_t ogre = 0;
    WaylessManner manner{};
    WaylessCourse course{};
    WaylessDrawing *drawing = nullptr;
    OK(wayless_crowd_new(world, &crowd));
    OK(wayless_crowd_set_variety(crowd, false, 0));
    OK(wayless_crowd_set_threads(crowd, 2));
    FAILS(NOT_FOUND, "hull", wayless_crowd_add_as(crowd, world, "troll", {2, 0, 5}, &ogre));
    OK(wayless_crowd_add_as(crowd, world, "ogre", {2, 0, 5}, &ogre));
    OK(wayless_manner_of(wayless_world_nav(world), &manner));
    manner.stopping_distance = 4;
    manner.hands_over = 1U << WAYLESS_LEG_KIND_LADDER;
    OK(wayless_crowd_set_manner(crowd, ogre, &manner));
    manner = {};
    FAILS(BAD_ARGUMENT, "acceleration", wayless_crowd_set_manner(crowd, ogre, &manner));
    OK(wayless_crowd_manner(crowd, ogre, &manner));
    EXPECT(near(manner.stopping_distance, 4) && manner.hands_over == 1U << WAYLESS_LEG_KIND_LADDER);
    OK(wayless_crowd_go_to(crowd, world, ogre, at(18, 5)));
    OK(wayless_crowd_update(crowd, world, 0.01));
    OK(wayless_crowd_course(crowd, ogre, &course));
    EXPECT(course.has_leg && near(course.leg.to.x, 18) && near(course.distance_left, 16) && near(course.facing.x, 1));
    FAILS(BAD_ARGUMENT, "handed over", wayless_crowd_hand_back(crowd, world, ogre, {2, 0, 5}));
    OK(wayless_draw_member(crowd, world, ogre, &drawing));
    EXPECT(near(last_end(drawing, 16).x, 18));

    const WaylessWorld *ogres = nullptr;
    WaylessFollower *follower = nullptr;
    WaylessCommand command{};
    const WaylessObservation seen{{2, 0, 5}, {}, false};
    OK(wayless_world_hull(world, "ogre", &ogres));
    OK(wayless_follower_new(ogres, seen, &follower));
    OK(wayless_follower_set_manner(follower, ogres, &manner));
    OK(wayless_follower_go_to(follower, ogres, at(12, 5), nullptr));
    OK(wayless_crowd_steer(crowd, world, ogre, follower, seen, 0, &command));
    OK(wayless_follower_course(follower, ogres, &course));
    EXPECT(command.wish.x > 0 && near(course.distance_left, 10, 0.1) && course.stuck == WAYLESS_STUCK_NO);
    FAILS(BAD_ARGUMENT, "handed over", wayless_follower_hand_back(follower));
    OK(wayless_draw_follower(follower, ogres, &drawing));
    EXPECT(near(last_end(drawing, 16).x, 12));
    wayless_follower_free(follower);
    wayless_crowd_free(crowd);
}

} // namespace

int main() {
    WaylessNav *nav = yard();
    WaylessNav *demo = nullptr;
    WaylessWorld *world = nullptr;
    OK(wayless_nav_load("demo.wnav", &demo));
    files(nav);
    doors();
    serving(demo);
    local_moves(nav);
    // The threads share the levels, and each has its own last error.
    std::thread other(routes, nav, demo);
    extras();
    misuse(nav);
    routes(nav, demo);
    other.join();
    corridors(nav);
    surroundings(nav);
    drawings(nav);
    world = with_ogre(nav);
    manners(world);
    wayless_world_free(world);

    OK(wayless_world_new(nav, &world));
    wayless_nav_free(nav);
    wayless_nav_free(demo);
    obstacles(world);
    following(world);
    crowds(world);
    wayless_world_free(world);
}
