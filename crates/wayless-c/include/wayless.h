// Wayless: navigation for game bots, without waypoints. MIT OR Apache-2.0.
// Generated from the crate wayless-c. docs/c.md is the manual.
//
// Positions  are origins of the agent's hull, in the map's own units and axes.
// Errors     A call that can fail returns a WaylessStatus, and wayless_last_error() says why.
//            It then leaves its results alone, but sets a new handle to NULL.
// Ownership  A handle that a call makes is yours: give it to its _free function, which accepts
//            NULL. No handle keeps a pointer to another or to your memory, so free in any order.
// Threads    Any number of calls may use a handle at once through const pointers. A call that
//            takes a pointer that is not const must be alone with that handle.
// Versions   No struct grows and no function changes. An enum may gain values.

#ifndef WAYLESS_H
#define WAYLESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A compiled level. It never changes.
typedef struct WaylessNav WaylessNav;
// A level with the obstacles and doors of a running game.
typedef struct WaylessWorld WaylessWorld;
// A game's hulls and rules of movement.
typedef struct WaylessProfile WaylessProfile;
// What a route may use, and what it costs.
typedef struct WaylessFilter WaylessFilter;
// The volumes that a route runs through.
typedef struct WaylessCorridor WaylessCorridor;
// Steers one agent through one world.
typedef struct WaylessFollower WaylessFollower;
// One agent in the profile's physics, to try a follower without the game.
typedef struct WaylessPawn WaylessPawn;
// Agents that move through one world together, and keep out of each other's way.
typedef struct WaylessCrowd WaylessCrowd;
// What a level's shape means for a fight.
typedef struct WaylessTactics WaylessTactics;
// Triangles and lines, for a game to draw.
typedef struct WaylessDrawing WaylessDrawing;

// How a call ended.
enum WaylessStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It did what was asked.
  WAYLESS_STATUS_OK = 0,
  // A pointer is null, or a number is not finite or out of range.
  WAYLESS_STATUS_BAD_ARGUMENT = 1,
  // A file cannot be read or written, or is not sound.
  WAYLESS_STATUS_BAD_FILE = 2,
  // The level cannot be built.
  WAYLESS_STATUS_NOT_BUILT = 3,
  // No place, area, obstacle, hull or member has that name or id.
  WAYLESS_STATUS_NOT_FOUND = 4,
  // A position is in a wall, or has no floor under it.
  WAYLESS_STATUS_OFF_MAP = 5,
  // No way leads from the start to the goal.
  WAYLESS_STATUS_UNREACHABLE = 6,
  // A fault in Wayless. Free the handles that the call could change.
  WAYLESS_STATUS_INTERNAL = 7,
  // The search has used up its steps. `wayless_route_advance` goes on with it.
  WAYLESS_STATUS_OUT_OF_BUDGET = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WaylessStatus WaylessStatus;
#else
typedef uint32_t WaylessStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What ends a straight walk.
enum WaylessStop
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing: the whole way is safe.
  WAYLESS_STOP_NONE = 0,
  WAYLESS_STOP_WALL = 1,
  // A drop of more than a step.
  WAYLESS_STOP_LEDGE = 2,
  // Lava, slime, a hurt trigger, a teleporter or a jump pad.
  WAYLESS_STOP_HAZARD = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WaylessStop WaylessStop;
#else
typedef uint32_t WaylessStop;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a leg is travelled.
enum WaylessLegKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Along a line that is straight in plan.
  WAYLESS_LEG_KIND_WALK = 0,
  WAYLESS_LEG_KIND_DROP = 1,
  WAYLESS_LEG_KIND_JUMP = 2,
  WAYLESS_LEG_KIND_CROUCH_JUMP = 3,
  WAYLESS_LEG_KIND_ROCKET_JUMP = 4,
  WAYLESS_LEG_KIND_LADDER = 5,
  WAYLESS_LEG_KIND_SWIM = 6,
  WAYLESS_LEG_KIND_WATER_EXIT = 7,
  WAYLESS_LEG_KIND_TELEPORT = 8,
  WAYLESS_LEG_KIND_PAD = 9,
  WAYLESS_LEG_KIND_LIFT = 10,
  WAYLESS_LEG_KIND_DOOR = 11,
  WAYLESS_LEG_KIND_BREAKABLE = 12,
  WAYLESS_LEG_KIND_TRAIN = 13,
  // One that the user defined, which the game itself carries out.
  WAYLESS_LEG_KIND_CUSTOM = 14,
  // Pressing, touching, shooting or picking up something, which opens a way elsewhere.
  WAYLESS_LEG_KIND_ERRAND = 15,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WaylessLegKind WaylessLegKind;
#else
typedef uint32_t WaylessLegKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why an agent that is going has got no nearer for five seconds. It goes on trying.
enum WaylessStuck
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  WAYLESS_STUCK_NO = 0,
  // Other agents are in its way, and cannot or will not make room.
  WAYLESS_STUCK_CROWDED = 1,
  // It waits for a lift, a door or its turn, which does not come.
  WAYLESS_STUCK_WAITING = 2,
  // Something that the level does not have is in its way, or the game does not move it.
  WAYLESS_STUCK_OBSTRUCTED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WaylessStuck WaylessStuck;
