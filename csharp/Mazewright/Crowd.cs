using System;

namespace Mazewright
{
    /// <summary>Agents that move at once on one map, and never share a tile. Calls on one crowd take turns.</summary>
    public sealed unsafe class Crowd : IDisposable
    {
        private readonly CrowdHandle _handle;
        private readonly GridHandle _grid;

        /// <summary>Makes an empty crowd. All its agents have this unit's moves.</summary>
        public Crowd(Grid grid, Unit? unit = null)
        {
            _grid = Calls.Of(grid);
            IntPtr made;
            Native.mw_crowd_new(Calls.Of(unit), &made).Check();
            _handle = new CrowdHandle(made);
        }

        private Crowd(GridHandle grid, IntPtr made) => (_grid, _handle) = (grid, new CrowdHandle(made));

        /// <summary>Whether every agent has arrived.</summary>
        public bool HasArrived
        {
            get
            {
                byte result;
                Native.mw_crowd_has_arrived(_handle, &result).Check();
                return result != 0;
            }
        }

        /// <summary>How an agent stands.</summary>
        public AgentState this[Agent agent]
        {
            get
            {
                AgentState state;
                Native.mw_crowd_agent(_handle, agent, &state).Check();
                return state;
            }
        }

        /// <summary>Makes a crowd from what <see cref="Save"/> gave. It goes on exactly as if it had not stopped.</summary>
        public static Crowd Load(ReadOnlySpan<byte> saved, Grid grid)
        {
            IntPtr made;
            fixed (byte* first = saved)
            {
                Native.mw_crowd_load(first, (nuint)saved.Length, Calls.Of(grid), &made).Check();
            }
            return new Crowd(grid.Handle, made);
        }

        /// <summary>Gives the crowd as JSON in UTF-8.</summary>
        public byte[] Save() =>
            Calls.ToArray((Span<byte> bytes, out int count) => TrySave(bytes, out count));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TrySave(Span<byte> bytes, out int count)
        {
            nuint written;
            fixed (byte* first = bytes)
            {
                return Native.mw_crowd_save(_handle, first, (nuint)bytes.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Adds an agent on a free tile. With no unit, it is of one tile, with the crowd's moves.</summary>
        public Agent Add(Point start, Point goal, Unit? unit = null)
        {
            Agent result;
            Native.mw_crowd_add(_handle, _grid, start, goal, Calls.Of(unit), &result).Check();
            return result;
        }

        /// <summary>Removes an agent.</summary>
        public void Remove(Agent agent) =>
            Native.mw_crowd_remove(_handle, agent).Check();

        /// <summary>Puts an agent on another free tile at once.</summary>
        public void Place(Agent agent, Point at) =>
            Native.mw_crowd_place(_handle, _grid, agent, at).Check();

        /// <summary>Sends one agent somewhere. That takes it out of any order.</summary>
        public void SetGoal(Agent agent, Point goal) =>
            Native.mw_crowd_set_goal(_handle, _grid, agent, goal).Check();

        /// <summary>Sends a group somewhere, as an army: it walks abreast, and gathers round the goal.</summary>
        public void Order(ReadOnlySpan<Agent> agents, Point goal)
        {
            fixed (Agent* first = agents)
            {
                Native.mw_crowd_order(_handle, _grid, first, (nuint)agents.Length, goal).Check();
            }
        }

        /// <summary>Makes an agent's moves take time: in one step it covers this much cost. With no speed, any move takes one step.</summary>
        public void SetSpeed(Agent agent, double speed) =>
            Native.mw_crowd_set_speed(_handle, agent, speed).Check();

        /// <summary>Makes an agent stay put, so that others go round it, or lets it go on.</summary>
        public void SetHeld(Agent agent, bool isHeld) =>
            Native.mw_crowd_set_held(_handle, agent, isHeld ? (byte)1 : (byte)0).Check();

        /// <summary>Moves every agent by at most one step. A budget other than 0 limits the work, at about 40,000 to a millisecond.</summary>
        public void Step(int budget = 0) =>
            Native.mw_crowd_step(_handle, _grid, budget).Check();

        /// <summary>Says how every agent stands, in the order in which they were added.</summary>
        public AgentState[] GetAgents() =>
            Calls.ToArray((Span<AgentState> states, out int count) => TryGetAgents(states, out count));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TryGetAgents(Span<AgentState> states, out int count)
        {
            nuint written;
            fixed (AgentState* first = states)
            {
                return Native.mw_crowd_agents(_handle, first, (nuint)states.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Lists the agents that have come no nearer to their goals for so many steps.</summary>
        public Agent[] GetStuck(int steps) =>
            Calls.ToArray((Span<Agent> agents, out int count) => TryGetStuck(steps, agents, out count));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TryGetStuck(int steps, Span<Agent> agents, out int count)
        {
            nuint written;
            fixed (Agent* first = agents)
            {
                return Native.mw_crowd_stuck(_handle, steps, first, (nuint)agents.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Lists the tiles that an agent means to walk.</summary>
        public Point[] GetPath(Agent agent) =>
            Calls.ToArray((Span<Point> path, out int count) => TryGetPath(agent, path, out count));

        /// <summary>The same, into a buffer. Returns false if that is too short, and then the count is the length that it needs.</summary>
        public bool TryGetPath(Agent agent, Span<Point> path, out int count)
        {
            nuint written;
            fixed (Point* first = path)
            {
                return Native.mw_crowd_path(_handle, _grid, agent, first, (nuint)path.Length, &written).Fits(&written, out count);
            }
        }

        /// <summary>Frees it.</summary>
        public void Dispose() => _handle.Dispose();
    }
}
