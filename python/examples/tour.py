# %% [markdown]
# Run this as a script, or a cell at a time in an editor that knows `# %%`. It writes three pictures.

# %% A landscape of hills and lakes, as any float array.
import numpy as np

import mazewright

rows, columns = np.mgrid[:36, :56]
height = np.sin(rows / 4) * np.cos(columns / 5) + np.sin((rows + columns) / 9) / 2
costs = np.where(height < -0.75, np.inf, np.rint(1 + 8 * height.clip(0, 1)))
grid = mazewright.Grid(costs, moves=8)

# %% The cheapest route keeps to the valleys.
route = grid.find_path((1, 1), (34, 54))
assert route is not None
print(route)
route.save("route.png", cell_pixels=8)

# %% How far is every tile from the nearer of two wells?
field = grid.distances([(6, 8), (28, 44)])
print("The farthest tile is", round(field[np.isfinite(field)].max()), "away.")
field.save("field.png", cell_pixels=8)

# %% A puzzle, and its answer.
answer = mazewright.generate(11, 18, difficulty=6, weave=0.5, seed=7).solve()
assert answer is not None
answer.save("puzzle.png", style="tubes", cell_pixels=24)
