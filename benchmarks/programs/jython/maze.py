"""Digs mazes, and finds the longest path in each."""


class Maze(object):
    def __init__(self, size, state):
        self.doors = {(0, 0): []}
        path = [(0, 0)]
        while path:
            x, y = path[-1]
            around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            fresh = [cell for cell in around if cell not in self.doors and 0 <= min(cell) and max(cell) < size]
            if not fresh:
                path.pop()
                continue
            state = state * 48271 % 2147483647
            cell = fresh[state % len(fresh)]
            self.doors[path[-1]].append(cell)
            self.doors[cell] = []
            path.append(cell)

    def depth(self):
        level, steps = [(0, 0)], 0
        while level:
            level, steps = [cell for each in level for cell in self.doors[each]], steps + 1
        return steps


print ' '.join('%d' % Maze(50, seed).depth() for seed in range(1, 13))
