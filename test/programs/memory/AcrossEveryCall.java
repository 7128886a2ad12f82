// References in locals and arguments survive a collection in a static, special, virtual, interface or native call.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS(tier4, sweep, collect): -XX:-Inline
// EXPECT: AcrossEveryCall::hot reaches tier 4
public class AcrossEveryCall {
    interface Action {
        int act(int[] box);
    }

    static class Base implements Action {
        public int act(int[] box) {
            return collect(box);
        }
    }

    static class Derived extends Base {
        @Override
        public int act(int[] box) {
            return super.act(new int[] {1}) + box[0];
        }
    }

    static int round;

    static int collect(int[] box) {
        if (round % 200 == 0) System.gc();
        return box[0];
    }

    static int hot(int i) {
        round = i;
        int[] local = {i};
        Base base = i % 3 == 0 ? new Base() : new Derived();
        Action action = base;
        return collect(new int[] {2}) + base.act(new int[] {3}) + action.act(local) + local.clone()[0] + local[0];
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1800; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