#else
typedef uint32_t WaylessStuck;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a follower or a member of a crowd is getting on.
enum WaylessProgress
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no goal.
  WAYLESS_PROGRESS_IDLE = 0,
  WAYLESS_PROGRESS_GOING = 1,
  WAYLESS_PROGRESS_ARRIVED = 2,
  // No route leads to its goal. It tries again as the world changes.
  WAYLESS_PROGRESS_LOST = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WaylessProgress WaylessProgress;
#else
typedef uint32_t WaylessProgress;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum WaylessPlaceKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  WAYLESS_PLACE_KIND_OTHER = 0,
  WAYLESS_PLACE_KIND_SPAWN = 1,
  WAYLESS_PLACE_KIND_ITEM = 2,
  WAYLESS_PLACE_KIND_OBJECTIVE = 3,
  WAYLESS_PLACE_KIND_ZONE = 4,
  WAYLESS_PLACE_KIND_EXIT = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WaylessPlaceKind WaylessPlaceKind;
#else
typedef uint32_t WaylessPlaceKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum WaylessMoverKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  WAYLESS_MOVER_KIND_OTHER = 0,
  WAYLESS_MOVER_KIND_DOOR = 1,
  WAYLESS_MOVER_KIND_ROTATING_DOOR = 2,
  WAYLESS_MOVER_KIND_LIFT = 3,
  WAYLESS_MOVER_KIND_BUTTON = 4,
  WAYLESS_MOVER_KIND_TRAIN = 5,
  // It bobs, rotates or swings.
  WAYLESS_MOVER_KIND_RESTLESS = 6,
  WAYLESS_MOVER_KIND_BREAKABLE = 7,
  // A wall that appears and vanishes.
  WAYLESS_MOVER_KIND_TOGGLED = 8,
  WAYLESS_MOVER_KIND_PUSHABLE = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WaylessMoverKind WaylessMoverKind;
#else
typedef uint32_t WaylessMoverKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The memory that routing needs, for any level. Keep one for each thread: once warm, it allocates
// nothing.
typedef struct WaylessQuery WaylessQuery;

// A position or a direction.
typedef struct WaylessVec3 {
  double x;
  double y;
  double z;
} WaylessVec3;

// Where a ray ends.
typedef struct WaylessRayHit {
  struct WaylessVec3 position;
  // The surface's unit normal, on the side that the ray came from. Zero if it met none, or began
  // in a solid.
  struct WaylessVec3 normal;
  // The share of the way that was free.
  double fraction;
  bool hit;
} WaylessRayHit;

// The nearest place at which a walk would be stopped.
typedef struct WaylessWall {
  // The level unit direction in which it lies.
  struct WaylessVec3 direction;
  // How far the hull can go towards it. Its own radius is not counted.
  double distance;
  // If there is none in reach, the direction is zero and the distance is the reach.
  WaylessStop stop;
} WaylessWall;

// One volume of a corridor.
typedef struct WaylessPassage {
  // Where the route leaves it. From anywhere in the volume, one can go straight there.
  struct WaylessVec3 to;
  uint32_t volume;
  // The index of the leg on which the route comes into it.
  uint32_t leg;
  // Whether it is for the crouched hull, whose origins its positions then are.
  bool crouched;
  // Whether it overlaps the next. If not, a traversal or a change of stance leads on, or the route ends.
  bool overlaps;
} WaylessPassage;

// The free floor round an agent.
typedef struct WaylessRoom {
  // The level unit direction in which the volume's nearest side lies.
  struct WaylessVec3 direction;
  // How far the hull can go in any direction. Its own radius is not counted.
  double distance;
  double headroom;
  // That of the volume's floor, in plan.
  double area;
  // Of the ground volumes there, the one that it is deepest in.
  uint32_t volume;
} WaylessRoom;

// A way out of a ground volume.
typedef struct WaylessOpening {
  // The ends of a stretch of its side, on the floor. For a traversal, both are its start.
  struct WaylessVec3 ends[2];
  // The volume that lies beyond most of it, or UINT32_MAX for a traversal.
  uint32_t volume;
  // The traversal that it is, or UINT32_MAX for a walk.
  uint32_t traversal;
} WaylessOpening;

// One part of a route.
typedef struct WaylessLeg {
  struct WaylessVec3 from;
  struct WaylessVec3 to;
  double seconds;
  WaylessLegKind kind;
  // The id of the traversal that it is, or UINT32_MAX.
  uint32_t traversal;
  // Whether it needs the crouched hull, whose origins its ends then are.
  bool crouched;
} WaylessLeg;

// Where an agent is going now.
typedef struct WaylessCourse {
  // If `has_leg`, the walk from where it is to its next corner, or the traversal that it is in.
  struct WaylessLeg leg;
  // The level direction in which a member of a crowd looks. Zero for a follower.
  struct WaylessVec3 facing;
  // The length in plan of what is left of its route.
  double distance_left;
  WaylessStuck stuck;
  bool has_leg;
  // Whether the game must carry out the leg, and then hand the agent back.
  bool handed_over;
} WaylessCourse;

// One end of a route.
typedef struct WaylessTarget {
  struct WaylessVec3 position;
  // 0 for the position itself. Otherwise the number of a place, which is reached by touching it.
  uint32_t place;
} WaylessTarget;

