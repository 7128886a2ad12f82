// Generators, exceptions in both directions, nesting, and misuse. HotSpot runs each coroutine on a thread, so it is a
// reference that shares nothing with Hunch's frames.
// PLATFORM: bare
// EXPECT: Coroutines$Counter::run reaches tier 4
// EXPECT: Coroutines$Walk::visit reaches tier 4
// EXPECT: Coroutines$Mixed::run traps for unstable_if
import hunch.Coroutine;

public class Coroutines {
    static final class Counter extends Coroutine {
        protected Object run(Object limit) {
            long received = 0;
            for (int i = 0; i < (Integer) limit; i++) received += (Integer) Coroutine.yield(i);
            return received;
        }
    }

    static final class Tree {
        final Tree left;
        final Tree right;
        final int value;

        Tree(int low, int high) {
            value = (low + high) / 2;
            left = low < value ? new Tree(low, value) : null;
            right = value + 1 < high ? new Tree(value + 1, high) : null;
        }
    }

    static final class Walk extends Coroutine {
        static double visit(Tree tree) {
            if (tree == null) return 0;
            double sum = visit(tree.left);
            Coroutine.yield(tree);
            return sum + tree.value + visit(tree.right);
        }

        protected Object run(Object tree) {
            return visit((Tree) tree);
        }
    }

    static final class Point {
        int x;
        String name;
    }

    // Values of each kind live across the yield: numbers, a position in an array, and an object that is never allocated.
    static final class Mixed extends Coroutine {
        protected Object run(Object first) {
            int[] numbers = new int[8000];
            long wide = 1;
            float narrow = 0;
            for (int i = 0; i < numbers.length; i++) {
                Point point = new Point();
                point.x = i;
                point.name = "p";
                Object given = Coroutine.yield(numbers);
                if (given != null) point.name = (String) given;
                numbers[i] += point.x + point.name.length();
                wide = wide * 31 + numbers[i];
                narrow += 0.5f;
            }
            return wide + " " + narrow;
        }
    }

    static final class Catcher extends Coroutine {
        int finished;

        int descend(int depth) {
            try {
                return depth == 0 ? (Integer) Coroutine.yield(finished) : descend(depth - 1) + 1;
            } finally {
                finished++;
            }
        }

        protected Object run(Object first) {
            for (int caught = 0; ; ) {
                try {
                    descend(3);
                } catch (IllegalArgumentException e) {
                    caught++;
                } catch (ArithmeticException e) {
                    throw new UnsupportedOperationException("caught " + caught + ", finished " + finished);
                }
            }
        }
    }

    // As an effect is performed: the innermost suspends the one that handles it, however many lie between.
    static final class Level extends Coroutine {
        final Level outer;
        final int depth;
        Level inner;

        Level(Level outer) {
            this.outer = outer;
            depth = outer == null ? 0 : outer.depth + 1;
        }

        protected Object run(Object rounds) {
            long sum = 0;
            if (depth < 3) {
                inner = new Level(this);
                Object value = inner.resume(rounds);
                while (!inner.isDone()) {
                    sum += (Integer) value * depth;
                    value = inner.resume(depth);
                }
                return sum + (Long) value;
            }
            for (int i = 0; i < (Integer) rounds; i++) {
                Level handler = this;
                while (handler.depth > i % 4) handler = handler.outer;
                try {
                    sum += (Integer) handler.suspend(i);
                } catch (IllegalArgumentException e) {
                    sum += 1000;
                }
                if (Coroutine.current() != this) return -1L;
            }
            return sum;
        }
    }

    static void attempt(Coroutine coroutine, int what) {
        try {
            if (what == 0) coroutine.resume(null);
            if (what == 1) coroutine.suspend(null);
            if (what == 2) Coroutine.yield(null);
            if (what == 3) coroutine.resumeThrowing(null);
            if (what == 4) coroutine.resumeThrowing(new ArithmeticException("never started"));
            System.out.println("no error");
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName() + (what == 3 ? "" : ": " + e.getMessage()));
        }
    }

    public static void main(String[] args) {
        Counter counter = new Counter();
        Object value = counter.resume(7000);
        while (!counter.isDone()) value = counter.resume((Integer) value * 2);
        System.out.println(value);

        Walk walk = new Walk();
        int inOrder = 0;
        for (value = walk.resume(new Tree(0, 3000)); !walk.isDone(); value = walk.resume(null))
            if (((Tree) value).value == inOrder) inOrder++;
        System.out.println(inOrder + " " + value);

        Mixed mixed = new Mixed();
        value = mixed.resume(null);
        for (int i = 0; !mixed.isDone(); i++) {
            ((int[]) value)[i] = new int[i % 7].length;
            value = mixed.resume(i > 7000 && i % 100 == 0 ? "longer" : null);
        }
        System.out.println(value);

        Catcher catcher = new Catcher();
        catcher.resume(null);
        RuntimeException harmless = new IllegalArgumentException();
        for (int i = 0; i < 3000; i++) value = i > 1500 && i % 3 == 0 ? catcher.resumeThrowing(harmless) : catcher.resume(i);
        try {
            catcher.resumeThrowing(new ArithmeticException());
        } catch (UnsupportedOperationException e) {
            System.out.println(value + " " + e.getMessage() + " " + catcher.isDone());
        }

        Level top = new Level(null);
        value = top.resume(7000);
        attempt(top.inner, 0);
        attempt(top.inner, 1);
        for (int i = 0; !top.isDone(); i++) value = i % 5 == 4 ? top.resumeThrowing(harmless) : top.resume(i);
        System.out.println(value + " " + Coroutine.current());

        attempt(top, 0);
        attempt(null, 2);
        Coroutine selfish = new Coroutine() {
            protected Object run(Object first) {
                attempt(this, 0);
                return null;
            }
        };
        attempt(selfish, 3);
        attempt(selfish, 0);
        Counter unstarted = new Counter();
        attempt(unstarted, 4);
        System.out.println(unstarted.isDone());
    }
}
