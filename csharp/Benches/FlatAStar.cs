namespace Mazewright.Benches;

/// <summary>
/// What a good programmer writes for one game: arrays with stamps, a binary heap of packed keys, integer costs, and a table
/// of each tile's steps. It moves 8 ways, and cuts no corner.
/// </summary>
internal sealed class FlatAStar
{
    /// <summary>Their ratio is the square root of 2 to eight places.</summary>
    private const int Straight = 5741, Diagonal = 8119;
    private static readonly (int X, int Y)[] Ways = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

    private readonly int _width, _floorHeight, _stairCost;
    private readonly byte[] _steps;
    private readonly ILookup<int, Point> _stairs;
    private readonly Node[] _nodes;
    private readonly List<Point> _route = [];
    private long[] _heap = new long[1024];
    private int _count, _stamp;

    public FlatAStar(Grid grid, IReadOnlyList<(Point From, Point To)> stairs, int stairCost)
    {
        (_width, _floorHeight, _stairCost) = (grid.Width, grid.Height / grid.Floors, stairCost);
        _nodes = new Node[grid.Width * grid.Height];
        _steps = new byte[8 * _nodes.Length];
        _stairs = stairs.ToLookup(stair => (stair.From.Y * _width) + stair.From.X, stair => stair.To);
        bool IsOpen(int x, int y, int way)
        {
            Point to = (x + Ways[way].X, y + Ways[way].Y);
            return grid.Contains(to) && to.Y / _floorHeight == y / _floorHeight && grid.GetCost(to) > 0 && grid.GetStep((x, y), (Direction)(way + 1)) != 0;
        }
        bool GoesRound(int x, int y, int first, int second) => IsOpen(x, y, first) && IsOpen(x + Ways[first].X, y + Ways[first].Y, second);
        for (int index = 0; index < _steps.Length; index++)
        {
            (int x, int y, int way) = (index / 8 % _width, index / 8 / _width, index % 8);
            bool isOpen = way % 2 == 0 ? IsOpen(x, y, way) : GoesRound(x, y, way - 1, (way + 1) % 8) && GoesRound(x, y, (way + 1) % 8, way - 1);
            _steps[index] = isOpen ? (byte)grid[x + Ways[way].X, y + Ways[way].Y] : (byte)0;
            _nodes[index / 8].HasStairs = _stairs.Contains(index / 8);
        }
    }

    /// <summary>Gives the cost of a cheapest route, whose tiles it keeps.</summary>
    public double Find(Point start, Point goal)
    {
        (int goalFloor, int goalY) = Math.DivRem(goal.Y, _floorHeight);
        int Estimate(int x, int y, int floor)
        {
            int across = Math.Abs(x - goal.X), down = Math.Abs(y - (floor * _floorHeight) - goalY);
            return (Straight * (Math.Max(across, down) + (_stairCost * Math.Abs(floor - goalFloor)))) + ((Diagonal - Straight) * Math.Min(across, down));
        }
        void Offer(int x, int y, int floor, int cost, int parent)
        {
            int index = (y * _width) + x;
            ref Node node = ref _nodes[index];
            if (node.Stamp != _stamp || cost < node.Cost)
            {
                (node.Stamp, node.Cost, node.Parent) = (_stamp, cost, parent);
                Push(((long)(cost + Estimate(x, y, floor)) << 32) | (uint)index);
            }
        }
        (_count, _stamp) = (0, _stamp + 1);
        Offer(start.X, start.Y, start.Y / _floorHeight, 0, -1);
        while (_count > 0)
        {
            long best = Pop();
            int index = (int)best, cost = _nodes[index].Cost;
            (int y, int x) = Math.DivRem(index, _width);
            int floor = y / _floorHeight;
            if (best >> 32 != cost + Estimate(x, y, floor))
            {
                continue;
            }
            if (x == goal.X && y == goal.Y)
            {
                _route.Clear();
                for (int at = index; at >= 0; at = _nodes[at].Parent)
                {
                    _route.Add((at % _width, at / _width));
                }
                _route.Reverse();
                return (double)cost / Straight;
            }
            ReadOnlySpan<byte> prices = _steps.AsSpan(8 * index, 8);
            for (int way = 0; way < prices.Length; way++)
            {
                if (prices[way] > 0)
                {
                    Offer(x + Ways[way].X, y + Ways[way].Y, floor, cost + (prices[way] * (way % 2 == 0 ? Straight : Diagonal)), index);
                }
            }
            if (_nodes[index].HasStairs)
            {
                foreach (Point to in _stairs[index])
                {
                    Offer(to.X, to.Y, to.Y / _floorHeight, cost + (_stairCost * Straight), index);
                }
            }
        }
        return double.PositiveInfinity;
    }

    private void Push(long key)
    {
        if (_count == _heap.Length)
        {
            Array.Resize(ref _heap, 2 * _count);
        }
        long[] heap = _heap;
        int place = _count++;
        for (; place > 0 && heap[(place - 1) / 2] > key; place = (place - 1) / 2)
        {
            heap[place] = heap[(place - 1) / 2];
        }
        heap[place] = key;
    }

    /// <summary>It sinks the hole to a leaf first, which takes half the comparisons.</summary>
    private long Pop()
    {
        long[] heap = _heap;
        int count = --_count, place = 0;
        long best = heap[0], last = heap[count];
        for (int child = 1; child < count; child = (2 * place) + 1)
        {
            child += heap[child + 1] < heap[child] ? 1 : 0;
            heap[place] = heap[child];
            place = child;
        }
        for (; place > 0 && heap[(place - 1) / 2] > last; place = (place - 1) / 2)
        {
            heap[place] = heap[(place - 1) / 2];
        }
        heap[place] = last;
        return best;
    }

    private struct Node
    {
        public int Stamp, Cost, Parent;
        public bool HasStairs;
    }
}
