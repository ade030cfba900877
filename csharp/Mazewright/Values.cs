using System;

namespace Mazewright
{
    public readonly partial struct Point : IEquatable<Point>
    {
        /// <summary>Lets a pair stand for a point.</summary>
        public static implicit operator Point((int X, int Y) pair) => new(pair.X, pair.Y);

        /// <summary>Whether they are the same tile.</summary>
        public static bool operator ==(Point one, Point other) => one.Equals(other);

        /// <summary>Whether they are different tiles.</summary>
        public static bool operator !=(Point one, Point other) => !one.Equals(other);

        /// <summary>Gives the column and the row.</summary>
        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public bool Equals(Point other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Point other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override string ToString() => $"({X},{Y})";
    }

    public readonly partial struct Agent : IEquatable<Agent>
    {
        /// <summary>Whether they are the same agent.</summary>
        public static bool operator ==(Agent one, Agent other) => one.Equals(other);

        /// <summary>Whether they are different agents.</summary>
        public static bool operator !=(Agent one, Agent other) => !one.Equals(other);

        /// <inheritdoc/>
        public bool Equals(Agent other) => Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Agent other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();
    }

    public readonly partial struct Route
    {
        /// <summary>Whether there is a way to walk: to a goal, or as near to one as can be.</summary>
        public bool Exists => Outcome is Outcome.Found or Outcome.Partial;
    }
}
