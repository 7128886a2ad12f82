// Loops of every shape in @Unroll methods.
// EXPECT: Unrolling::constant keeps no allocation
// EXPECT: Unrolling::nested keeps no allocation
// EXPECT: Unrolling::search keeps no allocation
import hunch.Speculation.*;

public class Unrolling {
    @Unroll("test")
    static int constant(int x) {
        int[] powers = new int[20];
        for (int i = 0; i < powers.length; i++) powers[i] = i == 0 ? x : powers[i - 1] * x;
        int sum = 0, i = 19;
        do {
            if (x % 3 == 0 && i == 4) continue;
            sum += powers[i];
        } while (--i >= 0);
        return sum;
    }

    /** The innermost loop has no constant trip count, and is entered anew in each turn. */
    @Unroll("test")
    static int nested(int x) {
        int[] cells = new int[6];
        outer:
        for (int row = 0; row < 2; row++)
            for (int column = 0; column < 3; column++) {
                int sum = 0;
                for (int left = x & 3; left > 0; left--) sum += left * (row + 1) + column;
                cells[3 * row + column] = sum;
                if (sum == 5) continue outer;
                if (sum == 15) break outer;
            }
        return cells[0] + 3 * cells[2] + 7 * cells[5];
    }

    @Unroll("test")
    static int search(int x) {
        int[] limits = {3, 9, 27, 81};
        for (int i = 0; i < 4; i++) {
            try {
                if (100 / (x - limits[i]) < 0) return i;
            } catch (ArithmeticException e) {
                x--;
            }
        }
        return -1;
    }

    @Unroll("test")
    static int endless(int x) {
        int sum = 0;
        for (int i = 0; i < 1_000_000; i++) if ((sum += i ^ x) > 50) break;
        while (true) if (++sum % 4 == 0) return sum;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 3000; i++) sum = sum * 5 + constant(i) + nested(i) + search(i % 80 * 2) + endless(i);
        System.out.println(sum + " " + search(9) + " " + search(81));
    }
}
