/** Built around EliminateLocks: no other thread can see the counter that is locked. */
public class LockElision {
    static class Counter {
        private long count;

        synchronized long add(long amount) {
            return count += amount ^ count >> 3;
        }
    }

    static long round() {
        Counter counter = new Counter();
        long last = 0;
        for (int i = 0; i < 1000; i++) last = counter.add(i);
        return last;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