// An agent of a crowd, as it is now.
typedef struct WaylessMember {
  // The origin of the hull that it has.
  struct WaylessVec3 position;
  // Its mean velocity during the last update. For one who is advised, that which the game should
  // give it.
  struct WaylessVec3 velocity;
  WaylessProgress progress;
  bool crouched;
  // Whether it is in the middle of a traversal.
  bool traversing;
} WaylessMember;

// The agent, as the game has it now.
typedef struct WaylessObservation {
  // The origin of the hull that it has.
  struct WaylessVec3 position;
  struct WaylessVec3 velocity;
  bool crouched;
} WaylessObservation;

// What the agent should do for one tick.
typedef struct WaylessCommand {
  // The way to go and to face. Its length in plan is the share of the top speed. Its upward
  // part, from -1 to 1, counts in water and on ladders.
  struct WaylessVec3 wish;
  // If `fires_rocket`, in which direction.
  struct WaylessVec3 rocket;
  // If `is_carried`, where the game must put the agent, for a traversal that the user defined.
  struct WaylessVec3 carry_to;
  // The index of a mover to shoot, or -1.
  int32_t shoot;
  WaylessProgress progress;
  bool jump;
  bool crouch;
  bool use_key;
  bool fires_rocket;
  bool is_carried;
} WaylessCommand;

// What a drawing holds, and owns. It lies at the feet, and not at the hull's origin.
typedef struct WaylessShapes {
  // Three corners to a triangle, anticlockwise from above.
  const struct WaylessVec3 *triangles;
  size_t triangle_count;
  // Two ends to a line.
  const struct WaylessVec3 *lines;
  size_t line_count;
} WaylessShapes;

// Where a position is.
typedef struct WaylessLocation {
  // If `has_sector`, the one that it is on, or over by no more than a step.
  uint64_t sector;
  // How many volumes hold it. In a wall there are none, nor anywhere in a level without volumes:
  // see `wayless_nav_has_volumes`.
  uint32_t volume_count;
  // The first 32 of them.
  uint32_t volumes[32];
  bool has_sector;
} WaylessLocation;

// The end of a straight walk.
typedef struct WaylessProbe {
  // The last safe position.
  struct WaylessVec3 end;
  WaylessStop stop;
} WaylessProbe;

// In the map's units, and in seconds. Start from `wayless_manner_of` or `wayless_crowd_manner`.
typedef struct WaylessManner {
  // Its top speed on foot: from 0, at which it stands firm, to 16 times the profile's.
  double speed;
  // How fast its velocity changes. It brakes harder only so as not to run into something.
  double acceleration;
  // How fast it turns to face where it goes, in degrees a second.
  double turning_rate;
  // It has arrived when this much of its route is left.
  double stopping_distance;
  // It gives way to a higher one, and does not push that aside.
  int32_t priority;
  // A bit for each group that it is in.
  uint32_t groups;
  // A bit for each group that it keeps out of. It walks through all others.
  uint32_t avoids;
  // `1 << kind` for each WaylessLegKind of traversal that the game carries out.
  uint32_t hands_over;
  // Whether the game moves it, and carries out all its traversals. The crowd then only gives it a
  // velocity, and needs `wayless_crowd_place` before each update.
  bool advised;
} WaylessManner;

// What a level holds, and the agent that it is for.
typedef struct WaylessInfo {
  // The XXH3 hash of the map's file, chained through any that it draws on. 0 for triangles.
  uint64_t map_hash;
  double radius;
  double height;
  // From the feet to the origin.
  double origin_height;
  double run_speed;
  // The seconds of one tick.
  double tick;
  uint32_t sectors;
  uint32_t volumes;
  uint32_t traversals;
  // Places are numbered from 1 to this.
  uint32_t places;
  // Movers are numbered from 0.
  uint32_t movers;
} WaylessInfo;

// A spawn, an item, an objective, a zone or an exit.
typedef struct WaylessPlace {
  struct WaylessTarget target;
  // Its entity's class, with no zero at its end: print it with "%.*s". The level owns it.
  const char *name;
  size_t name_length;
  WaylessPlaceKind kind;
} WaylessPlace;

// A door, a lift, a button, a train or a wall that breaks.
typedef struct WaylessMover {
  // The corners of a box around it, where the map has it.
  struct WaylessVec3 low;
  struct WaylessVec3 high;
  // The N of its entity's model "*N", or 0 if it has none.
  uint32_t model;
} WaylessMover;

// A way from one position to another.
typedef struct WaylessRoute {
  double length;
  // The time that it takes at full speed.
  double seconds;
  // Out of a health of 100.
  double damage;
  // The query owns them. They last until it is next used, or freed.
  const struct WaylessLeg *legs;
  size_t leg_count;
  // Whether it only gets as near as it can to a goal that is out of reach.
  bool partial;
} WaylessRoute;

// How a player looks, and how it would like to.
typedef struct WaylessView {
  // The way that it would look, as at an enemy. With zero, the way that it goes.
  struct WaylessVec3 look;
  // As they are now, in degrees: down from level, and anticlockwise from x.
  double pitch;
  double yaw;
  // The most degrees that it turns in this tick, or 0 for any.
  double turn;
  // The speed of its run with the weapon that it holds, or 0 for the profile's.
  double top_speed;
  bool is_swimming;
} WaylessView;

// The arguments of Half-Life's `pfnRunPlayerMove`.
typedef struct WaylessKeys {
  // Pitch, yaw and roll.
  float angles[3];
  float forward;
  float side;
  float up;
  WaylessProgress progress;
  // Half-Life's `IN_` bits.
  uint16_t buttons;
  // Whether it is turning to a ladder, a button or a breakable, in place of `look`.
  bool is_busy;
} WaylessKeys;

