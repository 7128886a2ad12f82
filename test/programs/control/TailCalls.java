// Chains of tail calls that are far longer than the stack, through each kind of call. TailCalls.expected has what
// arithmetic gives, since HotSpot would overflow.
// PLATFORM: bare
// OPTIONS: -Xss136k
// EXPECT: TailCalls::even inlines TailCalls::odd
// EXPECT: TailCalls::changing traps for unstable_if
import hunch.Speculation;

public class TailCalls {
    static final int LENGTH = 60_000;

    @Speculation.TailCalls
    static boolean even(int n) {
        return n == 0 ? true : odd(n - 1);
    }

    @Speculation.TailCalls
    static boolean odd(int n) {
        return n != 0 ? even(n - 1) : false;
    }

    // More arguments than there are registers, of every type, which change places at each call.
    @Speculation.TailCalls
    static String many(int n, long a, double b, String c, float d, long e, double f, String g, float h, int i, String j) {
        if (n == 0) return a + " " + b + " " + c + " " + d + " " + e + " " + f + " " + g + " " + h + " " + i + " " + j;
        return few(n - 1, new Object[] {g, j, c}, e, f, h, a + 1, b + 0.5, d + 1, i + 2);
    }

    @Speculation.TailCalls
    @Speculation.DontInline
    static String few(int n, Object[] texts, long a, double b, float d, long e, double f, float h, int i) {
        return many(n, a, b, (String) texts[0], d, e, f, (String) texts[1], h, i, (String) texts[2]);
    }

    interface Step {
        long next(Step[] steps, int n, long sum);
    }

    abstract static class Base implements Step {
        abstract long go(Step[] steps, int n, long sum);

        @Speculation.TailCalls
        public long next(Step[] steps, int n, long sum) {
            return n == 0 ? sum : check(steps, n, sum);
        }

        @Speculation.TailCalls
        private long check(Step[] steps, int n, long sum) {
            return go(steps, n - 1, sum);
        }
    }

    static class One extends Base {
        @Speculation.TailCalls
        long go(Step[] steps, int n, long sum) {
            return steps[n % steps.length].next(steps, n, sum + 1);
        }
    }

    static class Eleven extends One {
        @Speculation.TailCalls
        long go(Step[] steps, int n, long sum) {
            return super.go(steps, n, sum + 10);
        }
    }

    static class Twice extends Base {
        @Speculation.TailCalls
        long go(Step[] steps, int n, long sum) {
            return steps[n % steps.length].next(steps, n, sum + 2);
        }
    }

    static class Other implements Step {
        @Speculation.TailCalls
        public long next(Step[] steps, int n, long sum) {
            return n == 0 ? sum : steps[(n - 1) % steps.length].next(steps, n - 1, sum + 100);
        }
    }

    static long count;

    // The loop is entered by OSR, and left by a tail call.
    @Speculation.TailCalls
    static void looping(int n) {
        for (int i = n % 1000 == 0 ? 6000 : 1; i > 0; i--) count++;
        if (n > 1) looping(n - 1);
    }

    // A bet is lost in the middle of the chain, in a method that has replaced the compiled one.
    @Speculation.TailCalls
    static int changing(int n, Link list) {
        return n == 0 ? list.length : changed(n, list);
    }

    @Speculation.TailCalls
    static int changed(int n, Link list) {
        return changing(n - 1, n % 1000 == 0 && n < LENGTH / 2 ? new Link(list) : list);
    }

    static class Link {
        final int length;

        Link(Link rest) {
            length = rest == null ? 0 : rest.length + 1;
        }
    }

    // The references change places, and two of them start out equal.
    @Speculation.TailCalls
    static String rotate(int n, String a, String b, String c, String d) {
        return n == 0 ? a + b + c + d : rotate(n - 1, b, c, d, a);
    }

    @Speculation.TailCalls
    @Speculation.Pure
    static int pure(int n, int sum) {
        return n == 0 ? sum : pure(n - 1, sum + 3);
    }

    @Speculation.TailCalls
    @Speculation.ForceInline
    static int forced(int n, int sum) {
        return n == 0 ? sum : forced(n - 1, sum + 5);
    }

    // Ordinary recursion that allocates, and then leaves by a tail call.
    @Speculation.TailCalls
    static Link deep(int n) {
        return n == 0 ? new Link(null) : extend(new Link(deep(n - 1)));
    }

    @Speculation.DontInline
    static Link extend(Link link) {
        return link;
    }

    public static void main(String[] args) {
        System.out.println(even(LENGTH) + " " + odd(LENGTH));
        System.out.println(many(LENGTH, 0, 0, "c", 0, 1, 1, "g", 1, 0, "j"));
        Step[] steps = {new One(), new Eleven(), new Twice(), new Other(), new Other()};
        System.out.println(steps[0].next(steps, LENGTH, 0));
        looping(LENGTH);
        System.out.println(count);
        System.out.println(changing(LENGTH, new Link(null)));

        String rotated = "";
        int sum = 0;
        for (int i = 0; i < 1500; i++) {
            rotated = rotate(i % 8, "a", "a", "a", "b");
            sum += forced(3, 0) + deep(4).length;
        }
        System.out.println(rotated + " " + sum + " " + rotate(LENGTH + 1, "a", "b", "c", "d"));
        System.out.println(pure(LENGTH, 0) + " " + forced(LENGTH, 0));
    }
}
