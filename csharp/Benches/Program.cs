// The package beside flat A* in C#, in one run. It checks every cost.
// dotnet run -c Release --project csharp/Benches -- CORPUS COLONY, where COLONY is what the Rust benchmarks' "colony" prints.

using System.Diagnostics;
using System.Globalization;
using System.Text.Json.Nodes;
using Mazewright;
using Mazewright.Benches;

const int Trips = 40, Rounds = 5, Calls = 1_000_000;
using var walker = new Unit(Moves.Eight);
using var searcher = new Searcher();
var path = new Point[1 << 16];

Console.WriteLine("| map | flat A* in C#, ms | no index | index |\n|---|--:|--:|--:|");
string[] rows = File.ReadAllLines(Path.Combine(args[0], "terrain/terrain1024.txt"));
using (var terrain = new Grid(rows[0].Length, rows.Length, [.. string.Concat(rows).Select(tile => (ushort)(tile == '#' ? 0 : tile - '0'))]))
{
    Compare("terrain1024", terrain, new FlatAStar(terrain, [], 0));
}
byte[] saved = File.ReadAllBytes(args[1]);
using (var colony = Grid.Load(saved))
{
    JsonArray links = JsonNode.Parse(saved)!["extras"]!["links"]!.AsArray();
    static Point At(JsonNode? pair) => ((int)pair![0]!, (int)pair[1]!);
    Compare("colony", colony, new FlatAStar(colony, [.. links.Select(link => (At(link![0]), At(link[1])))], (int)links[0]![2]!));
}

using var small = new Grid(8, 8);
small.AddIndex(walker);
Console.WriteLine("\n| call | µs in all |\n|---|--:|");
Report("a tile's cost", () => small.GetCost((3, 3)));
Report("a route of no steps, with a unit", () => searcher.FindPath(small, (3, 3), (3, 3), path, new RouteOptions { Unit = walker }));

void Report(string name, Action call)
{
    double seconds = Enumerable.Range(0, Rounds).Min(_ => Seconds(() =>
    {
        for (int each = 0; each < Calls; each++)
        {
            call();
        }
    }));
    Console.WriteLine(string.Create(CultureInfo.InvariantCulture, $"| {name} | {1e6 * seconds / Calls:F3} |"));
}

void Compare(string name, Grid grid, FlatAStar flat)
{
    var random = new Random(1);
    Point Anywhere() => (random.Next(grid.Width), random.Next(grid.Height));
    var trips = Enumerable.Range(0, int.MaxValue).Select(_ => (Start: Anywhere(), Goal: Anywhere()))
        .Where(trip => grid.GetCost(trip.Start) > 0 && searcher.Connected(grid, trip.Start, trip.Goal, walker)).Take(Trips).ToList();
    using Grid indexed = Grid.Load(grid.Save());
    indexed.AddIndex(walker);
    Func<Point, Point, double> On(Grid map) => (start, goal) => searcher.FindPath(map, start, goal, path, new RouteOptions { Unit = walker }).Cost;
    Func<Point, Point, double>[] finders = [flat.Find, On(grid), On(indexed)];
    if (trips.Exists(trip => finders.Any(find => Math.Abs(find(trip.Start, trip.Goal) - flat.Find(trip.Start, trip.Goal)) > 0.001)))
    {
        throw new InvalidOperationException($"the costs differ on {name}");
    }
    var rounds = Enumerable.Range(0, Rounds).Select(_ => finders.Select(find => Seconds(() => trips.ForEach(trip => find(trip.Start, trip.Goal)))).ToList()).ToList();
    double[] best = [.. Enumerable.Range(0, finders.Length).Select(each => rounds.Min(round => round[each]))];
    Console.WriteLine(string.Create(CultureInfo.InvariantCulture, $"| {name} | {1e3 * best[0] / Trips:F2} | {best[0] / best[1]:F1}x | {best[0] / best[2]:F0}x |"));
}

static double Seconds(Action work)
{
    long began = Stopwatch.GetTimestamp();
    work();
    return Stopwatch.GetElapsedTime(began).TotalSeconds;
}