// A mover as the game has it now.
typedef struct WaylessMoverState {
  // Its entity's origin.
  struct WaylessVec3 origin;
  struct WaylessVec3 velocity;
  // The degrees by which it has turned about x, y and z since the map began: roll, pitch and yaw.
  struct WaylessVec3 turn;
  // The same, in a second.
  struct WaylessVec3 spin;
  // If it stands still, for how many seconds it has.
  double still_for;
  // Whether it is broken, or switched away.
  bool is_gone;
} WaylessMoverState;

// What `WaylessPlace` leaves out.
typedef struct WaylessZone {
  // The corners of the box that a hull must touch.
  struct WaylessVec3 low;
  struct WaylessVec3 high;
  // 0 for none, 1 for red or the terrorists, 2 for blue or the counter-terrorists.
  uint32_t team;
} WaylessZone;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The first surface between two plain points, which are not hull origins. Obstacles stop it, and
// movers and clip brushes do not.
WaylessStatus wayless_cast_ray(const WaylessNav *nav,
                               struct WaylessVec3 from,
                               struct WaylessVec3 to,
                               struct WaylessRayHit *hit);

// The nearest wall, ledge or hazard within `reach` of the floor under `position`.
WaylessStatus wayless_nearest_wall(const WaylessNav *nav,
                                   struct WaylessVec3 position,
                                   bool crouched,
                                   double reach,
                                   struct WaylessWall *wall);

// The height of the floor that the standing hull at `position` is on or over.
WaylessStatus wayless_floor_height(const WaylessNav *nav,
                                   struct WaylessVec3 position,
                                   double *height);

// The sectors that have floor in the box between two corners. It fills in as many as there is
// `room` for, and `count` is how many there are.
WaylessStatus wayless_sectors_in(const WaylessNav *nav,
                                 struct WaylessVec3 a,
                                 struct WaylessVec3 b,
                                 uint64_t *sectors,
                                 size_t room,
                                 size_t *count);

// Like `wayless_sectors_in`, for those that a safe walk of at most `distance` leads into.
WaylessStatus wayless_sectors_within(const WaylessNav *nav,
                                     struct WaylessVec3 position,
                                     double distance,
                                     uint64_t *sectors,
                                     size_t room,
                                     size_t *count);

// Like `wayless_sectors_in`, for the corners of a sector, anticlockwise from above.
WaylessStatus wayless_sector_corners(const WaylessNav *nav,
                                     uint64_t sector,
                                     struct WaylessVec3 *corners,
                                     size_t room,
                                     size_t *count);

// Builds a map file of any format that Wayless reads.
//
// With a null profile, the game follows from the format. With 0 threads, it uses one a core.
// A mesh gets only what walking needs.
WaylessStatus wayless_nav_build(const char *path,
                                const WaylessProfile *profile,
                                uint32_t threads,
                                WaylessNav **nav);

// Like `wayless_nav_build`, and gives a mesh its jumps and drops, or its volumes. A game's map
// always has both.
WaylessStatus wayless_nav_build_with(const char *path,
                                     const WaylessProfile *profile,
                                     uint32_t threads,
                                     bool jumps,
                                     bool volumes,
                                     WaylessNav **nav);

// Builds triangles, which block from both sides. There are three floats to a vertex, and three
// indices to a triangle.
//
// With a null profile, the agent is a round person in metres, with y up and the origin at the
// feet. The level gets only what walking needs.
WaylessStatus wayless_nav_build_triangles(const float *vertices,
                                          size_t vertex_count,
                                          const uint32_t *indices,
                                          size_t triangle_count,
                                          const WaylessProfile *profile,
                                          uint32_t threads,
                                          WaylessNav **nav);

// Like `wayless_nav_build_triangles`, and adds jumps and drops, or volumes.
WaylessStatus wayless_nav_build_triangles_with(const float *vertices,
                                               size_t vertex_count,
                                               const uint32_t *indices,
                                               size_t triangle_count,
                                               const WaylessProfile *profile,
                                               uint32_t threads,
                                               bool jumps,
                                               bool volumes,
                                               WaylessNav **nav);

// A new level, with all that `nav` has and one more hull. `path` is the map that `nav` was built from.
WaylessStatus wayless_nav_add_hull(const WaylessNav *nav,
                                   const char *path,
                                   const char *name,
                                   const WaylessProfile *profile,
                                   uint32_t threads,
                                   WaylessNav **both);

// Like `wayless_nav_add_hull`, with the triangles that `nav` was built from.
WaylessStatus wayless_nav_add_hull_triangles(const WaylessNav *nav,
                                             const float *vertices,
                                             size_t vertex_count,
                                             const uint32_t *indices,
                                             size_t triangle_count,
                                             const char *name,
                                             const WaylessProfile *profile,
                                             uint32_t threads,
                                             WaylessNav **both);

// The corridor of the route that `query` last found in `nav`.
WaylessStatus wayless_corridor_new(const struct WaylessQuery *query,
                                   const WaylessNav *nav,
                                   WaylessCorridor **corridor);

void wayless_corridor_free(WaylessCorridor *corridor);

