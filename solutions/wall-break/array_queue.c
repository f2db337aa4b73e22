// Breadth-first search over (row, column, walls broken), in static arrays.

#include <stdio.h>

enum { MAX_SIDE = 1000 };

struct state {
    short row, column, broken;
};

static const int STEPS[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static char grid[MAX_SIDE][MAX_SIDE + 1];
// A walk has at least one cell, so 0 can stand for "not reached".
static int lengths[MAX_SIDE][MAX_SIDE][2];
// No state is queued twice, so the queue never has to wrap round.
static struct state queue[2 * MAX_SIDE * MAX_SIDE];

static int shortest_walk(int height, int width) {
    int head = 0, tail = 0;
    lengths[0][0][0] = 1;
    queue[tail++] = (struct state){0, 0, 0};

    while (head < tail) {
        const struct state here = queue[head++];
        const int length = lengths[here.row][here.column][here.broken];
        if (here.row == height - 1 && here.column == width - 1) return length;
        for (int step = 0; step < 4; step++) {
            const int row = here.row + STEPS[step][0];
            const int column = here.column + STEPS[step][1];
            if (row < 0 || row >= height || column < 0 || column >= width) continue;
            const int broken = here.broken + (grid[row][column] == '1');
            if (broken > 1 || lengths[row][column][broken] != 0) continue;
            lengths[row][column][broken] = length + 1;
            queue[tail++] = (struct state){row, column, broken};
        }
    }
    return -1;
}

int main(void) {
    int height, width;
    if (scanf("%d %d", &height, &width) != 2) return 1;
    for (int row = 0; row < height; row++) {
        if (scanf("%1000s", grid[row]) != 1) return 1;
    }
    printf("%d\n", shortest_walk(height, width));
    return 0;
}
