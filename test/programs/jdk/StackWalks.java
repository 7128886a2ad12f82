import java.util.List;
import java.util.stream.Stream;

/** A walk reads the stack in runs, each while the walker's own callback is on top of it. */
public class StackWalks {
    static final StackWalker WALKER = StackWalker.getInstance();

    static int hashOf(Stream<StackWalker.StackFrame> frames, int limit) {
        List<String> names = frames.limit(limit).map(frame -> frame.getMethodName() + frame.getLineNumber()
            + WALKER.walk(inner -> inner.findFirst().get().getLineNumber())).toList();
        return names.hashCode() + names.size();
    }

    static int even(int depth, int limit) { return depth == 0 ? WALKER.walk(frames -> hashOf(frames, limit)) : odd(depth - 1, limit); }
    static int odd(int depth, int limit) { return even(depth, limit) + 1; }

    public static void main(String[] args) {
        int hash = 0;
        for (int depth = 0; depth < 70; depth++) hash = hash * 31 + even(depth, 3) + even(depth, 1000);
        System.out.println(hash + " " + even(500, 2000));
    }
}