// Its volumes, in order. It fills in as many as there is `room` for, and `count` is how many there are.
WaylessStatus wayless_corridor_passages(const WaylessCorridor *corridor,
                                        struct WaylessPassage *passages,
                                        size_t room,
                                        size_t *count);

// Like `wayless_corridor_passages`, for the corners of one's floor, or with `overlap` of the part
// that it shares with the next.
WaylessStatus wayless_corridor_corners(const WaylessCorridor *corridor,
                                       size_t passage,
                                       bool overlap,
                                       struct WaylessVec3 *corners,
                                       size_t room,
                                       size_t *count);

// The index of the last passage that holds `position`.
WaylessStatus wayless_corridor_passage_at(const WaylessCorridor *corridor,
                                          struct WaylessVec3 position,
                                          size_t *passage);

// How far a straight move stays inside the corridor. It makes no search and no trace.
WaylessStatus wayless_corridor_reach(const WaylessCorridor *corridor,
                                     struct WaylessVec3 from,
                                     struct WaylessVec3 to,
                                     struct WaylessVec3 *end);

// How much room the hull has on the floor under `position`.
WaylessStatus wayless_room(const WaylessNav *nav,
                           struct WaylessVec3 position,
                           bool crouched,
                           struct WaylessRoom *room);

// Like `wayless_corridor_passages`, for the ways out of a ground volume.
WaylessStatus wayless_volume_exits(const WaylessNav *nav,
                                   uint32_t volume,
                                   struct WaylessOpening *exits,
                                   size_t room,
                                   size_t *count);

WaylessStatus wayless_crowd_course(const WaylessCrowd *crowd,
                                   uint64_t member,
                                   struct WaylessCourse *course);

WaylessStatus wayless_follower_course(const WaylessFollower *follower,
                                      const WaylessWorld *world,
                                      struct WaylessCourse *course);

// Ends the traversal that a member has been handed over for. It goes on from `position`, which need
// not be where the traversal was to end.
WaylessStatus wayless_crowd_hand_back(WaylessCrowd *crowd,
                                      const WaylessWorld *world,
                                      uint64_t member,
                                      struct WaylessVec3 position);

// The same for a follower. It goes on from wherever it is next seen.
WaylessStatus wayless_follower_hand_back(WaylessFollower *follower);

// A crowd with nobody in it. Always give it the same world.
WaylessStatus wayless_crowd_new(const WaylessWorld *world, WaylessCrowd **crowd);

void wayless_crowd_free(WaylessCrowd *crowd);

// Puts an agent on the floor at or under `position`, with no goal and the profile's speed.
WaylessStatus wayless_crowd_add(WaylessCrowd *crowd,
                                const WaylessWorld *world,
                                struct WaylessVec3 position,
                                uint64_t *member);

// Like `wayless_crowd_add`, for an agent with another of the level's hulls.
WaylessStatus wayless_crowd_add_as(WaylessCrowd *crowd,
                                   const WaylessWorld *world,
                                   const char *hull,
                                   struct WaylessVec3 position,
                                   uint64_t *member);

// Has an update work on so many threads, the caller's among them. The result is the same with any
// number. They end with the crowd.
WaylessStatus wayless_crowd_set_threads(WaylessCrowd *crowd, uint32_t threads);

// Whether each agent varies its routes, by its own seed that is drawn from this. By default they do.
WaylessStatus wayless_crowd_set_variety(WaylessCrowd *crowd,
                                        bool varied,
                                        uint64_t seed);

// Takes an agent out. Its id never names another.
WaylessStatus wayless_crowd_remove(WaylessCrowd *crowd, uint64_t member);

// Sets an agent's goal. The route is planned in an update, and its progress then tells if there is
// none. It is cheap to call every frame for a goal that moves.
WaylessStatus wayless_crowd_go_to(WaylessCrowd *crowd,
                                  const WaylessWorld *world,
                                  uint64_t member,
                                  struct WaylessTarget goal);

// Takes an agent's goal away. It still makes way for others.
WaylessStatus wayless_crowd_stop(WaylessCrowd *crowd, uint64_t member);

// In units a second: from 0, at which it stands firm, to 16 times the profile's.
WaylessStatus wayless_crowd_set_speed(WaylessCrowd *crowd, uint64_t member, double speed);

WaylessStatus wayless_crowd_set_filter(WaylessCrowd *crowd,
                                       uint64_t member,
                                       const WaylessFilter *filter);

// Says where the game really has an agent. It keeps its goal, and gives up any traversal.
WaylessStatus wayless_crowd_place(WaylessCrowd *crowd,
                                  const WaylessWorld *world,
                                  uint64_t member,
                                  struct WaylessVec3 position);

// Takes in the world's changes, plans, and moves every agent on by `seconds`.
WaylessStatus wayless_crowd_update(WaylessCrowd *crowd, const WaylessWorld *world, double seconds);

WaylessStatus wayless_crowd_member(const WaylessCrowd *crowd,
                                   uint64_t member,
                                   struct WaylessMember *state);

// In place of `wayless_follower_steer`, for a follower that is also a member. It then avoids the
// others, and they it. Give the goal to the follower, and the crowd's own world to this call.
WaylessStatus wayless_crowd_steer(WaylessCrowd *crowd,
                                  const WaylessWorld *world,
                                  uint64_t member,
                                  WaylessFollower *follower,
                                  struct WaylessObservation agent,
                                  double seconds,
                                  struct WaylessCommand *command);

