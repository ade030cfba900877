namespace Mazewright.Tests;

/// <summary>What a game relies on.</summary>
internal static class Games
{
    private const int Side = 120;

    public static void Run()
    {
        var random = new Random(1);
        ushort[] costs = [.. Enumerable.Range(0, Side * Side).Select(tile => (ushort)(tile < Side ? 1 : random.Next(8)))];
        using var grid = new Grid(Side, Side, costs);
        using var walker = new Unit(Moves.Eight);
        ThreadsShareAnIndex(grid, walker);
        AFrameAllocatesNothing(grid, walker);
        ASavedArmyGoesOnAsItWould(walker);
        ATowerAndAGuardSeeTheMap();
    }

    private static void ThreadsShareAnIndex(Grid grid, Unit walker)
    {
        Point[] goals = [.. Enumerable.Range(0, 200).Select(each => new Point(each * 7 % Side, each * 13 % Side))];
        using var alone = new Searcher();
        Point[][] wanted = [.. goals.Select(goal => alone.FindPath(grid, (0, 0), goal, new RouteOptions { Unit = walker }))];
        grid.AddIndex(walker);
        Assert.That(grid.GetIndexMethod(walker) == IndexMethod.Overlay && wanted.Count(path => path.Length > 50) > 100);
        Parallel.For(0, 4, _ =>
        {
            using var searcher = new Searcher();
            foreach ((Point goal, Point[] path) in goals.Zip(wanted))
            {
                Assert.That(searcher.FindPath(grid, (0, 0), goal, new RouteOptions { Unit = walker }).SequenceEqual(path));
            }
        });
    }

    private static void AFrameAllocatesNothing(Grid grid, Unit walker)
    {
        using var searcher = new Searcher();
        using var field = new Field(grid, walker);
        using var crowd = new Crowd(grid, walker);
        crowd.Add((0, 0), (Side - 1, 0));
        var (path, states, others) = (new Point[1000], new AgentState[4], new Point[] { (5, 5) });
        long before = 0;
        bool isRight = true;
        for (int frame = 0; frame < 20; frame++)
        {
            before = frame == 1 ? GC.GetAllocatedBytesForCurrentThread() : before;
            grid[9, 9] = frame;
            isRight &= searcher.FindPath(grid, (0, 0), (Side - 1, 0), path, new RouteOptions { Unit = walker, Avoid = others }).Exists;
            isRight &= !searcher.TryFindPath(grid, (0, 0), (-1, 0), path, out _);
            field.SetSource((frame + 1, 0));
            isRight &= field.Next((frame, 0)) == (frame + 1, 0);
            crowd.Step();
            isRight &= crowd.TryGetAgents(states, out int count) && count == 1;
        }
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        Assert.That(isRight && allocated == 0, $"{allocated} bytes");
    }

    private static void ASavedArmyGoesOnAsItWould(Unit walker)
    {
        using var grid = Grid.Generate(Algorithm.Caves, 60, 40, 3);
        grid.AddIndex(walker);
        using var searcher = new Searcher();
        using var crowd = new Crowd(grid, walker);
        Agent[] army = [.. searcher.Reach(grid, grid.Start!.Value, 3).Select(tile => crowd.Add(tile.At, tile.At))];
        crowd.SetSpeed(army[0], 0.5);
        crowd.Order(army, grid.Goal!.Value);
        crowd.Step();
        using Grid loadedGrid = Grid.Load(grid.Save());
        using Crowd loaded = Crowd.Load(crowd.Save(), loadedGrid);
        for (int step = 0; step < 500 && !crowd.HasArrived; step++)
        {
            crowd.Step();
            loaded.Step();
            Assert.That(army.Select(agent => (crowd[agent].X, crowd[agent].Y)).SequenceEqual(loaded.GetAgents().Select(state => (state.X, state.Y))));
        }
        Assert.That(army.Length > 3 && loaded.HasArrived && crowd[army[0]].HasArrived);
    }

    private static void ATowerAndAGuardSeeTheMap()
    {
        using var grid = new Grid(7, 3);
        (grid[3, 0], grid[3, 2]) = (0, 0);
        using var searcher = new Searcher();
        using var sight = new Sight();
        Assert.That(searcher.WouldBlock(grid, [(3, 1)], (0, 0), (6, 0)) && !searcher.WouldBlock(grid, [(1, 1)], (0, 0), (6, 0)));
        Assert.That(searcher.RegionAt(grid, (0, 0))?.Size == 19 && searcher.RegionAt(grid, (3, 0)) is null);
        Assert.That(searcher.GetChokepoints(grid).Contains((3, 1)));
        Assert.That(searcher.FindPath(grid, (0, 1), (6, 1), new RouteOptions { Form = PathForm.Turns }).Length == 2);
        Assert.That(sight.CanSee(grid, (0, 1), (6, 1)) && !sight.Look(grid, (1, 1), 9, Direction.East).Contains((0, 1)));
        grid.SetFence((3, 1), Direction.East, Fence.Opaque);
        Assert.That(!sight.CanSee(grid, (0, 1), (6, 1)) && !searcher.Connected(grid, (0, 0), (6, 0)));
        Assert.That(grid.GetStep((4, 1), Direction.West) == 0 && grid.GetStep((4, 1), Direction.East) is null);
    }
}
