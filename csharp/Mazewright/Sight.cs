using System;

namespace Mazewright
{
    /// <summary>Works out what can be seen. Calls on one sight take turns, so give each thread its own.</summary>
    public sealed unsafe class Sight : IDisposable
    {
        private readonly SightHandle _handle;

        /// <summary>Makes a sight. On hexagons, give a unit that moves on them.</summary>
        public Sight(Unit? unit = null)
        {
            IntPtr made;
            Native.mw_sight_new(Calls.Of(unit), &made).Check();
            _handle = new SightHandle(made);
        }

        /// <summary>Lists the tiles that can be seen within a radius, walls too. With a direction to face, only a cone of so many degrees.</summary>
        public Point[] Look(Grid grid, Point from, int radius, Direction facing = Direction.None, int degrees = 90) =>
            Calls.ToArray((Span<Point> tiles, out int count) => TryLook(grid, from, radius, tiles, out count, facing, degrees));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TryLook(Grid grid, Point from, int radius, Span<Point> tiles, out int count, Direction facing = Direction.None, int degrees = 90)
        {
            nuint written;
            fixed (Point* first = tiles)
            {
                return Native.mw_look(_handle, Calls.Of(grid), from, radius, facing, degrees, first, (nuint)tiles.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Says whether one tile can be seen from another. It agrees with <see cref="Look"/>.</summary>
        public bool CanSee(Grid grid, Point from, Point to, int radius = int.MaxValue)
        {
            byte result;
            Native.mw_can_see(_handle, Calls.Of(grid), from, to, radius, &result).Check();
            return result != 0;
        }

        /// <summary>Lists the tiles that a shot passes, both ends included.</summary>
        public Point[] GetLine(Grid grid, Point from, Point to) =>
            Calls.ToArray((Span<Point> tiles, out int count) => TryGetLine(grid, from, to, tiles, out count));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TryGetLine(Grid grid, Point from, Point to, Span<Point> tiles, out int count)
        {
            nuint written;
            fixed (Point* first = tiles)
            {
                return Native.mw_line(_handle, Calls.Of(grid), from, to, first, (nuint)tiles.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Frees it.</summary>
        public void Dispose() => _handle.Dispose();
    }
}