// The sectors, and the edges at which the floor ends.
WaylessStatus wayless_draw_floor(const WaylessNav *nav, WaylessDrawing **drawing);

// The route that a query last found in this level, with the arc of each jump.
WaylessStatus wayless_draw_route(const struct WaylessQuery *query,
                                 const WaylessNav *nav,
                                 WaylessDrawing **drawing);

// A follower's hull, its velocity and what is left of its route.
WaylessStatus wayless_draw_follower(const WaylessFollower *follower,
                                    const WaylessWorld *world,
                                    WaylessDrawing **drawing);

// The same, for a member of a crowd.
WaylessStatus wayless_draw_member(const WaylessCrowd *crowd,
                                  const WaylessWorld *world,
                                  uint64_t member,
                                  WaylessDrawing **drawing);

WaylessStatus wayless_drawing_shapes(const WaylessDrawing *drawing, struct WaylessShapes *shapes);

void wayless_drawing_free(WaylessDrawing *drawing);

// A filter that allows any stance, and every kind of traversal but rocket jumps.
//
// Where a call takes a filter, null stands for such a one.
WaylessStatus wayless_filter_new(WaylessFilter **filter);

// A filter for the ways that Counter-Strike's hostages can follow: upright walks, doors and harmless drops.
WaylessStatus wayless_filter_new_for_hostages(WaylessFilter **filter);

void wayless_filter_free(WaylessFilter *filter);

// Allows or leaves out a WaylessLegKind, other than a walk.
WaylessStatus wayless_filter_allow(WaylessFilter *filter, uint32_t kind, bool allowed);

// Whether to use walks alone, and whether to get as near as one can to a goal that is out of reach.
WaylessStatus wayless_filter_set_mode(WaylessFilter *filter, bool walk_only, bool partial);

// The most damage that a whole route may do. By default only the agent's health limits it.
WaylessStatus wayless_filter_set_max_damage(WaylessFilter *filter, double damage);

// The agent's health at the start, by default 100, and the seconds for which it can still hold its
// breath. Any `air` of a full breath or more is a full breath.
WaylessStatus wayless_filter_set_vitals(WaylessFilter *filter, double health, double air);

// How far walks keep from walls and ledges, beyond the hull's radius, where there is room.
WaylessStatus wayless_filter_set_margin(WaylessFilter *filter, double margin);

// With `varied`, routes take a smooth line through the open, and maybe another way round, at most 15%
// slower. The same seed and ends give the same route.
WaylessStatus wayless_filter_set_variety(WaylessFilter *filter,
                                         bool varied,
                                         uint64_t seed);

// The most steps that a search takes in one call, or an agent's in one tick. A step is a fraction
// of a microsecond. With 0, which is the default, there is no limit.
WaylessStatus wayless_filter_set_budget(WaylessFilter *filter, size_t steps);

// The speed of a run, where a heavy weapon slows the agent. Jumps that take more are left out.
WaylessStatus wayless_filter_set_top_speed(WaylessFilter *filter, double speed);

// Adds to what has been done so far: the map's entity with this number has been pressed, touched,
// broken or picked up. The first entity in a map is 0.
WaylessStatus wayless_filter_add_done(WaylessFilter *filter,
                                      const WaylessNav *nav,
                                      uint32_t entity);

// Also uses what only one team can: 1 is red, 2 is blue, and 0 is neither.
WaylessStatus wayless_filter_set_team(WaylessFilter *filter, uint32_t team);

// What a second counts as in "water", "crouch", "door" or an area that `nav` names. Infinity
// forbids it.
WaylessStatus wayless_filter_set_cost(WaylessFilter *filter,
                                      const WaylessNav *nav,
                                      const char *area,
                                      double factor);

// A follower with no goal. Always give it the same world.
WaylessStatus wayless_follower_new(const WaylessWorld *world,
                                   struct WaylessObservation agent,
                                   WaylessFollower **follower);

void wayless_follower_free(WaylessFollower *follower);

// Sets the goal, and plans from where the agent was last seen. If there is no route, it says why,
// and the follower tries again as the world changes.
WaylessStatus wayless_follower_go_to(WaylessFollower *follower,
                                     const WaylessWorld *world,
                                     struct WaylessTarget goal,
                                     const WaylessFilter *filter);

// Moves the goal, and mends the route. It is cheap to call every tick for a goal that moves.
WaylessStatus wayless_follower_move_goal(WaylessFollower *follower,
                                         const WaylessWorld *world,
                                         struct WaylessTarget goal);

// Tells it the agent's health, and the seconds for which that can still hold its breath. It plans
// again if the agent would not survive the rest of its route.
WaylessStatus wayless_follower_set_vitals(WaylessFollower *follower,
                                          const WaylessWorld *world,
                                          double health,
                                          double air);

// Call it once a tick. `seconds` is the tick's length, or 0 for that of the last, which at first is
// the profile's. It plans again when a change of the world touches its route.
WaylessStatus wayless_follower_steer(WaylessFollower *follower,
                                     const WaylessWorld *world,
                                     struct WaylessObservation agent,
                                     double seconds,
                                     struct WaylessCommand *command);

// A pawn at rest, standing at `position`. Always give it the same world.
WaylessStatus wayless_pawn_new(const WaylessWorld *world,
                               struct WaylessVec3 position,
                               WaylessPawn **pawn);

