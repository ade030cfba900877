using System;

namespace Mazewright
{
    /// <summary>
    /// A kind of unit: its moves, its size and its own costs. It never changes, so any thread may use it. Wherever one is
    /// taken, null stands for a unit of one tile that moves 4 ways.
    /// </summary>
    public sealed unsafe class Unit : IDisposable
    {
        internal static readonly UnitHandle None = new(IntPtr.Zero);

        /// <summary>Makes a unit.</summary>
        /// <param name="moves">How it moves.</param>
        /// <param name="size">The side of its square, whose top-left tile is its position.</param>
        /// <param name="corners">Which corners it cuts.</param>
        /// <param name="diagonal">With 8-way moves, another price for a diagonal, from 1 to 2.</param>
        /// <param name="prices">What some kinds of tile, step and link cost it.</param>
        public Unit(Moves moves, int size = 1, Corners corners = Corners.Never, double diagonal = 0, ReadOnlySpan<Price> prices = default)
        {
            IntPtr made;
            fixed (Price* first = prices)
            {
                var options = new RawUnitOptions
                {
                    Moves = moves,
                    Size = size,
                    Corners = corners,
                    Diagonal = diagonal,
                    Prices = first,
                    PriceCount = (nuint)prices.Length,
                };
                Native.mw_unit_new(&options, &made).Check();
            }
            Handle = new UnitHandle(made);
        }

        internal UnitHandle Handle { get; }

        /// <summary>Frees it. What was made with it keeps its own copy.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
