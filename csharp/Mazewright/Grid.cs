using System;

namespace Mazewright
{
    /// <summary>
    /// A map of tiles, with its index if it has one. Any number of threads may ask it questions at once. An edit waits for
    /// those, and they for it.
    /// </summary>
    public sealed unsafe class Grid : IDisposable
    {
        /// <summary>Makes a map from what it costs to enter each tile, row by row. 0 is a wall.</summary>
        public Grid(int width, int height, ReadOnlySpan<ushort> costs) : this(Make(width, height, costs), null)
        {
        }

        /// <summary>Makes a map of open ground.</summary>
        public Grid(int width, int height) : this(width, height, Open(width, height))
        {
        }

        private Grid(IntPtr made, Ends? ends)
        {
            Handle = new GridHandle(made);
            (Width, Height) = (Size.Width, Size.Height);
            Start = ends?.Start.X >= 0 ? ends?.Start : null;
            Goal = ends?.Goal.X >= 0 ? ends?.Goal : null;
        }

        /// <summary>Its columns.</summary>
        public int Width { get; }

        /// <summary>Its rows, on all floors together.</summary>
        public int Height { get; }

        /// <summary>The start that a generated maze or a file came with.</summary>
        public Point? Start { get; }

        /// <summary>The goal that a generated maze or a file came with.</summary>
        public Point? Goal { get; }

        /// <summary>The number of equal floors that the rows are divided into. Only links lead from one to another.</summary>
        public int Floors
        {
            get => Size.Floors;
            set => Native.mw_grid_set_floors(Handle, value).Check();
        }

        internal GridHandle Handle { get; }

        private Size Size
        {
            get
            {
                Size size;
                Native.mw_grid_size(Handle, &size).Check();
                return size;
            }
        }

        /// <summary>What it costs to enter a tile, up to 65,535. 0 is a wall.</summary>
        public int this[int x, int y]
        {
            get => GetCost((x, y));
            set => SetCost((x, y), value);
        }

        /// <summary>Makes a maze. The same seed gives the same one, on every platform and in every release.</summary>
        /// <param name="algorithm">How to make it.</param>
        /// <param name="width">Its cells across.</param>
        /// <param name="height">Its cells down.</param>
        /// <param name="seed">Any number.</param>
        /// <param name="braid">The share of its dead ends to open, from 0 to 1.</param>
        /// <param name="thinWalls">Whether a cell is one tile, with fences for walls. Otherwise the cell (x, y) is the tile (2x + 1, 2y + 1).</param>
        public static Grid Generate(Algorithm algorithm, int width, int height, ulong seed, double braid = 0, bool thinWalls = false)
        {
            var options = new RawMazeOptions
            {
                Algorithm = algorithm,
                Width = width,
                Height = height,
                Seed = seed,
                Braid = braid,
                HasThinWalls = thinWalls ? (byte)1 : (byte)0,
            };
            Ends ends;
            IntPtr made;
            Native.mw_grid_generate(&options, &ends, &made).Check();
            return new Grid(made, ends);
        }

        /// <summary>Makes a map from what <see cref="Save"/> gave, or from the maze JSON that the program converts any map to.</summary>
        public static Grid Load(ReadOnlySpan<byte> saved)
        {
            Ends ends;
            IntPtr made;
            fixed (byte* first = saved)
            {
                Native.mw_grid_load(first, (nuint)saved.Length, &ends, &made).Check();
            }
            return new Grid(made, ends);
        }

