// The classic patrol: a monster walks to and fro between two corners of a Sidewinder maze. Any key stops it.
// dotnet run --project csharp/Patrol [SEED]

using System.Globalization;
using System.Text;
using Mazewright;

const int Legs = 11;
TimeSpan step = TimeSpan.FromMilliseconds(50);
ulong seed = args.Length > 0 ? ulong.Parse(args[0], CultureInfo.InvariantCulture) : (ulong)Random.Shared.Next();

using Grid board = Grid.Generate(Algorithm.SidewinderClassic, 7, 7, seed);
using var searcher = new Searcher();
var classic = new RouteOptions
{
    Solver = Solver.BreadthFirst,
    Order = (Direction.North, Direction.West, Direction.South, Direction.East),
};
Point[] leg = searcher.FindPath(board, board.Start!.Value, board.Goal!.Value, classic);

if (Console.IsOutputRedirected)
{
    Console.Write(Frame(leg, 0));
    return;
}
Console.Clear();
using var clock = new PeriodicTimer(step);
for (int tick = 0; tick < Legs * leg.Length && (Console.IsInputRedirected || !Console.KeyAvailable); tick++)
{
    // Each leg holds both its ends, so the monster rests a step at each turn.
    if (tick % leg.Length == 0)
    {
        Array.Reverse(leg);
    }
    Console.SetCursorPosition(0, 0);
    Console.Write(Frame(leg, tick % leg.Length));
    clock.WaitForNextTickAsync().AsTask().Wait();
}

string Frame(Point[] way, int place)
{
    var text = new StringBuilder();
    for (int y = 0; y < board.Height; y++)
    {
        for (int x = 0; x < board.Width; x++)
        {
            int ahead = Array.IndexOf(way, new Point(x, y), place) - place;
            text.Append(board[x, y] == 0 ? "##" : ahead == 0 ? "M " : ahead > 0 ? ". " : "  ");
        }
        text.AppendLine();
    }
    return text.Append(CultureInfo.InvariantCulture, $"seed {seed}, {way.Length - 1} steps a leg\n").ToString();
}
