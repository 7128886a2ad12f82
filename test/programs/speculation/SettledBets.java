// Each method meets varied input while it is profiled, one case alone while it is a draft, and then the others again.
// EXPECT(polish): SettledBets::branch bets on settled_branch
// EXPECT(polish): SettledBets::branch traps once for unsettled
// EXPECT(polish): SettledBets::call bets on settled_type
// EXPECT(polish): SettledBets::call traps once for unsettled
// EXPECT(polish): SettledBets::test bets on settled_type
// EXPECT(polish): SettledBets::test traps once for unsettled
// EXPECT(polish): SettledBets::divide bets on settled_value
// EXPECT(polish): SettledBets::divide traps once for unsettled
// EXPECT(polish): SettledBets::allocate bets on settled_length
// EXPECT(polish): SettledBets::allocate traps once for unsettled
// EXPECT(polish): SettledBets::narrow bets on narrow_operands
// EXPECT(polish): SettledBets::narrow traps once for unsettled
// EXPECT(polish): SettledBets::varied never traps
// OPTIONS: -XX:CompileCommand=quiet -XX:CompileCommand=exclude,SettledBets::run
public class SettledBets {
    interface Shape { int sides(); }
    static final class Line implements Shape { public int sides() { return 1; } }
    static final class Angle implements Shape { public int sides() { return 2; } }
    static final class Triangle implements Shape { public int sides() { return 3; } }
    static final class Square implements Shape { public int sides() { return 4; } }
    static final class Pentagon implements Shape { public int sides() { return 5; } }

    static final Shape[] SHAPES = {new Line(), new Angle(), new Triangle(), new Square(), new Pentagon()};
    static final Object[] THINGS = {new Square(), "text", new int[0], new Line(), 3};
    static final int[] DIVISORS = {-7, 3, -1, Integer.MIN_VALUE, 1};
    static final long[] DIVIDENDS = {Integer.MAX_VALUE, 1L << 31, -1, Long.MIN_VALUE, 1L << 32};

    static int branch(int kind, int x) { return kind == 0 ? x + 1 : x * kind; }
    static int call(Shape shape) { return shape.sides(); }
    static int test(Object thing) { return thing instanceof Shape ? 1 : 0; }
    static int divide(int x, int y) { return x / y; }
    static long narrow(long x, long y) { return x % y; }
    static int varied(int x, int y) { return (x & 1) == 0 ? x / y : y; }

    static int allocate(int length, int x) {
        int[] numbers = new int[length];
        numbers[0] = x;
        return numbers[length - 1] + numbers.length;
    }

    static void run(int calls, int kinds) {
        long hash = 0;
        for (int i = 0; i < calls; i++) {
            int kind = i % kinds;
            hash = 31 * hash + branch(kind, i) + call(SHAPES[4 - kind]) + test(THINGS[kind]) + allocate(1 + kind, i);
            hash = 31 * hash + divide(Integer.MIN_VALUE + i, DIVISORS[kind]) + narrow(DIVIDENDS[kind], 1 + i) + varied(i, 1 + i % 3);
        }
        System.out.println(hash);
    }

    public static void main(String[] args) {
        run(500, 5);
        run(5000, 1);
        run(3000, 5);
    }
}
