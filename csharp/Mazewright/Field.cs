using System;

namespace Mazewright
{
    /// <summary>
    /// A flow field, or Dijkstra map: the way from every tile to the nearest of some sources. One serves any number of agents,
    /// and it works only when its sources or its map have changed. Calls on one field take turns.
    /// </summary>
    public sealed unsafe class Field : IDisposable
    {
        private readonly FieldHandle _handle;
        private readonly GridHandle _grid;

        /// <summary>Makes a field with no sources. With a range other than 0, it leaves out the tiles from which the way costs more.</summary>
        public Field(Grid grid, Unit? unit = null, int range = 0)
        {
            _grid = Calls.Of(grid);
            IntPtr made;
            Native.mw_field_new(Calls.Of(unit), range, &made).Check();
            _handle = new FieldHandle(made);
        }

        /// <summary>Sets what it leads to, or flees from. With costs, each source starts with one, so that one with less has a head start.</summary>
        public void SetSources(ReadOnlySpan<Point> sources, ReadOnlySpan<int> costs = default)
        {
            if (!costs.IsEmpty && costs.Length != sources.Length)
            {
                throw new ArgumentException($"there are {costs.Length} costs for {sources.Length} sources", nameof(costs));
            }
            fixed (Point* first = sources)
            fixed (int* firstCost = costs)
            {
                Native.mw_field_set_sources(_handle, _grid, first, firstCost, (nuint)sources.Length).Check();
            }
        }

        /// <summary>The same, for one source.</summary>
        public void SetSource(Point source) =>
            SetSources(new ReadOnlySpan<Point>(&source, 1));

        /// <summary>Closes some tiles, in place of the last such list. An agent that stands on one still gets its next step.</summary>
        public void SetAvoided(ReadOnlySpan<Point> tiles)
        {
            fixed (Point* first = tiles)
            {
                Native.mw_field_set_avoided(_handle, _grid, first, (nuint)tiles.Length).Check();
            }
        }

        /// <summary>Gives the next tile toward the nearest source. On a source, or with no way to one, it is the same tile.</summary>
        public Point Next(Point from)
        {
            Point result;
            Native.mw_field_next(_handle, _grid, from, &result).Check();
            return result;
        }

        /// <summary>Gives the next tile away from the sources. Where it is best to stay, it is the same tile.</summary>
        public Point Flee(Point from)
        {
            Point result;
            Native.mw_field_flee(_handle, _grid, from, &result).Check();
            return result;
        }

        /// <summary>Gives what the way to the nearest source costs. With no way it is infinite.</summary>
        public double GetCost(Point from)
        {
            double result;
            Native.mw_field_cost(_handle, _grid, from, &result).Check();
            return result;
        }

        /// <summary>Gives that cost for every tile, row by row.</summary>
        public double[] GetCosts() =>
            Calls.ToArray((Span<double> costs, out int count) => TryGetCosts(costs, out count));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TryGetCosts(Span<double> costs, out int count)
        {
            nuint written;
            fixed (double* first = costs)
            {
                return Native.mw_field_costs(_handle, _grid, first, (nuint)costs.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Frees it.</summary>
        public void Dispose() => _handle.Dispose();
    }
}
