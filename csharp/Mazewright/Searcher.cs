using System;
using System.Buffers;

namespace Mazewright
{
    /// <summary>
    /// Finds routes, ranges and regions. Keep it: it reuses its memory. Calls on one searcher take turns, so give each thread
    /// its own.
    /// </summary>
    public sealed unsafe class Searcher : IDisposable
    {
        private readonly SearcherHandle _handle;

        /// <summary>Makes a searcher.</summary>
        public Searcher()
        {
            IntPtr made;
            Native.mw_searcher_new(&made).Check();
            _handle = new SearcherHandle(made);
        }

        /// <summary>Gives the positions of a cheapest route as a new array, which is empty if there is no route.</summary>
        public Point[] FindPath(Grid grid, Point start, Point goal, in RouteOptions options = default)
        {
            for (int length = grid?.Width + grid?.Height ?? 0; ;)
            {
                Point[] path = ArrayPool<Point>.Shared.Rent(4 * length);
                Status status = Find(grid!, start, new ReadOnlySpan<Point>(&goal, 1), path, options, out Route route);
                Point[]? found = status == Status.Ok ? path.AsSpan(0, route.Length).ToArray() : null;
                ArrayPool<Point>.Shared.Return(path);
                if (status != Status.ShortBuffer)
                {
                    status.Check();
                    return found!;
                }
                length = (route.Length / 4) + 1;
            }
        }

        /// <summary>Writes the positions of a cheapest route to a buffer, and allocates nothing. It throws if that is too short.</summary>
        public Route FindPath(Grid grid, Point start, Point goal, Span<Point> path, in RouteOptions options = default) =>
            FindPathToAny(grid, start, new ReadOnlySpan<Point>(&goal, 1), path, options);

        /// <summary>The same, to whichever of some goals is cheapest to reach.</summary>
        public Route FindPathToAny(Grid grid, Point start, ReadOnlySpan<Point> goals, Span<Point> path, in RouteOptions options = default)
        {
            Find(grid, start, goals, path, options, out Route route).Check();
            return route;
        }

        /// <summary>Returns whether a route is now in the buffer. It is not if there is none, an end is off the map, the start is in a
        /// wall, or the buffer is too short. In that last case the route has the length that it needs.</summary>
        public bool TryFindPath(Grid grid, Point start, Point goal, Span<Point> path, out Route route, in RouteOptions options = default)
        {
            Status status = Find(grid, start, new ReadOnlySpan<Point>(&goal, 1), path, options, out route);
            if (status is not (Status.OffMap or Status.Blocked or Status.ShortBuffer))
            {
                status.Check();
            }
            return status == Status.Ok && route.Exists;
        }

        /// <summary>Gives a search that has paused so many more expansions, or with 0 all that it needs. It follows any edits.</summary>
        public Route Resume(Grid grid, int budget, Span<Point> path, PathForm form = PathForm.Tiles)
        {
            Route route;
            fixed (Point* first = path)
            {
                Native.mw_resume(_handle, Calls.Of(grid), budget, form, first, (nuint)path.Length, &route).Check();
            }
            return route;
        }

