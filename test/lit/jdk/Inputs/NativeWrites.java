public class NativeWrites {
    static int limit = 1;
    static final NativeWrites ONE = new NativeWrites();
    int size = 10;
    final int count;

    NativeWrites() {
        count = 100 * limit;
    }

    static native void rewrite(NativeWrites object, int step);

    static int hot(int step) {
        rewrite(ONE, step);
        return limit + ONE.size + ONE.count;
    }

    public static void main(String[] args) {
        System.loadLibrary("writes");
        for (int step = 1; step <= 3; step++) {
            for (int i = 0; i < 2000; i++) hot(0);
            System.out.println(hot(step));
        }
    }
}
