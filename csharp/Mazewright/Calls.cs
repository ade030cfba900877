using System;
using System.Buffers;
using System.Runtime.InteropServices;

namespace Mazewright
{
    /// <summary>A call that the library refused. The message says what is wrong, and what to do about it.</summary>
    public sealed class MazewrightException : Exception
    {
        internal MazewrightException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of fault.</summary>
        public Status Status { get; }
    }

    /// <summary>From statuses to exceptions, and from buffers to arrays.</summary>
    internal static unsafe class Calls
    {
        private const int FirstCapacity = 1024;

        public delegate bool Listing<T>(Span<T> buffer, out int count);

        public static void Check(this Status status)
        {
            if (status != Status.Ok)
            {
                throw new MazewrightException(status, Marshal.PtrToStringUTF8((IntPtr)Native.mw_last_error()) ?? "");
            }
        }

        /// <summary>Whether a list fitted its buffer. The call that gave the status has written <paramref name="written"/>.</summary>
        public static bool Fits(this Status status, nuint* written, out int count)
        {
            if (status != Status.ShortBuffer)
            {
                status.Check();
            }
            count = checked((int)*written);
            return status == Status.Ok;
        }

        public static T[] ToArray<T>(Listing<T> list)
        {
            for (int count = FirstCapacity; ;)
            {
                T[] buffer = ArrayPool<T>.Shared.Rent(count);
                try
                {
                    if (list(buffer, out count))
                    {
                        return buffer.AsSpan(0, count).ToArray();
                    }
                }
                finally
                {
                    ArrayPool<T>.Shared.Return(buffer);
                }
            }
        }

        public static GridHandle Of(Grid grid) => grid is null ? throw new ArgumentNullException(nameof(grid)) : grid.Handle;

        public static UnitHandle Of(Unit? unit) => unit?.Handle ?? Unit.None;
    }

    /// <summary>Keeps a unit alive while its pointer is in some options.</summary>
    internal readonly ref struct Lease
    {
        private readonly UnitHandle? _handle;

        public Lease(Unit? unit)
        {
            bool isHeld = false;
            unit?.Handle.DangerousAddRef(ref isHeld);
            _handle = unit?.Handle;
        }

        public IntPtr Pointer => _handle?.DangerousGetHandle() ?? IntPtr.Zero;

        public void Dispose() => _handle?.DangerousRelease();
    }
}