        /// <summary>Gives the map as JSON in UTF-8, with the units of its index.</summary>
        public byte[] Save() =>
            Calls.ToArray((Span<byte> bytes, out int count) => TrySave(bytes, out count));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TrySave(Span<byte> bytes, out int count)
        {
            nuint written;
            fixed (byte* first = bytes)
            {
                return Native.mw_grid_save(Handle, first, (nuint)bytes.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Builds the tables that make a unit's routes take microseconds. They follow every later edit.</summary>
        public void AddIndex(Unit? unit = null) =>
            Native.mw_grid_add_index(Handle, Calls.Of(unit)).Check();

        /// <summary>Says how a unit's routes are found.</summary>
        public IndexMethod GetIndexMethod(Unit? unit = null)
        {
            IndexMethod result;
            Native.mw_grid_index_method(Handle, Calls.Of(unit), &result).Check();
            return result;
        }

        /// <summary>Gives what it costs to enter a tile, or 0 for a wall.</summary>
        public int GetCost(Point at)
        {
            int result;
            Native.mw_grid_cost(Handle, at, &result).Check();
            return result;
        }

        /// <summary>Gives the cost of every tile, row by row.</summary>
        public ushort[] GetCosts() =>
            Calls.ToArray((Span<ushort> costs, out int count) => TryGetCosts(costs, out count));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TryGetCosts(Span<ushort> costs, out int count)
        {
            nuint written;
            fixed (ushort* first = costs)
            {
                return Native.mw_grid_costs(Handle, first, (nuint)costs.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Sets what it costs to enter a tile. 0 makes it a wall.</summary>
        public void SetCost(Point at, int cost) =>
            Native.mw_grid_set_cost(Handle, at, cost).Check();

        /// <summary>Gives a tile's kind.</summary>
        public int GetKind(Point at)
        {
            int result;
            Native.mw_grid_kind(Handle, at, &result).Check();
            return result;
        }

        /// <summary>Gives a tile a number from 0 to 255, by which a unit can have its own <see cref="Price"/> for it.</summary>
        public void SetKind(Point at, int kind) =>
            Native.mw_grid_set_kind(Handle, at, kind).Check();

        /// <summary>Sets whether a tile stops sight.</summary>
        public void SetOpacity(Point at, Opacity opacity) =>
            Native.mw_grid_set_opacity(Handle, at, opacity).Check();

        /// <summary>Gives one step's own cost: 0 if it is forbidden, and null if it costs what the tile that it enters does.</summary>
        public int? GetStep(Point from, Direction direction)
        {
            int result;
            Native.mw_grid_step(Handle, from, direction, &result).Check();
            return result < 0 ? (int?)null : result;
        }

        /// <summary>Gives one step its own cost, and a kind for units to price. 0 forbids it, and null gives it back to the tile.</summary>
        public void SetStep(Point from, Direction direction, int? cost, int kind = 0) =>
            Native.mw_grid_set_step(Handle, from, direction, cost ?? -1, kind).Check();

        /// <summary>Puts a fence on a side of a tile, or takes it down. On hexagons, give a unit that moves on them.</summary>
        public void SetFence(Point at, Direction side, Fence fence = Fence.Clear, Unit? unit = null) =>
            Native.mw_grid_set_fence(Handle, at, side, fence, Calls.Of(unit)).Check();

        /// <summary>Lets a tile be left in one direction only, or with none in any.</summary>
        public void SetOneWay(Point at, Direction direction) =>
            Native.mw_grid_set_one_way(Handle, at, direction).Check();

        /// <summary>Adds a one-way jump, such as a stair or a portal.</summary>
        public void AddLink(Point from, Point to, int cost, int kind = 0) =>
            Native.mw_grid_add_link(Handle, from, to, cost, kind).Check();

        /// <summary>Removes a link, if there is one.</summary>
        public void RemoveLink(Point from, Point to) =>
            Native.mw_grid_remove_link(Handle, from, to).Check();

        /// <summary>Joins opposite edges of the map.</summary>
        public void SetWrap(Wrap wrap) =>
            Native.mw_grid_set_wrap(Handle, wrap).Check();

        /// <summary>Gives the position in the whole map of one that is counted within a floor. Floors count from 0.</summary>
        public Point OnFloor(Point at, int floor)
        {
            Point result;
            Native.mw_grid_on_floor(Handle, at, floor, &result).Check();
            return result;
        }

        /// <summary>Whether a position is on the map.</summary>
        public bool Contains(Point at) => (uint)at.X < Width && (uint)at.Y < Height;

        /// <summary>Frees it.</summary>
        public void Dispose() => Handle.Dispose();

        private static IntPtr Make(int width, int height, ReadOnlySpan<ushort> costs)
        {
            if (IsAllowed(width, height) && costs.Length != width * height)
            {
                throw new ArgumentException($"a {width}x{height} map needs {width * height} costs, and there are {costs.Length}", nameof(costs));
            }
            IntPtr made;
            fixed (ushort* first = costs)
            {
                Native.mw_grid_new(width, height, first, &made).Check();
            }
            return made;
        }

        /// <summary>The library refuses any other size before it reads a cost.</summary>
        private static bool IsAllowed(int width, int height) => width > 0 && height > 0 && (long)width * height <= 1 << 30;

        private static ushort[] Open(int width, int height)
        {
            var costs = new ushort[IsAllowed(width, height) ? width * height : 0];
            Array.Fill(costs, (ushort)1);
            return costs;
        }
    }
}
