// A collection gets its pause while other threads spin in loops of each shape, none of which calls or allocates.
// SOURCES: ../Inputs/Trace.java
// STATS: heap.collections >= 5
public class PausesInEveryLoop {
    static volatile boolean stop;
    static volatile int turns;

    static long spin(int shape) {
        long x = 1;
        switch (shape) {
            case 0:
                while (!stop) turns++;
                break;
            case 1:
                for (long k = 0; k < Long.MAX_VALUE && !stop; k++) x += turns++;
                break;
            case 2:
                while (!stop) {
                    for (int k = 0; k < 20_000; k++) x = x * 3 + k;
                    turns += 1000;
                }
                break;
            default:
                do {
                    switch (turns++ & 3) {
                        case 0: continue;
                        case 1: x++; break;
                        default: x--;
                    }
                } while (!stop);
        }
        return x;
    }

    public static void main(String[] args) throws Exception {
        for (int shape = 0; shape < 4; shape++) {
            int chosen = shape;
            stop = false;
            turns = 0;
            Thread thread = new Thread() {
                @Override
                public void run() {
                    spin(chosen);
                }
            };
            thread.start();
            while (turns >= 0 && turns < 30_000) Thread.sleep(1);
            System.gc();
            stop = true;
            thread.join();
            System.out.println("shape " + shape + " paused");
        }
        // A loop with no exit and no effect must be neither deleted nor deaf.
        Thread endless = new Thread() {
            @Override
            public void run() {
                while (true) {
                }
            }
        };
        endless.setDaemon(true);
        endless.start();
        Thread.sleep(50);
        System.gc();
        System.out.println("still spinning: " + endless.isAlive());
    }
}
