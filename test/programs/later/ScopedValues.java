// MIN-JDK: 25
// JAVAC: --enable-preview --release 25
// OPTIONS: --enable-preview
// EXPECT: ScopedValues::read reaches tier 4
import java.util.concurrent.StructuredTaskScope;

/** Bindings nest, survive a yield, pass to subtasks, and are right again after the stack has overflowed. */
public class ScopedValues {
    static final ScopedValue<Integer> DEPTH = ScopedValue.newInstance();
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    static int read() { return DEPTH.orElse(-1) + USER.orElse("").length(); }

    static long nest(int depth) {
        if (depth == 0) {
            Thread.yield();
            return read();
        }
        return ScopedValue.where(DEPTH, depth).call(() -> nest(depth - 1) * 3 + read()) + read();
    }

    static void bindUntilOverflow(int depth) {
        try {
            ScopedValue.where(DEPTH, depth + 1).run(() -> bindUntilOverflow(depth + 1));
        } catch (StackOverflowError e) {
            // Each level checks its own binding below.
        }
        if (DEPTH.get() != depth) throw new AssertionError(DEPTH.get() + " at " + depth);
    }

    static void run() {
        long hash = 0;
        for (int i = 0; i < 1000; i++) hash = hash * 31 + ScopedValue.where(USER, "user" + i).call(() -> nest(5));
        System.out.println(hash + " " + USER.isBound());
        ScopedValue.where(DEPTH, 0).run(() -> bindUntilOverflow(0));
        System.out.println(DEPTH.isBound());
    }

    public static void main(String[] args) throws Exception {
        run();
        Thread.startVirtualThread(ScopedValues::run).join();
        System.out.println(ScopedValue.where(USER, "parent").where(DEPTH, 10).call(() -> {
            try (var scope = StructuredTaskScope.open()) {
                var inherited = scope.fork(ScopedValues::read);
                var nested = scope.fork(() -> nest(3));
                scope.join();
                return inherited.get() + " " + nested.get();
            }
        }));
    }
}
