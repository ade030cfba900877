using System.Reflection;
using System.Runtime.CompilerServices;

namespace Mazewright.Tests;

/// <summary>Every public call, with each kind of bad argument that it can be given.</summary>
internal static class BadInput
{
    [Flags]
    private enum Takes
    {
        Nothing = 0,
        Self = 1,
        Grid = 2,
        Unit = 4,
        Point = 8,
        Enum = 16,
        Buffer = 32,
        Agent = 64,
        Trip = Self | Grid | Unit | Point,
    }

    public static void Run()
    {
        var called = new List<string>();
        foreach (Takes spoiled in Enum.GetValues<Takes>().Where(part => part != Takes.Trip))
        {
            CallEverything(spoiled, called);
        }
        Type[] classes = [typeof(Grid), typeof(Searcher), typeof(Field), typeof(Sight), typeof(Crowd)];
        const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
        foreach (MethodInfo method in classes.SelectMany(type => type.GetMethods(Own)).Where(method => !method.IsSpecialName))
        {
            string call = $"{method.DeclaringType!.Name}.{method.Name}(";
            Assert.That(method.Name is "Dispose" or "Contains" || called.Exists(text => text.Contains(call, StringComparison.OrdinalIgnoreCase)), call);
        }
        Assert.That(Assert.FaultOf(() => _ = new Grid(3, 2, new ushort[5])) is ArgumentException);
        Assert.That(Assert.FaultOf(() => _ = new Grid(-3, -2)) is MazewrightException { Status: Status.Invalid });
        Assert.That(Assert.FaultOf(() => _ = new Grid(int.MaxValue, 9)) is MazewrightException { Status: Status.TooLarge });
        Assert.That(Assert.FaultOf(() => Grid.Load("{"u8)) is MazewrightException { Status: Status.Malformed });
        using var small = new Grid(3, 2);
        Assert.That(Assert.FaultOf(() => small[7, 1] = 0)?.Message == "the tile (7,1) is outside the 3x2 map");
    }

