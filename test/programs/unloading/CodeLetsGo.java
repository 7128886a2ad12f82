// Profiles, bets on the hierarchy and compiled code keep no class alive, even while a frame of that code waits. What
// is loaded afterwards, perhaps at the same addresses, gives its own results.
// SOURCES: ../Inputs/Disposable.java
// OPTIONS(tier4): -XX:CompileCommand=dontinline,CodeLetsGo::*
// EXPECT: CodeLetsGo::byHierarchy bets on only_target
// EXPECT: CodeLetsGo::byHierarchy inlines CodeLetsGo$FreshDouble::apply
// EXPECT: CodeLetsGo::byHierarchy inlines CodeLetsGo$FreshTriple::apply
// EXPECT: CodeLetsGo::byHierarchy traps for invalidated
// EXPECT: CodeLetsGo::byProfile inlines CodeLetsGo$FreshDouble::applyAsInt
// EXPECT: CodeLetsGo::byProfile traps for invalidated
// STATS: classes.unloaded >= 4
import java.lang.ref.WeakReference;
import java.util.function.IntUnaryOperator;

public class CodeLetsGo {
    public abstract static class Step {
        public abstract int apply(int value);
    }

    public static class FreshDouble extends Step implements IntUnaryOperator {
        static final int[] FACTOR = {2};

        @Override
        public int apply(int value) { return value * FACTOR[0]; }

        @Override
        public int applyAsInt(int value) { return value + FACTOR[0]; }
    }

    public static class FreshTriple extends Step implements IntUnaryOperator {
        @Override
        public int apply(int value) { return value * 3; }

        @Override
        public int applyAsInt(int value) { return value + 3; }
    }

    static class Other implements IntUnaryOperator {
        @Override
        public int applyAsInt(int value) { return value; }
    }

    static final int CALLS = 3000;
    static Step step;
    static WeakReference<Object> loader;

    static void load(String name) throws Exception {
        Disposable fresh = new Disposable();
        step = fresh.create("CodeLetsGo$Fresh" + name);
        loader = new WeakReference<>(fresh);
    }

    static int pause(int call) {
        if (call != CALLS) return 0;
        step = null;
        return Disposable.dies(loader) ? 1_000_000 : 0;
    }

    static int byHierarchy(int call) {
        int[] result = {step.apply(call)};
        return pause(call) + result[0];
    }

    static int byProfile(int call) {
        return ((IntUnaryOperator) step).applyAsInt(call) + pause(call);
    }

    public static void main(String[] args) throws Exception {
        new Other().applyAsInt(0);
        for (String name : new String[] {"Double", "Triple"}) {
            long sum = 0;
            load(name);
            for (int call = 0; call <= CALLS; call++) sum += byHierarchy(call);
            load(name);
            for (int call = 0; call <= CALLS; call++) sum += byProfile(call);
            System.out.println(name + " " + sum);
        }
    }
}