        /// <summary>Lists the tiles that a unit can reach for so many points, its own included.</summary>
        public Reached[] Reach(Grid grid, Point start, int points, in RangeOptions options = default)
        {
            var tiles = new Reached[64];
            int count;
            while (!TryReach(grid, start, points, tiles, out count, options))
            {
                tiles = new Reached[count];
            }
            Array.Resize(ref tiles, count);
            return tiles;
        }

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TryReach(Grid grid, Point start, int points, Span<Reached> tiles, out int count, in RangeOptions options = default)
        {
            nuint written;
            using var unit = new Lease(options.Unit);
            fixed (Point* avoid = options.Avoid, stopAt = options.StopAt)
            fixed (Reached* first = tiles)
            {
                RawRangeOptions raw = Raw(points, options, unit, avoid, stopAt);
                return Native.mw_reach(_handle, Calls.Of(grid), start, &raw, first, (nuint)tiles.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Finds the way to one of those tiles, by the same rules.</summary>
        public Route ReachPath(Grid grid, Point start, Point goal, int points, Span<Point> path, in RangeOptions options = default)
        {
            Route route;
            using var unit = new Lease(options.Unit);
            fixed (Point* avoid = options.Avoid, stopAt = options.StopAt, first = path)
            {
                RawRangeOptions raw = Raw(points, options, unit, avoid, stopAt);
                Native.mw_reach_path(_handle, Calls.Of(grid), start, goal, &raw, first, (nuint)path.Length, &route).Check();
            }
            return route;
        }

        /// <summary>Says whether there is a route. On most maps that takes no search.</summary>
        public bool Connected(Grid grid, Point start, Point goal, Unit? unit = null)
        {
            byte result;
            Native.mw_connected(_handle, Calls.Of(grid), start, goal, Calls.Of(unit), &result).Check();
            return result != 0;
        }

        /// <summary>Says whether closing some tiles would leave no route where there is one now.</summary>
        public bool WouldBlock(Grid grid, ReadOnlySpan<Point> tiles, Point start, Point goal, Unit? unit = null)
        {
            byte result;
            fixed (Point* first = tiles)
            {
                Native.mw_would_block(_handle, Calls.Of(grid), first, (nuint)tiles.Length, start, goal, Calls.Of(unit), &result).Check();
            }
            return result != 0;
        }

        /// <summary>Gives the region that a position is in, or null where the unit cannot stand.</summary>
        public Region? RegionAt(Grid grid, Point at, Unit? unit = null)
        {
            Region result;
            Native.mw_region_at(_handle, Calls.Of(grid), at, Calls.Of(unit), &result).Check();
            return result.Size > 0 ? result : (Region?)null;
        }

        /// <summary>Lists each position without which its region would fall apart.</summary>
        public Point[] GetChokepoints(Grid grid, Unit? unit = null) =>
            Calls.ToArray((Span<Point> tiles, out int count) => TryGetChokepoints(grid, tiles, out count, unit));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TryGetChokepoints(Grid grid, Span<Point> tiles, out int count, Unit? unit = null)
        {
            nuint written;
            fixed (Point* first = tiles)
            {
                return Native.mw_chokepoints(_handle, Calls.Of(grid), Calls.Of(unit), first, (nuint)tiles.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Frees it.</summary>
        public void Dispose() => _handle.Dispose();

        private static RawRangeOptions Raw(int points, in RangeOptions options, Lease unit, Point* avoid, Point* stopAt) => new()
        {
            Points = points,
            Unit = unit.Pointer,
            Avoid = avoid,
            AvoidCount = (nuint)options.Avoid.Length,
            StopAt = stopAt,
            StopAtCount = (nuint)options.StopAt.Length,
        };

        private Status Find(Grid grid, Point start, ReadOnlySpan<Point> goals, Span<Point> path, in RouteOptions options, out Route route)
        {
            route = new Route(double.PositiveInfinity, 0, Outcome.Unreachable, (-1, -1));
            using var unit = new Lease(options.Unit);
            fixed (Route* found = &route)
            fixed (Point* firstGoal = goals, avoid = options.Avoid, first = path)
            {
                var raw = new RawRouteOptions
                {
                    Unit = unit.Pointer,
                    Avoid = avoid,
                    AvoidCount = (nuint)options.Avoid.Length,
                    Within = options.Within,
                    InSight = options.InSight,
                    Budget = options.Budget,
                    Nearest = options.Nearest ? (byte)1 : (byte)0,
                    FewestTurns = options.FewestTurns ? (byte)1 : (byte)0,
                    Form = options.Form,
                    Solver = options.Solver,
                    Heuristic = options.Heuristic,
                    Weight = options.Weight,
                };
                var order = (Direction*)raw.Order;
                (order[0], order[1], order[2], order[3]) = options.Order;
                return Native.mw_find_path_to_any(_handle, Calls.Of(grid), start, firstGoal, (nuint)goals.Length, &raw, first, (nuint)path.Length, found);
            }
        }
    }
}
