/** Built around Inline: the work of each call is less than the call. */
public class Inlining {
    static long mix(long a, long b) {
        return a ^ b >>> 3;
    }

    static long step(long state, int i) {
        return mix(state, i) + mix(i, 40);
    }

    static long round() {
        long state = 1;
        for (int i = 0; i < 1000; i++) state = step(state, i);
        return state;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
