// What a bot's plug-in does in a server of Half-Life's kind. Give it a .wnav that has two spawns.

#include <stdio.h>
#include <stdlib.h>

#include <wayless.h>

static void check(WaylessStatus status) {
    if (status != WAYLESS_STATUS_OK) {
        (void)fprintf(stderr, "error: %s\n", wayless_last_error());
        exit(EXIT_FAILURE);
    }
}

// A plug-in reads these from the entity whose model is "*N", where N is mover.model.
static void show_movers(WaylessFollower *follower, const WaylessWorld *world, size_t count) {
    for (size_t index = 0; index < count; index++) {
        WaylessMover mover;
        const WaylessMoverState state = {.is_gone = false};
        check(wayless_nav_mover(wayless_world_nav(world), index, &mover));
        check(wayless_follower_sight(follower, world, index, state));
    }
}

int main(int count, char **arguments) {
    WaylessNav *nav = NULL;
    WaylessWorld *world = NULL;
    WaylessFollower *follower = NULL;
    WaylessInfo info;
    WaylessTarget spawn;
    WaylessTarget goal;
    WaylessKeys keys = {.buttons = 0};

    // When a map begins.
    check(wayless_nav_load(count > 1 ? arguments[1] : "demo.wnav", &nav));
    check(wayless_nav_info(nav, &info));
    check(wayless_world_new(nav, &world));
    check(wayless_nav_find_place(nav, "spawn:0", &spawn));
    check(wayless_nav_find_place(nav, "spawn:1", &goal));
    const WaylessObservation agent = {.position = spawn.position};
    check(wayless_follower_new(world, agent, &follower));

    // When a round begins.
    check(wayless_follower_restart(follower, world, agent));
    check(wayless_follower_go_to(follower, world, goal, NULL));

    // In each tick. The keys are the arguments of pfnRunPlayerMove.
    for (int tick = 0; tick < 5; tick++) {
        const WaylessView view = {
            .pitch = keys.angles[0], .yaw = keys.angles[1], .turn = 6, .top_speed = 221};
        show_movers(follower, world, info.movers);
        check(wayless_follower_keys(follower, world, agent, view, 0.01, &keys));
        printf("yaw %.0f, forward %.0f, side %.0f, buttons %u\n", keys.angles[1], keys.forward,
               keys.side, keys.buttons);
    }

    wayless_follower_free(follower);
    wayless_world_free(world);
    wayless_nav_free(nav);
    return keys.progress == WAYLESS_PROGRESS_GOING ? EXIT_SUCCESS : EXIT_FAILURE;
}
