// A path that names a class which is not loaded yet links it when it is first taken.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS(tier4, sweep): -XX:-PruneBranches
// EXPECT: UnresolvedPath::hot traps for unloaded
public class UnresolvedPath {
    static class Late {
        static int count = Trace.note(5);
        int field = 9;

        static int next() {
            return ++count;
        }
    }

    static int hot(int i) {
        if (i < 3000) return i;
        Object late = new Late();
        return late instanceof Late ? ((Late) late).field + Late.next() + new Late[2].length : 0;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
