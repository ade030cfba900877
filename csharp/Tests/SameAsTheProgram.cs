using System.Diagnostics;
using System.Globalization;
using System.Text;
using System.Text.Json.Nodes;

namespace Mazewright.Tests;

/// <summary>The routes and the fields of the shared table of requests, through the program and through the package.</summary>
internal static class SameAsTheProgram
{
    private static readonly string[] ReadingFlags = ["cost", "arrows"];

    public static void Run(string program, string tableFile)
    {
        JsonNode table = JsonNode.Parse(File.ReadAllText(tableFile))!;
        var requests = table["requests"]!.AsArray().Where(request => (string)request!["command"]! is "solve" or "field").ToList();
        Assert.That(requests.Count > 20);
        foreach (JsonNode? request in requests)
        {
            string command = (string)request!["command"]!;
            string map = string.Join('\n', table["maps"]![(string)request["map"]!]!.AsArray().Select(row => (string)row!));
            JsonObject options = request["options"]!.AsObject();
            JsonNode wanted = JsonNode.Parse(Ask(program, map, [command, "--json", .. options.SelectMany(Flags)]))!;
            string[] reading = [.. options.Where(option => ReadingFlags.Contains(option.Key)).SelectMany(Flags)];
            using Grid grid = Grid.Load(Encoding.UTF8.GetBytes(Ask(program, map, ["convert", "--format=json", .. reading])));
            using var unit = new Unit(
                (string?)options["moves"] switch { "8" => Moves.Eight, "king" => Moves.King, "hex" => Moves.HexOddRows, _ => Moves.Four },
                (int?)options["unit-size"] ?? 1,
                Enum.Parse<Corners>((string?)options["corners"] ?? "never", true));
            grid.SetWrap(Enum.Parse<Wrap>((string?)options["wrap"] ?? "none", true));
            foreach (JsonNode? link in options["link"]?.AsArray() ?? [])
            {
                grid.AddLink(PointOf(link![0]), PointOf(link[1]), (int)link[2]!);
            }
            bool isSame = command == "solve" ? IsSameRoute(grid, unit, options, wanted)
                : options["from"] is null ? IsSameField(grid, unit, options, wanted)
                : IsSameRange(grid, unit, options, wanted);
            Assert.That(isSame, request.ToJsonString());
        }
    }

    private static bool IsSameRoute(Grid grid, Unit unit, JsonObject options, JsonNode wanted)
    {
        string[] search = ((string?)options["algorithm"] ?? "auto").Split(':');
        Direction[] order = [.. ((string?)options["order"] ?? "....").Select(letter => (Direction)(1 + (2 * "NESW".IndexOf(letter)))).Select(way => way < 0 ? Direction.None : way)];
        var rules = new RouteOptions
        {
            Unit = unit,
            Avoid = PointsOf(options["avoid"]),
            Within = (int?)options["within"] ?? 0,
            Nearest = options["nearest"] is not null,
            FewestTurns = options["fewest-turns"] is not null,
            Solver = search[0] == "jps" ? Solver.JumpPoints : Enum.Parse<Solver>(search[0], true),
            Heuristic = search.Length > 1 ? Enum.Parse<Heuristic>(search[1], true) : Heuristic.Best,
            Weight = search.Length > 2 ? double.Parse(search[2], CultureInfo.InvariantCulture) : 0,
            Order = (order[0], order[1], order[2], order[3]),
        };
        using var searcher = new Searcher();
        var path = new Point[200];
        Point start = options["from"] is null ? grid.Start!.Value : PointOf(options["from"]);
        Route route = searcher.FindPathToAny(grid, start, Goals(grid, options), path, rules);
        return route.Outcome == Enum.Parse<Outcome>((string)wanted["status"]!, true)
            && route.Cost == CostOf(wanted["cost"])
            && path.Take(route.Length).SequenceEqual(PointsOf(wanted["path"]));
    }

    private static bool IsSameField(Grid grid, Unit unit, JsonObject options, JsonNode wanted)
    {
        using var field = new Field(grid, unit, (int?)options["range"] ?? 0);
        field.SetSources(Goals(grid, options));
        return field.GetCosts().SequenceEqual(wanted["costs"]!.AsArray().SelectMany(row => row!.AsArray()).Select(CostOf));
    }

    private static bool IsSameRange(Grid grid, Unit unit, JsonObject options, JsonNode wanted)
    {
        using var searcher = new Searcher();
        Reached[] tiles = searcher.Reach(grid, PointOf(options["from"]), (int)options["range"]!, new RangeOptions { Unit = unit });
        var listed = wanted["reach"]!.AsArray().Select(tile => (PointOf(tile), CostOf(tile![2])));
        return tiles.Select(tile => (tile.At, tile.Cost)).ToHashSet().SetEquals(listed);
    }

    private static Point[] Goals(Grid grid, JsonObject options) => options["to"] is null ? [grid.Goal!.Value] : PointsOf(options["to"]);

    private static Point PointOf(JsonNode? pair) => ((int)pair![0]!, (int)pair[1]!);

    private static Point[] PointsOf(JsonNode? list) => [.. list?.AsArray().Select(PointOf) ?? []];

    private static double CostOf(JsonNode? cost) => (double?)cost ?? double.PositiveInfinity;

    private static IEnumerable<string> Flags(KeyValuePair<string, JsonNode?> option)
    {
        static string Written(JsonNode? value, char between) =>
            value is JsonArray parts ? string.Join(between, parts.Select(part => Written(part, ','))) : value!.ToString();
        IEnumerable<JsonNode?> values = option.Key is "to" or "avoid" or "link" ? option.Value!.AsArray() : new[] { option.Value };
        return values.Select(value => Written(value, option.Key == "link" ? ':' : ','))
            .Select(text => text == "true" ? $"--{option.Key}" : $"--{option.Key}={text}");
    }

    private static string Ask(string program, string map, string[] arguments)
    {
        var start = new ProcessStartInfo(program, [.. arguments, "-"]) { RedirectStandardInput = true, RedirectStandardOutput = true };
        using Process process = Process.Start(start)!;
        process.StandardInput.Write(map);
        process.StandardInput.Close();
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Assert.That(process.ExitCode < 2, string.Join(' ', arguments));
        return output;
    }
}
