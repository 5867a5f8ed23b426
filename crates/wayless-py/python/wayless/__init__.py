"""Navigation for game bots, without waypoints.

Positions are the origin of the agent's hull, in the map's own units and axes.
"""

from ._wayless import (
    BuildError,
    ChangeError,
    Crowd,
    Error,
    ExportError,
    FileError,
    Filter,
    Leg,
    Nav,
    OffMapError,
    Picture,
    Place,
    PlaceError,
    Report,
    Route,
    RouteError,
    UnreachableError,
    World,
    build,
    open,
)

__all__ = [
    "BuildError",
    "ChangeError",
    "Crowd",
    "Error",
    "ExportError",
    "FileError",
    "Filter",
    "Leg",
    "Nav",
    "OffMapError",
    "Picture",
    "Place",
    "PlaceError",
    "Report",
    "Route",
    "RouteError",
    "UnreachableError",
    "World",
    "build",
    "open",
]