void wayless_pawn_free(WaylessPawn *pawn);

WaylessStatus wayless_pawn_observe(const WaylessPawn *pawn,
                                   const WaylessWorld *world,
                                   struct WaylessObservation *agent);

// Carries out a command for one of the profile's ticks.
WaylessStatus wayless_pawn_tick(WaylessPawn *pawn,
                                const WaylessWorld *world,
                                const struct WaylessCommand *command);

// The level for another hull that it was built with, for any query. It is part of `nav`: do not
// free it.
WaylessStatus wayless_nav_hull(const WaylessNav *nav, const char *name, const WaylessNav **hull);

// The world for another hull, for its followers and pawns. It has every change that is made to
// `world`, and is part of that: do not free it, and ask again after a change.
WaylessStatus wayless_world_hull(const WaylessWorld *world,
                                 const char *name,
                                 const WaylessWorld **hull);

// Where a hull is, with its origin at `position`. Nothing is snapped.
WaylessStatus wayless_locate(const WaylessNav *nav,
                             struct WaylessVec3 position,
                             bool crouched,
                             struct WaylessLocation *location);

// The reachable, safe standing position that is nearest to `point`, within `radius` of it.
WaylessStatus wayless_nearest(const WaylessNav *nav,
                              struct WaylessVec3 point,
                              double radius,
                              struct WaylessVec3 *position);

// Walks from the floor under `position` along `way`, as far as is safe.
WaylessStatus wayless_probe(const WaylessNav *nav,
                            struct WaylessVec3 position,
                            bool crouched,
                            struct WaylessVec3 way,
                            struct WaylessProbe *probe);

// Like `wayless_probe`, and gives the level unit normal of the edge that stopped it, or else zero.
WaylessStatus wayless_probe_normal(const WaylessNav *nav,
                                   struct WaylessVec3 position,
                                   bool crouched,
                                   struct WaylessVec3 way,
                                   struct WaylessProbe *probe,
                                   struct WaylessVec3 *normal);

// The safe walk of `reach` that is most nearly square to the line from `threat`.
WaylessStatus wayless_strafe(const WaylessNav *nav,
                             struct WaylessVec3 position,
                             bool crouched,
                             struct WaylessVec3 threat,
                             double reach,
                             struct WaylessProbe *probe);

// A position on safe, reachable floor, each as likely as any other. A seed always gives the same.
WaylessStatus wayless_random_position(const WaylessNav *nav,
                                      uint64_t seed,
                                      struct WaylessVec3 *position);

// A random position that one can safely walk to from `centre`, and keep within `radius` of it.
WaylessStatus wayless_random_position_near(const WaylessNav *nav,
                                           struct WaylessVec3 centre,
                                           double radius,
                                           uint64_t seed,
                                           struct WaylessVec3 *position);

// The manner that an agent of this level has at first.
WaylessStatus wayless_manner_of(const WaylessNav *nav, struct WaylessManner *manner);

WaylessStatus wayless_crowd_manner(const WaylessCrowd *crowd,
                                   uint64_t member,
                                   struct WaylessManner *manner);

WaylessStatus wayless_crowd_set_manner(WaylessCrowd *crowd,
                                       uint64_t member,
                                       const struct WaylessManner *manner);

// Takes the speed, the stopping distance and the traversals to hand over. The rest is up to the
// game's physics, and to `wayless_crowd_steer`.
WaylessStatus wayless_follower_set_manner(WaylessFollower *follower,
                                          const WaylessWorld *world,
                                          const struct WaylessManner *manner);

// Loads a .wnav file.
WaylessStatus wayless_nav_load(const char *path, WaylessNav **nav);

// Loads the contents of a .wnav file, as from a game's own archive.
WaylessStatus wayless_nav_from_bytes(const uint8_t *bytes, size_t count, WaylessNav **nav);

// Writes a .wnav file. Whatever happens, it holds either its old contents or the new.
// A file of another kind is left as it is, and the status is that of a bad file.
WaylessStatus wayless_nav_save(const WaylessNav *nav, const char *path);

void wayless_nav_free(WaylessNav *nav);

WaylessStatus wayless_nav_info(const WaylessNav *nav, struct WaylessInfo *info);

// Whether the level's build looked for jumps and drops. That of a mesh does only if it is asked to.
WaylessStatus wayless_nav_has_jumps(const WaylessNav *nav, bool *has);

// Whether the level has volumes. A mesh has them only if its build is asked for them.
WaylessStatus wayless_nav_has_volumes(const WaylessNav *nav, bool *has);

// The place with a number, counting from 1.
WaylessStatus wayless_nav_place(const WaylessNav *nav, uint32_t number, struct WaylessPlace *place);

// Finds a place by a name such as "spawn:0" or "weapon_railgun".
WaylessStatus wayless_nav_find_place(const WaylessNav *nav,
                                     const char *name,
                                     struct WaylessTarget *target);

// The mover with an index, as wayless_world_set_door and a command's `shoot` name it.
WaylessStatus wayless_nav_mover(const WaylessNav *nav, size_t index, struct WaylessMover *mover);

// The profile of a game, such as "half-life", "quake3" or "person".
WaylessStatus wayless_profile_built_in(const char *name, WaylessProfile **profile);

// A profile of your own, from the text of a TOML file.
WaylessStatus wayless_profile_from_toml(const char *text, WaylessProfile **profile);

