import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.StringTokenizer;

/** Breadth-first search over (row, column, walls broken). */
public class Main {
    private static final int[][] STEPS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

    private static final class State {
        final int row;
        final int column;
        final int broken;
        final int length;

        State(int row, int column, int broken, int length) {
            this.row = row;
            this.column = column;
            this.broken = broken;
            this.length = length;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        int height = Integer.parseInt(new StringTokenizer(input.readLine()).nextToken());
        char[][] grid = new char[height][];
        for (int row = 0; row < height; row++) {
            grid[row] = input.readLine().toCharArray();
        }
        System.out.println(shortestWalk(grid));
    }

    private static int shortestWalk(char[][] grid) {
        int height = grid.length;
        int width = grid[0].length;
        // The short dimension comes first, or there would be a million two-element arrays.
        boolean[][][] seen = new boolean[2][height][width];
        seen[0][0][0] = true;
        Queue<State> queue = new ArrayDeque<>();
        queue.add(new State(0, 0, 0, 1));

        while (!queue.isEmpty()) {
            State here = queue.remove();
            if (here.row == height - 1 && here.column == width - 1) {
                return here.length;
            }
            for (int[] step : STEPS) {
                int row = here.row + step[0];
                int column = here.column + step[1];
                if (row < 0 || row >= height || column < 0 || column >= width) {
                    continue;
                }
                int broken = here.broken + (grid[row][column] == '1' ? 1 : 0);
                if (broken <= 1 && !seen[broken][row][column]) {
                    seen[broken][row][column] = true;
                    queue.add(new State(row, column, broken, here.length + 1));
                }
            }
        }
        return -1;
    }
}
