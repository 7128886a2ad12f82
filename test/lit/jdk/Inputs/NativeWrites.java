public class NativeWrites {
    static final NativeWrites ONE = new NativeWrites();
    static int limit = 1;
    int size = 10;

    static native void rewrite(NativeWrites object, int step);

    static int hot(int step) {
        rewrite(ONE, step);
        return limit + ONE.size;
    }

    public static void main(String[] args) {
        System.loadLibrary("writes");
        for (int step = 1; step <= 2; step++) {
            for (int i = 0; i < 2000; i++) hot(0);
            System.out.println(hot(step));
        }
    }
}