// Sizes the agent. Its speeds and its jump follow its height. The slope is in degrees.
WaylessStatus wayless_profile_set_size(WaylessProfile *profile,
                                       double radius,
                                       double height,
                                       double step,
                                       double slope);

// Says whether z or y points up, and whether the agent is round, as a capsule is, or a box.
WaylessStatus wayless_profile_set_shape(WaylessProfile *profile, bool z_is_up, bool round);

void wayless_profile_free(WaylessProfile *profile);

WaylessStatus wayless_query_new(struct WaylessQuery **query);

void wayless_query_free(struct WaylessQuery *query);

// The quickest way. A position drops to the floor under it, unless it is in water.
WaylessStatus wayless_route(struct WaylessQuery *query,
                            const WaylessNav *nav,
                            struct WaylessTarget from,
                            struct WaylessTarget to,
                            const WaylessFilter *filter,
                            struct WaylessRoute *route);

// The quickest walk to safe floor that is at least `radius` from `centre`, in plan.
WaylessStatus wayless_escape(struct WaylessQuery *query,
                             const WaylessNav *nav,
                             struct WaylessVec3 position,
                             struct WaylessVec3 centre,
                             double radius,
                             const WaylessFilter *filter,
                             struct WaylessRoute *route);

// Goes on with the search that last gave `WAYLESS_STATUS_OUT_OF_BUDGET`, for as many steps again.
// The route is one of the level or the world as that was when the search began.
WaylessStatus wayless_route_advance(struct WaylessQuery *query, struct WaylessRoute *route);

// Like `wayless_follower_steer`, as buttons and angles. The level must have z up.
WaylessStatus wayless_follower_keys(WaylessFollower *follower,
                                    const WaylessWorld *world,
                                    struct WaylessObservation agent,
                                    struct WaylessView view,
                                    double seconds,
                                    struct WaylessKeys *keys);

// Tells it how a mover really is. It is cheap enough to call for each mover in each tick.
WaylessStatus wayless_follower_sight(WaylessFollower *follower,
                                     const WaylessWorld *world,
                                     size_t mover,
                                     struct WaylessMoverState state);

// Tells it that a new round has begun: the level is as it was at first, and it has no goal.
WaylessStatus wayless_follower_restart(WaylessFollower *follower,
                                       const WaylessWorld *world,
                                       struct WaylessObservation agent);

// The bounds and the team of the place with this number.
WaylessStatus wayless_nav_zone(const WaylessNav *nav, uint32_t number, struct WaylessZone *zone);

WaylessStatus wayless_nav_mover_kind(const WaylessNav *nav, size_t index, WaylessMoverKind *kind);

// Why this thread's last failed call failed, in UTF-8. Never null. It lasts until the next fails.
const char *wayless_last_error(void);

// The library's version, such as "0.1.0".
const char *wayless_version(void);

// Studies a level, which takes a while: do it once, and not in a frame.
WaylessStatus wayless_tactics_new(const WaylessNav *nav, WaylessTactics **tactics);

void wayless_tactics_free(WaylessTactics *tactics);

// The spot that is quickest to get to, within `seconds`, of which a player at `threat` sees nothing.
WaylessStatus wayless_tactics_cover(const WaylessTactics *tactics,
                                    struct WaylessVec3 position,
                                    struct WaylessVec3 threat,
                                    double seconds,
                                    struct WaylessVec3 *cover);

// How much of a player at `target` one at `viewer` sees, from 0 to 1.
WaylessStatus wayless_share_seen(const WaylessNav *nav,
                                 struct WaylessVec3 viewer,
                                 struct WaylessVec3 target,
                                 double *share);

// A world in which nothing has changed yet. The level may be freed before it.
WaylessStatus wayless_world_new(const WaylessNav *nav, WaylessWorld **world);

void wayless_world_free(WaylessWorld *world);

// The level as it is now, for any query. It is part of the world: do not free it, and ask again
// after a change. Null for a null world.
const WaylessNav *wayless_world_nav(const WaylessWorld *world);

// Puts a solid box in the world, with its middle at `position`, turned by `degrees` anticlockwise
// from above. It is cut out of the floor, and its top becomes floor.
WaylessStatus wayless_world_add_box(WaylessWorld *world,
                                    struct WaylessVec3 size,
                                    struct WaylessVec3 position,
                                    double degrees,
                                    uint64_t *obstacle);

// Like wayless_world_add_box, for the convex hull of 1 to 64 points about `position`.
WaylessStatus wayless_world_add_convex(WaylessWorld *world,
                                       const struct WaylessVec3 *points,
                                       size_t count,
                                       struct WaylessVec3 position,
                                       double degrees,
                                       uint64_t *obstacle);

WaylessStatus wayless_world_move_obstacle(WaylessWorld *world,
                                          uint64_t obstacle,
                                          struct WaylessVec3 position,
                                          double degrees);

// Takes an obstacle away, and gives back what was there. Its id never names another.
WaylessStatus wayless_world_remove_obstacle(WaylessWorld *world, uint64_t obstacle);

// Sets the level's mover with this index, a door or a wall that breaks: 0 lets it work as the map
// says, 1 holds it open or breaks it, and 2 locks it.
WaylessStatus wayless_world_set_door(WaylessWorld *world, size_t mover, uint32_t state);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WAYLESS_H */