    private static void CallEverything(Takes spoiled, List<string> called)
    {
        using var grid = new Grid(5, 3, [1, 1, 1, 1, 1, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1]);
        using var unit = new Unit(Moves.Four);
        using var searcher = new Searcher();
        using var sight = new Sight();
        using var field = new Field(grid);
        using var crowd = new Crowd(grid);
        Agent first = crowd.Add((4, 0), (4, 2));
        (byte[] savedGrid, byte[] savedCrowd) = (grid.Save(), crowd.Save());
        Grid map = spoiled == Takes.Grid ? null! : grid;
        Point at = spoiled == Takes.Point ? (-1, int.MaxValue) : (0, 2);
        Agent agent = spoiled == Takes.Agent ? new Agent(77) : first;
        int choice = spoiled == Takes.Enum ? 99 : 1;
        int room = spoiled == Takes.Buffer ? 0 : 4096;
        var points = new Point[room];
        IDisposable[] gone = spoiled switch { Takes.Self => [grid, searcher, sight, field, crowd], Takes.Unit => [unit], _ => [] };
        Array.ForEach(gone, handle => handle.Dispose());

        void Call(Takes takes, Action action, [CallerArgumentExpression(nameof(action))] string text = "")
        {
            called.Add(text);
            Exception? fault = Assert.FaultOf(action);
            bool isRight = (takes & spoiled) switch
            {
                Takes.Nothing => fault is null,
                Takes.Self or Takes.Unit => fault is ObjectDisposedException,
                Takes.Grid => fault is ArgumentNullException,
                Takes.Point => fault is MazewrightException { Status: Status.OffMap },
                Takes.Buffer => fault is MazewrightException { Status: Status.ShortBuffer },
                _ => fault is MazewrightException { Status: Status.Invalid },
            };
            Assert.That(isRight, $"{text} with a bad {spoiled} gave {fault}");
        }

        void Try(Takes takes, Func<bool> attempt, Takes fails = Takes.Buffer, [CallerArgumentExpression(nameof(attempt))] string text = "") =>
            Call(takes & ~fails, () => Assert.That(attempt() == ((spoiled & fails) == 0), text), text);

        const Takes Tile = Takes.Self | Takes.Point;
        Call(Takes.Enum, () => new Unit((Moves)choice, corners: (Corners)choice).Dispose());
        Call(Takes.Enum, () => Grid.Generate((Algorithm)choice, 3, 3, 1).Dispose());
        Call(Takes.Nothing, () => Grid.Load(savedGrid).Dispose());
        Call(Takes.Self | Takes.Grid, () => Crowd.Load(savedCrowd, map).Dispose());
        Call(Takes.Grid | Takes.Unit, () => new Field(map, unit).Dispose());
        Call(Takes.Grid | Takes.Unit, () => new Crowd(map, unit).Dispose());
        Call(Takes.Unit, () => new Sight(unit).Dispose());
        Call(Takes.Self, () => grid.Save());
        Try(Takes.Self, () => grid.TrySave(new byte[room], out _));
        Call(Takes.Self, () => grid.GetCosts());
        Try(Takes.Self, () => grid.TryGetCosts(new ushort[room], out _));
        Call(Takes.Self | Takes.Unit, () => grid.AddIndex(unit));
        Call(Takes.Self | Takes.Unit, () => grid.GetIndexMethod(unit));
        Call(Tile, () => grid.GetCost(at));
        Call(Tile, () => grid.GetKind(at));
        Call(Tile | Takes.Enum, () => grid.GetStep(at, (Direction)choice));
        Call(Tile, () => grid.OnFloor(at, 0));

        Call(Takes.Trip | Takes.Enum, () => searcher.FindPath(map, (0, 0), at, new RouteOptions { Unit = unit, Solver = (Solver)choice }));
        Call(Takes.Trip | Takes.Buffer, () => searcher.FindPath(map, at, (0, 0), points, new RouteOptions { Unit = unit }));
        Call(Takes.Trip | Takes.Buffer, () => searcher.FindPathToAny(map, (0, 0), [at], points, new RouteOptions { Unit = unit }));
        Try(Tile | Takes.Grid, () => searcher.TryFindPath(map, (0, 0), at, points, out _), Takes.Point | Takes.Buffer);
        Call(Takes.Self, () => searcher.FindPath(grid, (0, 0), (0, 2), new RouteOptions { Solver = Solver.Dijkstra, Budget = 1 }));
        Call(Takes.Self | Takes.Grid | Takes.Buffer | Takes.Enum, () => searcher.Resume(map, 0, points, (PathForm)choice));
        Call(Takes.Trip, () => searcher.Reach(map, at, 9, new RangeOptions { Unit = unit }));
        Try(Tile | Takes.Grid, () => searcher.TryReach(map, (0, 0), 9, new Reached[room], out _, new RangeOptions { StopAt = new[] { at } }));
        Call(Tile | Takes.Grid | Takes.Buffer, () => searcher.ReachPath(map, (0, 0), at, 9, points));
        Call(Takes.Trip, () => searcher.Connected(map, (0, 0), at, unit));
        Call(Takes.Trip, () => searcher.WouldBlock(map, [at], (0, 0), (4, 2), unit));
        Call(Takes.Trip, () => searcher.RegionAt(map, at, unit));
        Call(Takes.Self | Takes.Grid | Takes.Unit, () => searcher.GetChokepoints(map, unit));
        Try(Takes.Self | Takes.Grid, () => searcher.TryGetChokepoints(map, points, out _));

        Call(Tile, () => field.SetSources([at], [3]));
        Call(Tile, () => field.SetSource(at));
        Call(Tile, () => field.SetAvoided([at]));
        Call(Tile, () => field.Next(at));
        Call(Tile, () => field.Flee(at));
        Call(Tile, () => field.GetCost(at));
        Call(Takes.Self, () => field.GetCosts());
        Try(Takes.Self, () => field.TryGetCosts(new double[room], out _));

        Call(Tile | Takes.Grid | Takes.Enum, () => sight.Look(map, at, 5, (Direction)choice));
        Try(Tile | Takes.Grid, () => sight.TryLook(map, at, 5, points, out _));
        Call(Tile | Takes.Grid, () => sight.CanSee(map, (0, 0), at));
        Call(Tile | Takes.Grid, () => sight.GetLine(map, (0, 0), at));
        Try(Tile | Takes.Grid, () => sight.TryGetLine(map, at, (0, 0), points, out _));

        const Takes One = Takes.Self | Takes.Agent;
        Call(Takes.Self, () => crowd.GetStuck(0));
        Try(Takes.Self, () => crowd.TryGetStuck(0, new Agent[room], out _));
        Call(One, () => crowd.GetPath(agent));
        Try(One, () => crowd.TryGetPath(agent, points, out _));
        Call(One | Tile, () => crowd.Place(agent, at));
        Call(Tile | Takes.Unit, () => crowd.Add((0, 0), at, unit));
        Call(One | Tile, () => crowd.SetGoal(agent, at));
        Call(One | Tile, () => crowd.Order([agent], at));
        Call(One, () => crowd.SetSpeed(agent, 0.5));
        Call(One, () => crowd.SetHeld(agent, true));
        Call(Takes.Self, () => crowd.Step());
        Call(One, () => _ = crowd[agent]);
        Call(Takes.Self, () => crowd.GetAgents());
        Try(Takes.Self, () => crowd.TryGetAgents(new AgentState[room], out _));
        Call(Takes.Self, () => crowd.Save());
        Try(Takes.Self, () => crowd.TrySave(new byte[room], out _));
        Call(One, () => crowd.Remove(agent));

        Call(Tile, () => grid.SetCost(at, 2));
        Call(Tile, () => grid.SetKind(at, 2));
        Call(Tile | Takes.Enum, () => grid.SetOpacity(at, (Opacity)choice));
        Call(Tile | Takes.Enum, () => grid.SetStep(at, (Direction)choice, null));
        Call(Tile | Takes.Enum | Takes.Unit, () => grid.SetFence(at, Direction.East, (Fence)choice, unit));
        Call(Tile | Takes.Enum, () => grid.SetOneWay(at, (Direction)choice));
        Call(Tile, () => grid.AddLink((0, 0), at, 0));
        Call(Tile, () => grid.RemoveLink((0, 0), at));
        Call(Takes.Self | Takes.Enum, () => grid.SetWrap((Wrap)choice));
    }
}
