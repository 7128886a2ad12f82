/** Bit tricks on longs, in loops with long counters: knights' reach, and the Game of Life. */
public class Bitboards extends Benchmark {
    private static final long NOT_LEFT = 0xFEFEFEFEFEFEFEFEL;
    private static final long NOT_RIGHT = 0x7F7F7F7F7F7F7F7FL;

    private long boards = 20_000;

    Bitboards() {
        super(10, -875607267L);
    }

    private static long knightMoves(long knights) {
        long one = knights >>> 1 & NOT_RIGHT | knights << 1 & NOT_LEFT;
        long two = knights >>> 2 & 0x3F3F3F3F3F3F3F3FL | knights << 2 & 0xFCFCFCFCFCFCFCFCL;
        return one << 16 | one >>> 16 | two << 8 | two >>> 8;
    }

    private static void live(long[] rows, long[] next) {
        for (int y = 0; y < rows.length; y++) {
            long above = rows[(y + rows.length - 1) % rows.length];
            long below = rows[(y + 1) % rows.length];
            long ones = 0;
            long twos = 0;
            long many = 0;
            for (long cells : new long[] {
                above, below, above << 1, above >>> 1, below << 1, below >>> 1, rows[y] << 1, rows[y] >>> 1}) {
                many |= twos & ones & cells;
                twos ^= ones & cells;
                ones ^= cells;
            }
            next[y] = twos & ~many & (ones | rows[y]);
        }
    }

    @Override
    long round() {
        long total = 0;
        for (long seed = 1; seed <= boards; seed++) {
            long board = seed * 0x9E3779B97F4A7C15L & Long.reverse(seed * 0xC2B2AE3D27D4EB4FL);
            for (long rest = board; rest != 0; rest &= rest - 1) {
                total += Long.bitCount(knightMoves(Long.lowestOneBit(rest)) & ~board) * Long.numberOfTrailingZeros(rest);
            }
        }
        long[][] worlds = new long[2][64];
        for (int y = 0; y < 64; y++) {
            worlds[0][y] = (y + 1) * 0x9E3779B97F4A7C15L;
        }
        for (int generation = 0; generation < 1000; generation++) {
            live(worlds[generation & 1], worlds[~generation & 1]);
        }
        return total + java.util.Arrays.hashCode(worlds[0]);
    }

    public static void main(String[] args) {
        new Bitboards().measure(args);
    }
}
