/** Recursion: counts the solutions of the nine queens problem by backtracking. */
public class Queens extends Benchmark {
    private final int size = 9;
    private final boolean[] columns = new boolean[size];
    private final boolean[] rising = new boolean[2 * size];
    private final boolean[] falling = new boolean[2 * size];

    Queens() {
        super(35, 352);
    }

    private boolean isAttacked(int row, int column) {
        return columns[column] || rising[row + column] || falling[row - column + size];
    }

    private void mark(int row, int column, boolean occupied) {
        columns[column] = occupied;
        rising[row + column] = occupied;
        falling[row - column + size] = occupied;
    }

    private int solutionsFrom(int row) {
        if (row == size) {
            return 1;
        }
        int solutions = 0;
        for (int column = 0; column < size; column++) {
            if (!isAttacked(row, column)) {
                mark(row, column, true);
                solutions += solutionsFrom(row + 1);
                mark(row, column, false);
            }
        }
        return solutions;
    }

    @Override
    long round() {
        return solutionsFrom(0);
    }

    public static void main(String[] args) {
        new Queens().measure(args);
    }
}
