// Builds a yard from triangles, routes across it, and steers an agent round a crate.

#include <stdio.h>
#include <stdlib.h>

#include <wayless.h>

static void check(WaylessStatus status) {
    if (status != WAYLESS_STATUS_OK) {
        (void)fprintf(stderr, "error: %s\n", wayless_last_error());
        exit(EXIT_FAILURE);
    }
}

// In metres, with y up: a floor of 20 by 10, and a wall that stands in it.
static WaylessNav *build_yard(void) {
    static const float vertices[][3] = {
        {0, 0, 0},  {20, 0, 0}, {20, 0, 10}, {0, 0, 10},
        {10, 0, 0}, {10, 0, 6}, {10, 3, 6},  {10, 3, 0},
    };
    static const uint32_t triangles[][3] = {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}, {4, 6, 7}};
    WaylessNav *nav = NULL;
    check(wayless_nav_build_triangles(vertices[0], 8, triangles[0], 4, NULL, 0, &nav));
    return nav;
}

static void print_route(const WaylessNav *nav, WaylessTarget from, WaylessTarget to) {
    WaylessQuery *query = NULL;
    WaylessRoute route;
    check(wayless_query_new(&query));
    check(wayless_route(query, nav, from, to, NULL, &route));
    for (size_t leg = 0; leg < route.leg_count; leg++) {
        printf("  to x %.2f, z %.2f\n", route.legs[leg].to.x, route.legs[leg].to.z);
    }
    printf("%.2f m in %.2f s\n", route.length, route.seconds);
    wayless_query_free(query);
}

// A game moves its own player. Here a pawn stands in for it.
static bool run(const WaylessWorld *world, WaylessVec3 start, WaylessTarget goal) {
    WaylessPawn *pawn = NULL;
    WaylessFollower *follower = NULL;
    WaylessObservation agent;
    WaylessCommand command = {.progress = WAYLESS_PROGRESS_GOING};
    check(wayless_pawn_new(world, start, &pawn));
    check(wayless_pawn_observe(pawn, world, &agent));
    check(wayless_follower_new(world, agent, &follower));
    check(wayless_follower_go_to(follower, world, goal, NULL));
    for (int tick = 0; tick < 10000 && command.progress == WAYLESS_PROGRESS_GOING; tick++) {
        check(wayless_follower_steer(follower, world, agent, 0, &command));
        check(wayless_pawn_tick(pawn, world, &command));
        check(wayless_pawn_observe(pawn, world, &agent));
    }
    printf("the agent stopped at x %.2f, z %.2f\n", agent.position.x, agent.position.z);
    wayless_follower_free(follower);
    wayless_pawn_free(pawn);
    return command.progress == WAYLESS_PROGRESS_ARRIVED;
}

int main(void) {
    const WaylessTarget from = {.position = {2, 0, 2}};
    const WaylessTarget to = {.position = {18, 0, 2}};
    WaylessNav *nav = build_yard();
    print_route(nav, from, to);

    WaylessWorld *world = NULL;
    uint64_t crate = 0;
    check(wayless_world_new(nav, &world));
    check(wayless_world_add_box(world, (WaylessVec3){2, 3, 2}, (WaylessVec3){10, 1.5, 7}, 0, &crate));
    print_route(wayless_world_nav(world), from, to);
    const bool arrived = run(world, from.position, to);

    wayless_world_free(world);
    wayless_nav_free(nav);
    return arrived ? EXIT_SUCCESS : EXIT_FAILURE;
}
