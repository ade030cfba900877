using System.Runtime.CompilerServices;

namespace Mazewright.Tests;

internal static class Assert
{
    private static int _count;

    public static int Count => _count;

    public static void That(bool holds, string about = "", [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        Interlocked.Increment(ref _count);
        if (!holds)
        {
            throw new InvalidOperationException($"{claim} does not hold. {about}");
        }
    }

    public static Exception? FaultOf(Action action)
    {
        try
        {
            action();
            return null;
        }
        catch (Exception fault) when (fault is MazewrightException or ArgumentException or ObjectDisposedException)
        {
            return fault;
        }
    }
}
