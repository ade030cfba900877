using System;

namespace Mazewright
{
    /// <summary>The rules of a search. The default asks for every tile of a cheapest 4-way route.</summary>
    public ref struct RouteOptions
    {
        /// <summary>Who moves.</summary>
        public Unit? Unit { get; set; }

        /// <summary>Tiles that are closed for this search, such as those that other units stand on.</summary>
        public ReadOnlySpan<Point> Avoid { get; set; }

        /// <summary>Stop where a goal is at most so many moves away. That goal may be a wall.</summary>
        public int Within { get; set; }

        /// <summary>Stop where a goal can be seen within this range.</summary>
        public int InSight { get; set; }

        /// <summary>Pause after so many expansions, about 40,000 to a millisecond. <see cref="Searcher.Resume"/> goes on.</summary>
        public int Budget { get; set; }

        /// <summary>With no route, go as near to a goal as can be.</summary>
        public bool Nearest { get; set; }

        /// <summary>Of the cheapest routes, take one with the fewest turns.</summary>
        public bool FewestTurns { get; set; }

        /// <summary>Which positions to write.</summary>
        public PathForm Form { get; set; }

        /// <summary>How to search.</summary>
        public Solver Solver { get; set; }

        /// <summary>The guess of A* or greedy search.</summary>
        public Heuristic Heuristic { get; set; }

        /// <summary>What A* multiplies its guess by. Over 1 it is sooner, and its route may cost more.</summary>
        public double Weight { get; set; }

        /// <summary>The order in which breadth-first search and backtracking try the straight directions.</summary>
        public (Direction, Direction, Direction, Direction) Order { get; set; }
    }

    /// <summary>The rules of a unit's turn.</summary>
    public ref struct RangeOptions
    {
        /// <summary>Who moves.</summary>
        public Unit? Unit { get; set; }

        /// <summary>Tiles that it cannot enter.</summary>
        public ReadOnlySpan<Point> Avoid { get; set; }

        /// <summary>Tiles that end its move, as a zone of control does.</summary>
        public ReadOnlySpan<Point> StopAt { get; set; }
    }
}
